//! What is tried for one seed: its own input, replacements if that is discarded, and its extra inputs.
//! The seed decides all of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::extras::Extras;
use super::limits::Deadline;
use super::sizes::Recipe;
use super::tester::{Failure, TestResult, Tested, Tester};
use super::trial::{Fate, InputId, Trial};
use super::warm_pass::WarmRuns;
use crate::prepare::{Attempt, GeneratedInput};
use crate::workers::Worker;

/// One seed in this many starts every program afresh, and not in a warm server, which might hide a read
/// of memory that was never set. Sizes go round every 64 seeds, and this number shares no factor with
/// 64, so every size has its turn.
const SEEDS_PER_ORDINARY: u64 = 31;
/// How many inputs are tried in place of a seed's own, if that is discarded.
const MOST_REPLACEMENTS: u64 = 4;
/// No more results than this are remembered. A search that has met so many inputs seldom repeats one.
const MOST_REMEMBERED: usize = 1 << 20;

/// What came of one seed's inputs.
#[derive(Default)]
pub struct SeedResult {
    /// The seed's own input, and its replacements.
    pub own: Vec<Trial>,
    pub extra: Vec<Trial>,
    /// The index of the input source that made the first of `own`.
    pub source: usize,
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
    known: Mutex<HashMap<InputId, (Fate, WarmRuns)>>,
}

impl<'a> SeedTester<'a> {
    pub fn new(tester: &'a Tester) -> Self {
        Self { tester, extras: Extras::new(&tester.prepared), known: Mutex::default() }
    }

    /// Tries every solution on the seed's inputs. The deadline never keeps it from trying the seed's own.
    /// It fails if a helper does, or if a generator's input is illegal.
    pub fn try_seed(&self, worker: &mut Worker, seed: u64, goal: Goal) -> Result<SeedResult> {
        let is_ordinary = seed.is_multiple_of(SEEDS_PER_ORDINARY);
        let warm_runs = if is_ordinary { WarmRuns::Never } else { WarmRuns::TriedFirst };
        let mut seed_try = SeedTry { seeds: self, worker, goal, result: SeedResult::default() };
        seed_try.try_extras(self.extras.before(seed), WarmRuns::TriedFirst)?;
        if seed_try.result.failure.is_none() {
            seed_try.try_own(seed, warm_runs)?;
        }
        seed_try.try_extras(self.extras.after(seed), warm_runs)?;
        Ok(seed_try.result)
    }

    /// What came of this input before. A warm run does not stand in for an ordinary one.
    fn recall(&self, input: InputId, wanted: WarmRuns) -> Option<Fate> {
        let (fate, warm_runs) = self.lock_known().get(&input)?.clone();
        let is_as_good = wanted == WarmRuns::TriedFirst || warm_runs == WarmRuns::Never;
        if is_as_good { Some(fate) } else { None }
    }

    fn remember(&self, input: InputId, fate: &Fate, warm_runs: WarmRuns) {
        let mut known = self.lock_known();
        if known.len() < MOST_REMEMBERED {
            known.insert(input, (fate.clone(), warm_runs));
        }
    }

    fn lock_known(&self) -> MutexGuard<'_, HashMap<InputId, (Fate, WarmRuns)>> {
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
        self.result.source = source;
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
        let id = InputId::of(&input.text);
        let length = input.text.len();
        if let Some(fate) = self.seeds.recall(id, warm_runs) {
            return Ok(Some(Trial { id, length, fate }));
        }
        let too_many_doubts = self.goal.fewer_doubts_than;
        if too_many_doubts.is_some_and(|too_many| tester.doubts_of(&input).len() >= too_many) {
            return Ok(None);
        }

        let may_be_answered_later = tester.prepared.references().seem_too_slow_for(&input.text);
        let fate = match tester.test(self.worker, input, Tested::All, warm_runs)? {
            TestResult::Passed { was_checked: true } => Fate::Compared,
            TestResult::Passed { was_checked: false } => Fate::Unanswered,
            TestResult::NeedsChecker => Fate::NeedsChecker,
            TestResult::Discarded(discard) => Fate::Discarded(Arc::new(discard)),
            TestResult::Failed(failure) => {
                if too_many_doubts.is_none_or(|too_many| failure.doubts.len() < too_many) {
                    self.result.failure = Some(failure);
                }
                return Ok(Some(Trial { id, length, fate: Fate::Failed }));
            }
        };
        match fate {
            Fate::Unanswered if may_be_answered_later => {}
            Fate::Compared => self.seeds.remember(id, &fate, warm_runs),
            // Only a comparison could come out otherwise in an ordinary run, so these are final.
            _ => self.seeds.remember(id, &fate, WarmRuns::Never),
        }
        Ok(Some(Trial { id, length, fate }))
    }
}
