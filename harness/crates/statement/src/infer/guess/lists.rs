//! Guesses what the elements of a list form together: a grid, a permutation, the parents in a tree,
//! or else values that are sorted or distinct.
//!
//! A *run* is the values in one occurrence of the list.

use std::collections::BTreeSet;

use super::parents::{as_parents, is_one_short_of_a_count};
use super::{Boldness, grids, order};
use crate::infer::fields::{FieldKind, Fields, Spread, Structure};
use crate::infer::formula::{FieldId, Formula};

/// A permutation, or the parents in a tree, is guessed only if some list is at least this long. A
/// shorter one fits too often by chance. It is a rule of thumb.
const SHORTEST_STRUCTURED_LIST: usize = 4;

pub(super) fn guess_structure(fields: &mut Fields, list: FieldId, boldness: Boldness) {
    let is_binary_tree = fields[list].kind == FieldKind::List(Spread::BinaryTree);
    if fields[list].facts.structure.is_some() || is_binary_tree {
        return;
    }
    if fields[fields.list_element(list)].has_length() {
        if boldness.trusts_sample_patterns() {
            grids::guess_options(fields, list);
        }
    } else if boldness.trusts_sample_patterns()
        && let Some(permutation) = likely_permutation(fields, list)
    {
        fields[list].facts.structure = Some(permutation);
        fields[list].note_guess("a permutation");
    } else if let Some(parents) = likely_parents(fields, list) {
        fields[list].facts.structure = Some(parents);
        fields[list].note_guess("the parents in a tree");
    } else if boldness.trusts_sample_patterns() {
        order::guess_order_and_distinctness(fields, list, boldness.patterns);
    }
}

/// The list as a permutation, if some sample is shuffled. `1 2 3 4` and `4 3 2 1` are no evidence.
fn likely_permutation(fields: &Fields, list: FieldId) -> Option<Structure> {
    let permutation = as_permutation(fields, list)?;
    let element = fields.list_element(list);
    let runs = fields.number_runs(element);
    let is_shuffled = runs.iter().any(|run| !run.is_sorted() && !run.iter().rev().is_sorted());
    (is_shuffled && may_hold_indices(fields, element)).then_some(permutation)
}

/// The list as the parents in a tree, if its name says so or it has a place for the root.
fn likely_parents(fields: &Fields, list: FieldId) -> Option<Structure> {
    let element = fields.list_element(list);
    let is_named_parent = fields[list].name.as_ref().is_some_and(|name| name.starts_with("par"));
    // The root is marked with -1, or is left out.
    let has_root = fields[element].numbers.contains(&-1) || is_one_short_of_a_count(fields, list);
    if is_named_parent || (has_root && may_hold_indices(fields, element)) {
        as_parents(fields, list)
    } else {
        None
    }
}

/// Whether some list is long enough to judge, and its element has no upper bound or one such as
/// `n`. An element that is bounded only by constants is a value, not an index.
fn may_hold_indices(fields: &Fields, element: FieldId) -> bool {
    let field = &fields[element];
    let has_only_constant_bounds =
        field.has_upper_bound() && field.facts.upper_bounds.iter().all(Formula::is_constant);
    !has_only_constant_bounds
        && fields.number_runs(element).iter().any(|run| run.len() >= SHORTEST_STRUCTURED_LIST)
}

/// The list as a permutation from 0 or from 1, if every one that was seen is one.
pub(crate) fn as_permutation(fields: &Fields, list: FieldId) -> Option<Structure> {
    let element = fields.element(list)?;
    if !fields[element].is_integer() {
        return None;
    }
    let first = fields[element].seen_range().map_or(1, |values| values.least);
    if first != 0 && first != 1 {
        return None;
    }
    let all_fit = fields.number_runs(element).iter().all(|run| is_permutation_from(first, run));
    all_fit.then_some(Structure::Permutation { counts_from_zero: first == 0 })
}

fn is_permutation_from(first: i128, values: &[i128]) -> bool {
    let sorted: BTreeSet<i128> = values.iter().copied().collect();
    sorted.into_iter().eq((first..).take(values.len()))
}
