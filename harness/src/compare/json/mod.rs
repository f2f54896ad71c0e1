//! Comparison of JSON values. Both texts are held in memory.

mod values;

use std::io::{self, Read};

use serde_json::Value;

use super::bytes::is_space;
use super::explain::show_start;
use super::matching::StepBudget;
use super::mismatch::Mismatch;
use crate::model::{Comparison, DiffLine, Order, Side, Uniqueness};
use crate::text::LARGEST_HELD;
use values::{JsonRules, brief, difference};

const SHOWN_BYTES: usize = 90;
/// The number of values is limited because a parsed value takes many times the memory of its text.
const MAX_VALUES: usize = 5_000_000;

const HOW_TO_CHECK: &str = "add checker.py to the problem's folder: it is given the paths of the input, the output and the answer, and exits with 0 to accept or 1 to reject";

/// Returns a mismatch unless both streams hold equal JSON values. An answer that cannot be parsed
/// is an error of the kind `InvalidData`, but such an output is a mismatch.
pub fn compare(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let bad_answer =
        |why: String| io::Error::new(io::ErrorKind::InvalidData, format!("the answer {why}"));
    let (mut got, mut wanted) = (Vec::new(), Vec::new());
    output.take(LARGEST_HELD.0 + 1).read_to_end(&mut got)?;
    answer.take(LARGEST_HELD.0 + 1).read_to_end(&mut wanted)?;
    if wanted.len() as u64 <= LARGEST_HELD.0 && got.trim_ascii() == wanted.trim_ascii() {
        return Ok(None);
    }
    let answer = parse(&wanted).map_err(bad_answer)?;
    let message = match parse(&got) {
        _ if got.trim_ascii().is_empty() => format!("expected `{}`, got no output", brief(&answer)),
        Err(why) => format!("the output {why}"),
        Ok(output) => match explain(&output, &answer, comparison)? {
            Some(message) => message,
            None => return Ok(None),
        },
    };
    let diff = [(Side::Answer, wanted), (Side::Output, got)]
        .map(|(side, text)| DiffLine { side, text: show_start(text.trim_ascii(), SHOWN_BYTES) });
    let hint = (comparison.uniqueness == Uniqueness::Several).then(|| HOW_TO_CHECK.to_owned());
    Ok(Some(Mismatch { hint, answer_line: None, message, diff: diff.into() }))
}

/// Describes how the values differ, or returns `None` if they are equal. If only their order
/// differs, and that may be free, the message names the setting that would accept it.
fn explain(output: &Value, answer: &Value, comparison: &Comparison) -> io::Result<Option<String>> {
    let (Comparison { ignore_case, tolerance, .. }, budget) = (*comparison, &StepBudget::default());
    let differ =
        |order| difference(output, answer, JsonRules { order, ignore_case, tolerance, budget });
    let Some((path, cause)) = differ(comparison.order) else { return Ok(None) };
    budget.check()?;
    let place = if path.is_empty() { path } else { format!("at {path}: ") };
    let looser =
        [(Order::Any, "true"), (Order::AnyInner, "\"inner\""), (Order::AnyNested, "\"nested\"")];
    let is_enough = |&(order, _): &(Order, _)| {
        let may_be_free = order == Order::AnyInner || comparison.uniqueness != Uniqueness::Series;
        may_be_free && order > comparison.order && differ(order).is_none()
    };
    let advice = match comparison.uniqueness {
        Uniqueness::Several => {
            " (the statement allows several answers, so a checker is needed)".to_owned()
        }
        Uniqueness::Ordered => String::new(),
        Uniqueness::Unknown | Uniqueness::Series => {
            looser.into_iter().find(is_enough).map_or_else(String::new, |(_, value)| {
                format!(" (only the order differs; if it may, set `any-order = {value}`)")
            })
        }
    };
    Ok(Some(format!("{place}{cause}{advice}")))
}

/// Parses a text as JSON. Several values in a row are wrapped in an object, so that `1 2` does not
/// equal `[1,2]`. The error completes a sentence that begins with "the answer" or "the output".
fn parse(text: &[u8]) -> Result<Value, String> {
    if text.len() as u64 > LARGEST_HELD.0 {
        return Err(format!("is larger than the limit of {LARGEST_HELD} for JSON"));
    }
    if text.len() > MAX_VALUES && count_values(text) > MAX_VALUES {
        return Err(format!("has more than the limit of {MAX_VALUES} JSON values"));
    }
    let values = serde_json::Deserializer::from_slice(text.trim_ascii()).into_iter();
    let mut values: Vec<Value> =
        values.collect::<Result<_, _>>().map_err(|error| format!("is not JSON: {error}"))?;
    Ok(if values.len() == 1 {
        values.remove(0)
    } else {
        Value::Object([("values".to_owned(), Value::Array(values))].into_iter().collect())
    })
}

/// Counts the values and keys in a text without parsing it.
fn count_values(text: &[u8]) -> usize {
    let (mut bytes, mut count, mut in_word) = (text.iter(), 0, false);
    while let Some(&byte) = bytes.next() {
        let is_word = !is_space(byte) && !b"[]{},:\"".contains(&byte);
        count += usize::from(matches!(byte, b'[' | b'{' | b'"') || (is_word && !in_word));
        in_word = is_word;
        if byte == b'"' {
            while bytes.find(|byte| b"\"\\".contains(byte)) == Some(&b'\\') {
                bytes.next();
            }
        }
    }
    count
}
