//! Whether two JSON values are equal, and where they first differ.

use std::cmp::Ordering;

use serde_json::Value;

use crate::compare::explain::first_of;
use crate::compare::matching::{Effort, unmatched};
use crate::compare::number;
use crate::model::{Order, Tolerance};
use crate::text::counted;

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub order: Order,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    pub effort: &'a Effort,
}

pub fn brief(value: &Value) -> String {
    first_of(value.to_string().as_bytes(), 50)
}

/// The path to the first element that differs, and how it does.
pub fn difference(output: &Value, answer: &Value, rules: Rules<'_>) -> Option<(String, String)> {
    let inner = Rules {
        order: if rules.order == Order::AnyNested { Order::AnyNested } else { Order::Fixed },
        ..rules
    };
    let below = |step: String, got, wanted| {
        difference(got, wanted, inner).map(|(path, cause)| (step + &path, cause))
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
            if rules.order != Order::Fixed {
                return count().or_else(|| {
                    unpaired(got, wanted, inner).map(|index| {
                        (
                            format!("[{index}]"),
                            format!("the answer has no match for `{}`", brief(&got[index])),
                        )
                    })
                });
            }
            let index =
                got.iter().zip(wanted).position(|(got, wanted)| !are_equal(got, wanted, inner));
            index
                .and_then(|index| below(format!("[{index}]"), &got[index], &wanted[index]))
                .or_else(count)
        }
        (Value::Object(got), Value::Object(wanted)) if got.keys().eq(wanted.keys()) => {
            got.iter().zip(wanted.values()).find_map(|((key, got), wanted)| {
                below(format!(".{}", first_of(key.as_bytes(), 30)), got, wanted)
            })
        }
        _ if are_equal(output, answer, inner) => None,
        _ => {
            Some((String::new(), format!("expected `{}`, got `{}`", brief(answer), brief(output))))
        }
    }
}

/// For values below the top, where the order is either fixed or free at every level.
fn are_equal(output: &Value, answer: &Value, rules: Rules<'_>) -> bool {
    match (output, answer) {
        (Value::Number(got), Value::Number(wanted)) => {
            got == wanted || are_close(got.as_str(), wanted.as_str(), rules.tolerance)
        }
        (Value::String(got), Value::String(wanted)) if rules.ignore_case => {
            got.eq_ignore_ascii_case(wanted)
        }
        (Value::Array(got), Value::Array(wanted)) if got.len() != wanted.len() => false,
        (Value::Array(got), Value::Array(wanted)) if rules.order == Order::Fixed => {
            got.iter().zip(wanted).all(|(got, wanted)| are_equal(got, wanted, rules))
        }
        (Value::Array(got), Value::Array(wanted)) => unpaired(got, wanted, rules).is_none(),
        (Value::Object(got), Value::Object(wanted)) => {
            got.keys().eq(wanted.keys())
                && got
                    .values()
                    .zip(wanted.values())
                    .all(|(got, wanted)| are_equal(got, wanted, rules))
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
fn unpaired(output: &[Value], answer: &[Value], inner: Rules<'_>) -> Option<usize> {
    let sorted = |values: &[Value]| {
        let mut keys: Vec<(Vec<Atom>, usize)> =
            values.iter().map(|value| atoms(value, inner)).zip(0..).collect();
        keys.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        keys.into_iter().map(|(_, index)| index).collect::<Vec<usize>>()
    };
    let (got, wanted) = (sorted(output), sorted(answer));
    let fits =
        |left: usize, right: usize| are_equal(&output[got[left]], &answer[wanted[right]], inner);
    unmatched(inner.effort, got.len(), wanted.len(), fits, |a, b| output[got[a]] == output[got[b]])
        .map(|index| got[index])
}

/// A number, or a text.
type Atom = Result<f64, String>;

/// A sort key under which values that may match lie close together.
fn atoms(value: &Value, rules: Rules<'_>) -> Vec<Atom> {
    match value {
        Value::Number(number) => {
            vec![Ok(number::approximate(number.as_str().as_bytes()).unwrap_or_default())]
        }
        Value::Array(elements) => {
            let mut all: Vec<Atom> =
                elements.iter().flat_map(|element| atoms(element, rules)).collect();
            if rules.order == Order::AnyNested {
                all.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
            }
            all
        }
        other => vec![Err(other.to_string().to_ascii_lowercase())],
    }
}
