//! Compares an output with its answer as both stream by, and explains the first mismatch.
//! It is pure: where the bytes come from is the caller's business.

mod cursor;
mod diff;
mod explain;
mod json;
mod matching;
#[cfg(any(test, fuzzing))]
pub mod naive;
mod number;
mod ordered;
#[cfg(test)]
mod tests;
mod unordered;

use std::io::{self, Read};

use crate::model::{Comparison, DiffLine, Mode, Order};
use cursor::Cursor;

#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// One line, safe to print.
    pub message: String,
    pub diff: Vec<DiffLine>,
}

/// `None` when the output is right. After a mismatch, the rest may be left unread. An error of
/// the kind `InvalidData` means that the answer itself is malformed.
pub fn compare(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    if comparison.mode == Mode::Json {
        return json::compare(output, answer, comparison);
    }
    let (output, answer) = (Cursor::new(output), Cursor::new(answer));
    if comparison.order != Order::Fixed {
        unordered::compare(output, answer, comparison)
    } else {
        ordered::compare(output, answer, comparison)
    }
}

/// As C's `isspace`, which counts the vertical tab that Rust's `is_ascii_whitespace` omits.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Whitespace within a line.
fn is_blank(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}

/// How many bytes at the start pass the test.
fn leading(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| test(byte)).count()
}

/// How many bytes at the end pass the test.
fn trailing(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().rev().take_while(|&&byte| test(byte)).count()
}

fn trim_end(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len() - trailing(bytes, is_space)]
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
