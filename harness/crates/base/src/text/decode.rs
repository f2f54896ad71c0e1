//! Turns a text into UTF-8 with LF line ends and a final newline.
//!
//! `encoding_rs_io` does the decoding. It drops a byte-order mark, and converts from UTF-16 if the
//! mark says so. Damaged UTF-16 is an error. Bytes with no mark pass as they are.

use std::fs::File;
use std::io::{self, Read, Seek};

use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::utf16_check::Utf16Check;

/// [`needs_no_decoding`] begins with a small buffer, and takes a larger one only if a file fills that.
const SMALL_BUFFER: usize = 4 << 10;
const LARGE_BUFFER: usize = 64 << 10;

/// A reader that gives a text as UTF-8 with LF line ends and a final newline, in constant memory.
/// An empty text stays empty.
pub struct Decoded<R> {
    utf8: DecodeReaderBytes<Utf16Check<R>, Vec<u8>>,
    /// The last byte that was read, before line ends were changed. It starts as a line break, so
    /// that an empty text gets no final newline.
    last_byte: u8,
}

impl<R: Read> Decoded<R> {
    /// Decodes what `source` gives. Nothing is read until this reader is.
    pub fn new(source: R) -> Self {
        let utf8 = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Utf16Check::new(source));
        Self { utf8, last_byte: b'\n' }
    }

    /// Rewrites CRLF and CR as LF in place, and returns the new length. The chunk must not be empty.
    fn unify_line_ends(&mut self, chunk: &mut [u8]) -> usize {
        if self.last_byte != b'\r' && memchr::memchr(b'\r', chunk).is_none() {
            self.last_byte = chunk[chunk.len() - 1];
            return chunk.len();
        }
        let mut kept = 0;
        for index in 0..chunk.len() {
            let byte = chunk[index];
            // The CR of a CRLF has already become an LF, so the LF after it is dropped.
            let ends_crlf = self.last_byte == b'\r' && byte == b'\n';
            if !ends_crlf {
                chunk[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
            self.last_byte = byte;
        }
        kept
    }

    /// At the end of the text, writes a newline if the last line has none. Returns how many bytes it
    /// wrote.
    fn finish_last_line(&mut self, buffer: &mut [u8]) -> usize {
        if matches!(self.last_byte, b'\n' | b'\r') {
            return 0;
        }
        buffer[0] = b'\n';
        self.last_byte = b'\n';
        1
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        loop {
            let count = self.utf8.read(buffer)?;
            if count == 0 {
                return Ok(self.finish_last_line(buffer));
            }
            // Nothing is kept of a chunk that is just the LF of a CRLF. Returning 0 would then mean
            // the end of the text, so the loop reads on.
            let kept = self.unify_line_ends(&mut buffer[..count]);
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

/// Decodes a text in memory, as [`Decoded`] does.
pub fn decoded(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    Decoded::new(bytes).read_to_end(&mut text)?;
    Ok(text)
}

/// Whether [`Decoded`] would leave this file as it is: it has no byte-order mark and no CR, and it
/// is empty or ends with a newline. The file is left at its start.
pub fn needs_no_decoding(mut file: &File) -> io::Result<bool> {
    file.rewind()?;
    let is_unchanged = is_unchanged_by_decoding(file)?;
    file.rewind()?;
    Ok(is_unchanged)
}

fn is_unchanged_by_decoding(mut file: &File) -> io::Result<bool> {
    let mut buffer = vec![0; SMALL_BUFFER];
    let mut count = file.read(&mut buffer)?;
    if Encoding::for_bom(&buffer[..count]).is_some() {
        return Ok(false);
    }
    let mut last_byte = b'\n';
    while count > 0 {
        if memchr::memchr(b'\r', &buffer[..count]).is_some() {
            return Ok(false);
        }
        last_byte = buffer[count - 1];
        if count == buffer.len() {
            buffer.resize(LARGE_BUFFER, 0);
        }
        count = file.read(&mut buffer)?;
    }
    Ok(last_byte == b'\n')
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{ChunkedReader, seeded};

    /// Decodes with at most `chunk_size` bytes to a read, both into the decoder and out of it.
    fn decode(bytes: &[u8], chunk_size: usize) -> io::Result<Vec<u8>> {
        let decoder = Decoded::new(ChunkedReader::new(bytes, chunk_size));
        let mut text = Vec::new();
        ChunkedReader::new(decoder, chunk_size).read_to_end(&mut text)?;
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
    fn utf16_with_no_mark_is_not_converted() {
        assert_eq!(decode(&utf16("1 2", u16::to_le_bytes), 9).unwrap(), b"1\0 \x002\0\n");
        assert_eq!(decode(&utf16("4", u16::to_be_bytes), 9).unwrap(), b"\x004\n");
    }

    #[test]
    fn a_mark_alone_is_an_empty_text() {
        for mark in [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"] {
            assert_eq!(decode(mark, 9).unwrap(), b"");
        }
    }

    #[test]
    fn a_surrogate_pair_may_straddle_two_chunks() {
        let text = "🎈".repeat(LARGE_BUFFER) + "\n";
        let saved = utf16(&format!("\u{feff}{text}"), u16::to_le_bytes);
        assert_eq!(decode(&saved, LARGE_BUFFER).unwrap(), text.as_bytes());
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
            chunk_size in 1..40usize,
        ) {
            let clean = format!("{text}\n");
            let written = if final_newline { &clean } else { &text };
            let saved = written.replace('\n', line_end);
            let marked = format!("\u{feff}{saved}");
            let saved = match form {
                0 => saved.into_bytes(),
                1 => marked.into_bytes(),
                2 => utf16(&marked, u16::to_le_bytes),
                _ => utf16(&marked, u16::to_be_bytes),
            };
            prop_assert_eq!(decode(&saved, chunk_size).unwrap(), clean.as_bytes());
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(&saved).unwrap();
            prop_assert_eq!(needs_no_decoding(&file).unwrap(), saved == clean.as_bytes());
        }
    }
}
