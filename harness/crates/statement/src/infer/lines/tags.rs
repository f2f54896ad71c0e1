//! Recognises rows that are queries of a few kinds, such as `push 30` and `pop`. The first word of
//! such a row is its *tag*.

use std::collections::BTreeMap;

use super::shape::WIDEST_TUPLE;
use crate::infer::fields::Fields;
use crate::infer::formula::FieldId;
use crate::infer::numerals::{integer, is_integer};

/// Rows that begin with more different words than this are not queries. Like the other thresholds
/// here, it is a rule of thumb.
const MOST_TAGS: usize = 8;
/// The largest number that may be a tag, if the rows differ in width.
const LARGEST_TAG: i128 = 9;
/// The largest number that may be a tag if all rows are equally wide. It is lower, because then
/// nothing but the first words suggests queries.
const LARGEST_TAG_OF_EVEN_ROWS: i128 = 2;
/// Equally wide rows of numbers are queries only if they have this many words, as `1 l r` does.
const NARROWEST_NUMERIC_QUERY: usize = 3;

/// For each tag, the indices of the rows that begin with it.
pub(super) type RowsByTag<'w> = BTreeMap<&'w str, Vec<usize>>;

/// Groups rows of words by their tags, if `parent` is a list and these rows of it look like
/// queries. All rows with one tag must be equally wide.
pub(super) fn group_by_tag<'w>(
    fields: &Fields,
    parent: FieldId,
    rows: &[&[&'w str]],
) -> Option<RowsByTag<'w>> {
    if !fields[parent].is_list() {
        return None;
    }
    let mut groups = RowsByTag::new();
    for (index, row) in rows.iter().enumerate() {
        groups.entry(row.first()?).or_default().push(index);
        if groups.len() > MOST_TAGS {
            return None;
        }
    }
    let are_queries = groups.len() > 1
        && groups.values().all(|indices| are_tuples_of_one_width(rows, indices))
        && are_likely_tags(&groups, rows, follows_another_list(fields, parent));
    are_queries.then_some(groups)
}

fn are_tuples_of_one_width(rows: &[&[&str]], indices: &[usize]) -> bool {
    let width = rows[indices[0]].len();
    width <= WIDEST_TUPLE && indices.iter().all(|&index| rows[index].len() == width)
}

/// Whether the rows' first words are more likely tags than data. Tags are all small numbers, or all
/// words.
fn are_likely_tags(groups: &RowsByTag<'_>, rows: &[&[&str]], follows_a_list: bool) -> bool {
    let first_width = rows[0].len();
    let widths_differ = rows.iter().any(|row| row.len() != first_width);
    let some_tag_repeats = groups.len() < rows.len();

    let largest_tag = if widths_differ { LARGEST_TAG } else { LARGEST_TAG_OF_EVEN_ROWS };
    let is_small_number =
        |tag: &&str| integer(tag).is_some_and(|tag| (0..=largest_tag).contains(&tag));
    if groups.keys().all(is_small_number) {
        // Equally wide rows that begin with small numbers are taken for queries only if they follow
        // a list that they could ask about. Otherwise they are more often edges.
        return widths_differ
            || (follows_a_list && first_width >= NARROWEST_NUMERIC_QUERY && some_tag_repeats);
    }
    if groups.keys().any(|tag| is_integer(tag)) || !some_tag_repeats {
        return false;
    }
    let tags_repeat_often = rows.len() >= 2 * groups.len();
    widths_differ || (first_width > 1 && tags_repeat_often)
}

/// Whether some list has ended before this one begins.
fn follows_another_list(fields: &Fields, list: FieldId) -> bool {
    (0..list).any(|earlier| fields[earlier].is_list() && !fields.subtree(earlier).contains(&list))
}
