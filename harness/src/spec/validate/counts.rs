//! Reads as many things as a count says, or learns the count from how many there are.

use super::{Checked, Reader};
use crate::spec::expression::{Expression, Interval};

impl Reader<'_> {
    /// Reads `count` things, or as many as there are if a `let` leaves the count open.
    pub(super) fn counted(
        &mut self,
        count: &Expression,
        what: &str,
        mut has_more: impl FnMut(&mut Self) -> bool,
        mut read: impl FnMut(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let ((fewest, most), rule) = (self.interval(count)?, self.rule);
        let mut found = 0;
        while found < fewest || (found < most && has_more(self)) {
            let start = self.at;
            read(self)?;
            // Where one takes no text, neither would any that follow it.
            found = if self.at == start { fewest.max(found + 1) } else { found + 1 };
        }
        self.rule = rule;
        self.settle(count, found, what)
    }

    /// Checks a count that was found, and learns from it any `let` that it depends on.
    pub(super) fn settle(&mut self, count: &Expression, found: i128, what: &str) -> Checked<()> {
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

    pub(super) fn list(
        &mut self,
        count: &Expression,
        in_json: bool,
        mut read: impl FnMut(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        if !in_json {
            return self.counted(
                count,
                "numbers",
                |reader| {
                    !reader.rest().trim_start_matches([' ', '\t']).starts_with('\n')
                        && !reader.rest().trim_start().is_empty()
                },
                read,
            );
        }
        let rule = self.rule;
        let found = self.array(&mut read)?;
        self.rule = rule;
        self.settle(count, found, "elements")
    }

    fn array(&mut self, read: &mut dyn FnMut(&mut Self) -> Checked<()>) -> Checked<i128> {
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
