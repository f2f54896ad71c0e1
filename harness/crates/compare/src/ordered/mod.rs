//! Comparison of lines or tokens in order, in constant memory.
//!
//! `comparer` finds the first mismatch. The rest describe it: `explain` writes the message, `diff`
//! the lines around it, and `leniency` a remark if the difference is only a slight one.

mod align;
mod comparer;
mod diff;
mod explain;
mod leniency;

use std::io::{self, Read};

use crate::{Comparison, Mismatch, Mode};
use comparer::Comparer;

/// Returns the first mismatch between the two streams, if there is one.
pub(crate) fn compare(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let mut comparer = Comparer::new(output, answer, comparison);
    if comparer.rest_matches()? {
        return Ok(None);
    }
    // The text around the mismatch is copied first, because `leniency_needed` reads on. It finds out
    // whether the output would match if case, spacing or small errors in numbers were ignored.
    let output = comparer.output.excerpt()?;
    let answer = comparer.answer.excerpt()?;
    let mut message = explain::describe_mismatch(&output, &answer, comparison);
    let mut hint = None;
    if let Some(leniency) = comparer.leniency_needed()? {
        message += &format!(" ({})", leniency.remark());
        // The hint suggests looser flags, which is no use where bytes must match exactly.
        if comparison.mode != Mode::Exact {
            hint = leniency.hint();
        }
    }
    Ok(Some(Mismatch {
        message,
        diff: diff::around_mismatch(&output, &answer, comparison),
        hint,
        answer_line: Some(answer.place.line as usize),
    }))
}
