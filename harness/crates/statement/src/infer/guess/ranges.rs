//! Guesses constant bounds for the numbers and lengths that still have none.
//!
//! A *step* widens a bound to the next of 1, 2, 5, 10, 20, 50… The thresholds here are rules of
//! thumb.

use std::collections::BTreeSet;

use super::Boldness;
use crate::infer::fields::{Facts, Field, FieldKind, Fields, Guess, ROOT, SeenRange, Structure};
use crate::infer::formula::{FieldId, Formula};

/// No guess goes beyond 10 to this power, unless a value that was seen does.
const LARGEST_EXPONENT: u32 = 18;
const LARGEST_GUESS: i128 = 10i128.pow(LARGEST_EXPONENT);

/// The upper bound of a count is twice the largest count that was seen, kept between these two
/// values, so that generated inputs differ in size. A larger count that was seen stays allowed.
const SMALLEST_DOUBLED_COUNT: i128 = 5;
const LARGEST_DOUBLED_COUNT: i128 = 10;
/// Distinct values may go at least this high, so that a list of a doubled count has enough of them.
const SMALLEST_HIGH_OF_DISTINCT_VALUES: i128 = LARGEST_DOUBLED_COUNT;
/// The most steps by which a count is widened, outside any list and within one.
const MOST_STEPS_FOR_OUTER_COUNT: u32 = 6;
const MOST_STEPS_FOR_INNER_COUNT: u32 = 3;
/// If all values are above this and within a factor of two of each other, as years are, their lower
/// bound is guessed near them and not as 1.
const LARGEST_VALUE_NEAR_ZERO: i128 = 10;

/// The values that were seen are taken for all that there are only if they span at most this many
/// integers.
const WIDEST_COMPLETE_SET: i128 = 10;
/// The field must also have occurred this many times for each different value, and this many in
/// all.
const SIGHTINGS_PER_VALUE: usize = 2;
const FEWEST_SIGHTINGS: usize = 6;

/// Rounds up to two significant digits: 123 gives 130. So small a rise seldom passes the problem's
/// real bound.
pub(super) fn round_up(number: i128) -> i128 {
    let unit = 10i128.pow(number.max(1).ilog10().saturating_sub(1));
    let rounded = (number + unit - 1) / unit * unit;
    rounded.min(LARGEST_GUESS).max(number)
}

/// Rounds up, and then goes `steps` further along 1, 2, 5, 10, 20… With 0 to 3 steps, 123 gives 130,
/// 200, 500 and 1000.
fn widen(number: i128, steps: u32) -> i128 {
    let rounded = round_up(number);
    if steps == 0 {
        return rounded;
    }
    let mut larger = round_numbers().filter(|&round| round > rounded);
    let widened = larger.nth(steps as usize - 1).unwrap_or(LARGEST_GUESS);
    widened.min(LARGEST_GUESS).max(number)
}

/// 1, 2, 5, 10, 20, 50 and so on.
fn round_numbers() -> impl Iterator<Item = i128> {
    let powers_of_ten = (0..=LARGEST_EXPONENT).map(|exponent| 10i128.pow(exponent));
    powers_of_ten.flat_map(|power| [power, 2 * power, 5 * power])
}

/// The values of a field in ascending order, if they are few and come again and again, as in a grid
/// of 0 and 1. Then they are probably all that there are.
pub(crate) fn complete_set_of_values(fields: &Fields, id: FieldId) -> Option<Vec<i128>> {
    let field = &fields[id];
    let seen = field.seen_range()?;
    let is_repeated_value = field.is_integer() && !fields.is_count(id) && fields.depth(id) > 0;
    if !is_repeated_value || seen.most - seen.least >= WIDEST_COMPLETE_SET {
        return None;
    }
    let values: BTreeSet<i128> = field.numbers.iter().copied().collect();
    let sightings_needed = (SIGHTINGS_PER_VALUE * values.len()).max(FEWEST_SIGHTINGS);
    if field.numbers.len() < sightings_needed {
        return None;
    }
    Some(values.into_iter().collect())
}

/// Whether a field needs no bounds, because it is part of a permutation, a tree or a graph. The
/// weight of an edge still needs them.
pub(super) fn is_settled_by_structure(fields: &Fields, id: FieldId) -> bool {
    let Some(list) = fields.list_of(id) else { return false };
    match &fields[list].facts.structure {
        Some(Structure::Graph { .. }) => {
            let is_weight = fields.parent_of(id).children.get(2) == Some(&id);
            !is_weight
        }
        Some(_) => true,
        None => false,
    }
}

/// Gives a number or a length the lower and the upper bound that it lacks.
pub(super) fn guess_range(fields: &mut Fields, id: FieldId, boldness: Boldness) {
    adopt_implied_bounds(&mut fields[id].facts);
    if !needs_bounds(fields, id) {
        return;
    }
    let complete_set =
        if boldness.allows_unseen_values() { None } else { complete_set_of_values(fields, id) };
    let facts = &fields[id].facts;
    let is_unbounded = facts.lower_bounds.is_empty() && facts.upper_bounds.is_empty();
    // If only -1 and 1 were seen, they become a choice, because a range would also give 0.
    if is_unbounded && complete_set.as_deref() == Some(&[-1, 1]) {
        fields[id].facts.choices = vec!["-1".to_owned(), "1".to_owned()];
        fields[id].note_guess("only the values that were seen");
        return;
    }

    let seen = range_to_cover(&fields[id]);
    let bounds = if complete_set.is_some() {
        Bounds { low: seen.least.min(1), high: seen.most }
    } else if fields.is_size(id) {
        bounds_of_size(seen, fields.depth(id), boldness)
    } else {
        bounds_of_value(seen, &fields[id].facts, boldness)
    };
    add_missing_bounds(&mut fields[id], bounds);
}

/// Uses the ends of a chain such as `1 <= l <= r <= n`, or a bound on its sum, where a field has no
/// bound of its own.
fn adopt_implied_bounds(facts: &mut Facts) {
    if let Some(low) = facts.implied_lower_bound.take()
        && facts.lower_bounds.is_empty()
    {
        facts.lower_bounds.push(low);
    }
    if let Some(high) = facts.implied_upper_bound.take().or(facts.total.clone())
        && facts.upper_bounds.is_empty()
    {
        facts.upper_bounds.push(high);
    }
}

/// Whether a field has a value or a length that the spec will draw from a range.
fn needs_bounds(fields: &Fields, id: FieldId) -> bool {
    let field = &fields[id];
    let is_group = matches!(field.kind, FieldKind::Tuple | FieldKind::Block | FieldKind::Tagged);
    id != ROOT && !is_group && !field.facts.leave_no_range() && !is_settled_by_structure(fields, id)
}

/// The integers between which all that was seen of a field lies.
fn range_to_cover(field: &Field) -> SeenRange {
    let mut seen = field.seen_range().unwrap_or(SeenRange { least: 1, most: 1 });
    // A decimal's values were rounded down.
    if matches!(field.kind, FieldKind::Real(_)) {
        seen.most += 1;
    }
    seen
}

#[derive(Clone, Copy)]
struct Bounds {
    low: i128,
    high: i128,
}

/// The bounds of a count or a length that lies in `depth` lists.
fn bounds_of_size(seen: SeenRange, depth: usize, boldness: Boldness) -> Bounds {
    let low =
        if seen.least < 0 { -widen(-seen.least, boldness.wider_by) } else { seen.least.min(1) };
    let doubled = (2 * seen.most).clamp(SMALLEST_DOUBLED_COUNT, LARGEST_DOUBLED_COUNT);
    let most_steps =
        if depth == 0 { MOST_STEPS_FOR_OUTER_COUNT } else { MOST_STEPS_FOR_INNER_COUNT };
    let high = widen(seen.most.max(doubled), boldness.wider_by.min(most_steps));
    Bounds { low, high }
}

/// The bounds of a number that sizes nothing. It may be as far above zero as it was seen below.
fn bounds_of_value(seen: SeenRange, facts: &Facts, boldness: Boldness) -> Bounds {
    let is_far_from_zero = seen.least > LARGEST_VALUE_NEAR_ZERO && seen.most < 2 * seen.least;
    let low = if seen.least < 0 {
        -widen(-seen.least, boldness.wider_by)
    } else if seen.least == 0 || boldness.allows_unseen_values() {
        0
    } else if is_far_from_zero && boldness.wider_by == 0 {
        round_down_to_one_digit(seen.least)
    } else {
        1
    };
    let smallest_high = if facts.is_distinct { SMALLEST_HIGH_OF_DISTINCT_VALUES } else { 1 };
    let magnitude = seen.most.max(-seen.least);
    let high = widen(magnitude.max(smallest_high), boldness.wider_by);
    Bounds { low, high }
}

/// 1987 gives 1000. The number must be positive.
fn round_down_to_one_digit(number: i128) -> i128 {
    number - number % 10i128.pow(number.ilog10())
}

/// Gives a field each of these bounds that it has none for, and notes what they were guessed from.
fn add_missing_bounds(field: &mut Field, bounds: Bounds) {
    let lacks_low = field.facts.lower_bounds.is_empty();
    let lacks_high = field.facts.upper_bounds.is_empty();
    if lacks_low {
        field.facts.lower_bounds.push(Formula::Number(bounds.low));
    }
    if lacks_high {
        let highest_low = field.facts.lower_bounds.iter().filter_map(Formula::constant).max();
        let high = bounds.high.max(highest_low.unwrap_or(bounds.low));
        field.facts.upper_bounds.push(Formula::Number(high));
    }
    if lacks_low || lacks_high {
        let seen = field.seen_range().unwrap_or(SeenRange { least: 1, most: 1 });
        let guess = Guess::Range { seen, is_low_guessed: lacks_low, is_high_guessed: lacks_high };
        field.guesses.insert(0, guess);
    }
}
