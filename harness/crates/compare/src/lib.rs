//! Compares an output with its answer while reading both as streams, and explains the first
//! mismatch. It opens no files: the caller supplies both readers.
//!
//! Start from [`compare`]. A [`Comparison`] says what counts as equal, and a [`Mismatch`] is what
//! a wrong output gives.
//!
//! ```
//! use harness_compare::{Comparison, compare};
//!
//! let rules = Comparison::default();
//! let answer = "1 2\n3\n";
//!
//! let right = compare(&mut "1 2 \n3".as_bytes(), &mut answer.as_bytes(), &rules)?;
//! assert_eq!(right, None);
//!
//! let wrong = compare(&mut "1 2\n4\n".as_bytes(), &mut answer.as_bytes(), &rules)?;
//! assert_eq!(wrong.unwrap().message, "line 2, column 1: expected `3`, got `4`");
//! # Ok::<(), std::io::Error>(())
//! ```

#![warn(missing_docs)]

mod bytes;
mod comparison;
mod cursor;
mod figure;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod json;
mod matching;
mod mismatch;
#[cfg(any(test, fuzzing))]
mod naive;
mod number;
mod ordered;
mod shorten;
#[cfg(test)]
mod tests;
mod unordered;

use std::io::{self, Read};

pub use comparison::{Comparison, Mode, Numbers, Order, Tolerance, Uniqueness};
pub use mismatch::{DiffLine, Mismatch, Side};

/// Returns `None` when the output is right. After a mismatch, the rest of both streams may be left
/// unread.
///
/// An error of the kind `InvalidData` means that the answer itself is malformed. Other errors come
/// from the readers, or from a limit on the memory or the steps that a comparison may take.
pub fn compare(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    if comparison.mode == Mode::TokensOrFigure {
        return figure::compare(output, answer, comparison);
    }
    if comparison.mode == Mode::Json {
        return json::compare(output, answer, comparison);
    }
    match comparison.order {
        // `AnyInner` frees only the inner arrays of JSON, so lines and tokens keep their order.
        Order::Fixed | Order::AnyInner => ordered::compare(output, answer, comparison),
        Order::Any | Order::AnyNested => unordered::compare(output, answer, comparison),
    }
}
