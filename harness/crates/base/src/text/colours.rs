//! The colours in what a program prints. Of all a terminal's sequences, only these are harmless.

use super::visible_lines;

/// Splits bytes after each sequence that sets colours. Each piece is some text, and that sequence.
fn split(mut bytes: &[u8]) -> Vec<[&[u8]; 2]> {
    let mut pieces = Vec::new();
    let mut from = 0;
    while let Some(start) = memchr::memmem::find(&bytes[from..], b"\x1b[").map(|at| from + at) {
        let numbers =
            bytes[start + 2..].iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b';' | b':'));
        from = start + 2 + numbers.count();
        if bytes.get(from) == Some(&b'm') {
            pieces.push([&bytes[..start], &bytes[start..=from]]);
            (bytes, from) = (&bytes[from + 1..], 0);
        }
    }
    pieces.push([bytes, &[]]);
    pieces
}

pub fn without_colours(bytes: &[u8]) -> Vec<u8> {
    split(bytes).into_iter().flat_map(|[text, _]| text).copied().collect()
}

/// Makes a stream safe for a terminal as it comes, and keeps its colours.
#[derive(Default)]
pub struct ColouredStream {
    /// The start of a character or a sequence that the next chunk may complete.
    held: Vec<u8>,
}

impl ColouredStream {
    /// An empty chunk ends the stream.
    pub fn push(&mut self, chunk: &[u8]) -> String {
        const LONGEST_SEQUENCE: usize = 40;
        let bytes = [&self.held, chunk].concat();
        let is_unfinished = |tail: &[u8]| match tail {
            [0x1b] => true,
            [0x1b, b'[', rest @ ..] => {
                rest.iter().all(|byte| matches!(byte, b'0'..=b'9' | b';' | b':'))
            }
            _ => str::from_utf8(tail)
                .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none()),
        };
        let mut starts = (bytes.len().saturating_sub(LONGEST_SEQUENCE)..bytes.len())
            .filter(|_| !chunk.is_empty());
        let (whole, held) = bytes
            .split_at(starts.find(|&start| is_unfinished(&bytes[start..])).unwrap_or(bytes.len()));
        self.held = held.to_vec();
        split(whole)
            .into_iter()
            .map(|[text, colour]| visible_lines(text) + &String::from_utf8_lossy(colour))
            .collect()
    }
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
            let shown: String =
                bytes.chunks(size).chain([&[][..]]).map(|chunk| stream.push(chunk)).collect();
            assert_eq!(shown, "\x1b[1;33m가\x1b[m\\x1b[2J\\x1b[1A\\r\\x1b[3");
        }
    }
}
