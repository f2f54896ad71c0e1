//! Random numbers, with a bias towards the edge cases that break programs.
//!
//! A seed must give the same input on every machine and in every release. The generator is
//! therefore SplitMix64 with integer arithmetic alone, and no change to this module may alter which
//! numbers an existing spec draws, or in what order.

use std::collections::HashSet;

use super::expression::Interval;

/// A seeded generator of random numbers.
pub struct Random(u64);

/// How an item's values are spread within their bounds. An item keeps one bias for a whole input,
/// so that the rows of a grid are alike.
#[derive(Clone, Copy, Debug)]
pub enum Bias {
    Uniform,
    /// Values lie within this distance of zero, or of the bound nearest to zero, so that many are
    /// equal.
    Small(i128),
    /// Values lie within this distance of the largest negative value that the bounds allow. They
    /// are uniform if the bounds allow too few negative values.
    Negative(i128),
    /// Values lie within this distance of the upper bound.
    NearHigh(i128),
    /// Values lie within this distance of the lower bound.
    NearLow(i128),
    /// Every value is one of the two bounds.
    Extremes,
    /// This many tenths of the values are the lower bound, and the rest are uniform.
    MostlyLow(u64),
    /// This many tenths of the values are the upper bound, and the rest are uniform.
    MostlyHigh(u64),
    /// A new bias is drawn for each value.
    Mixed,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut random = Self(seed);
        Self(random.next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Draws a uniform number from 0 to `count - 1`.
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(count)) >> 64) as u64
    }

    pub(super) fn index(&mut self, count: usize) -> usize {
        self.below(count as u64) as usize
    }

    /// Draws a uniform number from an interval.
    pub(super) fn within(&mut self, (low, high): Interval) -> i128 {
        let count = high.abs_diff(low) + 1;
        low + match u32::try_from(count) {
            Ok(count) => self.below(count.into()).into(),
            Err(_) => (((u128::from(self.next()) << 64) | u128::from(self.next())) % count) as i128,
        }
    }

    pub(super) fn shuffle<T>(&mut self, values: &mut [T]) {
        (1..values.len()).rev().for_each(|last| values.swap(last, self.index(last + 1)));
    }

    /// Draws a bias for an item.
    pub(super) fn bias(&mut self) -> Bias {
        let reach = [1, 2, 3, 5, 10, 20, 100, 1000][self.index(8)];
        match self.below(20) {
            0..4 => Bias::Uniform,
            4..10 => Bias::Small(reach),
            10 => Bias::Negative(reach),
            11 | 12 => Bias::NearHigh(reach - 1),
            13 => Bias::NearLow(reach - 1),
            14 => Bias::Extremes,
            15 => Bias::MostlyLow(3 + self.below(7)),
            16 => Bias::MostlyHigh(3 + self.below(7)),
            _ => Bias::Mixed,
        }
    }

    /// Draws a bias that leaves only a few values to choose from.
    pub(super) fn tiny_bias(&mut self) -> Bias {
        Bias::Small([1, 1, 2, 2, 3, 5][self.index(6)])
    }

    /// Draws a number within the bounds, spread as the bias says.
    pub(super) fn draw(&mut self, bounds @ (low, high): Interval, bias: Bias) -> i128 {
        match bias {
            Bias::Extremes => [low, high][self.index(2)],
            Bias::MostlyLow(tenths) if self.below(10) < tenths => low,
            Bias::MostlyHigh(tenths) if self.below(10) < tenths => high,
            Bias::Mixed => {
                let bias = self.bias();
                self.draw(bounds, bias)
            }
            _ => self.within(favoured_range(bounds, bias, 0)),
        }
    }

    /// Draws `count` different numbers by Floyd's sampling algorithm. The range that the bias
    /// favours is widened to hold that many.
    pub(super) fn distinct(&mut self, count: usize, bounds: Interval, bias: Bias) -> Vec<i128> {
        let (low, high) = favoured_range(bounds, bias, count as i128);
        let mut taken = HashSet::with_capacity(count);
        let mut values = Vec::with_capacity(count);
        for top in high - count as i128 + 1..=high {
            let value =
                Some(self.within((low, top))).filter(|value| !taken.contains(value)).unwrap_or(top);
            taken.insert(value);
            values.push(value);
        }
        self.shuffle(&mut values);
        values
    }
}

/// Returns the part of the bounds that a bias favours, widened to hold `extra` more values.
fn favoured_range((low, high): Interval, bias: Bias, extra: i128) -> Interval {
    let origin = 0.clamp(low, high);
    let (from, to) = match bias {
        Bias::Small(reach) => (origin - reach - extra, origin + reach + extra),
        Bias::Negative(reach) if low + extra < 0 => (high.min(-1) - reach - extra, -1),
        Bias::NearHigh(reach) => (high - reach - extra, high),
        Bias::NearLow(reach) => (low, low + reach + extra),
        _ => (low, high),
    };
    (from.max(low), to.min(high))
}
