//! The beginning and the end of a stream of any length.

const KEPT: usize = 16 << 10;

/// Keeps the first 16 KB and at least the last 16. A crash names its cause at one end or the other.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    head: Vec<u8>,
    tail: Vec<u8>,
    has_gap: bool,
}

impl Capture {
    pub fn push(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend_from_slice(head);
        // Of a large chunk only the end is copied, so that a large output costs next to nothing.
        let (dropped, rest) = rest.split_at(rest.len().saturating_sub(KEPT));
        if !dropped.is_empty() {
            self.tail.clear();
            self.has_gap = true;
        }
        self.tail.extend_from_slice(rest);
        // Trimming only now and then keeps many small pushes cheap.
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
        (0..100).for_each(|_| capture.push(&[b'x'; 5000]));
        capture.push(b"last");
        let text = capture.text();
        assert!(text.starts_with("firstx") && text.ends_with("xlast") && text.contains('…'));
        assert!(text.len() < 4 * KEPT);
    }
}
