//! Reads as many elements as a count says. Where the count depends on a `let`, it infers the `let`
//! from how many elements there are.

use super::{ValidationResult, Validator};
use crate::expression::{Expression, Slot};
use crate::interval::Interval;

/// After this many elements in a row that took no text, the rest are taken to be empty too. A huge
/// count would otherwise take for ever.
const MAX_EMPTY_ELEMENTS: usize = 1000;

impl Validator<'_, '_> {
    /// Calls `read_element` as many times as `count` says. `what` names the elements in an error.
    ///
    /// If a `let` leaves the count unknown, it goes on from the count's lower bound towards its
    /// upper bound for as long as `has_more` holds, which is given the number read so far.
    pub(super) fn read_counted(
        &mut self,
        count: &Expression,
        what: &str,
        mut has_more: impl FnMut(&mut Self, usize) -> bool,
        mut read_element: impl FnMut(&mut Self) -> ValidationResult<()>,
    ) -> ValidationResult<()> {
        let possible = self.interval(count)?;
        let spec_line = self.spec_line;
        let mut found = 0;
        let mut empty_in_a_row = 0;
        while found < possible.low || (found < possible.high && has_more(self, found as usize)) {
            let start = self.offset;
            read_element(self)?;
            found += 1;
            if self.offset == start {
                empty_in_a_row += 1;
            } else {
                empty_in_a_row = 0;
            }
            // At the limit, the elements that the count still demands are taken as read. If one
            // more empty element follows, the loop ends.
            if empty_in_a_row >= MAX_EMPTY_ELEMENTS {
                found = found.max(possible.low);
            }
            if empty_in_a_row > MAX_EMPTY_ELEMENTS {
                break;
            }
        }
        self.spec_line = spec_line;
        self.check_count(count, found, what)
    }

    /// Checks that `count` can equal `found`. If it uses a `let` that is still unknown, the first
    /// such `let` is bound to a value that fits. `what` names the counted things in an error.
    pub(super) fn check_count(
        &mut self,
        count: &Expression,
        found: i128,
        what: &str,
    ) -> ValidationResult<()> {
        let possible = self.interval(count)?;
        let fits = match self.bindings.unknown_slots(count).first() {
            Some(&slot) => self.solve_for(slot, count, found),
            None => found == possible.low,
        };
        if fits {
            return Ok(());
        }
        let Interval { low, high } = possible;
        let message = if possible.is_single() {
            format!("expected {low} {what}, found {found}")
        } else {
            format!("there are {found} {what}, which does not fit a count from {low} to {high}")
        };
        Err(self.violation(message))
    }

    /// Binds a variable to its smallest value at which `count` can equal `found`, and returns
    /// whether there is one. It bisects the variable's range, and drops each part that cannot fit.
    fn solve_for(&mut self, slot: Slot, count: &Expression, found: i128) -> bool {
        let mut parts = vec![self.bindings.variables[slot]];
        while let Some(part) = parts.pop() {
            if self.take_step().is_err() {
                return false;
            }
            self.bindings.variables[slot] = part;
            let possible = count.interval(&self.bindings.variables);
            if !possible.is_some_and(|possible| possible.contains(found)) {
                continue;
            }
            if part.is_single() {
                return true;
            }
            // The lower half is pushed last, so that it is searched first.
            let middle = part.low + (part.high - part.low) / 2;
            parts.push(Interval::new(middle + 1, part.high));
            parts.push(Interval::new(part.low, middle));
        }
        false
    }
}
