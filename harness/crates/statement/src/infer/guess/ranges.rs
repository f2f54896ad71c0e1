//! Guesses the bounds of numbers and lengths.

use std::collections::BTreeSet;

use super::Boldness;
use crate::infer::fields::{FieldKind, Fields, ROOT, Structure};
use crate::infer::formula::{FieldId, Formula};

const LARGEST_GUESS: i128 = 10i128.pow(18);
/// A count may go to twice what was seen as long as it stays in this range, so that inputs differ in size.
const SMALL_COUNTS: (i128, i128) = (5, 10);

/// Rounds up to two significant digits, which seldom passes a real bound, and then goes `steps`
/// further along 1, 2, 5, 10, 20…
pub(super) fn round_up(number: i128, steps: u32) -> i128 {
    let unit = 10i128.pow(number.max(1).ilog10().saturating_sub(1));
    let near = (number + unit - 1) / unit * unit;
    let round = (0..=18).flat_map(|zeros| [1, 2, 5].map(|lead| lead * 10i128.pow(zeros)));
    let mut all = [near].into_iter().chain(round.filter(|&round| round > near));
    all.nth(steps as usize).unwrap_or(LARGEST_GUESS).min(LARGEST_GUESS).max(number)
}

/// The values of a field, if they are few and come again and again, as in a grid of 0 and 1. Then
/// they are probably all that there are.
fn all_values(fields: &Fields, id: FieldId) -> Option<Vec<i128>> {
    let (field, (least, most)) = (&fields[id], fields[id].seen()?);
    let values = Vec::from_iter(BTreeSet::from_iter(field.numbers.iter().copied()));
    let is_covered = field.is_integer()
        && !fields.is_count(id)
        && fields.depth(id) > 0
        && most - least < 10
        && field.numbers.len() >= 2 * values.len().max(3);
    is_covered.then_some(values)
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
    let Some((least, most)) = field.seen() else { return };
    if field.kind != FieldKind::Integer
        || field.has_upper_bound()
        || is_structured(fields, id)
        || fields.is_count(id)
    {
        return;
    }
    let (own, rows, limit) = (Formula::Field(id), field.numbers.len(), earlier_limit(fields, id));
    let partner = partner(fields, id).filter(|&other| {
        // Columns whose values do not overlap are ordered by their ranges alone.
        let overlaps = fields[other].seen().is_some_and(|(low, high)| low <= most && least <= high);
        let has_same_limit = limit.is_some() && fields[other].facts.highs.first() == limit.as_ref();
        rows >= 2 && (overlaps || has_same_limit) && limit != Some(Formula::Field(other))
    });
    let holds = |operator, other| fields.holds(&Formula::Field(other).with(operator, own.clone()));
    match partner {
        Some(other) if holds("<=", other) => {
            let gap = i128::from(holds("<", other));
            let top = limit.clone().unwrap_or_else(|| Formula::Number(round_up(most.max(2), 0)));
            if !fields[other].has_upper_bound()
                || (limit.is_some() && !fields[other].guesses.is_empty())
            {
                fields[other].facts.highs = vec![top.plus(-gap)];
            }
            fields[id].facts.lows.push(Formula::Field(other).plus(gap));
            fields[id].guesses.push("the order within the line".to_owned());
        }
        Some(other)
            if limit.is_none()
                && rows >= 3
                && fields.holds(&own.clone().with("<=", Formula::Field(other))) =>
        {
            fields[id].facts.highs.push(Formula::Field(other));
            fields[id].guesses.push("the order within the line".to_owned());
        }
        Some(other)
            if limit.is_some()
                && fields[other].facts.highs.first() == limit.as_ref()
                && holds("!=", other) =>
        {
            fields.conditions.push(Formula::Field(other).with("!=", own));
            fields[id].guesses.push("never equal".to_owned());
        }
        _ => {}
    }
    if let Some(limit) = limit {
        // Values that stay small under a large limit have a bound of their own too.
        let is_never_reached = fields
            .column(&limit, id)
            .is_some_and(|limits| limits.iter().any(|&limit| limit > most + 1));
        let own_bound =
            all_values(fields, id).filter(|_| is_never_reached).map(|_| Formula::Number(most));
        fields[id].facts.highs.extend([limit].into_iter().chain(own_bound));
        fields[id].guesses.push("bounded by an earlier number".to_owned());
    }
}

/// The earlier number that a field may be an index into, as the formula for its upper bound.
fn earlier_limit(fields: &Fields, id: FieldId) -> Option<Formula> {
    let (field, own) = (&fields[id], Formula::Field(id));
    let ((least, most), rows, visible) = (field.seen()?, field.numbers.len(), fields.visible(id));
    let list = fields
        .list_of(id)
        .filter(|&list| fields[fields[list].children[0]].kind != FieldKind::Block);
    let has_evidence = match list {
        // People write 1, 2, 3 as an example of any list, and 0, 1 and 2 are more often kinds.
        Some(list) => {
            let is_counting = |run: &&[i128]| run.iter().copied().eq((1..).take(run.len()));
            let is_query = fields[fields[list].children[0]].kind == FieldKind::Tagged;
            is_query
                || (most > 2
                    && rows >= 2
                    && !fields.runs(id, &field.numbers).iter().all(is_counting))
        }
        None => {
            rows >= 2
                || visible.iter().any(|&other| fields.is_count(other))
                || visible.first().is_some_and(|&first| fields[first].parent != field.parent)
        }
    };
    (least >= 0 && has_evidence).then_some(())?;
    let is_header = |&other: &FieldId| {
        !fields.counts_cases(other)
            && (fields.scope(other) != fields.scope(id)
                || fields.is_count(other)
                || (list.is_none() && fields[fields[other].parent].children[0] == other))
    };
    let distance = |other: FieldId| {
        let limits = fields.column(&Formula::Field(other), id)?;
        let reach = if list.is_some() { 2 } else { 1000 };
        let is_near =
            limits.iter().zip(field.numbers.iter()).any(|(limit, value)| *limit <= value * reach);
        // The number of rows is the last thing that their values would depend on.
        let counts_its_rows =
            list.is_some_and(|list| fields[list].facts.equals == Some(Formula::Field(other)));
        (is_near && fields.holds(&own.clone().with("<=", Formula::Field(other))))
            .then(|| (counts_its_rows, limits.iter().sum::<i128>(), other))
    };
    let (.., limit) = visible.into_iter().filter(is_header).filter_map(distance).min()?;
    let is_from_zero = least == 0 && fields.holds(&own.with("<", Formula::Field(limit)));
    Some(Formula::Field(limit).plus(-i128::from(is_from_zero)))
}

/// The number on the same line that a field may form a range with. In `x1 y1 x2 y2` it is two
/// places back.
fn partner(fields: &Fields, id: FieldId) -> Option<FieldId> {
    let row = Some(&fields[fields[id].parent]).filter(|row| row.kind == FieldKind::Tuple)?;
    let is_plain =
        |&other: &FieldId| fields[other].is_integer() && fields[other].facts.options.is_empty();
    let skipped = usize::from(row.children.len() == 4 && row.children.iter().all(is_plain));
    let partner = row.children.iter().copied().filter(|&other| other < id).nth_back(skipped);
    partner.filter(|other| {
        is_plain(other) && !fields.is_count(*other) && !is_structured(fields, *other)
    })
}

pub fn guess_range(fields: &mut Fields, id: FieldId, Boldness { wider_by, .. }: Boldness) {
    let is_sized = fields[id].has_length() || fields.is_count(id);
    let is_settled = id == ROOT || is_structured(fields, id);
    let (depth, values) = (fields.depth(id), all_values(fields, id).filter(|_| wider_by < 3));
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
    if values == Some(vec![-1, 1]) && field.facts.lows.is_empty() && field.facts.highs.is_empty() {
        field.facts.options = vec!["-1".to_owned(), "1".to_owned()];
        return field.guesses.push("only the values that were seen".to_owned());
    }
    let is_far_from_zero = !is_sized && least > 10 && most < 2 * least && wider_by == 0;
    let low = match least {
        _ if values.is_some() => least.min(1),
        ..0 => -round_up(-least, wider_by),
        0 => 0,
        _ if is_far_from_zero => least - least % 10i128.pow(least.ilog10()),
        _ if wider_by >= 3 && !is_sized => 0,
        _ => 1,
    };
    let high = match most {
        _ if values.is_some() => most,
        _ if is_sized => {
            let top = most.max((2 * most).clamp(SMALL_COUNTS.0, SMALL_COUNTS.1));
            round_up(top, wider_by.min(if depth == 0 { 6 } else { 3 }))
        }
        _ if field.facts.is_distinct => round_up(most.max(-least).max(SMALL_COUNTS.1), wider_by),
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
