//! Guesses that the values in a list are sorted or distinct, or that its rows are distinct.
//!
//! A *run* is the values that one occurrence of the list has in one column.
//!
//! The thresholds here are rules of thumb.

use std::collections::HashSet;
use std::hash::Hash;

use super::KeptPatterns;
use crate::infer::fields::{FieldKind, Fields, SeenRange, Sorting};
use crate::infer::formula::FieldId;

/// Values are taken to be sorted only if at least this many pairs of unequal neighbours show it.
const FEWEST_ORDERED_PAIRS: usize = 5;
/// Values are taken to be distinct only if at least this many were seen. Fewer differ too often by
/// chance.
const FEWEST_DISTINCT_VALUES: usize = 3;
/// Values that all differ are surely meant to, if random values from the same range would have had
/// at least this many equal pairs on average.
const TELLING_EQUAL_PAIRS: f64 = 2.5;

/// Guesses the order and uniqueness of a list's values, or of the first column of its rows.
pub(super) fn guess_order_and_distinctness(
    fields: &mut Fields,
    list: FieldId,
    patterns: KeptPatterns,
) {
    let element = fields.list_element(list);
    let columns = match fields[element].kind {
        FieldKind::Tuple => fields[element].children.clone(),
        _ => vec![element],
    };
    if !columns.iter().take(2).all(|&column| is_free_integer(fields, column)) {
        return;
    }
    // Only the first column is looked at alone, because a sorted or distinct column usually comes
    // first.
    guess_for_column(fields, columns[0], patterns);

    if let [x, y] = columns[..]
        && patterns == KeptPatterns::All
        && !fields[x].facts.is_distinct
        && fields[list].facts.distinct_columns.is_empty()
        && are_distinct_points(fields, x, y)
    {
        fields[list].facts.distinct_columns = columns;
        fields[list].note_guess("distinct rows");
    }
}

/// Whether a field is an integer that nothing bounds yet, and that sizes nothing.
fn is_free_integer(fields: &Fields, id: FieldId) -> bool {
    fields[id].is_integer() && !fields[id].has_upper_bound() && !fields.is_count(id)
}

/// Whether enough pairs `(x, y)` were seen, and no list has one twice.
fn are_distinct_points(fields: &Fields, x: FieldId, y: FieldId) -> bool {
    let points: Vec<(&i128, &i128)> =
        fields[x].numbers.iter().zip(fields[y].numbers.iter()).collect();
    points.len() >= FEWEST_DISTINCT_VALUES && fields.runs(x, &points).into_iter().all(are_distinct)
}

fn guess_for_column(fields: &mut Fields, id: FieldId, patterns: KeptPatterns) {
    let Some(values) = fields[id].seen_range() else { return };
    let runs = fields.number_runs(id);
    // A spec can sort the elements of a list, but not its rows by a column.
    let order = if fields.parent_of(id).is_list() { evident_order(&runs) } else { None };

    let has_enough_values = steps(&runs).count() + 1 >= FEWEST_DISTINCT_VALUES;
    let would_believe_distinct = order.is_some()
        || expected_equal_pairs(&runs, values) >= TELLING_EQUAL_PAIRS
        || (patterns == KeptPatterns::All && has_enough_values);
    let only_counts_up = steps(&runs).all(|step| step == 1);
    let is_distinct =
        would_believe_distinct && !only_counts_up && runs.iter().all(|run| are_distinct(run));

    let field = &mut fields[id];
    if let Some(order) = order {
        field.facts.order.get_or_insert(order);
        field.note_guess("sorted");
    }
    if is_distinct {
        field.facts.is_distinct = true;
        field.note_guess("distinct");
    }
}

/// The order that all runs have, if they show it often enough.
fn evident_order(runs: &[&[i128]]) -> Option<Sorting> {
    let unequal_pairs = steps(runs).filter(|&step| step != 0).count();
    // People write 1, 2, 3 as an example of any list, so only larger steps are evidence.
    let has_large_step = steps(runs).any(|step| step.abs() > 1);
    if unequal_pairs < FEWEST_ORDERED_PAIRS || !has_large_step {
        None
    } else if steps(runs).all(|step| step >= 0) {
        Some(Sorting::Ascending)
    } else if steps(runs).all(|step| step <= 0) {
        Some(Sorting::Descending)
    } else {
        None
    }
}

/// The difference from each value to the next one in its run.
fn steps(runs: &[&[i128]]) -> impl Iterator<Item = i128> {
    runs.iter().flat_map(|run| run.array_windows().map(|[value, next]| next - value))
}

/// How many equal pairs runs of these lengths would have, if their values were drawn at random from
/// the range that was seen.
fn expected_equal_pairs(runs: &[&[i128]], values: SeenRange) -> f64 {
    let possible_values = (values.most - values.least + 1) as f64;
    let mut expected = 0.0;
    for run in runs {
        let pairs = (run.len() * run.len().saturating_sub(1)) as f64 / 2.0;
        expected += pairs / possible_values;
    }
    expected
}

fn are_distinct<T: Eq + Hash>(values: &[T]) -> bool {
    let different: HashSet<&T> = values.iter().collect();
    different.len() == values.len()
}
