//! Reads as many elements as a count says. Where the count depends on a `let`, it infers the `let`
//! from how many elements there are.

use super::{SpecValidator, ValidationResult};
use crate::expression::{Expression, Interval};
use crate::input::Notation;

/// After this many elements in a row that took no text, the rest are taken to be empty too. A huge
/// count would otherwise take for ever.
const MOST_EMPTY_ELEMENTS: usize = 1000;

impl SpecValidator<'_, '_> {
    /// Calls `read` as many times as `count` says. If a `let` leaves the count unknown, it goes on
    /// while `has_more` holds, up to the count's upper bound. That is told how many were read.
    /// `what` names the elements in an error.
    pub(super) fn read_counted(
        &mut self,
        count: &Expression,
        what: &str,
        mut has_more: impl FnMut(&mut Self, usize) -> bool,
        mut read: impl FnMut(&mut Self) -> ValidationResult<()>,
    ) -> ValidationResult<()> {
        let ((fewest, most), spec_line) = (self.interval(count)?, self.spec_line);
        let (mut found, mut empty) = (0, 0);
        while found < fewest || (found < most && has_more(self, found as usize)) {
            let start = self.offset;
            read(self)?;
            empty = if self.offset == start { empty + 1 } else { 0 };
            found = if empty < MOST_EMPTY_ELEMENTS { found + 1 } else { fewest.max(found + 1) };
            if empty > MOST_EMPTY_ELEMENTS {
                break;
            }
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
            .find(|&slot| self.bindings.variables[slot].0 != self.bindings.variables[slot].1);
        let mut halves: Vec<Interval> =
            open.map(|slot| self.bindings.variables[slot]).into_iter().collect();
        while let (Some(slot), Some((low, high))) = (open, halves.pop()) {
            self.bindings.variables[slot] = (low, high);
            self.steps_left = self.steps_left.saturating_sub(1);
            if self.steps_left > 0
                && count
                    .interval(&self.bindings.variables)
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

    /// Reads a list of `count` elements: a JSON array, or else one element a line, or all of them on
    /// the current line.
    pub(super) fn list(
        &mut self,
        count: &Expression,
        (notation, has_lines): (Notation, bool),
        mut read: impl FnMut(&mut Self) -> ValidationResult<()>,
    ) -> ValidationResult<()> {
        if notation != Notation::Json {
            let has_more = |validator: &mut Self, _| {
                let mut spaces = validator.rest().trim_start_matches([' ', '\t']);
                for _ in 0..if has_lines { 0 } else { validator.words_to_leave } {
                    spaces = spaces
                        .trim_start_matches(|c: char| !c.is_whitespace())
                        .trim_start_matches([' ', '\t']);
                }
                (has_lines || !spaces.starts_with('\n')) && !spaces.trim_start().is_empty()
            };
            return self.read_counted(
                count,
                if has_lines { "lines" } else { "numbers" },
                has_more,
                |validator| {
                    validator.skip_spaces(has_lines);
                    read(validator)?;
                    if has_lines { validator.end_line() } else { Ok(()) }
                },
            );
        }
        let spec_line = self.spec_line;
        let found = self.array(&mut read)?;
        self.spec_line = spec_line;
        self.check_count(count, found, "elements")
    }

    /// Reads a JSON array, calling `read` for each element, and returns its length.
    pub(super) fn array(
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
