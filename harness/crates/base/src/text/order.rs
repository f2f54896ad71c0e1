//! The order in which people expect numbered names.

use std::cmp::Ordering;

/// Compares runs of digits by their value, so that `2` comes before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// Each number or other byte as a sort key. Numbers sort where the digits do, by length and
/// then by text, which orders them at any size.
fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
        match piece[0] {
            b'0'..=b'9' => {
                let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
                (b'0', digits.len(), digits)
            }
            // A slash sorts first, so that a folder's contents stay together.
            b'/' => (0, 0, piece),
            other => (other.to_ascii_lowercase(), 0, &[][..]),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_at_any_size() {
        let sorted =
            ["01", "1", "2", "10", "99999999999999999999999", "a/2", "a/10", "a-1", "B", "c"];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, sorted);
    }
}
