//! Guesses how an integer relates to earlier ones.
//!
//! Its *limit* is an earlier number that it may be an index into, like the `n` of `1 <= r <= n`.
//! Its *partner* is an earlier number on its own line that it may form a range with, like the `l`
//! of `l <= r`.

use super::ranges::{complete_set_of_values, is_settled_by_structure, round_up};
use crate::infer::fields::{FieldKind, Fields, SeenRange};
use crate::infer::formula::{FieldId, Formula};

/// A relation counts once it has held this many times.
const FEWEST_SIGHTINGS: usize = 2;
/// A number that is never above its partner is the rarer order, and needs this many.
const FEWEST_DESCENDING_SIGHTINGS: usize = 3;
/// Values that never pass this are more often kinds of something than indices.
const LARGEST_KIND: i128 = 2;
/// Some value must come within this factor of a limit, if the field is a column of a list.
const LIMIT_FACTOR_IN_A_LIST: i128 = 2;
/// The same for any other field.
const LIMIT_FACTOR_ELSEWHERE: i128 = 1000;
/// The width of `x1 y1 x2 y2`.
const WIDTH_OF_TWO_POINTS: usize = 4;

/// Bounds an integer that has no upper bound yet by its partner and by its limit.
pub(super) fn guess_relations(fields: &mut Fields, id: FieldId) {
    let Some(seen) = fields[id].seen() else { return };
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
        |other: FieldId| fields[other].is_integer() && fields[other].facts.options.is_empty();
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
        .seen()
        .is_some_and(|other| other.least <= seen.most && seen.least <= other.most);
    overlaps || has_limit(fields, partner, limit)
}

/// Whether there is a limit, and it is this field's first upper bound too.
fn has_limit(fields: &Fields, id: FieldId, limit: Option<&Formula>) -> bool {
    limit.is_some() && fields[id].facts.highs.first() == limit
}

/// Keeps the first of `partner <= id`, `id <= partner` and `partner != id` that is believable.
fn relate_to_partner(
    fields: &mut Fields,
    id: FieldId,
    seen: SeenRange,
    partner: FieldId,
    limit: Option<&Formula>,
) {
    if fields.always(partner, "<=", id) {
        make_range(fields, partner, id, seen, limit);
        fields[id].note_guess("the order within the line");
    } else if limit.is_none()
        && fields[id].numbers.len() >= FEWEST_DESCENDING_SIGHTINGS
        && fields.always(id, "<=", partner)
    {
        fields[id].facts.highs.push(Formula::Field(partner));
        fields[id].note_guess("the order within the line");
    } else if has_limit(fields, partner, limit) && fields.always(partner, "!=", id) {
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
    let gap = if fields.always(start, "<", end) { 1 } else { 0 };
    let highest_end = match limit_of_end {
        Some(limit) => limit.clone(),
        None => Formula::Number(round_up(seen_ends.most.max(2), 0)),
    };
    // A bound from the constraints stays. One that was guessed gives way to the limit.
    let gives_way = limit_of_end.is_some() && !fields[start].guesses.is_empty();
    if !fields[start].has_upper_bound() || gives_way {
        fields[start].facts.highs = vec![highest_end.plus(-gap)];
    }
    fields[end].facts.lows.push(Formula::Field(start).plus(gap));
}

fn bound_by_limit(fields: &mut Fields, id: FieldId, seen: SeenRange, limit: Formula) {
    // A few values that stay well below a large limit have a bound of their own too.
    let limits = fields.column(&limit, id).unwrap_or_default();
    let stays_well_below = limits.iter().any(|&limit| limit > seen.most + 1);
    let has_own_bound = stays_well_below && complete_set_of_values(fields, id).is_some();

    fields[id].facts.highs.push(limit);
    if has_own_bound {
        fields[id].facts.highs.push(Formula::Number(seen.most));
    }
    fields[id].note_guess("bounded by an earlier number");
}

/// An earlier number that is never below a field. The least by this order is the likeliest limit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LimitCandidate {
    /// The number of rows is the last thing that the values in them would depend on.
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
        .visible_sizes(id)
        .into_iter()
        .filter(|&other| may_be_limit(fields, other, id, list))
        .filter_map(|other| as_limit_candidate(fields, other, id, list))
        .min()?;
    let limit = Formula::Field(closest.id);
    let counts_from_zero = seen.least == 0 && fields.always(id, "<", closest.id);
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
    let Some(list) = list else {
        let earlier = fields.visible(id);
        let follows_a_count = earlier.iter().any(|&other| fields.is_count(other));
        let follows_other_line =
            earlier.first().is_some_and(|&first| fields[first].parent != fields[id].parent);
        return was_seen_enough || follows_a_count || follows_other_line;
    };
    let is_in_query = fields[fields.list_element(list)].kind == FieldKind::Tagged;
    if is_in_query {
        return true;
    }
    // People write 1, 2, 3 as an example of any list.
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
    let limits = fields.column(&Formula::Field(other), id)?;
    let factor = if list.is_some() { LIMIT_FACTOR_IN_A_LIST } else { LIMIT_FACTOR_ELSEWHERE };
    let values = fields[id].numbers.iter();
    let comes_near = values.zip(&limits).any(|(&value, &limit)| limit <= value * factor);
    if !comes_near || !fields.always(id, "<=", other) {
        return None;
    }
    let counts_the_rows =
        list.is_some_and(|list| fields[list].facts.equals == Some(Formula::Field(other)));
    Some(LimitCandidate { counts_the_rows, sum: limits.iter().sum(), id: other })
}
