//! Comparison of JSON values. Both texts are held in memory.

mod values;

use std::io::{self, Read};

use serde_json::Value;

use super::explain::first_of;
use super::matching::Effort;
use super::{Mismatch, is_space};
use crate::model::{Comparison, DiffLine, Order, Side};
use crate::text::LARGEST_HELD;
use values::{Rules, brief, difference};

const SHOWN_BYTES: usize = 90;
/// A parsed value takes many times the memory of its text.
const MOST_VALUES: usize = 5_000_000;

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
        .map(|(side, text)| DiffLine { side, text: first_of(text.trim_ascii(), SHOWN_BYTES) });
    Ok(Some(Mismatch { message, diff: diff.into() }))
}

/// `None` when they are equal.
fn explain(output: &Value, answer: &Value, comparison: &Comparison) -> io::Result<Option<String>> {
    let (Comparison { ignore_case, tolerance, .. }, effort) = (*comparison, &Effort::default());
    let differ =
        |order| difference(output, answer, Rules { order, ignore_case, tolerance, effort });
    let Some((path, cause)) = differ(comparison.order) else { return Ok(None) };
    effort.check()?;
    let place = if path.is_empty() { path } else { format!("at {path}: ") };
    let looser = [(Order::Any, "true"), (Order::AnyNested, "\"nested\"")]
        .into_iter()
        .find(|&(order, _)| order > comparison.order && differ(order).is_none());
    let advice = looser.map_or_else(String::new, |(_, value)| {
        format!(" (only the order differs; if it may, set `any-order = {value}`)")
    });
    Ok(Some(format!("{place}{cause}{advice}")))
}

/// Several values in a row are compared as a list of them, which no single value equals. The
/// error goes on from "the answer" or "the output".
fn parse(text: &[u8]) -> Result<Value, String> {
    if text.len() as u64 > LARGEST_HELD.0 {
        return Err(format!("is larger than the limit of {LARGEST_HELD} for JSON"));
    }
    if text.len() > MOST_VALUES && count_values(text) > MOST_VALUES {
        return Err(format!("has more than the limit of {MOST_VALUES} JSON values"));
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

/// Keys count as values.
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
