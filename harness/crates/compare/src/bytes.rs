//! Classifies bytes, and measures runs of them.

/// A UTF-8 character is one leading byte and at most this many that continue it.
pub(crate) const MAX_CONTINUATION_BYTES: usize = 3;

/// Whether a byte is whitespace to C's `isspace`, which includes the vertical tab that Rust's
/// `is_ascii_whitespace` omits.
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Whether a byte is whitespace other than a line break.
pub(crate) fn is_blank(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}

/// Whether a byte is part of a word, which is any run of bytes between whitespace.
pub(crate) fn is_in_word(byte: u8) -> bool {
    !is_space(byte)
}

/// Whether a byte continues a UTF-8 character, and so cannot begin one.
pub(crate) fn is_continuation(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

/// Whether a byte begins a UTF-8 character of several bytes.
pub(crate) fn begins_long_character(byte: u8) -> bool {
    byte >= 0b1100_0000
}

/// How many bytes at the start pass the test.
pub(crate) fn count_leading(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| test(byte)).count()
}

/// How many bytes at the end pass the test.
pub(crate) fn count_trailing(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().rev().take_while(|&&byte| test(byte)).count()
}

/// The bytes without the whitespace at their end.
pub(crate) fn trim_end(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len() - count_trailing(bytes, is_space)]
}
