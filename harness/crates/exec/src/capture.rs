//! Keeps the beginning and the end of a stream of any length.

/// How many bytes are kept of each end.
const KEPT: usize = 16 << 10;

/// The first 16 KB of a stream, and at least its last 16 KB. Both are kept because a program that
/// crashes names the cause at one end of its stderr or the other.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    head: Vec<u8>,
    tail: Vec<u8>,
    /// Whether bytes were dropped between `head` and `tail`.
    has_gap: bool,
}

impl Capture {
    /// Adds the stream's next bytes.
    pub fn push(&mut self, bytes: &[u8]) {
        let room_in_head = KEPT - self.head.len();
        let (for_head, for_tail) = bytes.split_at(bytes.len().min(room_in_head));
        self.head.extend_from_slice(for_head);
        self.push_to_tail(for_tail);
    }

    fn push_to_tail(&mut self, mut bytes: &[u8]) {
        // Only the end of a large chunk is copied, so that a large output costs next to nothing.
        if bytes.len() > KEPT {
            bytes = &bytes[bytes.len() - KEPT..];
            self.tail.clear();
            self.has_gap = true;
        }
        self.tail.extend_from_slice(bytes);

        // The tail is trimmed only once it has doubled, which keeps many small pushes cheap.
        if self.tail.len() > 2 * KEPT {
            self.tail.drain(..self.tail.len() - KEPT);
            self.has_gap = true;
        }
    }

    /// The bytes that were kept, with a line of `…` where some were dropped.
    pub fn bytes(&self) -> Vec<u8> {
        let gap = if self.has_gap { "\n…\n" } else { "" };
        [&self.head, gap.as_bytes(), &self.tail].concat()
    }

    /// The same as [`bytes`](Self::bytes), with `�` in place of whatever is not UTF-8.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_both_ends_of_a_flood() {
        let mut capture = Capture::default();
        capture.push(b"first");
        assert_eq!(capture.text(), "first");

        for _ in 0..100 {
            capture.push(&[b'x'; 5000]);
        }
        capture.push(b"last");

        let text = capture.text();
        assert!(text.starts_with("firstx"));
        assert!(text.ends_with("xlast"));
        assert!(text.contains('…'));
        assert!(text.len() < 4 * KEPT);
    }
}
