//! The colours in what a program prints.
//!
//! A colour is set by an escape sequence such as `ESC [ 1;33 m`. Of all a terminal's sequences only
//! these are harmless: others can move the cursor, or erase what the harness has printed.

use std::mem;

use super::visible::visible_lines;

const ESCAPE: u8 = 0x1b;
const SEQUENCE_START: &[u8] = b"\x1b[";
/// At most this many bytes at the end of a chunk are held back to wait for the rest of a sequence. A
/// longer unfinished sequence is shown as escaped text.
const LONGEST_SEQUENCE: usize = 40;

/// Some text, and the sequence after it that sets a colour.
struct Piece<'a> {
    text: &'a [u8],
    /// This is empty in the last piece.
    colour: &'a [u8],
}

/// Splits bytes after each sequence that sets a colour. Other sequences count as text.
fn split_at_colours(bytes: &[u8]) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut text_start = 0;
    for start in memchr::memmem::find_iter(bytes, SEQUENCE_START) {
        let mut end = start + SEQUENCE_START.len();
        end += bytes[end..].iter().take_while(|&&byte| is_parameter(byte)).count();
        if bytes.get(end) == Some(&b'm') {
            pieces.push(Piece { text: &bytes[text_start..start], colour: &bytes[start..=end] });
            text_start = end + 1;
        }
    }
    pieces.push(Piece { text: &bytes[text_start..], colour: &[] });
    pieces
}

/// Whether a byte may stand between the `ESC [` and the `m` of a sequence.
fn is_parameter(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b';' | b':')
}

/// Removes the sequences that set colours, and leaves every other byte.
pub fn without_colours(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    for piece in split_at_colours(bytes) {
        plain.extend_from_slice(piece.text);
    }
    plain
}

/// Makes a stream safe for a terminal as it comes, and keeps its colours.
#[derive(Default)]
pub struct ColouredStream {
    /// The start of a character or a sequence that the next chunk may complete.
    held_back: Vec<u8>,
}

impl ColouredStream {
    /// Takes the next chunk, and returns the text that can be printed so far. An empty chunk ends
    /// the stream, and returns whatever was held back.
    pub fn push(&mut self, chunk: &[u8]) -> String {
        let mut bytes = mem::take(&mut self.held_back);
        bytes.extend_from_slice(chunk);
        if !chunk.is_empty()
            && let Some(start) = start_of_unfinished_tail(&bytes)
        {
            self.held_back = bytes.split_off(start);
        }
        let mut printable = String::new();
        for piece in split_at_colours(&bytes) {
            printable += &visible_lines(piece.text);
            printable += &String::from_utf8_lossy(piece.colour);
        }
        printable
    }
}

/// If the bytes end in the middle of a sequence or a character, returns where that begins.
fn start_of_unfinished_tail(bytes: &[u8]) -> Option<usize> {
    let earliest = bytes.len().saturating_sub(LONGEST_SEQUENCE);
    (earliest..bytes.len()).find(|&start| is_unfinished(&bytes[start..]))
}

/// Whether the bytes are just the beginning of one sequence, or of one UTF-8 character.
fn is_unfinished(tail: &[u8]) -> bool {
    if tail == [ESCAPE] {
        return true;
    }
    if let Some(parameters) = tail.strip_prefix(SEQUENCE_START) {
        return parameters.iter().all(|&byte| is_parameter(byte));
    }
    let Err(error) = str::from_utf8(tail) else {
        return false;
    };
    let ends_too_early = error.error_len().is_none();
    ends_too_early && error.valid_up_to() == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_colours_pass_wherever_the_chunks_split() {
        let bytes = "\x1b[1;33m가\x1b[m\x1b[2J\x1b[1A\r\x1b[3".as_bytes();
        assert_eq!(without_colours(bytes), "가\x1b[2J\x1b[1A\r\x1b[3".as_bytes());
        for size in 1..bytes.len() {
            let mut stream = ColouredStream::default();
            let mut shown = String::new();
            for chunk in bytes.chunks(size) {
                shown += &stream.push(chunk);
            }
            shown += &stream.push(&[]);
            assert_eq!(shown, "\x1b[1;33m가\x1b[m\\x1b[2J\\x1b[1A\\r\\x1b[3");
        }
    }
}
