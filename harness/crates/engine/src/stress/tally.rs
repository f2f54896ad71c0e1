//! Counts what a search has tried. An input that comes again is counted only once.
//!
//! Results are added in the order of their seeds, so the counts do not depend on the workers.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use harness_model::{Event, StressReport};

use super::seeds::SeedResult;
use super::tester::{Discard, DiscardCause};
use super::trial::{Fate, InputId, Trial};

/// A search has run out of inputs after this many seeds in a row with no new one, which is enough to
/// hold every size. The more inputs there are, the longer the last ones take to turn up, so it also takes
/// this many seeds for each input that is known.
const FEWEST_STALE_SEEDS: u64 = 600;
const STALE_SEEDS_PER_INPUT: u64 = 20;

/// The report's counts, and what else tells whether the search has proved anything.
#[derive(Default)]
pub struct Tally {
    pub report: StressReport,
    /// The counts for the generated inputs alone.
    pub generated: GeneratedCounts,
    /// By the index of the input source.
    pub repetitions: BTreeMap<usize, Repetition>,
    pub first_discard: Option<Arc<Discard>>,
    /// When the latest generated input was counted.
    pub latest_result: Option<Instant>,
    met: HashSet<InputId>,
    compared: HashSet<InputId>,
    /// How many seeds in a row have had no new input.
    stale_seeds: u64,
    /// The causes that an input has been discarded for.
    causes: HashSet<DiscardCause>,
}

#[derive(Default)]
pub struct GeneratedCounts {
    /// How many different inputs were compared.
    pub compared: u64,
    /// How many different inputs the references gave no answer to, for being too slow or by failing.
    pub unanswered: u64,
    /// How often an input was judged or discarded, whether or not it was new.
    pub judgements: u64,
    pub discards: u64,
}

/// How often an input source has given the same input twice in a row.
#[derive(Default)]
pub struct Repetition {
    pub calls: u64,
    pub repeats: u64,
    latest: Option<InputId>,
}

/// What a trial has added to the counts.
struct News {
    is_new: bool,
    is_newly_compared: bool,
}

impl Tally {
    pub fn add_stored(&mut self, trial: &Trial) {
        self.report.extra_inputs += 1;
        self.add(trial);
    }

    /// Counts the inputs of one result, and shows the progress. A seed is a run only if one of them is new.
    pub fn add_generated(&mut self, seed: &SeedResult, emit: &mut dyn FnMut(Event<'_>)) {
        self.latest_result = Some(Instant::now());
        if let Some(source) = seed.source
            && let Some(first) = seed.own.first()
        {
            let repetition = self.repetitions.entry(source).or_default();
            repetition.calls += 1;
            repetition.repeats += u64::from(repetition.latest == Some(first.id));
            repetition.latest = Some(first.id);
        }
        let mut is_run = false;
        let mut was_checked = false;
        for (index, trial) in seed.own.iter().chain(&seed.extra).enumerate() {
            let added = self.add_trial(trial, emit);
            is_run |= added.is_new || added.is_newly_compared;
            was_checked |= matches!(trial.fate, Fate::Compared);
            let is_extra = index >= seed.own.len();
            if is_extra && added.is_new && !trial.is_discarded() {
                self.report.extra_inputs += 1;
            }
        }
        if seed.source.is_none() {
            return;
        }
        if !is_run {
            self.stale_seeds += 1;
            return;
        }
        self.stale_seeds = 0;
        self.report.runs += 1;
        if seed.failure.is_none() {
            self.report.checked += u64::from(was_checked);
            let StressReport { runs, largest_input_bytes, .. } = self.report;
            emit(Event::Searched { runs, largest_input_bytes });
        }
    }

    /// Notes that seeds are about to be tried again, which says nothing of whether any inputs are left.
    pub fn forget_stale_seeds(&mut self) {
        self.stale_seeds = 0;
        self.report.exhausted = false;
    }

    /// How many more seeds with no new input it takes for the search to have run out of inputs.
    pub fn stale_seeds_left(&self) -> u64 {
        let enough = FEWEST_STALE_SEEDS.max(STALE_SEEDS_PER_INPUT * self.met.len() as u64);
        enough.saturating_sub(self.stale_seeds)
    }

    fn add_trial(&mut self, trial: &Trial, emit: &mut dyn FnMut(Event<'_>)) -> News {
        let news = self.add(trial);
        self.generated.compared += u64::from(news.is_newly_compared);
        let lacks_answer = match &trial.fate {
            Fate::Discarded(discard) => {
                self.add_discard(discard, emit);
                discard.cause == DiscardCause::ReferenceFailed
            }
            fate => {
                self.generated.judgements += 1;
                matches!(fate, Fate::Unanswered)
            }
        };
        self.generated.unanswered += u64::from(lacks_answer && news.is_new);
        news
    }

    fn add_discard(&mut self, discard: &Arc<Discard>, emit: &mut dyn FnMut(Event<'_>)) {
        self.generated.discards += 1;
        self.first_discard.get_or_insert_with(|| Arc::clone(discard));
        if !self.causes.insert(discard.cause) {
            return;
        }
        // The user is told once of the causes that may lie in a fault of their own helpers.
        let inputs = match discard.cause {
            DiscardCause::Illegal => return,
            DiscardCause::OutsideGroup => "a generator's inputs that do not fit the group",
            DiscardCause::ReferenceFailed => "inputs that the reference fails on",
        };
        emit(Event::Warning(&format!("{inputs} are discarded; first, {}", discard.why)));
    }

    fn add(&mut self, trial: &Trial) -> News {
        let report = &mut self.report;
        let is_new = self.met.insert(trial.id);
        let is_newly_compared =
            matches!(trial.fate, Fate::Compared) && self.compared.insert(trial.id);
        if is_newly_compared {
            report.compared_inputs += 1;
            report.largest_compared_bytes = report.largest_compared_bytes.max(trial.length);
        }
        if is_new && trial.is_discarded() {
            report.discarded += 1;
        } else if is_new {
            report.distinct_inputs += 1;
            report.largest_input_bytes = report.largest_input_bytes.max(trial.length);
            report.need_checker += u64::from(matches!(trial.fate, Fate::NeedsChecker));
            if matches!(trial.fate, Fate::Unanswered) {
                let shortest = report.unchecked_from_bytes.get_or_insert(trial.length);
                *shortest = trial.length.min(*shortest);
            }
        }
        News { is_new, is_newly_compared }
    }
}
