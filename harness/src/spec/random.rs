//! Random numbers that lean towards what breaks programs.
//!
//! A seed must give the same input on every machine and in every release. So this is SplitMix64
//! with integer arithmetic alone, and nothing here or in `generate` may change its draws.

use std::collections::HashSet;

use super::expression::Interval;

pub struct Random(u64);

/// How an item's values are spread. It is drawn once for a whole input, so that the rows of a
/// grid are alike.
#[derive(Clone, Copy, Debug)]
pub enum Leaning {
    Uniform,
    /// Within this much of zero, which makes values equal.
    Small(i128),
    Negative(i128),
    Top(i128),
    Bottom(i128),
    Extremes,
    /// The lower or the upper bound, in this many tenths of the draws.
    MostlyLow(u64),
    MostlyHigh(u64),
    /// Another of these for each value.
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

    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(count)) >> 64) as u64
    }

    pub(super) fn index(&mut self, count: usize) -> usize {
        self.below(count as u64) as usize
    }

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

    pub(super) fn leaning(&mut self) -> Leaning {
        let reach = [1, 2, 3, 5, 10, 20, 100, 1000][self.index(8)];
        match self.below(20) {
            0..4 => Leaning::Uniform,
            4..10 => Leaning::Small(reach),
            10 => Leaning::Negative(reach),
            11 | 12 => Leaning::Top(reach - 1),
            13 => Leaning::Bottom(reach - 1),
            14 => Leaning::Extremes,
            15 => Leaning::MostlyLow(3 + self.below(7)),
            16 => Leaning::MostlyHigh(3 + self.below(7)),
            _ => Leaning::Mixed,
        }
    }

    pub(super) fn draw(&mut self, bounds @ (low, high): Interval, leaning: Leaning) -> i128 {
        match leaning {
            Leaning::Extremes => [low, high][self.index(2)],
            Leaning::MostlyLow(tenths) if self.below(10) < tenths => low,
            Leaning::MostlyHigh(tenths) if self.below(10) < tenths => high,
            Leaning::Mixed => {
                let leaning = self.leaning();
                self.draw(bounds, leaning)
            }
            _ => self.within(window(bounds, leaning, 0)),
        }
    }

    /// Floyd's sampling, in a window wide enough for that many.
    pub(super) fn distinct(
        &mut self,
        count: usize,
        bounds: Interval,
        leaning: Leaning,
    ) -> Vec<i128> {
        let (low, high) = window(bounds, leaning, count as i128);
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

/// The part of the bounds that a leaning favours, with room for `extra` more values.
fn window((low, high): Interval, leaning: Leaning, extra: i128) -> Interval {
    let origin = 0.clamp(low, high);
    let (from, to) = match leaning {
        Leaning::Small(reach) => (origin - reach - extra, origin + reach + extra),
        Leaning::Negative(reach) if low + extra < 0 => (high.min(-1) - reach - extra, -1),
        Leaning::Top(reach) => (high - reach - extra, high),
        Leaning::Bottom(reach) => (low, low + reach + extra),
        _ => (low, high),
    };
    (from.max(low), to.min(high))
}
