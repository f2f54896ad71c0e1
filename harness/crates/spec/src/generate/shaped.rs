//! Draws values by the patterns of an [`InputShape`](crate::InputShape).

use super::{Flavour, Generator};
use crate::input_shape::{Pattern, Place};
use crate::interval::Interval;
use crate::syntax::{IntItem, Item};

/// Each time that a number breaks a condition, it may stray this many times as far from its pattern.
const STRAY_PER_REDRAW: i128 = 32;

/// The round of the innermost loop around the current item.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub(super) place: Place,
    /// The generator's redraws when the round began. Only later ones are for a condition of the round.
    pub(super) redraws: u64,
}

impl Round {
    pub(super) const OUTSIDE_LOOPS: Self = Self { place: Place::ONLY, redraws: 0 };
}

/// The latest value of an item whose pattern is constant, with the upper bound that it was for.
#[derive(Clone, Copy)]
pub(super) struct KnownConstant {
    high: i128,
    value: i128,
}

impl Generator<'_> {
    /// The item's pattern, if the input has a shape.
    pub(super) fn pattern_of(&self, item: &Item) -> Option<Pattern> {
        let Flavour::Shaped(shape) = self.flavour else { return None };
        shape.pattern_of(item.id)
    }

    /// A number that follows the pattern over the rounds of its loop. If that has broken a condition, such
    /// as that rounds differ, it is only near to the pattern's value.
    pub(super) fn shaped_number(&mut self, item: &Item, pattern: Pattern, range: Interval) -> i128 {
        let value = self.value_at(item, pattern, self.round.place, range);
        let redraws = self.redraws - self.round.redraws;
        if redraws == 0 {
            return value;
        }
        let stray = STRAY_PER_REDRAW.saturating_pow(redraws as u32).min(range.len());
        self.random.within(Interval::new(value - stray, value + stray).intersection(range))
    }

    /// A count that the size allows. One with a `total` leaves an equal share for each round to come.
    pub(super) fn shaped_count(
        &mut self,
        item: &Item,
        int: &IntItem,
        pattern: Pattern,
        range: Interval,
    ) -> i128 {
        let mut most = self.cap_within(range);
        if let Some(total) = int.total.as_ref().and_then(|total| self.bindings.value(total)) {
            let left = total - self.bindings.total(item);
            most = most.min(range.nearest_to(left / (self.rounds_left.in_all_loops + 1)));
        }
        // A count of 0 would leave nothing to shape.
        let least = range.nearest_to(1).min(most);
        self.shaped_number(item, pattern, Interval::new(least, most))
    }

    /// A list that follows the pattern.
    pub(super) fn shaped_list(
        &mut self,
        item: &Item,
        pattern: Pattern,
        count: usize,
        range: Interval,
    ) -> Vec<i128> {
        (0..count)
            .map(|index| self.value_at(item, pattern, Place { index, count }, range))
            .collect()
    }

    /// Chooses one of `count` alternatives.
    pub(super) fn alternative(&mut self, item: &Item, count: usize) -> usize {
        match self.pattern_of(item) {
            Some(pattern) => {
                self.shaped_number(item, pattern, Interval::new(0, count as i128 - 1)) as usize
            }
            None => self.random.index(count),
        }
    }

    /// Chooses one of an `either`'s `count` branches.
    pub(super) fn branch(&mut self, count: usize) -> usize {
        match self.flavour {
            Flavour::Shaped(shape) => self.random.pick(&shape.forms_among(count)),
            _ => self.random.index(count),
        }
    }

    fn value_at(&mut self, item: &Item, pattern: Pattern, place: Place, range: Interval) -> i128 {
        if !pattern.is_constant() {
            return pattern.draw(self.random, place, range);
        }
        // A bound that changes from round to round would have a prime sought in each.
        let value = match self.known_constants[item.id] {
            Some(known) if known.high == range.high || place.index > 0 => known.value,
            _ => pattern.draw(self.random, place, range),
        };
        self.known_constants[item.id] = Some(KnownConstant { high: range.high, value });
        range.nearest_to(value)
    }
}
