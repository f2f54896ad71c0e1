//! Turns text, however it was saved, into UTF-8 with LF line ends and a final newline.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::Path;

use crate::units::Bytes;

const CHUNK: usize = 64 << 10;
/// How much of the beginning decides the encoding.
const SNIFFED: usize = 32;
/// The most of a case that is ever held in memory. Only what streams may be larger.
pub const LARGEST_HELD: Bytes = Bytes::from_mb(256);
const LARGEST_SMALL_FILE: Bytes = Bytes::from_mb(4);

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, or anything else that is to pass untouched.
    Bytes,
    Utf16Le,
    Utf16Be,
}

/// The encoding, and the length of its byte-order mark.
fn sniff(start: &[u8]) -> (Encoding, usize) {
    let start = &start[..start.len().min(SNIFFED)];
    let is_ascii_utf16 = |low: usize| {
        let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        start.chunks(2).all(|unit| unit.len() == 2 && is_text(unit[low]) && unit[1 - low] == 0)
    };
    match start {
        [0xef, 0xbb, 0xbf, ..] => (Encoding::Bytes, 3),
        [0xff, 0xfe, ..] => (Encoding::Utf16Le, 2),
        [0xfe, 0xff, ..] => (Encoding::Utf16Be, 2),
        [_, 0, ..] if is_ascii_utf16(0) => (Encoding::Utf16Le, 0),
        [0, _, ..] if is_ascii_utf16(1) => (Encoding::Utf16Be, 0),
        _ => (Encoding::Bytes, 0),
    }
}

/// Whether [`Decoded`] would leave this file as it is. The file's position does not move.
pub fn is_plain(file: &File) -> io::Result<bool> {
    let mut buffer = vec![0; 4096];
    let (mut offset, mut last) = (0, b'\n');
    loop {
        let count = file.read_at(&mut buffer, offset)?;
        let chunk = &buffer[..count];
        let Some(&end) = chunk.last() else {
            return Ok(last == b'\n');
        };
        if (offset == 0 && sniff(chunk) != (Encoding::Bytes, 0))
            || memchr::memchr(b'\r', chunk).is_some()
        {
            return Ok(false);
        }
        (offset, last) = (offset + count as u64, end);
        if count == buffer.len() {
            buffer.resize(CHUNK, 0);
        }
    }
}

/// Reads a configuration file, refusing one that would hang the reader or exhaust memory.
pub fn read_small_file(path: &Path) -> io::Result<String> {
    read_file_up_to(path, LARGEST_SMALL_FILE)
}

pub fn read_file_up_to(path: &Path, limit: Bytes) -> io::Result<String> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limit.0 {
        return Err(io::Error::other(format!("it is larger than the limit of {limit}")));
    }
    let mut bytes = Vec::new();
    Decoded::new(File::open(path)?).read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()))
}

/// [`Decoded`], for a text in memory.
pub fn decoded(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    Decoded::new(bytes).read_to_end(&mut text)?;
    Ok(text)
}

/// A reader that decodes as it goes, in constant memory. An empty text stays empty.
pub struct Decoded<R> {
    source: R,
    encoding: Option<Encoding>,
    /// Bytes that were read but cannot be decoded yet, such as half a surrogate pair.
    undecoded: Vec<u8>,
    /// Decoded bytes that wait for the caller, and how many of them it has taken.
    ready: Vec<u8>,
    taken: usize,
    /// The last byte before line ends were changed.
    last: u8,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            encoding: None,
            undecoded: Vec::new(),
            ready: Vec::new(),
            taken: 0,
            last: b'\n',
        }
    }

    fn read_beginning(&mut self) -> io::Result<Encoding> {
        self.source.by_ref().take(SNIFFED as u64).read_to_end(&mut self.undecoded)?;
        let (encoding, mark) = sniff(&self.undecoded);
        self.undecoded.drain(..mark);
        if encoding == Encoding::Bytes {
            self.ready = std::mem::take(&mut self.undecoded);
        }
        Ok(*self.encoding.insert(encoding))
    }

    fn decode_more_utf16(&mut self, unit_of: fn([u8; 2]) -> u16) -> io::Result<()> {
        let ended =
            self.source.by_ref().take(CHUNK as u64).read_to_end(&mut self.undecoded)? < CHUNK;
        let mut units: Vec<u16> =
            self.undecoded.as_chunks().0.iter().copied().map(unit_of).collect();
        if !ended {
            units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        }
        self.undecoded.drain(..units.len() * 2);
        let text = String::from_utf16(&units).ok().filter(|_| !ended || self.undecoded.is_empty());
        self.ready = text
            .ok_or_else(|| io::Error::other("it begins as UTF-16, but is not valid UTF-16"))?
            .into_bytes();
        self.taken = 0;
        Ok(())
    }

    fn read_utf8(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.read_beginning()?,
        };
        if self.taken == self.ready.len() {
            match encoding {
                Encoding::Bytes => return self.source.read(buffer),
                Encoding::Utf16Le => self.decode_more_utf16(u16::from_le_bytes)?,
                Encoding::Utf16Be => self.decode_more_utf16(u16::from_be_bytes)?,
            }
        }
        let count = (&self.ready[self.taken..]).read(buffer)?;
        self.taken += count;
        Ok(count)
    }

    /// Rewrites CRLF and CR as LF in place, and gives the new length.
    fn unify_line_ends(&mut self, chunk: &mut [u8]) -> usize {
        if self.last != b'\r' && memchr::memchr(b'\r', chunk).is_none() {
            self.last = chunk[chunk.len() - 1];
            return chunk.len();
        }
        let mut kept = 0;
        for index in 0..chunk.len() {
            let byte = chunk[index];
            if (self.last, byte) != (b'\r', b'\n') {
                chunk[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
            self.last = byte;
        }
        kept
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            let count = self.read_utf8(buffer)?;
            if count == 0 {
                if matches!(self.last, b'\n' | b'\r') {
                    break;
                }
                (buffer[0], self.last) = (b'\n', b'\n');
                return Ok(1);
            }
            let kept = self.unify_line_ends(&mut buffer[..count]);
            if kept > 0 {
                return Ok(kept);
            }
        }
        Ok(0)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{Trickle, seeded};

    fn decode(bytes: &[u8], step: usize) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        Trickle(Decoded::new(Trickle(bytes, step)), step).read_to_end(&mut text)?;
        Ok(text)
    }

    fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes_of).collect()
    }

    #[test]
    fn other_bytes_pass_untouched() {
        assert_eq!(decode(b"\xb0\xa1\0\x01 \n", 9).unwrap(), b"\xb0\xa1\0\x01 \n");
        assert_eq!(decode(b"", 9).unwrap(), b"");
    }

    #[test]
    fn utf16_needs_no_mark_when_it_begins_in_ascii() {
        assert_eq!(decode(&utf16("1 2\r\n", u16::to_le_bytes), 9).unwrap(), b"1 2\n");
        assert_eq!(decode(&utf16("4", u16::to_be_bytes), 9).unwrap(), b"4\n");
    }

    #[test]
    fn a_surrogate_pair_may_straddle_two_chunks() {
        let text = "🎈".repeat(CHUNK) + "\n";
        let saved = utf16(&format!("\u{feff}{text}"), u16::to_le_bytes);
        assert_eq!(decode(&saved, CHUNK).unwrap(), text.as_bytes());
    }

    #[test]
    fn broken_utf16_is_an_error() {
        assert!(decode(b"\xff\xfe1\0\n", 9).is_err());
        assert!(decode(b"\xff\xfe\0\xd8", 9).is_err());
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn every_way_to_save_a_text_gives_it_back(
            text in "[a1 가🎈\n]{0,60}[a1]",
            line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
            final_newline: bool,
            form in 0..4,
            step in 1..40usize,
        ) {
            let clean = format!("{text}\n");
            let saved = if final_newline { &clean } else { &text }.replace('\n', line_end);
            let marked = format!("\u{feff}{saved}");
            let saved = match form {
                0 => saved.into_bytes(),
                1 => marked.into_bytes(),
                2 => utf16(&marked, u16::to_le_bytes),
                _ => utf16(&marked, u16::to_be_bytes),
            };
            prop_assert_eq!(decode(&saved, step).unwrap(), clean.as_bytes());
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(&saved).unwrap();
            prop_assert_eq!(is_plain(&file).unwrap(), saved == clean.as_bytes());
        }
    }
}
