//! Checks the hidden integers, which the input does not print: a `let`, or an `int` that stands in
//! the place of a count.
//!
//! A hidden integer's variable starts with its whole range. Its first use as a count narrows that
//! to one value, and only then can its bounds, its `step` and its `total` be checked.

use super::{ValidationResult, Validator};
use crate::expression::Slot;
use crate::input::Value;
use crate::interval::Interval;
use crate::syntax::{Item, ItemGroup, ItemKind};

/// The variable of a hidden item, and every value that the spec allows it here.
struct Allowed {
    slot: Slot,
    range: Interval,
}

impl Validator<'_, '_> {
    /// Gives a hidden item's variable its whole range.
    pub(super) fn begin_hidden(&mut self, item: &Item) -> ValidationResult<()> {
        self.spec_line = item.place.line;
        let allowed = self.allowed_values(item)?;
        self.bindings.variables[allowed.slot] = allowed.range;
        Ok(())
    }

    fn allowed_values(&self, item: &Item) -> ValidationResult<Allowed> {
        match (&item.kind, item.slot) {
            (ItemKind::Int(int), Some(slot)) => {
                Ok(Allowed { slot, range: self.range(&int.bounds)? })
            }
            (ItemKind::Computed(expression), Some(slot)) => {
                Ok(Allowed { slot, range: self.interval(expression)? })
            }
            (ItemKind::Union(alternatives), _) => {
                // All the alternatives bind the same variable.
                let mut allowed = self.allowed_values(&alternatives[0])?;
                for alternative in &alternatives[1..] {
                    allowed.range = allowed.range.hull(self.allowed_values(alternative)?.range);
                }
                Ok(allowed)
            }
            _ => Err(self.violation("only an integer can be hidden")),
        }
    }

    /// Checks what is known of a hidden item, and returns its value. If it is still unknown, its
    /// largest possible value is returned, which restricts other items the least.
    pub(super) fn hidden_value(&mut self, item: &Item) -> ValidationResult<Value> {
        let allowed = self.allowed_values(item)?;
        if let ItemKind::Union(alternatives) = &item.kind {
            return self.first_branch_that_fits(0..alternatives.len(), |validator, index| {
                Ok(vec![validator.hidden_value(&alternatives[index])?])
            });
        }
        let possible = self.bindings.variables[allowed.slot];
        let is_known = possible.is_single();
        let value = possible.high;
        if is_known && !allowed.range.contains(value) {
            return Err(self.violation(format!("a count cannot be {value}")));
        }
        let ItemKind::Int(int) = &item.kind else {
            return Ok(Value::Fixed(value));
        };
        if is_known {
            self.check_step(int, value)?;
        }
        Ok(self.bindings.int_value(item, value))
    }

    /// Adds each hidden `int` of a group to its `total`, and checks that. One that is still unknown
    /// adds its smallest value. This is called once for a group, when no more will be learnt of it.
    pub(super) fn add_hidden_to_totals(&mut self, group: &ItemGroup) -> ValidationResult<()> {
        for item in &group.items {
            if !item.is_printed
                && let ItemKind::Int(int) = &item.kind
                && int.total.is_some()
                && let Some(slot) = item.slot
            {
                let least = self.bindings.variables[slot].low;
                self.spec_line = item.place.line;
                self.bindings.add_to_total(item, least);
                self.check_total(item, int, format_args!("a count of {least}"))?;
            }
        }
        Ok(())
    }
}
