//! Tries one seed after another, on all workers, until a solution fails or the limits are reached.
//!
//! A seed alone decides its inputs, and results are read in the order of their seeds, so the
//! first failure is the same however many workers there are.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use harness_model::{Event, Stage, StressReport};

use super::seeds::{SeedResult, try_seed};
use super::tester::{Discard, Failure, Tester};
use crate::workers::{Pool, Worker};

/// A search lasts this long if it is given neither a number of runs nor a time.
const DEFAULT_DURATION: Duration = Duration::from_secs(10);
/// More runs than any search reaches. It is only half the range, so that the workers can count past it.
const ENDLESS_RUNS: usize = usize::MAX / 2;
/// A search proves nothing if it discards more than this many inputs for each that it judges. It
/// is then reported as having tested nothing.
const MOST_DISCARDS_PER_INPUT: u64 = 20;

/// Where a search starts, and when it gives up.
#[derive(Clone, Copy, Debug)]
pub struct SearchLimits {
    pub(super) first_seed: u64,
    runs: Option<u64>,
    pub(super) duration: Option<Duration>,
}

impl SearchLimits {
    /// A search stops after `runs` seeds or after `duration`, whichever comes first. With neither, it
    /// lasts ten seconds.
    pub fn new(first_seed: u64, runs: Option<u64>, duration: Option<Duration>) -> Self {
        let is_unlimited = runs.is_none() && duration.is_none();
        let duration = if is_unlimited { Some(DEFAULT_DURATION) } else { duration };
        Self { first_seed, runs, duration }
    }

    fn is_out_of_time(&self, started: Instant) -> bool {
        self.duration.is_some_and(|duration| started.elapsed() >= duration)
    }

    /// The seed of the run with this index.
    fn seed_at(&self, index: usize) -> u64 {
        self.first_seed.wrapping_add(index as u64)
    }
}

/// How the loop over seeds ended.
pub enum SeedsOutcome {
    Failed {
        seed: u64,
        failure: Box<Failure>,
    },
    NoFailure,
    /// Nearly every input was discarded, the first for this reason.
    NothingTested(Error),
}

/// Tries the seeds, and adds their counts to `report`. The first seed is tried however short the time.
pub fn try_seeds(
    tester: &Tester,
    pool: &Pool,
    limits: SearchLimits,
    report: &mut StressReport,
    emit: &mut dyn FnMut(Event<'_>),
) -> Result<SeedsOutcome> {
    let started = Instant::now();
    let unknown_step_count = 0;
    emit(Event::Stage(Stage::Stressing, unknown_step_count));

    // The runs after the one with this index need not start, as that one ends the search.
    let last_wanted = AtomicUsize::new(usize::MAX);
    let work = |worker: &mut Worker, index: usize| {
        if index > last_wanted.load(Relaxed) || (index > 0 && limits.is_out_of_time(started)) {
            return None;
        }
        let result = try_seed(tester, worker, limits.seed_at(index));
        let has_passed = result.as_ref().is_ok_and(|result| result.failure.is_none());
        if !has_passed {
            last_wanted.fetch_min(index, Relaxed);
        }
        Some(result)
    };
    let most_runs = limits.runs.map_or(ENDLESS_RUNS, |runs| runs as usize);
    pool.stream_while(most_runs, work, |results| {
        let mut tally = Tally::new(report);
        for (index, result) in results.enumerate() {
            if let Some(failure) = tally.add(result?, emit) {
                return Ok(SeedsOutcome::Failed { seed: limits.seed_at(index), failure });
            }
        }
        Ok(tally.outcome_without_failure())
    })
}

/// Adds up the results of the seeds.
struct Tally<'a> {
    report: &'a mut StressReport,
    /// How many inputs got as far as a solution.
    judged: u64,
    why_first_was_discarded: Option<Error>,
    has_warned_of_reference: bool,
}

impl<'a> Tally<'a> {
    fn new(report: &'a mut StressReport) -> Self {
        Self { report, judged: 0, why_first_was_discarded: None, has_warned_of_reference: false }
    }

    /// Counts one seed's inputs. It returns the seed's failure, or else shows the progress.
    fn add(&mut self, seed: SeedResult, emit: &mut dyn FnMut(Event<'_>)) -> Option<Box<Failure>> {
        self.judged += seed.judged;
        self.report.runs += 1;
        if seed.was_checked {
            self.report.checked += 1;
        }
        self.report.extra_inputs += seed.extra_inputs;
        self.report.need_checker += seed.need_checker;
        let largest_input_bytes = self.report.largest_input_bytes.max(seed.largest_input_bytes);
        self.report.largest_input_bytes = largest_input_bytes;
        for discard in seed.discards {
            self.add_discard(discard, emit);
        }
        if seed.failure.is_none() {
            emit(Event::Searched { runs: self.report.runs, largest_input_bytes });
        }
        seed.failure
    }

    fn add_discard(&mut self, discard: Discard, emit: &mut dyn FnMut(Event<'_>)) {
        self.report.discarded += 1;
        // The input may be legal after all, and the reference wrong.
        if discard.is_reference_failure && !self.has_warned_of_reference {
            self.has_warned_of_reference = true;
            let why = &discard.why;
            let warning =
                format!("inputs that the reference fails on are discarded; first, {why:#}");
            emit(Event::Warning(&warning));
        }
        self.why_first_was_discarded.get_or_insert(discard.why);
    }

    fn outcome_without_failure(self) -> SeedsOutcome {
        let proves_nothing = self.report.discarded > MOST_DISCARDS_PER_INPUT * self.judged;
        match self.why_first_was_discarded {
            Some(why) if proves_nothing => SeedsOutcome::NothingTested(why),
            _ => SeedsOutcome::NoFailure,
        }
    }
}
