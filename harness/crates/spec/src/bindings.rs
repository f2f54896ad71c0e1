//! What is known of a spec's variables while an input is generated, read or repaired.

use std::collections::HashSet;

use super::expression::{Expression, Interval, MAX_BOUND};
use super::input::{Value, free_numbers};
use super::syntax::{Aggregate, Bounds, RoundKey, Rounds, Spec, SpecItem};

#[derive(Clone)]
pub struct Bindings<'a> {
    spec: &'a Spec,
    /// The range of each variable, by slot. It is one value, except for a `let` while an input is
    /// read: that keeps its whole range until its first use as a count reveals it.
    pub variables: Vec<Interval>,
    /// The sum of each `int` item's values so far, by item id.
    pub totals: Vec<i128>,
}

impl<'a> Bindings<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        Self {
            spec,
            variables: vec![(0, 0); spec.variables.len()],
            totals: vec![0; spec.item_count],
        }
    }

    /// Returns `None` if the expression is undefined here, or too large to be a bound.
    pub fn interval(&self, expression: &Expression) -> Option<Interval> {
        expression
            .interval(&self.variables)
            .filter(|&(low, high)| -MAX_BOUND <= low && high <= MAX_BOUND)
    }

    pub fn value(&self, expression: &Expression) -> Option<i128> {
        self.interval(expression).map(|(value, _)| value)
    }

    /// The widest range that the bounds can have. It may be empty.
    pub fn range(&self, bounds: &Bounds) -> Option<Interval> {
        Some((self.interval(&bounds.low)?.0, self.interval(&bounds.high)?.1))
    }

    /// A condition that is undefined, as when it divides by zero, does not hold.
    pub fn may_hold(&self, condition: &Expression) -> bool {
        self.interval(condition).is_some_and(|(_, high)| high > 0)
    }

    /// Records an integer item's number, and returns it as a value.
    pub fn bind(&mut self, item: &SpecItem, number: i128) -> Value {
        self.totals[item.id] = self.totals[item.id].saturating_add(number);
        item.slot.into_iter().for_each(|slot| self.variables[slot] = (number, number));
        if self.is_count(item) { Value::Count(number) } else { Value::Number(number) }
    }

    pub fn is_count(&self, item: &SpecItem) -> bool {
        item.slot.is_some_and(|slot| self.spec.variables[slot].is_count)
    }

    /// Works out what the spec asks about a list with a name.
    pub fn bind_list(&mut self, item: &SpecItem, value: &mut Value) {
        let Some(slot) = item
            .slot
            .filter(|_| matches!(value, Value::Numbers(_) | Value::List(_) | Value::Nodes(_)))
        else {
            return;
        };
        self.clear_aggregates(slot);
        for (index, number) in free_numbers(std::slice::from_mut(value)).into_iter().enumerate() {
            self.add_to_aggregates(slot, (*number, *number), index == 0);
        }
    }

    pub fn begin_loop(&mut self, rounds: &Rounds) {
        rounds.declared.iter().for_each(|&slot| self.clear_aggregates(slot));
    }

    /// `done` is how many rounds came before this one.
    pub fn begin_round(&mut self, rounds: &Rounds, done: usize) {
        self.variables[rounds.index] = (done as i128 + 1, done as i128 + 1);
    }

    pub fn end_round(&mut self, rounds: &Rounds) {
        for &slot in &rounds.declared {
            self.add_to_aggregates(slot, self.variables[slot], self.variables[rounds.index].0 == 1);
        }
    }

    fn clear_aggregates(&mut self, slot: usize) {
        for &(_, result) in &self.spec.variables[slot].aggregates {
            self.variables[result] = (0, 0);
        }
    }

    fn add_to_aggregates(&mut self, slot: usize, (low, high): Interval, is_first: bool) {
        for &(aggregate, result) in &self.spec.variables[slot].aggregates {
            let combine = |old: i128, new| match aggregate {
                Aggregate::Sum => old.saturating_add(new),
                Aggregate::Count(value) => old + i128::from(new == value),
                Aggregate::Min if !is_first => old.min(new),
                Aggregate::Max if !is_first => old.max(new),
                _ => new,
            };
            let old = self.variables[result];
            self.variables[result] = (combine(old.0, low), combine(old.1, high));
        }
    }
}

/// The keys of a loop's rounds so far, each with the index of the `distinct` that it is for.
#[derive(Default)]
pub struct SeenRounds(HashSet<(usize, Value)>);

impl SeenRounds {
    /// Records a round that has just ended, unless it repeats an earlier one.
    pub fn insert(&mut self, rounds: &Rounds, bindings: &Bindings<'_>, round: &Value) -> bool {
        let key = |key: &RoundKey| match key {
            RoundKey::Everything => round.clone(),
            RoundKey::Values(values) => {
                Value::Numbers(values.iter().filter_map(|value| bindings.value(value)).collect())
            }
        };
        let keys: Vec<_> = rounds.keys.iter().map(key).enumerate().collect();
        let is_new = keys.iter().all(|key| !self.0.contains(key));
        if is_new {
            self.0.extend(keys);
        }
        is_new
    }
}
