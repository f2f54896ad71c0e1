//! Tries one seed after another, until a solution fails or the limits are reached.

use std::time::Duration;

use anyhow::Result;
use harness_model::Event;

use super::batch::try_batch;
use super::extras::OPENING_INPUTS;
use super::seeds::{Goal, SeedResult, SeedTester};
use super::shortfall::stuck_generator;
use super::tally::Tally;
use super::tester::Failure;
use crate::deadline::Deadline;
use crate::workers::{Pool, Worker};

/// Seeds are tried in batches of at most this many. Between two, it is seen whether they still give new
/// inputs.
const LARGEST_BATCH: u64 = 1024;
/// A failure with fewer doubts is looked for among this many seeds, for at most this long, and for at most
/// this share of the time that is left.
const SEEDS_FOR_FEWER_DOUBTS: u64 = 1000;
const TIME_FOR_FEWER_DOUBTS: Duration = Duration::from_secs(4);
const SHARE_FOR_FEWER_DOUBTS: f64 = 0.5;

/// A failure, and the seed that led to it.
pub struct SeedFailure {
    pub seed: u64,
    pub failure: Failure,
}

/// The seeds of a search, which it may leave and come back to.
pub struct SeedLoop<'a> {
    pub seeds: &'a SeedTester<'a>,
    pub pool: &'a Pool,
    pub next_seed: u64,
}

impl SeedLoop<'_> {
    /// Goes on until the tally has this many runs, and returns the first failure. One seed is tried
    /// however short the time.
    pub fn run_until(
        &mut self,
        runs: u64,
        deadline: Deadline,
        tally: &mut Tally,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<SeedFailure>> {
        let goal = Goal { fewer_doubts_than: None, deadline };
        while !self.is_over(tally) && tally.report.runs < runs {
            // A seed with no new input is not a run, so it may take several batches to make up the runs.
            let count = LARGEST_BATCH.min(runs - tally.report.runs).min(tally.stale_seeds_left());
            let found = self.try_seeds(count, goal, |result| tally.add_generated(result, emit))?;
            tally.report.exhausted = found.is_none() && tally.stale_seeds_left() == 0;
            if found.is_some() || deadline.has_passed() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Whether further seeds would be of no use.
    pub fn is_over(&self, tally: &Tally) -> bool {
        let tester = self.seeds.tester;
        let has_one_source = tester.prepared.inputs().source_count() == 1;
        let is_stuck = has_one_source && stuck_generator(tester, tally).is_some();
        is_stuck || tally.report.exhausted || self.pool.is_cancelled()
    }

    /// Searches on for a while, for a failure with fewer than `doubts` doubts. Returns the first of those
    /// that have the fewest.
    pub fn failure_with_fewer_doubts(
        &mut self,
        mut doubts: usize,
        deadline: Deadline,
    ) -> Option<SeedFailure> {
        let deadline = deadline.share(SHARE_FOR_FEWER_DOUBTS).within(TIME_FOR_FEWER_DOUBTS);
        let unavoidable_doubts = self.seeds.tester.unavoidable_doubts();
        let first_seed = self.next_seed;
        let mut best = None;
        while doubts > unavoidable_doubts && !deadline.has_passed() {
            let goal = Goal { fewer_doubts_than: Some(doubts), deadline };
            let seeds_left = SEEDS_FOR_FEWER_DOUBTS - self.next_seed.wrapping_sub(first_seed);
            // A helper that fails now does not take back the failure that is known.
            let Ok(Some(found)) = self.try_seeds(seeds_left, goal, |_| {}) else { break };
            doubts = found.failure.doubts.len();
            // The same seed may have more inputs.
            self.next_seed = found.seed;
            best = Some(found);
        }
        best
    }

    /// Tries the next `count` seeds, until one has a failure that meets the goal or the deadline passes.
    /// The opening comes before seed 0.
    fn try_seeds(
        &mut self,
        count: u64,
        goal: Goal,
        mut on_result: impl FnMut(&SeedResult),
    ) -> Result<Option<SeedFailure>> {
        let Self { seeds, pool, next_seed: first_seed } = *self;
        if first_seed == 0 {
            let try_number = |worker: &mut Worker, number| seeds.try_opening(worker, number, goal);
            let found = try_batch(pool, OPENING_INPUTS, goal.deadline, try_number, &mut on_result)?;
            if let Some(found) = found {
                return Ok(Some(SeedFailure { seed: 0, failure: found.failure }));
            }
        }
        let seed_at = |index: usize| first_seed.wrapping_add(index as u64);
        let try_seed = |worker: &mut Worker, index| seeds.try_seed(worker, seed_at(index), goal);
        let count_seed = |result: &SeedResult| {
            self.next_seed = self.next_seed.wrapping_add(1);
            on_result(result);
        };
        let found = try_batch(pool, count as usize, goal.deadline, try_seed, count_seed)?;
        Ok(found.map(|found| SeedFailure { seed: seed_at(found.index), failure: found.failure }))
    }
}
