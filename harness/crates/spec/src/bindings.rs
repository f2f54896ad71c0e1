//! What is known of a spec's variables while an input is generated, read or repaired.
//!
//! A *slot* is a variable's index in the spec's list of variables. A *round* is one pass through a
//! `repeat`, or one element of a `list` or an `array`.

use crate::expression::{Expression, Slot};
use crate::input::{Value, free_numbers};
use crate::interval::Interval;
use crate::syntax::{Aggregate, Bounds, Condition, Item, Rounds, Spec};

/// The current value of every variable, and the running total of every `int`.
#[derive(Clone)]
pub(crate) struct Bindings<'a> {
    spec: &'a Spec,
    /// The range of each variable, by slot. It is one value, except for a `let` while an input is
    /// read: that keeps its whole range until its first use as a count reveals it.
    pub(crate) variables: Vec<Interval>,
    /// The sum of each `int` item's values so far, by item id.
    totals: Vec<i128>,
}

impl<'a> Bindings<'a> {
    pub(crate) fn new(spec: &'a Spec) -> Self {
        Self {
            spec,
            variables: vec![Interval::ZERO; spec.variables.len()],
            totals: vec![0; spec.item_count],
        }
    }

    /// The values that an expression may have. Returns `None` if it is undefined here, or too large
    /// to be a bound.
    pub(crate) fn interval(&self, expression: &Expression) -> Option<Interval> {
        expression.interval_within_limit(&self.variables)
    }

    /// Like [`Self::interval`], for an expression whose variables are all known.
    pub(crate) fn value(&self, expression: &Expression) -> Option<i128> {
        self.interval(expression).map(|range| range.low)
    }

    /// The widest range that the bounds can have. It may be empty.
    pub(crate) fn range(&self, bounds: &Bounds) -> Option<Interval> {
        let low = self.interval(&bounds.low)?.low;
        let high = self.interval(&bounds.high)?.high;
        Some(Interval::new(low, high))
    }

    /// Whether a condition holds, or could for some value of an unknown `let`. One that is
    /// undefined, as when it divides by zero, does not hold.
    pub(crate) fn may_hold(&self, condition: &Condition) -> bool {
        self.interval(&condition.expression).is_some_and(|truth| truth.high > 0)
    }

    /// The variables of an expression whose values are not known yet, with repeats.
    pub(crate) fn unknown_slots(&self, expression: &Expression) -> Vec<Slot> {
        let mut slots = expression.slots();
        slots.retain(|&slot| !self.variables[slot].is_single());
        slots
    }

    /// Whether the item's variable is used in a count or a length.
    pub(crate) fn is_count(&self, item: &Item) -> bool {
        item.slot.is_some_and(|slot| self.spec.variables[slot].is_count)
    }

    /// Wraps the number of an `int` item as a count or as an ordinary number, whichever it is.
    pub(crate) fn int_value(&self, item: &Item, number: i128) -> Value {
        if self.is_count(item) { Value::Count(number) } else { Value::Number(number) }
    }

    /// The sum of the item's values so far.
    pub(crate) fn total(&self, item: &Item) -> i128 {
        self.totals[item.id]
    }

    pub(crate) fn add_to_total(&mut self, item: &Item, number: i128) {
        self.totals[item.id] = self.totals[item.id].saturating_add(number);
    }

    /// Records an integer item's number in its total, and in its variable if it has one.
    pub(crate) fn bind_integer(&mut self, item: &Item, number: i128) {
        self.add_to_total(item, number);
        if let Some(slot) = item.slot {
            self.variables[slot] = Interval::single(number);
        }
    }

    /// If the item is a list with a name, works out its aggregates, such as `sum(a)`. The value is
    /// left as it is.
    pub(crate) fn bind_list(&mut self, item: &Item, value: &mut Value) {
        let Some(slot) = item.slot else { return };
        if !matches!(value, Value::Numbers(_) | Value::List(_) | Value::Nodes(_)) {
            return;
        }
        self.clear_aggregates(slot);
        let numbers = free_numbers(std::slice::from_mut(value));
        for (index, number) in numbers.into_iter().enumerate() {
            self.add_to_aggregates(slot, index, Interval::single(*number));
        }
    }

    /// Forgets what an earlier run of this loop has summed up.
    pub(crate) fn begin_loop(&mut self, rounds: &Rounds) {
        for &slot in &rounds.declared {
            self.clear_aggregates(slot);
        }
    }

    /// Sets the loop's counter, for the round that follows `rounds_done` others.
    pub(crate) fn begin_round(&mut self, rounds: &Rounds, rounds_done: usize) {
        self.variables[rounds.counter] = Interval::single(rounds_done as i128 + 1);
    }

    /// How many rounds of the loop came before the current one.
    pub(crate) fn rounds_done(&self, rounds: &Rounds) -> usize {
        (self.variables[rounds.counter].low - 1) as usize
    }

    /// Adds the values that this round gave its variables to their aggregates.
    pub(crate) fn end_round(&mut self, rounds: &Rounds) {
        let index = self.rounds_done(rounds);
        for &slot in &rounds.declared {
            self.add_to_aggregates(slot, index, self.variables[slot]);
        }
    }

    fn clear_aggregates(&mut self, slot: Slot) {
        for used in &self.spec.variables[slot].aggregates {
            self.variables[used.result] = Interval::ZERO;
        }
    }

    /// Updates each aggregate of a variable with its next element, which has `index` others before
    /// it.
    fn add_to_aggregates(&mut self, slot: Slot, index: usize, element: Interval) {
        for used in &self.spec.variables[slot].aggregates {
            let so_far = self.variables[used.result];
            let low = fold(used.aggregate, so_far.low, index, element.low);
            let high = fold(used.aggregate, so_far.high, index, element.high);
            self.variables[used.result] = Interval::new(low, high);
        }
    }
}

/// Combines the aggregate of the first `index` elements with the next element. The aggregate of no
/// elements is 0.
fn fold(aggregate: Aggregate, so_far: i128, index: usize, element: i128) -> i128 {
    match aggregate {
        Aggregate::Sum => so_far.saturating_add(element),
        Aggregate::Min | Aggregate::Max if index == 0 => element,
        Aggregate::Min => so_far.min(element),
        Aggregate::Max => so_far.max(element),
        Aggregate::Last => element,
        Aggregate::Count(wanted) if element == wanted => so_far + 1,
        Aggregate::Count(_) => so_far,
    }
}
