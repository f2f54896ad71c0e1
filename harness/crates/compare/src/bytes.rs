//! Classifies bytes, and measures runs of them.

/// Whether a byte is whitespace to C's `isspace`, which includes the vertical tab that Rust's
/// `is_ascii_whitespace` omits.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Whether a byte is whitespace other than a line break.
pub fn is_blank(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}

/// How many bytes at the start pass the test.
pub fn leading(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| test(byte)).count()
}

/// How many bytes at the end pass the test.
pub fn trailing(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().rev().take_while(|&&byte| test(byte)).count()
}

pub fn trim_end(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len() - trailing(bytes, is_space)]
}

/// Whether a byte continues a UTF-8 character, and so cannot begin one.
pub fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
