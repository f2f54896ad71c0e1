//! What is tried for one seed: its own input, replacements if that is discarded, and its extra inputs.
//! The seed decides all of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::extras::{Extras, is_extreme_in_opening};
use super::sizes::Recipe;
use super::tester::{Failure, TestResult, Tested, Tester};
use super::trial::{Fate, InputId, Trial};
use super::warm_pass::WarmRuns;
use crate::deadline::Deadline;
use crate::prepare::{Attempt, GeneratedInput};
use crate::workers::Worker;

/// One seed in this many starts every program afresh, and not in a warm server, which might hide a read
/// of memory that was never set. It also gets a closer look. Sizes go round every 64 seeds, and this
/// number shares no factor with 64, so every size has its turn.
const SEEDS_PER_ORDINARY: u64 = 31;
/// With no reference, a warm run can show only a crash, so a closer look is taken this much more often.
const SEEDS_PER_ORDINARY_ALONE: u64 = 3;
/// How many inputs are tried in place of a seed's own, if that is discarded.
const MOST_REPLACEMENTS: u64 = 4;
/// No more results than this are remembered. A search that has met so many inputs seldom repeats one.
const MOST_REMEMBERED: usize = 1 << 19;

/// What came of one seed's inputs, or of one input that belongs to no seed.
#[derive(Default)]
pub struct SeedResult {
    /// The seed's own input, and its replacements.
    pub own: Vec<Trial>,
    pub extra: Vec<Trial>,
    /// The index of the input source that made the first of `own`. It is `None` for inputs of no seed.
    pub source: Option<usize>,
    pub failure: Option<Box<Failure>>,
}

/// Which failures a search is after, and until when.
#[derive(Clone, Copy)]
pub struct Goal {
    /// If set, only a failure with fewer doubts than this counts.
    pub fewer_doubts_than: Option<usize>,
    pub deadline: Deadline,
}

/// Tries seeds for all workers. It remembers the inputs that did not fail, and does not run them again.
pub struct SeedTester<'a> {
    pub tester: &'a Tester,
    extras: Extras<'a>,
    known: Mutex<HashMap<InputId, Trial>>,
}

impl<'a> SeedTester<'a> {
    pub fn new(tester: &'a Tester) -> Self {
        Self { tester, extras: Extras::new(&tester.prepared), known: Mutex::default() }
    }

    /// Tries every solution on the seed's inputs. The deadline never keeps it from trying the seed's own.
    /// It fails if a helper does, or if a generator's input is illegal.
    pub fn try_seed(&self, worker: &mut Worker, seed: u64, goal: Goal) -> Result<SeedResult> {
        let period = if self.relies_on_closer_looks() {
            SEEDS_PER_ORDINARY_ALONE
        } else {
            SEEDS_PER_ORDINARY
        };
        let is_ordinary = seed.is_multiple_of(period);
        let warm_runs = if is_ordinary { WarmRuns::Never } else { WarmRuns::TriedFirst };
        let mut seed_try = SeedTry { seeds: self, worker, goal, result: SeedResult::default() };
        seed_try.try_own(seed, warm_runs)?;
        seed_try.try_extras(self.extras.of_seed(seed), warm_runs)?;
        Ok(seed_try.result)
    }

    /// Tries every solution on the opening's input with this number.
    pub fn try_opening(
        &self,
        worker: &mut Worker,
        number: usize,
        goal: Goal,
    ) -> Result<SeedResult> {
        let is_ordinary = is_extreme_in_opening(number) || self.relies_on_closer_looks();
        let warm_runs = if is_ordinary { WarmRuns::Never } else { WarmRuns::TriedFirst };
        self.try_one(worker, self.extras.opening_input(number), goal, warm_runs)
    }

    fn relies_on_closer_looks(&self) -> bool {
        !self.tester.prepared.can_check_answers() && self.tester.gains_by_a_closer_look()
    }

    /// Lets the inputs that have had an ordinary run have another, for a checked build that came later.
    pub fn forget_ordinary_runs(&self) {
        self.lock_known().retain(|_, trial| trial.slowest_run.is_none());
    }

    /// Gives every solution an ordinary run on an input, if there is one.
    pub fn try_timed(
        &self,
        worker: &mut Worker,
        input: Option<GeneratedInput>,
        goal: Goal,
    ) -> Result<SeedResult> {
        self.try_one(worker, input, goal, WarmRuns::Never)
    }

    fn try_one(
        &self,
        worker: &mut Worker,
        input: Option<GeneratedInput>,
        goal: Goal,
        warm_runs: WarmRuns,
    ) -> Result<SeedResult> {
        let mut seed_try = SeedTry { seeds: self, worker, goal, result: SeedResult::default() };
        if let Some(input) = input {
            let trial = seed_try.test(input, warm_runs)?;
            seed_try.result.extra.extend(trial);
        }
        Ok(seed_try.result)
    }

    /// What came of this input before. A warm run does not stand in for an ordinary one.
    fn recall(&self, input: InputId, wanted: WarmRuns) -> Option<Trial> {
        let known = self.lock_known().get(&input)?.clone();
        let was_warm = known.slowest_run.is_none() && !known.is_discarded();
        if was_warm && wanted == WarmRuns::Never { None } else { Some(known) }
    }

    fn remember(&self, trial: &Trial) {
        let mut known = self.lock_known();
        if known.len() < MOST_REMEMBERED {
            known.insert(trial.id, trial.clone());
        }
    }

    fn lock_known(&self) -> MutexGuard<'_, HashMap<InputId, Trial>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One seed that is being tried.
struct SeedTry<'a> {
    seeds: &'a SeedTester<'a>,
    worker: &'a mut Worker,
    goal: Goal,
    result: SeedResult,
}

impl SeedTry<'_> {
    fn try_own(&mut self, seed: u64, warm_runs: WarmRuns) -> Result<()> {
        let prepared = &self.seeds.tester.prepared;
        let inputs = prepared.inputs();
        let Recipe { source, size } = Recipe::for_seed(inputs, seed);
        self.result.source = Some(source);
        let is_inferred =
            inputs.spec_at(source).is_some() && inputs.sources().written_spec.is_none();
        match inputs.generate(self.worker, source, seed, size) {
            Ok(input) => {
                let trial = self.test(input, warm_runs)?;
                self.result.own.extend(trial);
            }
            // The user did not write this spec, so its failure at some size must not end the search.
            Err(_) if is_inferred => {}
            Err(error) => return Err(error),
        }
        for number in 1..=MOST_REPLACEMENTS {
            let is_discarded = self.result.own.last().is_some_and(Trial::is_discarded);
            if !is_discarded || self.goal.deadline.has_passed() {
                break;
            }
            let attempt = Attempt { seed, number, size, may_mutate: true };
            if let Some(replacement) = prepared.replacement(self.worker, attempt) {
                let trial = self.test(replacement, warm_runs)?;
                self.result.own.extend(trial);
            }
        }
        Ok(())
    }

    fn try_extras(
        &mut self,
        mut inputs: impl Iterator<Item = GeneratedInput>,
        warm_runs: WarmRuns,
    ) -> Result<()> {
        while self.result.failure.is_none()
            && !self.goal.deadline.has_passed()
            && let Some(input) = inputs.next()
        {
            let trial = self.test(input, warm_runs)?;
            self.result.extra.extend(trial);
        }
        Ok(())
    }

    /// Tries every solution on an input, and keeps any failure that meets the goal. An input that could
    /// not meet it is not tried.
    fn test(&mut self, input: GeneratedInput, warm_runs: WarmRuns) -> Result<Option<Trial>> {
        let tester = self.seeds.tester;
        let mut trial = Trial::new(&input.text, Fate::Failed);
        // An illegal input is discarded if a spec made it, but is an error if a generator did.
        if let Some(known) = self.seeds.recall(trial.id, warm_runs)
            && (input.structure.is_some() || !known.is_discarded())
        {
            return Ok(Some(known));
        }
        let too_many_doubts = self.goal.fewer_doubts_than;
        if too_many_doubts.is_some_and(|too_many| tester.doubts_of(&input).len() >= too_many) {
            return Ok(None);
        }

        let may_be_answered_later = tester.prepared.references().seem_too_slow_for(&input.text);
        let tested = if warm_runs == WarmRuns::Never { Tested::AllClosely } else { Tested::All };
        match tester.test(self.worker, input, tested, warm_runs)? {
            TestResult::Passed { fate, slowest_run } => {
                trial.fate = fate;
                trial.slowest_run = slowest_run;
            }
            TestResult::Discarded(discard) => trial.fate = Fate::Discarded(Arc::new(discard)),
            TestResult::Failed(failure) => {
                if too_many_doubts.is_none_or(|too_many| failure.doubts.len() < too_many) {
                    self.result.failure = Some(failure);
                }
                return Ok(Some(trial));
            }
        }
        if !(matches!(trial.fate, Fate::Unanswered) && may_be_answered_later) {
            self.seeds.remember(&trial);
        }
        Ok(Some(trial))
    }
}
