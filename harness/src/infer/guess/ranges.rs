//! Guesses the bounds of numbers and lengths.

use super::Boldness;
use crate::infer::fields::{FieldKind, Fields, ROOT, Structure};
use crate::infer::formula::{FieldId, Formula};

const LARGEST_GUESS: i128 = 10i128.pow(18);
/// A count may go at least this high, so that inputs differ in size.
const SMALLEST_TOP_COUNT: i128 = 10;

/// The first of 1, 2, 5, 10, 20… that is at least `number`, and then `steps` further.
pub(super) fn round_up(number: i128, steps: u32) -> i128 {
    let round = (0..=18).flat_map(|zeros| [1, 2, 5].map(|lead| lead * 10i128.pow(zeros)));
    round
        .filter(|&round| round >= number)
        .nth(steps as usize)
        .unwrap_or(LARGEST_GUESS)
        .min(LARGEST_GUESS)
        .max(number)
}

/// Whether the guess for a field is already settled by the list or the graph that it is part of.
fn is_structured(fields: &Fields, id: FieldId) -> bool {
    fields.list_of(id).is_some_and(|list| match &fields[list].facts.structure {
        Some(Structure::Graph { .. }) => fields[fields[id].parent].children.get(2) != Some(&id),
        structure => structure.is_some(),
    })
}

/// Bounds a number by a count before it, as in `1 <= l <= n`, and by its neighbour, as in `l <= r`.
pub fn guess_relations(fields: &mut Fields, id: FieldId) {
    let field = &fields[id];
    let Some((least, _)) = field.seen() else { return };
    if field.kind != FieldKind::Integer
        || field.has_upper_bound()
        || is_structured(fields, id)
        || fields.is_count(id)
    {
        return;
    }
    let (own, rows) = (Formula::Field(id), field.numbers.len());
    let holds = |left: &Formula, operator, right: &Formula| {
        fields.holds(&left.clone().with(operator, right.clone()))
    };
    let is_in_list = fields
        .list_of(id)
        .is_some_and(|list| fields[fields[list].children[0]].kind != FieldKind::Block);
    // People write 1, 2, 3 as an example of any list.
    let is_counting = is_in_list
        && fields
            .runs(id, &field.numbers)
            .iter()
            .all(|run| run.iter().copied().eq((1..).take(run.len())));
    let is_header = |&other: &FieldId| {
        fields.scope(other) != fields.scope(id)
            || fields.is_count(other)
            || fields[fields[other].parent].children[0] == other && !is_in_list
    };
    let closeness = |other: FieldId| {
        let limits = fields.column(&Formula::Field(other), id)?;
        let is_near = limits.iter().zip(field.numbers.iter()).any(|(limit, value)| {
            *value <= *limit && *limit <= value * if is_in_list { 2 } else { 1000 }
        });
        (is_near && holds(&own, "<=", &Formula::Field(other)))
            .then(|| (limits.iter().sum::<i128>(), other))
    };
    let may_be_index = least >= 0
        && !is_counting
        && (!is_in_list || rows >= 3)
        && (is_in_list
            || rows >= 2
            || fields.visible(id).iter().any(|&other| fields.is_count(other)));
    let limits = fields
        .visible(id)
        .into_iter()
        .filter(|other| may_be_index && is_header(other) && !fields.counts_cases(*other));
    let limit = limits.filter_map(closeness).min().map(|(_, other)| Formula::Field(other));
    let limit = limit
        .map(|limit| if least == 0 && holds(&own, "<", &limit) { limit.plus(-1) } else { limit });

    let row = &fields[field.parent];
    let before = row
        .children
        .iter()
        .copied()
        .filter(|&other| other < id && row.kind == FieldKind::Tuple)
        .rev();
    // In `x1 y1 x2 y2`, the partner is two places back.
    let partner = before
        .skip(usize::from(
            row.children.len() == 4
                && row.children.iter().all(|&other| fields[other].facts.options.is_empty()),
        ))
        .take(1);
    let is_lower = |other: &FieldId| {
        fields[*other].is_integer()
            && fields[*other].facts.options.is_empty()
            && !fields.is_count(*other)
            && rows >= 2
            && holds(&Formula::Field(*other), "<=", &own)
    };
    let lower =
        partner.into_iter().find(is_lower).filter(|&other| limit != Some(Formula::Field(other)));
    let is_strict =
        lower.is_some_and(|other| rows >= 3 && holds(&Formula::Field(other), "<", &own));
    let most = field.seen().map_or(0, |(_, most)| most);

    if let Some(other) = lower {
        let top = limit.clone().unwrap_or_else(|| Formula::Number(round_up(most.max(2), 0)));
        if !fields[other].has_upper_bound()
            || fields[other].facts.highs.first() == limit.as_ref() && limit.is_some()
            || limit.is_some() && !fields[other].guesses.is_empty()
        {
            fields[other].facts.highs = vec![top.plus(-i128::from(is_strict))];
        }
        fields[id].facts.lows.push(Formula::Field(other).plus(is_strict.into()));
        fields[id].guesses.push("the order within the line".to_owned());
    }
    if let Some(limit) = limit {
        fields[id].facts.highs.push(limit);
        fields[id].guesses.push("bounded by an earlier number".to_owned());
    }
}

pub fn guess_range(fields: &mut Fields, id: FieldId, Boldness { wider_by, .. }: Boldness) {
    let is_sized = fields[id].has_length() || fields.is_count(id);
    let is_settled = id == ROOT || is_structured(fields, id);
    let depth = fields.depth(id);
    let field = &mut fields[id];
    let facts = &mut field.facts;
    for (bounds, implied) in [&mut facts.lows, &mut facts.highs].into_iter().zip(&mut facts.implied)
    {
        bounds.extend(implied.take().filter(|_| bounds.is_empty()));
    }
    let is_bounded = facts.equals.is_some() || !facts.options.is_empty() || facts.pattern.is_some();
    let has_quantity =
        !matches!(field.kind, FieldKind::Tuple | FieldKind::Block | FieldKind::Tagged);
    if is_settled || is_bounded || !has_quantity {
        return;
    }
    let (least, most) = field.seen().unwrap_or((1, 1));
    let most = most + i128::from(matches!(field.kind, FieldKind::Real(_)));
    let mut distinct = field.numbers.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    // A few values that come again and again, as in a grid of 0 and 1, are probably all there are.
    let is_covered = !is_sized
        && depth > 0
        && most - least < 10
        && field.numbers.len() >= 2 * distinct.len().max(4)
        && field.is_integer();
    let is_far_from_zero = !is_sized && least > 10 && most < 2 * least && wider_by == 0;
    let low = match least {
        _ if is_covered && wider_by < 3 => least.min(1),
        ..0 => -round_up(-least, wider_by),
        0 => 0,
        _ if is_far_from_zero => least - least % 10i128.pow(least.ilog10()),
        _ if wider_by >= 3 && !is_sized => 0,
        _ => 1,
    };
    let high = match most {
        _ if is_covered && wider_by < 3 => most,
        _ if is_sized => {
            round_up(most.max(SMALLEST_TOP_COUNT), wider_by.min(if depth == 0 { 6 } else { 3 }))
        }
        _ if field.facts.is_distinct => round_up(most.max(2 * SMALLEST_TOP_COUNT), wider_by),
        _ => round_up(most.max(-least).max(1), wider_by),
    };
    let is_guessed =
        field.facts.highs.is_empty() || (field.facts.lows.is_empty() && field.guesses.is_empty());
    if field.facts.lows.is_empty() {
        field.facts.lows.push(Formula::Number(low));
    }
    if field.facts.highs.is_empty() {
        let stated_low = field.facts.lows.iter().filter_map(Formula::constant).max().unwrap_or(low);
        field.facts.highs.push(Formula::Number(high.max(stated_low)));
    }
    if let Some((least, most)) = field.seen().filter(|_| is_guessed) {
        let what = if field.has_length() { "lengths " } else { "" };
        let seen = if least == most { least.to_string() } else { format!("{least} to {most}") };
        field.guesses.insert(0, format!("{what}from {seen}"));
    }
}
