//! Comparison of JSON values. Both texts are held in memory.

mod hashing;
mod rules;
mod text;
mod values;

use std::borrow::Cow;
use std::io::{self, Read};

use harness_base::text::LARGEST_HELD;
use serde_json::value::RawValue;

use super::bytes::is_space;
use super::explain::show_start;
use super::matching::StepBudget;
use super::mismatch::Mismatch;
use crate::{Comparison, DiffLine, Order, Side, Uniqueness};
use rules::JsonRules;
use text::{Json, string_length};
use values::difference;

const SHOWN_BYTES: usize = 90;
/// The number of values is limited because pairing close numbers takes many times their text's memory.
const MAX_VALUES: usize = 5_000_000;
/// Values are compared by recursion.
const MAX_DEPTH: usize = 128;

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
    let answer = one_value(&wanted).map_err(bad_answer)?;
    let answer = Json(&answer);
    let message = match one_value(&got) {
        _ if got.trim_ascii().is_empty() => format!("expected `{}`, got no output", answer.brief()),
        Err(why) => format!("the output {why}"),
        Ok(output) => match explain(Json(&output), answer, comparison)? {
            Some(message) => message,
            None => return Ok(None),
        },
    };
    let diff = [(Side::Answer, &wanted), (Side::Output, &got)]
        .map(|(side, text)| DiffLine { side, text: show_start(text.trim_ascii(), SHOWN_BYTES) });
    let hint = (comparison.uniqueness == Uniqueness::Several).then(|| HOW_TO_CHECK.to_owned());
    Ok(Some(Mismatch { hint, answer_line: None, message, diff: diff.into() }))
}

/// Describes how the values differ, or returns `None` if they are equal. If only their order
/// differs, and that may be free, the message names the setting that would accept it.
fn explain(
    output: Json<'_>,
    answer: Json<'_>,
    comparison: &Comparison,
) -> io::Result<Option<String>> {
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

/// Checks that a text is JSON. Several values in a row are wrapped in an object, so that `1 2` does not
/// equal `[1,2]`. The error completes a sentence that begins with "the answer" or "the output".
fn one_value(text: &[u8]) -> Result<Cow<'_, str>, String> {
    if text.len() as u64 > LARGEST_HELD.0 {
        return Err(format!("is larger than the limit of {LARGEST_HELD} for JSON"));
    }
    check_limits(text)?;
    let not_json = |error: serde_json::Error| format!("is not JSON: {error}");
    let mut values =
        serde_json::Deserializer::from_slice(text.trim_ascii()).into_iter::<&RawValue>();
    let first = values.next().transpose().map_err(not_json)?.map_or("", RawValue::get);
    let mut joined = String::new();
    for value in values {
        joined.extend([",", value.map_err(not_json)?.get()]);
    }
    let is_one = joined.is_empty() && !first.is_empty();
    Ok(if is_one { first.into() } else { format!("{{\"values\":[{first}{joined}]}}").into() })
}

/// Checks the limits on values and depth, and the escapes, none of which a `RawValue` does.
fn check_limits(text: &[u8]) -> Result<(), String> {
    let (mut at, mut count, mut depth, mut in_word) = (0, 0, 0usize, false);
    while let Some(&byte) = text.get(at) {
        let is_word =
            !is_space(byte) && !matches!(byte, b'[' | b']' | b'{' | b'}' | b',' | b':' | b'"');
        count += usize::from(matches!(byte, b'[' | b'{' | b'"') || (is_word && !in_word));
        in_word = is_word;
        match byte {
            b'[' | b'{' if depth == MAX_DEPTH => {
                return Err(format!("is nested deeper than the limit of {MAX_DEPTH}"));
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' => {
                let string = &text[at..][..string_length(&text[at..])];
                if string.contains(&b'\\') && serde_json::from_slice::<String>(string).is_err() {
                    return Err(format!(
                        "is not JSON: {} is no valid string",
                        show_start(string, 30)
                    ));
                }
                at += string.len() - 1;
            }
            _ => {}
        }
        at += 1;
    }
    if count > MAX_VALUES {
        return Err(format!("has more than the limit of {MAX_VALUES} JSON values"));
    }
    Ok(())
}
