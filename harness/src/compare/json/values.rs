//! Whether two JSON values are equal, and where they first differ.

use std::cmp::Ordering;

use serde_json::Value;

use crate::compare::explain::show_start;
use crate::compare::matching::{SortKey, StepBudget, unmatched};
use crate::compare::number;
use crate::model::{Order, Tolerance};
use crate::text::counted;

/// The settings of one JSON comparison, and the budget that all its searches share.
#[derive(Clone, Copy)]
pub struct JsonRules<'a> {
    pub order: Order,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    pub budget: &'a StepBudget,
}

impl JsonRules<'_> {
    /// The rules for the elements of a list.
    fn inner(self) -> Self {
        let order = match self.order {
            Order::Fixed | Order::Any => Order::Fixed,
            Order::AnyInner => Order::Any,
            Order::AnyNested => Order::AnyNested,
        };
        Self { order, ..self }
    }

    fn keeps_order(self) -> bool {
        matches!(self.order, Order::Fixed | Order::AnyInner)
    }
}

/// Shortens a value so that it can be quoted in a message.
pub fn brief(value: &Value) -> String {
    show_start(value.to_string().as_bytes(), 50)
}

/// Returns the path to the first element that differs, such as `[1].name`, and a description of the
/// difference. Returns `None` if the values are equal.
pub fn difference(
    output: &Value,
    answer: &Value,
    rules: JsonRules<'_>,
) -> Option<(String, String)> {
    let inner = rules.inner();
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
            if !rules.keeps_order() {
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
                below(format!(".{}", show_start(key.as_bytes(), 30)), got, wanted)
            })
        }
        _ if are_equal(output, answer, inner) => None,
        _ => {
            Some((String::new(), format!("expected `{}`, got `{}`", brief(answer), brief(output))))
        }
    }
}

fn are_equal(output: &Value, answer: &Value, rules: JsonRules<'_>) -> bool {
    match (output, answer) {
        (Value::Number(got), Value::Number(wanted)) => {
            got == wanted || are_close(got.as_str(), wanted.as_str(), rules.tolerance)
        }
        (Value::String(got), Value::String(wanted)) if rules.ignore_case => {
            got.eq_ignore_ascii_case(wanted)
        }
        (Value::Array(got), Value::Array(wanted)) if got.len() != wanted.len() => false,
        (Value::Array(got), Value::Array(wanted)) if rules.keeps_order() => {
            got.iter().zip(wanted).all(|(got, wanted)| are_equal(got, wanted, rules.inner()))
        }
        (Value::Array(got), Value::Array(wanted)) => unpaired(got, wanted, rules.inner()).is_none(),
        (Value::Object(got), Value::Object(wanted)) => {
            got.keys().eq(wanted.keys())
                && got
                    .values()
                    .zip(wanted.values())
                    .all(|(got, wanted)| are_equal(got, wanted, rules.inner()))
        }
        _ => output == answer,
    }
}

/// Whether two numbers match. If the answer is written as an integer and the output's value is
/// whole, as that of `3.0` is, they must be exactly equal. Otherwise the tolerance applies.
fn are_close(output: &str, answer: &str, tolerance: Option<Tolerance>) -> bool {
    let is_whole = number::parse_f64(output.as_bytes()).is_none_or(|value| value.fract() == 0.0);
    let is_exact = is_whole && !answer.contains(['.', 'e', 'E']);
    number::are_close(
        output.as_bytes(),
        answer.as_bytes(),
        tolerance.filter(|_| !is_exact).unwrap_or_default(),
    )
}

/// Returns the index of an element of the output that has no partner in the answer. The two lists
/// must have the same length.
fn unpaired(output: &[Value], answer: &[Value], inner: JsonRules<'_>) -> Option<usize> {
    let sorted = |values: &[Value]| {
        let mut keys: Vec<(Vec<SortKey<String>>, usize)> =
            values.iter().map(|value| sort_key(value, inner)).zip(0..).collect();
        keys.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        keys.into_iter().map(|(_, index)| index).collect::<Vec<usize>>()
    };
    let (got, wanted) = (sorted(output), sorted(answer));
    let fits =
        |left: usize, right: usize| are_equal(&output[got[left]], &answer[wanted[right]], inner);
    unmatched(inner.budget, got.len(), wanted.len(), fits, |a, b| output[got[a]] == output[got[b]])
        .map(|index| got[index])
}

/// Flattens a value into a sort key under which values that may match lie close together.
fn sort_key(value: &Value, rules: JsonRules<'_>) -> Vec<SortKey<String>> {
    match value {
        Value::Number(number) => {
            vec![SortKey::Number(number::parse_f64(number.as_str().as_bytes()).unwrap_or_default())]
        }
        Value::Array(elements) => {
            let mut all: Vec<SortKey<String>> =
                elements.iter().flat_map(|element| sort_key(element, rules)).collect();
            if rules.order == Order::AnyNested {
                all.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
            }
            all
        }
        other => vec![SortKey::Text(other.to_string().to_ascii_lowercase())],
    }
}
