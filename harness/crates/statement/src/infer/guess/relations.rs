//! Guesses how an integer relates to earlier ones.
//!
//! Its *limit* is an earlier number that it may be an index into, like the `n` of `1 <= r <= n`.
//! Its *partner* is an earlier number on its own line that it may form a range with, like the `l`
//! of `l <= r`.
//!
//! The thresholds here are rules of thumb.

use super::ranges::{complete_set_of_values, is_settled_by_structure, round_up};
use crate::infer::fields::{FieldKind, Fields, SeenRange};
use crate::infer::formula::{FieldId, Formula};

/// A relation is believed only if the field has occurred at least this many times.
const FEWEST_SIGHTINGS: usize = 2;
/// A descending pair, such as `5 2`, is rarer than an ascending one, so it needs this many instead.
const FEWEST_DESCENDING_SIGHTINGS: usize = 3;
/// A column whose values are all at most this gets no limit. Such values are more often codes, such
/// as 0, 1 and 2 for kinds of cell, than indices.
const LARGEST_KIND: i128 = 2;
/// An earlier number is the limit of a list's column only if, somewhere, it is at most this many
/// times the column's value. An index would come near its limit.
const LIMIT_FACTOR_IN_A_LIST: i128 = 2;
/// The same for any other field.
const LIMIT_FACTOR_ELSEWHERE: i128 = 1000;
/// A guessed upper bound on the end of a range is at least this, which leaves room for `1 <= l < r`.
const SMALLEST_END_LIMIT: i128 = 2;
/// The width of `x1 y1 x2 y2`.
const WIDTH_OF_TWO_POINTS: usize = 4;

/// Bounds an integer that has no upper bound yet by its partner and by its limit.
pub(super) fn guess_relations(fields: &mut Fields, id: FieldId) {
    let Some(seen) = fields[id].seen_range() else { return };
    if fields[id].kind != FieldKind::Integer
        || fields[id].has_upper_bound()
        || is_settled_by_structure(fields, id)
        || fields.is_count(id)
    {
        return;
    }
    let limit = likely_limit(fields, id, seen);
    if let Some(partner) = partner_by_position(fields, id)
        && is_worth_comparing(fields, id, seen, partner, limit.as_ref())
    {
        relate_to_partner(fields, id, seen, partner, limit.as_ref());
    }
    if let Some(limit) = limit {
        bound_by_limit(fields, id, seen, limit);
    }
}

/// The integer before a field on the same line. In `x1 y1 x2 y2` it is the one two places back.
fn partner_by_position(fields: &Fields, id: FieldId) -> Option<FieldId> {
    let line = fields.parent_of(id);
    if line.kind != FieldKind::Tuple {
        return None;
    }
    let is_any_integer =
        |other: FieldId| fields[other].is_integer() && fields[other].facts.choices.is_empty();
    let is_two_points = line.children.len() == WIDTH_OF_TWO_POINTS
        && line.children.iter().all(|&item| is_any_integer(item));
    let places_back = if is_two_points { 2 } else { 1 };

    let place = line.children.iter().position(|&item| item == id)?;
    let partner = line.children[place.checked_sub(places_back)?];
    let is_free = is_any_integer(partner)
        && !fields.is_count(partner)
        && !is_settled_by_structure(fields, partner);
    is_free.then_some(partner)
}

/// Whether a relation between a field and its partner would say more than their bounds do.
fn is_worth_comparing(
    fields: &Fields,
    id: FieldId,
    seen: SeenRange,
    partner: FieldId,
    limit: Option<&Formula>,
) -> bool {
    let is_limit_itself = limit == Some(&Formula::Field(partner));
    if fields[id].numbers.len() < FEWEST_SIGHTINGS || is_limit_itself {
        return false;
    }
    // Columns whose values do not overlap are ordered by their ranges alone.
    let overlaps = fields[partner]
        .seen_range()
        .is_some_and(|other| other.least <= seen.most && seen.least <= other.most);
    overlaps || has_limit(fields, partner, limit)
}

/// Whether there is a limit, and it is this field's first upper bound too.
fn has_limit(fields: &Fields, id: FieldId, limit: Option<&Formula>) -> bool {
    limit.is_some() && fields[id].facts.upper_bounds.first() == limit
}

/// Keeps the first of `partner <= id`, `id <= partner` and `partner != id` that is believable.
fn relate_to_partner(
    fields: &mut Fields,
    id: FieldId,
    seen: SeenRange,
    partner: FieldId,
    limit: Option<&Formula>,
) {
    if fields.always_holds(partner, "<=", id) {
        make_range(fields, partner, id, seen, limit);
        fields[id].note_guess("the order within the line");
    } else if limit.is_none()
        && fields[id].numbers.len() >= FEWEST_DESCENDING_SIGHTINGS
        && fields.always_holds(id, "<=", partner)
    {
        fields[id].facts.upper_bounds.push(Formula::Field(partner));
        fields[id].note_guess("the order within the line");
    } else if has_limit(fields, partner, limit) && fields.always_holds(partner, "!=", id) {
        fields.conditions.push(Formula::Field(partner).with("!=", Formula::Field(id)));
        fields[id].note_guess("never equal");
    }
}

/// Makes `start` the lower bound of `end`, and keeps `start` low enough to leave `end` a value.
fn make_range(
    fields: &mut Fields,
    start: FieldId,
    end: FieldId,
    seen_ends: SeenRange,
    limit_of_end: Option<&Formula>,
) {
    let gap = if fields.always_holds(start, "<", end) { 1 } else { 0 };
    let highest_end = match limit_of_end {
        Some(limit) => limit.clone(),
        None => Formula::Number(round_up(seen_ends.most.max(SMALLEST_END_LIMIT))),
    };
    // An upper bound of `start` that came from the constraints stays. One that was guessed is
    // replaced if `end` has a limit.
    let gives_way = limit_of_end.is_some() && !fields[start].guesses.is_empty();
    if !fields[start].has_upper_bound() || gives_way {
        fields[start].facts.upper_bounds = vec![highest_end.plus(-gap)];
    }
    fields[end].facts.lower_bounds.push(Formula::Field(start).plus(gap));
}

fn bound_by_limit(fields: &mut Fields, id: FieldId, seen: SeenRange, limit: Formula) {
    // A field with a few recurring values, such as 1 to 4 where `n` is 100, also keeps the largest
    // of them as a bound.
    let limits = fields.values_at(&limit, id).unwrap_or_default();
    let stays_well_below = limits.iter().any(|&limit| limit > seen.most + 1);
    let has_own_bound = stays_well_below && complete_set_of_values(fields, id).is_some();

    fields[id].facts.upper_bounds.push(limit);
    if has_own_bound {
        fields[id].facts.upper_bounds.push(Formula::Number(seen.most));
    }
    fields[id].note_guess("bounded by an earlier number");
}

/// An earlier number that is never below a field. Candidates are compared member by member, and the
/// smallest is the likeliest limit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LimitCandidate {
    /// Whether the number is the length of the field's own list. That is the least likely limit.
    counts_the_rows: bool,
    /// The number's sum over the field's occurrences. The smaller it is, the closer the limit.
    sum: i128,
    id: FieldId,
}

/// The upper bound that a field has if it is an index: `n`, or `n - 1` if it counts from zero.
fn likely_limit(fields: &Fields, id: FieldId, seen: SeenRange) -> Option<Formula> {
    let list = list_with_column(fields, id);
    if seen.least < 0 || !may_be_index(fields, id, seen, list) {
        return None;
    }
    let closest = fields
        .size_candidates(id)
        .into_iter()
        .filter(|&other| may_be_limit(fields, other, id, list))
        .filter_map(|other| as_limit_candidate(fields, other, id, list))
        .min()?;
    let limit = Formula::Field(closest.id);
    let counts_from_zero = seen.least == 0 && fields.always_holds(id, "<", closest.id);
    Some(if counts_from_zero { limit.plus(-1) } else { limit })
}

/// The list that a field is the element or a column of. A list of blocks, such as test cases, does
/// not count.
fn list_with_column(fields: &Fields, id: FieldId) -> Option<FieldId> {
    let list = fields.list_of(id)?;
    let has_blocks = fields[fields.list_element(list)].kind == FieldKind::Block;
    if has_blocks { None } else { Some(list) }
}

/// Whether enough speaks for a field being an index. `list` is the list that it is a column of.
fn may_be_index(fields: &Fields, id: FieldId, seen: SeenRange, list: Option<FieldId>) -> bool {
    let was_seen_enough = fields[id].numbers.len() >= FEWEST_SIGHTINGS;
    // A lone number may be an index if it was seen often enough, or if it comes after a count or
    // after another line.
    let Some(list) = list else {
        let earlier = fields.earlier_integers_in_scope(id);
        let follows_a_count = earlier.iter().any(|&other| fields.is_count(other));
        let follows_other_line =
            earlier.first().is_some_and(|&first| fields[first].parent != fields[id].parent);
        return was_seen_enough || follows_a_count || follows_other_line;
    };
    let is_in_query = fields[fields.list_element(list)].kind == FieldKind::Tagged;
    if is_in_query {
        return true;
    }
    // Lists that are all just 1, 2, 3… are no evidence, because people write that for any list.
    let counts_up = |run: &&[i128]| run.iter().copied().eq((1..).take(run.len()));
    was_seen_enough && seen.most > LARGEST_KIND && !fields.number_runs(id).iter().all(counts_up)
}

/// Whether `other` stands where a size would: outside the field's list, as a count, or, for a field
/// that is no column of a list, first in its line or block.
fn may_be_limit(fields: &Fields, other: FieldId, id: FieldId, list: Option<FieldId>) -> bool {
    fields.scope(other) != fields.scope(id)
        || fields.is_count(other)
        || (list.is_none() && fields.parent_of(other).children[0] == other)
}

/// Returns `None` if the field is ever above `other`, or never comes near it.
fn as_limit_candidate(
    fields: &Fields,
    other: FieldId,
    id: FieldId,
    list: Option<FieldId>,
) -> Option<LimitCandidate> {
    let limits = fields.values_at(&Formula::Field(other), id)?;
    let factor = if list.is_some() { LIMIT_FACTOR_IN_A_LIST } else { LIMIT_FACTOR_ELSEWHERE };
    let values = fields[id].numbers.iter();
    let comes_near = values.zip(&limits).any(|(&value, &limit)| limit <= value * factor);
    if !comes_near || !fields.always_holds(id, "<=", other) {
        return None;
    }
    let counts_the_rows =
        list.is_some_and(|list| fields[list].facts.exact == Some(Formula::Field(other)));
    Some(LimitCandidate { counts_the_rows, sum: limits.iter().sum(), id: other })
}
