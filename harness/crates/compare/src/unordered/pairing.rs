//! Pairs the lines or tokens of an output with those of its answer, and finds one that is left over.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::io;

use super::items::Items;
use crate::bytes::is_space;
use crate::matching::{self, SortKey, StepBudget};
use crate::{Comparison, Numbers, Tolerance, number};

/// For each side, the index of an item that has no partner on the other side.
pub(super) struct Leftovers {
    pub(super) in_output: Option<usize>,
    pub(super) in_answer: Option<usize>,
}

/// Pairs up the items, all of which must have been kept. Under a tolerance only one side is
/// searched, so at most one leftover is found, and a search that takes too long is an error.
pub(super) fn find_leftovers(
    output: &Items,
    answer: &Items,
    comparison: &Comparison,
) -> io::Result<Leftovers> {
    let Some(tolerance) = comparison.tolerance else {
        return Ok(Leftovers {
            in_output: find_surplus(output, answer),
            in_answer: find_surplus(answer, output),
        });
    };
    let numbers = comparison.numbers;
    // The side with more items is searched, because every item of the shorter side may well have a
    // partner. If the counts are equal, either side would do.
    if output.count >= answer.count {
        let in_output = find_unmatched(output, answer, |got, wanted| {
            are_close(got, wanted, tolerance, numbers)
        })?;
        Ok(Leftovers { in_output, in_answer: None })
    } else {
        let in_answer = find_unmatched(answer, output, |wanted, got| {
            are_close(got, wanted, tolerance, numbers)
        })?;
        Ok(Leftovers { in_output: None, in_answer })
    }
}

/// Returns the index of an item that occurs more often in `items` than in `others`.
fn find_surplus(items: &Items, others: &Items) -> Option<usize> {
    let mut unused: HashMap<&[u8], usize> = HashMap::new();
    for index in 0..others.count {
        *unused.entry(others.get(index)).or_default() += 1;
    }
    for index in 0..items.count {
        match unused.get_mut(items.get(index)) {
            None | Some(0) => return Some(index),
            Some(count) => *count -= 1,
        }
    }
    None
}

/// Returns the index of one of `items` that is left over when each is given a partner of its own
/// among `others`. `may_pair` says whether an item and one of the others may be partners.
fn find_unmatched(
    items: &Items,
    others: &Items,
    may_pair: impl Fn(&[u8], &[u8]) -> bool,
) -> io::Result<Option<usize>> {
    let item_order = sorted_indices(items);
    let other_order = sorted_indices(others);
    let budget = StepBudget::default();
    let unmatched = matching::find_unmatched(
        &budget,
        items.count,
        others.count,
        |left, right| may_pair(items.get(item_order[left]), others.get(other_order[right])),
        |first, second| items.get(item_order[first]) == items.get(item_order[second]),
    );
    budget.fail_if_spent()?;
    Ok(unmatched.map(|position| item_order[position]))
}

/// Returns the items' indices, in an order that puts close numbers together.
fn sorted_indices(items: &Items) -> Vec<usize> {
    // The first number settles most comparisons, so it is parsed only once.
    let first_numbers: Vec<Option<f64>> =
        (0..items.count).map(|index| first_number(items.get(index))).collect();
    let mut indices: Vec<usize> = (0..items.count).collect();
    indices.sort_by(|&a, &b| match (first_numbers[a], first_numbers[b]) {
        (Some(x), Some(y)) if x != y => x.total_cmp(&y),
        _ => order_by_value(items.get(a), items.get(b)),
    });
    indices
}

/// The value of an item's first word, if that is a number.
fn first_number(item: &[u8]) -> Option<f64> {
    let word = words(item).next()?;
    number::parse_f64(word)
}

/// Orders two items word by word, comparing numbers by their values.
fn order_by_value(a: &[u8], b: &[u8]) -> Ordering {
    // No key is NaN, so every pair has an order.
    words(a).map(sort_key).partial_cmp(words(b).map(sort_key)).unwrap_or(Ordering::Equal)
}

fn sort_key(word: &[u8]) -> SortKey<&[u8]> {
    match number::parse_f64(word) {
        Some(value) => SortKey::Number(value),
        None => SortKey::Text(word),
    }
}

/// Whether two items have the same words, apart from numbers that are within the tolerance.
fn are_close(output: &[u8], answer: &[u8], tolerance: Tolerance, numbers: Numbers) -> bool {
    let mut answer_words = words(answer);
    for got in words(output) {
        let Some(wanted) = answer_words.next() else {
            return false;
        };
        if got != wanted && !number::words_match(got, wanted, tolerance, numbers) {
            return false;
        }
    }
    answer_words.next().is_none()
}

fn words(item: &[u8]) -> impl Iterator<Item = &[u8]> {
    item.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}
