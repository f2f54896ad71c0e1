//! Draws a single `int`. A count follows the size, and any other number follows its item's bias.
//!
//! A *round* is one pass through a `repeat`, or one element of a `list` or an `array`. An item's
//! *bias* says how its values are spread within their bounds, for example near zero.

use super::{Flavour, Generator, Size};
use crate::bias::Bias;
use crate::error::SpecResult;
use crate::expression::Expression;
use crate::interval::Interval;
use crate::special::SpecialValues;
use crate::syntax::{Drift, IntItem, Item};

/// At a `Tiny` size, the number of test cases is at most this far above its lower bound.
const MAX_EXTRA_TINY_CASES: i128 = 2;

impl Generator<'_> {
    /// Draws a number that keeps to the item's bounds, its `total` and its `step`.
    pub(super) fn int(&mut self, item: &Item, int: &IntItem, bias: Bias) -> SpecResult<i128> {
        let bounds = self.evaluate_bounds(&int.bounds, item.place)?;
        let mut range = bounds;
        if let Some(total) = &int.total {
            range = self.narrow_to_total(range, item, total)?;
        }
        if let Some(drift) = int.drift {
            range = self.narrow_to_drift(range, drift);
        }

        let variable = item.slot.map(|slot| &self.spec.variables[slot]);
        let number = match (self.pattern_of(item), variable) {
            (Some(pattern), Some(variable)) if variable.is_count => {
                self.shaped_count(item, int, pattern, range)
            }
            // With no count to cap, the size caps the values.
            (Some(pattern), _) if !self.spec.has_counts() => {
                self.shaped_number(item, pattern, Interval::new(range.low, self.cap_within(range)))
            }
            (Some(pattern), _) => self.shaped_number(item, pattern, range),
            (None, Some(variable)) if variable.counts_cases => self.draw_case_count(range),
            (None, Some(variable)) if variable.is_count => self.draw_count(range),
            (None, _) => bias.draw(self.random, range),
        };

        let Some(step) = &int.step else { return Ok(number) };
        let step = self.evaluate(step, item.place)?;
        if step < 1 {
            return Err(item.place.error(format!("a step cannot be {step}")));
        }
        let excess = (number - bounds.low) % step;
        Ok(number - excess)
    }

    /// Lowers the top of a range to what is left of the item's `total`, after setting aside enough
    /// for each round to come to reach the lower bound.
    fn narrow_to_total(
        &self,
        range: Interval,
        item: &Item,
        total: &Expression,
    ) -> SpecResult<Interval> {
        let total = self.evaluate(total, item.place)?;
        let spent = self.bindings.total(item);
        let reserved = range.low.max(0).saturating_mul(self.rounds_left.in_all_loops);
        let available = total.saturating_sub(spent).saturating_sub(reserved);
        if available < range.low {
            return Err(item.place.error(format!(
                "the values cannot each be at least {} and sum to at most {total}",
                range.low
            )));
        }
        Ok(Interval::new(range.low, range.high.min(available)))
    }

    /// Narrows the range of a number that rises or falls from round to round, as in `x =
    /// int(previous(x, 0) + 1, 99)`. It gets an equal share with the rounds to come, so that they
    /// still have room.
    fn narrow_to_drift(&self, range: Interval, drift: Drift) -> Interval {
        let share = (range.high - range.low) / (self.rounds_left.in_innermost_loop + 1);
        match drift {
            Drift::Up => Interval::new(range.low, range.low + share),
            Drift::Down => Interval::new(range.high - share, range.high),
        }
    }

    /// The largest count in a range that the size allows, or the lower bound if it allows none.
    pub(super) fn cap_within(&self, range: Interval) -> i128 {
        range.nearest_to(i128::from(self.size.number()))
    }

    /// Draws the number of test cases, which some sizes keep small.
    fn draw_case_count(&mut self, range: Interval) -> i128 {
        if let Flavour::Small(_) | Flavour::Varied(_) = self.flavour {
            return self.draw_case_count_for_search(range);
        }
        match self.size {
            Size::OneCase(_) | Size::Typical(_) => range.nearest_to(1),
            Size::Tiny(_) => {
                let most = self.cap_within(range).min(range.low + MAX_EXTRA_TINY_CASES);
                self.random.within(Interval::new(range.low, most))
            }
            Size::UpTo(_) | Size::Exactly(_) => self.draw_count(range),
        }
    }

    /// Draws a count or a length. Even where the size is only an upper limit, one count in three is
    /// as large as it allows.
    fn draw_count(&mut self, range: Interval) -> i128 {
        let cap = self.cap_within(range);
        let is_only_a_limit = matches!(self.size, Size::UpTo(_) | Size::Tiny(_));
        // Counts of unlike magnitudes give a dense graph, say, or many queries on a short list.
        if is_only_a_limit && matches!(self.flavour, Flavour::Varied(_)) && self.random.one_in(4) {
            return SpecialValues::AnyMagnitude.draw(self.random, Interval::new(range.low, cap));
        }
        if is_only_a_limit && !self.random.one_in(3) {
            return self.random.within(Interval::new(range.low, cap));
        }
        if self.redraws == 0 {
            return cap;
        }
        // After a broken condition, the count may lie below the cap by up to the square of the
        // number of redraws, because the cap itself may be what breaks the condition.
        let smallest = range.low.max(cap - i128::from(self.redraws.pow(2)));
        self.random.within(Interval::new(smallest, cap))
    }
}
