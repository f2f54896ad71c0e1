//! Turns text, however it was saved, into UTF-8 with LF line ends and a final newline.

use std::fs::File;
use std::io::{self, Read, Seek};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const CHUNK: usize = 64 << 10;
/// How many bytes at the start of a text decide its encoding.
const START_LENGTH: usize = 32;

/// The encoding that a byte-order mark names. Text with no mark is UTF-16 if it starts as ASCII
/// does in UTF-16; otherwise this returns `None`, and the bytes pass as they are.
fn encoding_of(text: &[u8]) -> Option<&'static Encoding> {
    let start = &text[..text.len().min(START_LENGTH)];
    let is_ascii_in = |&encoding: &&Encoding| {
        let high = usize::from(encoding == UTF_16LE);
        let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        !start.is_empty()
            && start
                .chunks(2)
                .all(|unit| unit.len() == 2 && unit[high] == 0 && is_text(unit[1 - high]))
    };
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    marked.or_else(|| [UTF_16LE, UTF_16BE].into_iter().find(is_ascii_in))
}

/// Whether [`Decoded`] would leave this file as it is. The file is left at its start.
pub fn is_plain(mut file: &File) -> io::Result<bool> {
    file.rewind()?;
    let mut buffer = vec![0; 4096];
    let (mut is_first, mut last) = (true, b'\n');
    let is_plain = loop {
        let count = file.read(&mut buffer)?;
        let chunk = &buffer[..count];
        let Some(&end) = chunk.last() else { break last == b'\n' };
        if (is_first && encoding_of(chunk).is_some()) || memchr::memchr(b'\r', chunk).is_some() {
            break false;
        }
        (is_first, last) = (false, end);
        if count == buffer.len() {
            buffer.resize(CHUNK, 0);
        }
    };
    file.rewind().map(|()| is_plain)
}

/// [`Decoded`], for a text in memory.
pub fn decoded(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    Decoded::new(bytes)?.read_to_end(&mut text)?;
    Ok(text)
}

/// A reader with its first bytes put back in front of it.
type Restored<R> = io::Chain<io::Cursor<Vec<u8>>, R>;

/// A reader that decodes as it goes, in constant memory. An empty text stays empty.
pub struct Decoded<R> {
    utf8: DecodeReaderBytes<Utf16Check<Restored<R>>, Vec<u8>>,
    /// The last byte that was read, before line ends were changed.
    last: u8,
}

impl<R: Read> Decoded<R> {
    /// Decodes what `source` gives.
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut start = Vec::with_capacity(START_LENGTH);
        source.by_ref().take(START_LENGTH as u64).read_to_end(&mut start)?;
        let utf16 = encoding_of(&start).filter(|&encoding| encoding != UTF_8);
        let source = Utf16Check::new(io::Cursor::new(start).chain(source), utf16);
        // The UTF-16 decoder drops the byte-order mark itself. Other text passes through unchanged,
        // so its mark has to be stripped.
        let utf8 = DecodeReaderBytesBuilder::new()
            .encoding(utf16)
            .utf8_passthru(true)
            .strip_bom(utf16.is_none())
            .build(source);
        Ok(Self { utf8, last: b'\n' })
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
            let count = self.utf8.read(buffer)?;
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

/// Passes bytes on, and fails at damaged UTF-16. The decoder would put U+FFFD in its place without
/// a word, and a solution would then be blamed for a file that was cut short.
struct Utf16Check<R> {
    source: R,
    encoding: Option<&'static Encoding>,
    is_second_byte: bool,
    awaits_low_surrogate: bool,
}

impl<R> Utf16Check<R> {
    fn new(source: R, encoding: Option<&'static Encoding>) -> Self {
        Self { source, encoding, is_second_byte: false, awaits_low_surrogate: false }
    }
}

impl<R: Read> Read for Utf16Check<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let Some(encoding) = self.encoding else { return Ok(count) };
        let mut is_damaged = count == 0 && (self.is_second_byte || self.awaits_low_surrogate);
        for &byte in &buffer[..count] {
            if self.is_second_byte == (encoding == UTF_16LE) {
                is_damaged |= (byte & 0xfc == 0xdc) != self.awaits_low_surrogate;
                self.awaits_low_surrogate = byte & 0xfc == 0xd8;
            }
            self.is_second_byte = !self.is_second_byte;
        }
        if is_damaged {
            return Err(io::Error::other("it begins as UTF-16, but is not valid UTF-16"));
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{ChunkedReader, seeded};

    fn decode(bytes: &[u8], step: usize) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        ChunkedReader::new(Decoded::new(ChunkedReader::new(bytes, step))?, step)
            .read_to_end(&mut text)?;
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
        assert!(decode(b"\xfe\xff\xdc\0\0\n", 9).is_err());
        assert_eq!(decode(b"\xff\xfe\xfd\xff", 9).unwrap(), "\u{fffd}\n".as_bytes());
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
