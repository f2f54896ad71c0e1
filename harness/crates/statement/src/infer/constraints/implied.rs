//! Finds the bounds of a number that the statement bounds only through conditions.
//!
//! `1 <= a <= n or a = -1` puts `a` between -1 and `n`. Without that, its range would be guessed from
//! the samples, and the condition would only pick among those few values.

use super::Draft;
use super::relations::is_known_before;
use crate::infer::fields::{FieldKind, Fields};
use crate::infer::formula::{FieldId, Formula};

/// The bounds that a number has in any of the cases.
#[derive(Default)]
struct CaseBounds {
    lows: Vec<Formula>,
    highs: Vec<Formula>,
}

pub(super) fn bound_by_conditions(draft: &mut Draft<'_>) {
    for id in draft.named.fields.ids() {
        let fields = &draft.named.fields;
        if fields[id].kind != FieldKind::Integer || fields[id].has_upper_bound() {
            continue;
        }
        let mut bounds = CaseBounds::default();
        for condition in fields.conditions.iter().chain(&fields.summary_conditions) {
            bounds.add_those_in(condition, id, fields);
        }
        let Some(low) = widest("min", bounds.lows) else { continue };
        // The -1 of `1 <= a <= n or a = -1` is only the low end.
        bounds.highs.retain(|high| *high != low);
        let Some(high) = widest("max", bounds.highs) else { continue };
        draft.attempt(|named| {
            let facts = &mut named.fields[id].facts;
            facts.implied_lower_bound.get_or_insert(low);
            facts.implied_upper_bound = Some(high);
            Some(())
        });
    }
}

impl CaseBounds {
    /// A premise stands under a `not`, and so adds none.
    fn add_those_in(&mut self, condition: &Formula, id: FieldId, fields: &Fields) {
        let Formula::Apply(operator, operands) = condition else { return };
        let [left, right] = &operands[..] else { return };
        if matches!(*operator, "and" | "or") {
            self.add_those_in(left, id, fields);
            self.add_those_in(right, id, fields);
            return;
        }
        let is_on_the_left = left.field() == Some(id);
        if !is_on_the_left && right.field() != Some(id) {
            return;
        }
        let other = if is_on_the_left { right } else { left };
        if *operator == "==" && self.add_those_of_sum(other, fields).is_some() {
            return;
        }
        if other.has_summary() || !is_known_before(other, id, fields) {
            return;
        }
        let gap = i128::from(*operator == "<");
        match *operator {
            "==" => {
                self.lows.push(other.clone());
                self.highs.push(other.clone());
            }
            "<" | "<=" if is_on_the_left => self.highs.push(other.clone().plus(-gap)),
            "<" | "<=" => self.lows.push(other.clone().plus(gap)),
            _ => {}
        }
    }

    /// The sum of `n` values from 1 to 9 is from `n` to `9 * n`.
    fn add_those_of_sum(&mut self, formula: &Formula, fields: &Fields) -> Option<()> {
        let Formula::Summary(summary) = formula else { return None };
        let list = fields.list_of(summary.field)?;
        if summary.function != "sum" || fields.is_within_a_case_list(list) {
            return None;
        }
        let length = fields[list].facts.exact.as_ref()?;
        let element = &fields[summary.field].facts;
        let low = element.lower_bounds.iter().find_map(Formula::constant)?;
        let high = element.upper_bounds.iter().find_map(Formula::constant)?;
        self.lows.push(times(low, length));
        self.highs.push(times(high, length));
        Some(())
    }
}

fn times(factor: i128, formula: &Formula) -> Formula {
    match factor {
        0 => Formula::Number(0),
        1 => formula.clone(),
        _ => Formula::Number(factor).with("*", formula.clone()),
    }
}

/// Combines bounds with `function`, which is `min` or `max`. The constants are folded into one.
fn widest(function: &'static str, mut bounds: Vec<Formula>) -> Option<Formula> {
    bounds.sort_by_key(|bound| !bound.is_constant());
    bounds.dedup();
    bounds.into_iter().reduce(|left, right| left.with(function, right))
}
