//! Sorts the elements of an array, so that those which may match lie close together.
//!
//! An element's *whole key* lists all the numbers, strings and keywords in it: `[2,["a"]]` has the
//! key `2, "a"`. Its *rough key* is only the first of those, as an `f32`.

use std::cmp::Ordering;

use super::rules::JsonRules;
use super::text::{Json, JsonKind};
use crate::matching::SortKey;
use crate::number;

/// An element with only a rough key, which takes little memory.
struct RoughlyKeyed {
    key: f32,
    offset: u32,
}

/// An element with its whole key. Elements with equal keys keep the order in which they were written.
#[derive(PartialEq, PartialOrd)]
struct FullyKeyed {
    key: Vec<SortKey<String>>,
    offset: u32,
}

/// Returns where each element begins in the array's text, in sorted order.
///
/// Whole keys are large. So the elements are sorted by a rough key first, and whole keys are held
/// only for one run of equal rough keys at a time.
pub(super) fn sorted_offsets(array: Json<'_>, element_rules: JsonRules<'_>) -> Vec<u32> {
    let mut elements: Vec<RoughlyKeyed> = array
        .elements()
        .map(|element| RoughlyKeyed {
            key: rough_key(element, element_rules),
            offset: array.offset_of(element),
        })
        .collect();
    elements.sort_unstable_by(|a, b| a.key.total_cmp(&b.key).then(a.offset.cmp(&b.offset)));

    let mut offsets = Vec::with_capacity(elements.len());
    for run in elements.chunk_by(|a, b| a.key.total_cmp(&b.key).is_eq()) {
        let mut keyed: Vec<FullyKeyed> = run
            .iter()
            .map(|element| FullyKeyed {
                key: whole_key(array.element_at(element.offset), element_rules),
                offset: element.offset,
            })
            .collect();
        sort_keys(&mut keyed);
        offsets.extend(keyed.into_iter().map(|element| element.offset));
    }
    offsets
}

/// The first part of a value's whole key, as an `f32` to be ordered by `total_cmp`. As with whole
/// keys, an empty one comes before all numbers, and text after them.
fn rough_key(value: Json<'_>, rules: JsonRules<'_>) -> f32 {
    match whole_key(value, rules).first() {
        None => f32::NEG_INFINITY,
        // Adding zero turns -0 into 0, which `total_cmp` would otherwise keep apart.
        Some(&SortKey::Number(number)) => number as f32 + 0.0,
        Some(SortKey::Text(_)) => f32::NAN,
    }
}

/// Flattens a value into the list of the numbers, strings and keywords in it.
fn whole_key(value: Json<'_>, rules: JsonRules<'_>) -> Vec<SortKey<String>> {
    match value.kind() {
        JsonKind::Number => {
            let number = number::parse_f64(value.text.as_bytes()).unwrap_or_default();
            vec![SortKey::Number(number)]
        }
        JsonKind::String => vec![SortKey::Text(value.characters().to_ascii_lowercase())],
        JsonKind::Keyword => vec![SortKey::Text(value.text.to_owned())],
        JsonKind::Array => {
            let mut parts: Vec<SortKey<String>> =
                value.elements().flat_map(|element| whole_key(element, rules)).collect();
            if !rules.keeps_order() {
                sort_keys(&mut parts);
            }
            parts
        }
        JsonKind::Object => {
            value.members().into_values().flat_map(|member| whole_key(member, rules)).collect()
        }
    }
}

/// Sorts keys that hold `f64`s. None of those is NaN, so every pair has an order.
fn sort_keys<T: PartialOrd>(keys: &mut [T]) {
    keys.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
}
