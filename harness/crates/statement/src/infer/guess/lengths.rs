//! Guesses the exact length of a list or a string: an earlier number, a constant, or one length
//! that all rows of an input share.
//!
//! In a formula or a comparison, a list or a string stands for its length.

use std::mem;

use crate::infer::fields::{FieldKind, Fields, ROOT, SeenRange, Spread};
use crate::infer::formula::{FieldId, Formula};

/// A length that was the same this many times is taken to be constant.
const FEWEST_EQUAL_LENGTHS: usize = 3;

/// Ties a length that has no formula yet to something that always equalled it.
pub(super) fn guess_length(fields: &mut Fields, id: FieldId) {
    let field = &fields[id];
    let is_settled =
        field.facts.leave_no_range() || matches!(field.kind, FieldKind::List(Spread::Until(_)));
    if !field.has_length() || is_settled {
        return;
    }
    let Some(lengths) = field.seen_range() else { return };

    if field.has_upper_bound() {
        // Statements often bound the rows of a grid, and leave unsaid that they are equally long.
        let has_constant_bounds = field.facts.upper_bounds.iter().all(Formula::is_constant);
        if field.is_list() && has_constant_bounds {
            guess_rectangle(fields, id);
        }
    } else if lengths.most > 1
        && let Some(other) = field_equal_to_length(fields, id)
    {
        fields[id].facts.exact = Some(Formula::Field(other));
    } else if is_constant_length(fields, id, lengths) {
        fields[id].facts.exact = Some(Formula::Number(lengths.most));
        fields[id].note_guess("always this long");
    } else {
        guess_rectangle(fields, id);
    }
}

/// An earlier number that always equals a field's length, or else an earlier field of the same kind
/// that is always equally long.
fn field_equal_to_length(fields: &Fields, id: FieldId) -> Option<FieldId> {
    let mut candidates = fields.size_candidates(id);
    // A number that sizes nothing else yet is the likelier one, so those come first.
    candidates.sort_by_key(|&other| fields.is_count(other));
    candidates.extend((0..id).filter(|&other| may_share_length(fields, other, id)));
    candidates.into_iter().find(|&other| fields.always_holds(other, "==", id))
}

/// Whether `earlier` is of the same kind and in the same block as `id`, and has a free length.
fn may_share_length(fields: &Fields, earlier: FieldId, id: FieldId) -> bool {
    let has_free_length = !fields[earlier].facts.leave_no_range();
    let scope = fields.scope(id);
    has_free_length
        && fields[earlier].kind == fields[id].kind
        && fields.scope(earlier) == scope
        && fields[scope].kind == FieldKind::Block
}

/// Whether a field always had one length, and that is enough to believe that it always will.
fn is_constant_length(fields: &Fields, id: FieldId, lengths: SeenRange) -> bool {
    let occurrences = fields[id].numbers.len();
    let is_always_one = lengths.most == 1 && occurrences > 1;
    // A list in plain text that has no count before it is taken to have a constant length at once.
    // If its length could vary, the input would give it.
    let is_plain_list = !fields.is_json && fields[id].is_list();
    lengths.is_single() && (occurrences >= FEWEST_EQUAL_LENGTHS || is_always_one || is_plain_list)
}

/// Gives the rows of a list one length, if within each input they all had the same.
fn guess_rectangle(fields: &mut Fields, row: FieldId) {
    let is_row = fields.depth(row) == 1 && fields[fields.scope(row)].kind != FieldKind::Block;
    if is_row && are_rows_equally_long(fields, row) {
        make_rectangular(fields, row);
        fields[row].note_guess("rows of one length");
    }
}

/// Whether the rows of each list have one length, and some list has several rows.
fn are_rows_equally_long(fields: &Fields, row: FieldId) -> bool {
    let lists = fields.number_runs(row);
    lists.iter().any(|lengths| lengths.len() > 1)
        && lists.iter().all(|lengths| lengths.iter().all(|&length| length == lengths[0]))
}

/// Gives all rows of an input one length, and returns the hidden field that holds it. That field
/// takes over the bounds of the rows' length.
pub(crate) fn make_rectangular(fields: &mut Fields, row: FieldId) -> FieldId {
    let lengths = row_length_in_each_input(fields, row);
    let hidden = fields.add(ROOT, FieldKind::Hidden, lengths);
    fields[hidden].facts.lower_bounds = mem::take(&mut fields[row].facts.lower_bounds);
    fields[hidden].facts.upper_bounds = mem::take(&mut fields[row].facts.upper_bounds);
    fields[hidden].facts.implied_lower_bound = fields[row].facts.implied_lower_bound.take();
    fields[hidden].facts.implied_upper_bound = fields[row].facts.implied_upper_bound.take();
    fields[row].facts.exact = Some(Formula::Field(hidden));
    hidden
}

/// The length of each input's last row. An input with no rows gets the shortest that was seen.
fn row_length_in_each_input(fields: &Fields, row: FieldId) -> Vec<i128> {
    let shortest = fields[row].seen_range().map_or(1, |lengths| lengths.least);
    let mut lengths = vec![shortest; fields[ROOT].numbers.len()];
    for (occurrence, &length) in fields[row].numbers.iter().enumerate() {
        lengths[input_of(fields, row, occurrence)] = length;
    }
    lengths
}

/// The index of the input in which an occurrence of a field lies.
fn input_of(fields: &Fields, id: FieldId, occurrence: usize) -> usize {
    let mut index = occurrence;
    for ancestor in fields.ancestors(id) {
        if let Some(owners) = &fields[ancestor].owners {
            index = owners[index];
        }
    }
    index
}
