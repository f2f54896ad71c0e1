//! Which input source a seed goes to, and at what size. The seed alone decides both.
//!
//! Seeds come in rounds, over which the size grows but stays small, because most bugs show on a small
//! input. Every few rounds, the last seeds of the round *climb* to the largest size instead.
//! The numbers below are rules of thumb.

use harness_spec::{Random, Size};

use crate::prepare::{InputMaker, LARGEST_FOR_A_GENERATOR};

const SEEDS_PER_ROUND: u64 = 64;
/// The first round has a climb, and then one in this many.
const ROUNDS_PER_CLIMB: u64 = 4;
/// A climb takes this many seeds at the end of its round.
const SEEDS_PER_CLIMB: u64 = 10;
/// A climb starts at a size of about 2 to this power.
const LOWEST_CLIMB_POWER: u32 = 3;
/// Within a round, the size grows by one after this many seeds.
const SEEDS_PER_SMALL_SIZE: u64 = 6;

/// How a seed's own input is made.
pub struct Recipe {
    /// The index of an input source: the main spec or a generator.
    pub source: usize,
    pub size: Size,
}

impl Recipe {
    pub fn for_seed(inputs: &InputMaker, seed: u64) -> Self {
        // The sources take turns, and the turns shift with each climb, so that every source gets every
        // size.
        let earlier_climbs = seed / SEEDS_PER_ROUND / ROUNDS_PER_CLIMB;
        let turn = seed.wrapping_add(earlier_climbs);
        let source = (turn % inputs.source_count() as u64) as usize;
        let largest = match inputs.spec_at(source) {
            Some(spec) => spec.largest_size(),
            None => LARGEST_FOR_A_GENERATOR,
        };
        Self { source, size: size_for(seed, largest) }
    }
}

/// The size of a seed's input, from a source whose largest size is given.
pub fn size_for(seed: u64, largest: u64) -> Size {
    let round = seed / SEEDS_PER_ROUND;
    let step = seed % SEEDS_PER_ROUND;
    let start_of_climb = SEEDS_PER_ROUND - SEEDS_PER_CLIMB;
    if round.is_multiple_of(ROUNDS_PER_CLIMB) && step >= start_of_climb {
        return size_in_climb(step - start_of_climb, largest);
    }
    let mut size = 1 + step / SEEDS_PER_SMALL_SIZE;
    // Every other round has larger inputs, by a random amount that grows over the round.
    if round % 2 == 1 {
        size += Random::new(seed).below(1 + step / 2);
    }
    Size::UpTo(size)
}

/// The size at a step of a climb, counted from 0. The steps rise by about equal factors to `largest`,
/// each with one test case. One last step then has every count at its upper bound.
fn size_in_climb(step: u64, largest: u64) -> Size {
    if step == SEEDS_PER_CLIMB - 1 {
        return Size::MAX;
    }
    let step_of_largest = SEEDS_PER_CLIMB - 2;
    let steps_left = step_of_largest - step;
    let doublings_in_all = u64::from(largest.ilog2().saturating_sub(LOWEST_CLIMB_POWER));
    let doublings_left = (doublings_in_all * steps_left).div_ceil(step_of_largest);
    Size::OneCase(largest >> doublings_left)
}
