//! Parses the expressions that serve as bounds, constants and counts, and checks them against the
//! ranges of their variables.

use std::ops::RangeInclusive;

use super::Parser;
use crate::error::{SpecPlace, SpecResult};
use crate::expression::Expression;
use crate::interval::{Interval, MAX_BOUND};
use crate::syntax::Bounds;

impl Parser {
    /// Every value that an expression can have. Fails at `place` if the expression is undefined or
    /// can go beyond [`MAX_BOUND`].
    pub(super) fn range_of(
        &self,
        expression: &Expression,
        place: SpecPlace,
    ) -> SpecResult<Interval> {
        expression.interval_within_limit(&self.ranges).ok_or_else(|| place.undefined_error())
    }

    /// Parses an expression, and checks that its range is defined and within the limit.
    pub(super) fn checked_expression(&mut self) -> SpecResult<Expression> {
        let place = self.place();
        let expression = self.expression()?;
        self.range_of(&expression, place)?;
        Ok(expression)
    }

    /// Parses `low, high`.
    pub(super) fn bounds(&mut self) -> SpecResult<Bounds> {
        let place = self.place();
        let low = self.checked_expression()?;
        self.expect_symbol(',')?;
        let high = self.checked_expression()?;
        let bounds = Bounds { low, high };
        self.check_bounds(&bounds, place)?;
        Ok(bounds)
    }

    /// The range from the smallest value of `low` to the largest value of `high`.
    pub(super) fn widest_range(
        &self,
        low: &Expression,
        high: &Expression,
        place: SpecPlace,
    ) -> SpecResult<Interval> {
        let lowest = self.range_of(low, place)?.low;
        let highest = self.range_of(high, place)?.high;
        Ok(Interval::new(lowest, highest))
    }

    /// Fails if no number could ever lie between the bounds.
    pub(super) fn check_bounds(&self, bounds: &Bounds, place: SpecPlace) -> SpecResult<()> {
        let range = self.widest_range(&bounds.low, &bounds.high, place)?;
        if range.is_empty() {
            return Err(place.empty_range_error(range));
        }
        Ok(())
    }

    /// Parses an expression that has one value wherever it is used, which must be an allowed one.
    pub(super) fn constant(&mut self, allowed: RangeInclusive<i128>) -> SpecResult<i128> {
        let place = self.place();
        let expression = self.expression()?;
        let range = self.range_of(&expression, place)?;
        if range.low < range.high {
            return Err(place.error("this must be a constant"));
        }
        if !allowed.contains(&range.low) {
            let message = format!("this must be from {} to {}", allowed.start(), allowed.end());
            return Err(place.error(message));
        }
        Ok(range.low)
    }

    pub(super) fn any_constant(&mut self) -> SpecResult<i128> {
        self.constant(-MAX_BOUND..=MAX_BOUND)
    }

    /// Parses a count or a length, and marks the variables in it as counts.
    pub(super) fn count(&mut self) -> SpecResult<Expression> {
        let place = self.place();
        let count = if self.is_at_call_of("int") {
            self.inline_count()?
        } else {
            self.checked_expression()?
        };
        self.mark_as_counts(&count);
        if self.range_of(&count, place)?.high < 0 {
            return Err(place.error("a count cannot be negative"));
        }
        Ok(count)
    }

    /// Parses an `int` that stands in the place of a count. It works like a `let` with no name: it
    /// is set aside as a hidden item, and the count is that item's variable.
    fn inline_count(&mut self) -> SpecResult<Expression> {
        let mut item = self.nested(Self::item_with_alternatives)?;
        let slot = self.new_integer_variable(&mut item)?;
        item.is_printed = false;
        self.inline_counts.push(item);
        Ok(Expression::Variable(slot))
    }
}
