//! The order in which people expect numbered names.

use std::cmp::Ordering;

/// Compares runs of digits by their value, so that `2` comes before `10`, and letters whatever
/// their case. Names that tie, such as `01` and `1`, are ordered by their bytes.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    sort_keys(a).cmp(sort_keys(b)).then_with(|| a.cmp(b))
}

/// How one piece of a name sorts. A piece is a run of digits, or any other single byte.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey<'a> {
    /// The byte in whose place the piece sorts.
    rank: u8,
    /// Numbers sort by their count of digits and then by their text, which works at any size.
    digit_count: usize,
    text: &'a [u8],
}

fn sort_keys(name: &str) -> impl Iterator<Item = SortKey<'_>> {
    let pieces = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    pieces.map(sort_key)
}

fn sort_key(piece: &[u8]) -> SortKey<'_> {
    match piece[0] {
        b'0'..=b'9' => {
            let leading_zeros = piece.iter().take_while(|&&digit| digit == b'0').count();
            let digits = &piece[leading_zeros..];
            SortKey { rank: b'0', digit_count: digits.len(), text: digits }
        }
        // A slash sorts first, so that a folder's contents stay together.
        b'/' => SortKey { rank: 0, digit_count: 0, text: piece },
        byte => SortKey { rank: byte.to_ascii_lowercase(), digit_count: 0, text: &[] },
    }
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
