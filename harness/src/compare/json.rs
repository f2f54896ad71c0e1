//! Comparison of JSON values. Both texts are held in memory.

use std::cmp::Ordering;
use std::io::{self, Read};

use serde_json::Value;

use super::explain::first_of;
use super::{Mismatch, matching, number};
use crate::model::{Comparison, DiffLine, Order, Side, Tolerance};
use crate::text::counted;

const SHOWN_BYTES: usize = 90;

pub fn compare(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let (mut got, mut wanted) = (Vec::new(), Vec::new());
    output.read_to_end(&mut got)?;
    answer.read_to_end(&mut wanted)?;
    let (got, wanted) = (got.trim_ascii(), wanted.trim_ascii());
    if got == wanted {
        return Ok(None);
    }
    let answer = parse(wanted).map_err(|error| {
        io::Error::new(io::ErrorKind::InvalidData, format!("the answer is not JSON: {error}"))
    })?;
    let message = match parse(got) {
        _ if got.is_empty() => format!("expected `{}`, got no output", brief(&answer)),
        Err(error) => format!("the output is not JSON: {error}"),
        Ok(output) => {
            let differ = |order| difference(&output, &answer, &Comparison { order, ..*comparison });
            let Some((path, cause)) = differ(comparison.order) else { return Ok(None) };
            let looser = [(Order::Any, "true"), (Order::AnyNested, "\"nested\"")]
                .into_iter()
                .find(|&(order, _)| order > comparison.order && differ(order).is_none());
            let advice = looser.map_or_else(String::new, |(_, value)| {
                format!(" (only the order differs; if it may, set `any-order = {value}`)")
            });
            if path.is_empty() {
                format!("{cause}{advice}")
            } else {
                format!("at {path}: {cause}{advice}")
            }
        }
    };
    let diff = [(Side::Answer, wanted), (Side::Output, got)]
        .map(|(side, text)| DiffLine { side, text: first_of(text, SHOWN_BYTES) });
    Ok(Some(Mismatch { message, diff: diff.into() }))
}

/// Several values in a row are compared as a list of them, which no single value equals.
fn parse(text: &[u8]) -> serde_json::Result<Value> {
    let mut values: Vec<Value> =
        serde_json::Deserializer::from_slice(text).into_iter().collect::<Result<_, _>>()?;
    Ok(if values.len() == 1 {
        values.remove(0)
    } else {
        Value::Object([("values".to_owned(), Value::Array(values))].into_iter().collect())
    })
}

fn brief(value: &Value) -> String {
    first_of(value.to_string().as_bytes(), 50)
}

/// The path to the first element that differs, and how it does.
fn difference(output: &Value, answer: &Value, comparison: &Comparison) -> Option<(String, String)> {
    let inner = Comparison {
        order: if comparison.order == Order::AnyNested { Order::AnyNested } else { Order::Fixed },
        ..*comparison
    };
    let below = |step: String, got, wanted| {
        difference(got, wanted, &inner).map(|(path, cause)| (step + &path, cause))
    };
    match (output, answer) {
        (Value::Array(got), Value::Array(wanted)) => {
            let count = || {
                (got.len() != wanted.len()).then(|| {
                    (
                        String::new(),
                        format!("expected {}, got {}", counted(wanted.len(), "element"), got.len()),
                    )
                })
            };
            if comparison.order != Order::Fixed {
                return count().or_else(|| {
                    unpaired(got, wanted, &inner).map(|index| {
                        (
                            format!("[{index}]"),
                            format!("the answer has no match for `{}`", brief(&got[index])),
                        )
                    })
                });
            }
            let index =
                got.iter().zip(wanted).position(|(got, wanted)| !are_equal(got, wanted, &inner));
            index
                .and_then(|index| below(format!("[{index}]"), &got[index], &wanted[index]))
                .or_else(count)
        }
        (Value::Object(got), Value::Object(wanted)) if got.keys().eq(wanted.keys()) => {
            got.iter().zip(wanted.values()).find_map(|((key, got), wanted)| {
                below(format!(".{}", first_of(key.as_bytes(), 30)), got, wanted)
            })
        }
        _ if are_equal(output, answer, &inner) => None,
        _ => {
            Some((String::new(), format!("expected `{}`, got `{}`", brief(answer), brief(output))))
        }
    }
}

/// For values below the top, where the order is either fixed or free at every level.
fn are_equal(output: &Value, answer: &Value, comparison: &Comparison) -> bool {
    match (output, answer) {
        (Value::Number(got), Value::Number(wanted)) => {
            got == wanted || are_close(got.as_str(), wanted.as_str(), comparison.tolerance)
        }
        (Value::String(got), Value::String(wanted)) if comparison.ignore_case => {
            got.eq_ignore_ascii_case(wanted)
        }
        (Value::Array(got), Value::Array(wanted)) if got.len() != wanted.len() => false,
        (Value::Array(got), Value::Array(wanted)) if comparison.order == Order::Fixed => {
            got.iter().zip(wanted).all(|(got, wanted)| are_equal(got, wanted, comparison))
        }
        (Value::Array(got), Value::Array(wanted)) => unpaired(got, wanted, comparison).is_none(),
        (Value::Object(got), Value::Object(wanted)) => {
            got.keys().eq(wanted.keys())
                && got
                    .values()
                    .zip(wanted.values())
                    .all(|(got, wanted)| are_equal(got, wanted, comparison))
        }
        _ => output == answer,
    }
}

/// An integer answer is met exactly, even by an output such as `3.0`. Only a fraction on either
/// side brings in the tolerance.
fn are_close(output: &str, answer: &str, tolerance: Option<Tolerance>) -> bool {
    let is_whole = number::approximate(output.as_bytes()).is_none_or(|value| value.fract() == 0.0);
    let is_exact = is_whole && !answer.contains(['.', 'e', 'E']);
    number::are_close(
        output.as_bytes(),
        answer.as_bytes(),
        tolerance.filter(|_| !is_exact).unwrap_or_default(),
    )
}

/// The index of an output element with no partner, in two lists of one length.
fn unpaired(output: &[Value], answer: &[Value], inner: &Comparison) -> Option<usize> {
    let sorted = |values: &[Value]| {
        let mut keys: Vec<(Vec<Atom>, usize)> =
            values.iter().map(|value| atoms(value, inner)).zip(0..).collect();
        keys.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        keys.into_iter().map(|(_, index)| index).collect::<Vec<usize>>()
    };
    let (got, wanted) = (sorted(output), sorted(answer));
    let fits =
        |left: usize, right: usize| are_equal(&output[got[left]], &answer[wanted[right]], inner);
    matching::unmatched(got.len(), wanted.len(), fits, |a, b| output[got[a]] == output[got[b]])
        .map(|index| got[index])
}

/// A number, or a text.
type Atom = Result<f64, String>;

/// A sort key under which values that may match lie close together.
fn atoms(value: &Value, comparison: &Comparison) -> Vec<Atom> {
    match value {
        Value::Number(number) => {
            vec![Ok(number::approximate(number.as_str().as_bytes()).unwrap_or_default())]
        }
        Value::Array(elements) => {
            let mut all: Vec<Atom> =
                elements.iter().flat_map(|element| atoms(element, comparison)).collect();
            if comparison.order == Order::AnyNested {
                all.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
            }
            all
        }
        other => vec![Err(other.to_string().to_ascii_lowercase())],
    }
}
