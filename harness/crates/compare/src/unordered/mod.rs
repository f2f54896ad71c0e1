//! Comparison of lines or tokens in any order. Both are called items here.
//!
//! The sum of the items' 128-bit hashes does not depend on their order, so comparing the sums gives
//! the verdict in constant memory. The items themselves are kept only up to a limit, so that the
//! message can name one. Under a tolerance, close numbers have different hashes, so the items are
//! kept and paired up instead.

mod items;
mod pairing;

use std::io::{self, Read};

use harness_base::text::counted;

use crate::shorten::shortened;
use crate::{Comparison, DiffLine, Mismatch, Side};
use items::{Items, items_are_lines, too_large_error};
use pairing::find_leftovers;

/// Returns a mismatch unless both streams have the same items, each equally often.
pub(crate) fn compare(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let output = Items::read(output, comparison)?;
    let answer = Items::read(answer, comparison)?;
    if output.count == answer.count && output.hash_sum == answer.hash_sum {
        return Ok(None);
    }
    let noun = if items_are_lines(comparison) { "line" } else { "token" };
    let counts =
        format!("expected {} in any order, got {}", counted(answer.count, noun), output.count);
    if !output.has_kept_all() || !answer.has_kept_all() {
        if comparison.tolerance.is_some() && output.count == answer.count {
            // The items may yet be close, and only pairing them up could tell.
            return Err(too_large_error("each text under a tolerance"));
        }
        let message = format!("the {noun}s are not the answer's ({counts})");
        return Ok(Some(Mismatch { message, diff: Vec::new(), hint: None, answer_line: None }));
    }

    let leftovers = find_leftovers(&output, &answer, comparison)?;
    let cause = if let Some(index) = leftovers.in_output {
        let item = shortened(output.get(index));
        format!("line {}: the answer has no match for `{item}`", output.line_of(index))
    } else if let Some(index) = leftovers.in_answer {
        let item = shortened(answer.get(index));
        format!("the output lacks `{item}`, from line {} of the answer", answer.line_of(index))
    } else {
        // The hashes differed only because of numbers that are within the tolerance.
        return Ok(None);
    };
    let mut diff = Vec::new();
    if let Some(index) = leftovers.in_answer {
        diff.push(DiffLine { side: Side::Answer, text: shortened(answer.get(index)) });
    }
    if let Some(index) = leftovers.in_output {
        diff.push(DiffLine { side: Side::Output, text: shortened(output.get(index)) });
    }
    let message = format!("{cause} ({counts})");
    Ok(Some(Mismatch { message, diff, hint: None, answer_line: None }))
}
