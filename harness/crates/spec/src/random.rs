//! Uniform random numbers from a seed.
//!
//! A seed must give the same input on every machine and in every release. The generator is
//! therefore SplitMix64 with integer arithmetic alone, and no change to this module may alter which
//! numbers an existing spec draws, or in what order.

use crate::interval::Interval;

// The constants of SplitMix64.
const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;
const FIRST_MULTIPLIER: u64 = 0xbf58_476d_1ce4_e5b9;
const SECOND_MULTIPLIER: u64 = 0x94d0_49bb_1331_11eb;

/// A seeded generator of random numbers, which gives the same ones on every machine.
pub struct Random {
    state: u64,
}

impl Random {
    /// Starts the sequence of numbers that belongs to a seed.
    pub fn new(seed: u64) -> Self {
        let scrambled_seed = Self { state: seed }.next_u64();
        Self { state: scrambled_seed }
    }

    fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(INCREMENT);
        let mut mixed = self.state;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(FIRST_MULTIPLIER);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(SECOND_MULTIPLIER);
        mixed ^ (mixed >> 31)
    }

    fn next_u128(&mut self) -> u128 {
        let upper_half = u128::from(self.next_u64());
        let lower_half = u128::from(self.next_u64());
        (upper_half << 64) | lower_half
    }

    /// Draws a uniform number from 0 to `count - 1`. A `count` of 0 gives 0.
    pub fn below(&mut self, count: u64) -> u64 {
        // The 64 random bits are taken as a fraction of 1, and multiplied by `count`.
        let product = u128::from(self.next_u64()) * u128::from(count);
        (product >> 64) as u64
    }

    /// Draws an index into a list of `length` elements. An empty list gives 0.
    pub(crate) fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// Returns true once in `times` calls, on average.
    pub(crate) fn one_in(&mut self, times: u64) -> bool {
        self.below(times) == 0
    }

    /// Draws one of the options, of which there must be at least one.
    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())]
    }

    /// Draws a uniform number from an interval that is not empty.
    pub(crate) fn within(&mut self, range: Interval) -> i128 {
        let count = range.high.abs_diff(range.low) + 1;
        let offset = match u32::try_from(count) {
            Ok(small_count) => i128::from(self.below(u64::from(small_count))),
            Err(_) => (self.next_u128() % count) as i128,
        };
        range.low + offset
    }

    /// The Fisher-Yates shuffle.
    pub(crate) fn shuffle<T>(&mut self, values: &mut [T]) {
        for last in (1..values.len()).rev() {
            let other = self.index(last + 1);
            values.swap(last, other);
        }
    }
}
