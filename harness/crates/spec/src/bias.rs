//! Random numbers that lean towards the edge cases that break programs.
//!
//! The odds and the tables here decide what a seed generates, so they must never change.

use std::collections::HashSet;

use crate::interval::Interval;
use crate::random::Random;
use crate::special::SpecialValues;

/// How far values may lie from the number that a bias favours. One is drawn for each bias.
const REACHES: [i128; 8] = [1, 2, 3, 5, 10, 20, 100, 1000];
/// The same for a bias that leaves only a few values to choose from.
const TINY_REACHES: [i128; 6] = [1, 1, 2, 2, 3, 5];

/// How an item's values are spread within their bounds. An item keeps one bias for a whole input,
/// so that the rows of a grid are alike.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bias {
    Uniform,
    /// Values lie within `reach` of zero, or of the bound nearest to zero, so that many are equal.
    Small {
        reach: i128,
    },
    /// Values lie within `reach` of the largest negative value that the bounds allow. They are
    /// uniform if the bounds allow too few negative values.
    Negative {
        reach: i128,
    },
    /// Values lie within `reach` of the upper bound.
    NearHigh {
        reach: i128,
    },
    /// Values lie within `reach` of the lower bound.
    NearLow {
        reach: i128,
    },
    /// Every value is one of the two bounds.
    Extremes,
    /// This many tenths of the values are the lower bound, and the rest are uniform.
    MostlyLow {
        tenths: u64,
    },
    /// This many tenths of the values are the upper bound, and the rest are uniform.
    MostlyHigh {
        tenths: u64,
    },
    /// A new bias is chosen for each value.
    Mixed,
    /// Only a search chooses this.
    Special(SpecialValues),
}

impl Bias {
    /// Chooses a bias at random.
    pub(crate) fn choose(random: &mut Random) -> Self {
        let reach = random.pick(&REACHES);
        match random.below(20) {
            0..=3 => Self::Uniform,
            4..=9 => Self::Small { reach },
            10 => Self::Negative { reach },
            11 | 12 => Self::NearHigh { reach: reach - 1 },
            13 => Self::NearLow { reach: reach - 1 },
            14 => Self::Extremes,
            15 => Self::MostlyLow { tenths: three_to_nine(random) },
            16 => Self::MostlyHigh { tenths: three_to_nine(random) },
            _ => Self::Mixed,
        }
    }

    /// Chooses a bias that leaves only a few values near zero.
    pub(crate) fn choose_tiny(random: &mut Random) -> Self {
        Self::Small { reach: random.pick(&TINY_REACHES) }
    }

    /// Draws a number within the bounds, spread as this bias says.
    pub(crate) fn draw(self, random: &mut Random, bounds: Interval) -> i128 {
        match self {
            Self::Extremes => random.pick(&[bounds.low, bounds.high]),
            Self::MostlyLow { tenths } => draw_mostly(random, bounds.low, tenths, bounds),
            Self::MostlyHigh { tenths } => draw_mostly(random, bounds.high, tenths, bounds),
            Self::Mixed => Self::choose(random).draw(random, bounds),
            Self::Special(values) => values.draw(random, bounds),
            _ => random.within(self.favoured_range(bounds, 0)),
        }
    }

    /// Draws `count` different numbers, in random order, by Floyd's sampling algorithm. The bounds
    /// must hold that many, and the range that the bias favours is widened until it does too.
    pub(crate) fn draw_distinct(
        self,
        random: &mut Random,
        bounds: Interval,
        count: usize,
    ) -> Vec<i128> {
        let range = match self {
            // Special values may be too few, so the numbers are those around one of them.
            Self::Special(values) => {
                let centre = values.draw(random, bounds);
                let reach = count as i128 * random.pick(&REACHES);
                Interval::new(centre - reach, centre + reach).intersection(bounds)
            }
            _ => self.favoured_range(bounds, count as i128),
        };
        let mut taken = HashSet::with_capacity(count);
        let mut values = Vec::with_capacity(count);
        let first_top = range.high - count as i128 + 1;
        for top in first_top..=range.high {
            let drawn = random.within(Interval::new(range.low, top));
            let value = if taken.contains(&drawn) { top } else { drawn };
            taken.insert(value);
            values.push(value);
        }
        random.shuffle(&mut values);
        values
    }

    /// Returns the part of the bounds that this bias favours, widened to hold `extra` more values.
    fn favoured_range(self, bounds: Interval, extra: i128) -> Interval {
        let favoured = match self {
            Self::Small { reach } => {
                let centre = bounds.nearest_to(0);
                Interval::new(centre - reach - extra, centre + reach + extra)
            }
            Self::Negative { reach } if bounds.low + extra < 0 => {
                let largest_negative = bounds.high.min(-1);
                Interval::new(largest_negative - reach - extra, largest_negative)
            }
            Self::NearHigh { reach } => Interval::new(bounds.high - reach - extra, bounds.high),
            Self::NearLow { reach } => Interval::new(bounds.low, bounds.low + reach + extra),
            _ => bounds,
        };
        favoured.intersection(bounds)
    }
}

fn three_to_nine(random: &mut Random) -> u64 {
    3 + random.below(7)
}

/// Returns `favourite` in `tenths` of ten calls, and otherwise a uniform number within the bounds.
fn draw_mostly(random: &mut Random, favourite: i128, tenths: u64, bounds: Interval) -> i128 {
    if random.below(10) < tenths { favourite } else { random.within(bounds) }
}
