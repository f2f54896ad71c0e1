//! Reads a program's output as it would have been on Unix.
//!
//! On Windows, C, Python and Java write each LF as CRLF. That is undone as the output arrives, so
//! comparisons, checkers, interactors and stored inputs are the same on every system.

use std::io::{self, Read};

use super::sys::WRITES_CRLF;

/// Turns CRLF into LF, and leaves any other CR.
#[derive(Default)]
pub(super) struct LineEnds {
    /// A CR whose next byte has not come, or a byte that there was no room for.
    held: Option<u8>,
}

impl LineEnds {
    /// `source` gives nothing when nothing is there now. `has_ended` says that no more will come.
    pub fn read(
        &mut self,
        buffer: &mut [u8],
        has_ended: bool,
        mut source: impl FnMut(&mut [u8]) -> io::Result<usize>,
    ) -> io::Result<usize> {
        if WRITES_CRLF { self.convert(buffer, has_ended, source) } else { source(buffer) }
    }

    fn convert(
        &mut self,
        buffer: &mut [u8],
        has_ended: bool,
        mut source: impl FnMut(&mut [u8]) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let (room, mut pair) = (buffer.len(), [0; 2]);
        let space = if room == 1 { &mut pair[..] } else { &mut *buffer };
        let mut length = 0;
        while length == 0 && room > 0 {
            let start = usize::from(self.held.is_some());
            let count = source(&mut space[start..])?;
            space[..start].copy_from_slice(self.held.take().as_slice());
            length = drop_returns(&mut space[..start + count]);
            let may_be_half = space[..length].ends_with(b"\r") && (count > 0 || !has_ended);
            if may_be_half || length > room {
                length -= 1;
                self.held = Some(space[length]);
            }
            if count == 0 {
                break;
            }
        }
        if room == 1 {
            buffer[0] = pair[0];
        }
        Ok(length)
    }
}

/// Drops each CR that comes before an LF, and gives the new length.
fn drop_returns(bytes: &mut [u8]) -> usize {
    let Some(first) = memchr::memchr(b'\r', bytes) else { return bytes.len() };
    let mut kept = first;
    for index in first..bytes.len() {
        bytes[kept] = bytes[index];
        kept += usize::from(!bytes[index..].starts_with(b"\r\n"));
    }
    kept
}

/// What a program wrote elsewhere than to its stdout, such as in a file.
pub struct ProgramOutput<R>(R, LineEnds);

impl<R> ProgramOutput<R> {
    pub fn new(source: R) -> Self {
        Self(source, LineEnds::default())
    }
}

impl<R: Read> Read for ProgramOutput<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer, true, |space| self.0.read(space))
    }
}

#[cfg(test)]
mod tests {
    use harness_base::testing::seeded;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn it_is_the_same_wherever_writes_and_reads_split(
            writes in prop::collection::vec("[\r\nx]{0,4}", 0..6),
            room in 1..5usize,
        ) {
            let (mut line_ends, mut read, mut buffer) = (LineEnds::default(), Vec::new(), vec![0; room]);
            for (write, has_ended) in writes.iter().map(|write| (&**write, false)).chain([("", true)]) {
                let mut pipe = write.as_bytes();
                while let count @ 1.. = line_ends.convert(&mut buffer, has_ended, |space| pipe.read(space))? {
                    read.extend(&buffer[..count]);
                }
            }
            prop_assert_eq!(String::from_utf8(read)?, writes.concat().replace("\r\n", "\n"));
        }
    }
}
