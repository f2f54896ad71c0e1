//! Compares an output with its answer while reading both as streams, and explains the first
//! mismatch. It opens no files: the caller supplies both readers.

mod bytes;
mod comparison;
mod cursor;
mod diff;
mod explain;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod json;
mod leniency;
mod matching;
mod mismatch;
#[cfg(any(test, fuzzing))]
mod naive;
mod number;
mod ordered;
#[cfg(test)]
mod tests;
mod unordered;

use std::io::{self, Read};

pub use comparison::{Comparison, Mode, Order, Tolerance, Uniqueness};
use cursor::StreamCursor;
pub use mismatch::{DiffLine, Mismatch, Side};

/// Returns `None` when the output is right. After a mismatch, the rest of both streams may be left
/// unread. An error of the kind `InvalidData` means that the answer itself is malformed.
pub fn compare(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    if comparison.mode == Mode::Json {
        return json::compare(output, answer, comparison);
    }
    let (output, answer) = (StreamCursor::new(output), StreamCursor::new(answer));
    if matches!(comparison.order, Order::Any | Order::AnyNested) {
        unordered::compare(output, answer, comparison)
    } else {
        ordered::compare(output, answer, comparison)
    }
}
