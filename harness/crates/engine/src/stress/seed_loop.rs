//! Tries one seed after another, on all workers, until a solution fails or the limits are reached.
//!
//! A seed alone decides its inputs, and results are read in the order of their seeds, so the
//! first failure is the same however many workers there are.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::Result;
use harness_model::{Event, Stage};

use super::limits::{Deadline, SearchLimits};
use super::seeds::{Goal, SeedResult, SeedTester};
use super::shortfall::stuck_generator;
use super::tally::Tally;
use super::tester::Failure;
use crate::workers::{Pool, Worker};

/// Seeds are tried in batches of at most this many. Between two, it is seen whether they still give new
/// inputs.
const LARGEST_BATCH: u64 = 1024;
/// A failure with fewer doubts is looked for among this many seeds, for at most this long.
const SEEDS_FOR_FEWER_DOUBTS: u64 = 1000;
const TIME_FOR_FEWER_DOUBTS: Duration = Duration::from_secs(4);

/// A failure, and the seed that led to it.
pub struct SeedFailure {
    pub seed: u64,
    pub failure: Failure,
}

/// Looks for the first failure, and counts what it tries in `tally`. The first seed is tried however
/// short the time.
pub fn first_failure(
    seeds: &SeedTester<'_>,
    pool: &Pool,
    limits: SearchLimits,
    deadline: Deadline,
    tally: &mut Tally,
    emit: &mut dyn FnMut(Event<'_>),
) -> Result<Option<SeedFailure>> {
    let unknown_step_count = 0;
    emit(Event::Stage(Stage::Stressing, unknown_step_count));
    let goal = Goal { fewer_doubts_than: None, deadline };
    let has_one_source = seeds.tester.prepared.inputs().source_count() == 1;
    let mut first_seed = limits.first_seed;
    loop {
        // A seed with no new input is not a run, so it may take several batches to make up the runs.
        let runs_left = limits.runs.map_or(u64::MAX, |runs| runs - tally.report.runs);
        let count = LARGEST_BATCH.min(runs_left).min(tally.stale_seeds_left());
        let count_seed = |result: &SeedResult| tally.add_seed(result, emit);
        if let Some(found) = try_batch(seeds, pool, first_seed, count, goal, count_seed)? {
            return Ok(Some(found));
        }
        tally.report.exhausted = tally.stale_seeds_left() == 0;
        let is_stuck = has_one_source && stuck_generator(seeds.tester, tally).is_some();
        if count == 0 || is_stuck || deadline.has_passed() || pool.is_cancelled() {
            return Ok(None);
        }
        first_seed = first_seed.wrapping_add(count);
    }
}

/// Searches on for a while from `first_seed`, for a failure with fewer than `doubts` doubts. Returns the
/// first of those that have the fewest. It takes at most half of the time until `deadline`.
pub fn failure_with_fewer_doubts(
    seeds: &SeedTester<'_>,
    pool: &Pool,
    first_seed: u64,
    mut doubts: usize,
    deadline: Deadline,
) -> Option<SeedFailure> {
    let deadline = deadline.halfway().within(TIME_FOR_FEWER_DOUBTS);
    let unavoidable_doubts = seeds.tester.unavoidable_doubts();
    let mut best = None;
    let mut seed = first_seed;
    while doubts > unavoidable_doubts && !deadline.has_passed() {
        let goal = Goal { fewer_doubts_than: Some(doubts), deadline };
        let seeds_left = SEEDS_FOR_FEWER_DOUBTS - seed.wrapping_sub(first_seed);
        // A helper that fails now does not take back the failure that is known.
        let Ok(Some(found)) = try_batch(seeds, pool, seed, seeds_left, goal, |_| {}) else { break };
        doubts = found.failure.doubts.len();
        // The same seed may have more inputs.
        seed = found.seed;
        best = Some(found);
    }
    best
}

/// Tries `count` seeds, until one has a failure that meets the goal or the deadline passes. `on_result` is
/// given each result in order.
fn try_batch(
    seeds: &SeedTester<'_>,
    pool: &Pool,
    first_seed: u64,
    count: u64,
    goal: Goal,
    mut on_result: impl FnMut(&SeedResult),
) -> Result<Option<SeedFailure>> {
    let seed_at = |index: usize| first_seed.wrapping_add(index as u64);
    // The seeds after the one with this index need not start, as that one ends the batch.
    let last_wanted = AtomicUsize::new(usize::MAX);
    let work = |worker: &mut Worker, index: usize| {
        if index > last_wanted.load(Relaxed) || (index > 0 && goal.deadline.has_passed()) {
            return None;
        }
        let result = seeds.try_seed(worker, seed_at(index), goal);
        let has_passed = result.as_ref().is_ok_and(|result| result.failure.is_none());
        if !has_passed {
            last_wanted.fetch_min(index, Relaxed);
        }
        Some(result)
    };
    pool.stream_while(count as usize, work, |results| {
        for (index, result) in results.enumerate() {
            let result = result?;
            on_result(&result);
            if let Some(failure) = result.failure {
                return Ok(Some(SeedFailure { seed: seed_at(index), failure: *failure }));
            }
        }
        Ok(None)
    })
}
