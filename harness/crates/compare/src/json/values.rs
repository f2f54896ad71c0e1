//! Whether two JSON values are equal, and where they first differ.

use std::cmp::Ordering;

use harness_base::text::counted;

use super::hashing::{Pairing, pair_up};
use super::rules::JsonRules;
use super::text::{Json, JsonKind};
use crate::explain::show_start;
use crate::matching::{SortKey, unmatched};
use crate::{Tolerance, number};

/// Returns the path to the first element that differs, such as `[1].name`, and a description of the
/// difference. Returns `None` if the values are equal.
pub fn difference(
    output: Json<'_>,
    answer: Json<'_>,
    rules: JsonRules<'_>,
) -> Option<(String, String)> {
    let inner = rules.inner();
    let below = |step: String, got, wanted| {
        difference(got, wanted, inner).map(|(path, cause)| (step + &path, cause))
    };
    match (output.kind(), answer.kind()) {
        (JsonKind::Array, JsonKind::Array) => {
            let (got, wanted) = (output.elements().count(), answer.elements().count());
            let count = (got != wanted).then(|| {
                (String::new(), format!("expected {}, got {got}", counted(wanted, "element")))
            });
            if !rules.keeps_order() {
                return count.or_else(|| {
                    let index = unpaired(output, answer, got, inner)?;
                    let element = output.elements().nth(index)?.brief();
                    Some((format!("[{index}]"), format!("the answer has no match for `{element}`")))
                });
            }
            let mut pairs = output.elements().zip(answer.elements()).enumerate();
            let first = pairs.find(|&(_, (got, wanted))| !are_equal(got, wanted, inner));
            first
                .and_then(|(index, (got, wanted))| below(format!("[{index}]"), got, wanted))
                .or(count)
        }
        (JsonKind::Object, JsonKind::Object)
            if let (got, wanted) = (output.members(), answer.members())
                && got.keys().eq(wanted.keys()) =>
        {
            got.iter().zip(wanted.values()).find_map(|((key, &got), &wanted)| {
                below(format!(".{}", show_start(key.as_bytes(), 30)), got, wanted)
            })
        }
        _ if are_equal(output, answer, inner) => None,
        _ => Some((
            String::new(),
            format!("expected `{}`, got `{}`", answer.brief(), output.brief()),
        )),
    }
}

fn are_equal(output: Json<'_>, answer: Json<'_>, rules: JsonRules<'_>) -> bool {
    let inner = rules.inner();
    match output.kind() {
        _ if output == answer => true,
        kind if kind != answer.kind() => false,
        JsonKind::Word => false,
        JsonKind::Number => are_close(output.0, answer.0, rules.tolerance),
        JsonKind::String if rules.ignore_case => {
            output.characters().eq_ignore_ascii_case(&answer.characters())
        }
        JsonKind::String => output.characters() == answer.characters(),
        JsonKind::Array if rules.keeps_order() => {
            let mut wanted = answer.elements();
            output
                .elements()
                .all(|got| wanted.next().is_some_and(|wanted| are_equal(got, wanted, inner)))
                && wanted.next().is_none()
        }
        JsonKind::Array => {
            let count = output.elements().count();
            count == answer.elements().count() && unpaired(output, answer, count, inner).is_none()
        }
        JsonKind::Object => {
            let (got, wanted) = (output.members(), answer.members());
            got.keys().eq(wanted.keys())
                && got
                    .values()
                    .zip(wanted.values())
                    .all(|(&got, &wanted)| are_equal(got, wanted, inner))
        }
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

/// Returns the index of an element of the output that has no partner in the answer. The two arrays
/// must both have `count` elements.
fn unpaired(
    output: Json<'_>,
    answer: Json<'_>,
    count: usize,
    inner: JsonRules<'_>,
) -> Option<usize> {
    match pair_up(output, answer, count, inner) {
        Pairing::Complete => return None,
        Pairing::Lacks(index) => return Some(index),
        Pairing::Unknown => {}
    }
    let (got, wanted) = (sorted(output, inner), sorted(answer, inner));
    let left = |index: usize| output.element_at(got[index]);
    let fits = |a: usize, b: usize| are_equal(left(a), answer.element_at(wanted[b]), inner);
    let index = unmatched(inner.budget, count, count, fits, |a, b| left(a) == left(b))?;
    Some(got.iter().filter(|&&offset| offset < got[index]).count())
}

/// The offsets of an array's elements, in an order in which those that may match lie close together.
fn sorted(array: Json<'_>, inner: JsonRules<'_>) -> Vec<u32> {
    // Whole keys are large, so they are kept only among elements that begin with the same number.
    let first_number = |element| match sort_key(element, inner).first() {
        Some(&SortKey::Number(number)) => number as f32 + 0.0,
        Some(SortKey::Text(_)) => f32::NAN,
        None => f32::NEG_INFINITY,
    };
    let mut starts =
        Vec::from_iter(array.elements().map(|it| (first_number(it), array.offset_of(it))));
    starts.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let mut offsets = Vec::with_capacity(starts.len());
    for alike in starts.chunk_by(|a, b| a.0.total_cmp(&b.0).is_eq()) {
        let keyed =
            alike.iter().map(|&(_, offset)| (sort_key(array.element_at(offset), inner), offset));
        let mut keyed = Vec::from_iter(keyed);
        keyed.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        offsets.extend(keyed.into_iter().map(|(_, offset)| offset));
    }
    offsets
}

/// Flattens a value into a key to sort it by.
fn sort_key(value: Json<'_>, rules: JsonRules<'_>) -> Vec<SortKey<String>> {
    match value.kind() {
        JsonKind::Number => {
            vec![SortKey::Number(number::parse_f64(value.0.as_bytes()).unwrap_or_default())]
        }
        JsonKind::Array => {
            let mut all =
                Vec::from_iter(value.elements().flat_map(|element| sort_key(element, rules)));
            if !rules.keeps_order() {
                all.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
            }
            all
        }
        JsonKind::Object => {
            value.members().into_values().flat_map(|member| sort_key(member, rules)).collect()
        }
        JsonKind::String => vec![SortKey::Text(value.characters().to_ascii_lowercase())],
        JsonKind::Word => vec![SortKey::Text(value.0.to_owned())],
    }
}
