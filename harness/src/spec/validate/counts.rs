//! Reads as many elements as a count says. Where the count depends on a `let`, it infers the `let`
//! from how many elements there are.

use super::{SpecValidator, ValidationResult};
use crate::spec::expression::{Expression, Interval};

impl SpecValidator<'_> {
    /// Calls `read` as many times as `count` says. If a `let` leaves the count unknown, it goes on
    /// while `has_more` holds, up to the count's upper bound. `what` names the elements in an
    /// error.
    pub(super) fn read_counted(
        &mut self,
        count: &Expression,
        what: &str,
        mut has_more: impl FnMut(&mut Self) -> bool,
        mut read: impl FnMut(&mut Self) -> ValidationResult<()>,
    ) -> ValidationResult<()> {
        let ((fewest, most), spec_line) = (self.interval(count)?, self.spec_line);
        let mut found = 0;
        while found < fewest || (found < most && has_more(self)) {
            let start = self.offset;
            read(self)?;
            // If this element took no text, neither would the following ones, so they are all
            // counted at once. A huge count would otherwise take for ever.
            found = if self.offset == start { fewest.max(found + 1) } else { found + 1 };
        }
        self.spec_line = spec_line;
        self.check_count(count, found, what)
    }

    /// Checks that `count` can equal `found`. If the count uses a `let` that is still unknown, a
    /// bisection finds the smallest value of it that gives `found`, and binds it.
    pub(super) fn check_count(
        &mut self,
        count: &Expression,
        found: i128,
        what: &str,
    ) -> ValidationResult<()> {
        let (fewest, most) = self.interval(count)?;
        let open = count
            .slots()
            .into_iter()
            .find(|&slot| self.variables[slot].0 != self.variables[slot].1);
        let mut halves: Vec<Interval> = open.map(|slot| self.variables[slot]).into_iter().collect();
        while let (Some(slot), Some((low, high))) = (open, halves.pop()) {
            self.variables[slot] = (low, high);
            self.steps_left = self.steps_left.saturating_sub(1);
            if self.steps_left > 0
                && count
                    .interval(&self.variables)
                    .is_some_and(|(least, most)| least <= found && found <= most)
            {
                if low == high {
                    return Ok(());
                }
                let middle = low + (high - low) / 2;
                halves.extend([(middle + 1, high), (low, middle)]);
            }
        }
        match found {
            _ if open.is_none() && found == fewest => Ok(()),
            _ if fewest == most => self.fail(format!("expected {fewest} {what}, found {found}")),
            _ => self.fail(format!(
                "there are {found} {what}, which does not fit a count from {fewest} to {most}"
            )),
        }
    }

    /// Reads a list of `count` elements: a JSON array, or else numbers on the current line.
    pub(super) fn list(
        &mut self,
        count: &Expression,
        in_json: bool,
        mut read: impl FnMut(&mut Self) -> ValidationResult<()>,
    ) -> ValidationResult<()> {
        if !in_json {
            return self.read_counted(
                count,
                "numbers",
                |validator| {
                    !validator.rest().trim_start_matches([' ', '\t']).starts_with('\n')
                        && !validator.rest().trim_start().is_empty()
                },
                read,
            );
        }
        let spec_line = self.spec_line;
        let found = self.array(&mut read)?;
        self.spec_line = spec_line;
        self.check_count(count, found, "elements")
    }

    /// Reads a JSON array, calling `read` for each element, and returns its length.
    fn array(
        &mut self,
        read: &mut dyn FnMut(&mut Self) -> ValidationResult<()>,
    ) -> ValidationResult<i128> {
        if !self.eat("[") {
            return self.expected("`[`");
        }
        for found in 0.. {
            self.skip_spaces(true);
            if self.eat("]") {
                return Ok(found);
            }
            if found > 0 && !self.eat(",") {
                break;
            }
            self.skip_spaces(true);
            read(self)?;
        }
        self.expected("`,` or `]`")
    }
}
