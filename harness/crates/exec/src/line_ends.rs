//! Reads a program's output with the line ends that it would have had on Unix.
//!
//! On Windows, C, Python and Java write each LF as CRLF. That is undone as the output arrives, so
//! comparisons, checkers, interactors and stored inputs are the same on every system.

use std::io::{self, Read};

use crate::sys::WRITES_CRLF;

/// Turns each CRLF of one stream into LF, and leaves any other CR. On Unix it changes nothing.
#[derive(Default)]
pub(crate) struct LineEnds {
    /// A byte that was read and is held back for the next call. It is either a CR whose next byte
    /// has not come yet, or a byte for which the caller's buffer had no room.
    held: Option<u8>,
}

impl LineEnds {
    /// Reads from `source` into `buffer`, and returns how many converted bytes are there.
    ///
    /// `source` may return 0 just because nothing is there at the moment. So `has_ended` says
    /// whether a 0 is the end of the stream, at which a CR that was held back is given out.
    pub fn read(
        &mut self,
        buffer: &mut [u8],
        has_ended: bool,
        mut source: impl FnMut(&mut [u8]) -> io::Result<usize>,
    ) -> io::Result<usize> {
        if WRITES_CRLF { self.convert(buffer, has_ended, source) } else { source(buffer) }
    }

    /// Does what [`Self::read`] does on Windows.
    fn convert(
        &mut self,
        buffer: &mut [u8],
        has_ended: bool,
        source: impl FnMut(&mut [u8]) -> io::Result<usize>,
    ) -> io::Result<usize> {
        match buffer.len() {
            0 => Ok(0),
            1 => {
                // It takes two bytes to tell a CRLF from a lone CR.
                let mut pair = [0; 2];
                let length = self.convert_in(&mut pair, 1, has_ended, source)?;
                buffer[0] = pair[0];
                Ok(length)
            }
            room => self.convert_in(buffer, room, has_ended, source),
        }
    }

    /// Reads into `space`, which has at least two bytes, until there is something to give out or
    /// `source` has nothing more. Gives out at most `room` bytes, at the start of `space`.
    fn convert_in(
        &mut self,
        space: &mut [u8],
        room: usize,
        has_ended: bool,
        mut source: impl FnMut(&mut [u8]) -> io::Result<usize>,
    ) -> io::Result<usize> {
        loop {
            let held_count = if self.held.is_some() { 1 } else { 0 };
            let read_count = source(&mut space[held_count..])?;
            if let Some(held) = self.held.take() {
                space[0] = held;
            }
            let mut length = drop_cr_before_lf(&mut space[..held_count + read_count]);

            let may_more_come = read_count > 0 || !has_ended;
            let may_end_within_crlf = space[..length].ends_with(b"\r") && may_more_come;
            if may_end_within_crlf || length > room {
                length -= 1;
                self.held = Some(space[length]);
            }
            if length > 0 || read_count == 0 {
                return Ok(length);
            }
        }
    }
}

/// Removes, in place, each CR that comes before an LF. Returns the new length.
fn drop_cr_before_lf(bytes: &mut [u8]) -> usize {
    let Some(first_cr) = memchr::memchr(b'\r', bytes) else {
        return bytes.len();
    };
    let mut length = first_cr;
    for index in first_cr..bytes.len() {
        if !bytes[index..].starts_with(b"\r\n") {
            bytes[length] = bytes[index];
            length += 1;
        }
    }
    length
}

/// A reader for what a program wrote elsewhere than to its stdout, such as in a file. On Windows it
/// turns each CRLF into LF, as is done for stdout.
pub struct ProgramOutput<R> {
    source: R,
    line_ends: LineEnds,
}

impl<R> ProgramOutput<R> {
    /// Wraps a reader of what a program wrote.
    pub fn new(source: R) -> Self {
        Self { source, line_ends: LineEnds::default() }
    }
}

impl<R: Read> Read for ProgramOutput<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // An ordinary reader returns 0 only at its end.
        let has_ended = true;
        self.line_ends.read(buffer, has_ended, |space| self.source.read(space))
    }
}

#[cfg(test)]
mod tests {
    use harness_base::testing::seeded;
    use proptest::prelude::*;

    use super::*;

    /// Converts all that is in `pipe`, in reads of at most `room` bytes.
    fn drain(line_ends: &mut LineEnds, mut pipe: &[u8], room: usize, has_ended: bool) -> Vec<u8> {
        let mut converted = Vec::new();
        let mut buffer = vec![0; room];
        loop {
            let count =
                line_ends.convert(&mut buffer, has_ended, |space| pipe.read(space)).unwrap();
            if count == 0 {
                return converted;
            }
            converted.extend_from_slice(&buffer[..count]);
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn it_is_the_same_wherever_writes_and_reads_split(
            writes in prop::collection::vec("[\r\nx]{0,4}", 0..6),
            room in 1..5usize,
        ) {
            let mut line_ends = LineEnds::default();
            let mut read = Vec::new();
            for write in &writes {
                read.extend(drain(&mut line_ends, write.as_bytes(), room, false));
            }
            read.extend(drain(&mut line_ends, b"", room, true));
            prop_assert_eq!(String::from_utf8(read)?, writes.concat().replace("\r\n", "\n"));
        }
    }
}
