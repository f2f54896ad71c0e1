//! Makes a failing input as small as it can, while it stays legal and fails in the same way.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_128;

use super::tester::{Failure, TestResult, Tester};
use super::text_edits;
use crate::judge::Worker;
use crate::model::{Event, Verdict};
use crate::prepare::GeneratedInput;
use crate::spec::Size;
use crate::workers::Pool;

const TIME: Duration = Duration::from_secs(20);
/// How many further seeds are tried in the hope of a smaller failure.
const FURTHER_SEEDS: usize = 400;

/// On cancellation, or when time is up, this returns the smallest failure so far.
pub fn shrink(
    tester: &Tester,
    pool: &Pool,
    failure: Failure,
    seed: u64,
    emit: &mut dyn FnMut(Event<'_>),
) -> Failure {
    emit(Event::Stage("shrinking", 0));
    let mut shrinker = Shrinker {
        tester,
        pool,
        best: failure,
        deadline: Instant::now() + TIME,
        already_tried: Mutex::default(),
        emit,
    };
    if shrinker.best.input.structure.is_some() {
        shrinker.edit();
    }
    // Editing can get stuck at an input that is not the smallest, and a generator's input cannot
    // always be edited. So other seeds are tried as well.
    if shrinker.try_further_seeds(seed) || shrinker.best.input.structure.is_none() {
        shrinker.edit();
    }
    shrinker.best
}

struct Shrinker<'a> {
    tester: &'a Tester,
    pool: &'a Pool,
    best: Failure,
    deadline: Instant,
    /// Inputs that were tried and do not fail in the same way.
    already_tried: Mutex<HashSet<u128>>,
    emit: &'a mut dyn FnMut(Event<'_>),
}

impl Shrinker<'_> {
    /// Adopts the first candidate that fails, and gives its index.
    fn adopt_first(
        &mut self,
        count: usize,
        until: Instant,
        candidate: impl Fn(&mut Worker, usize) -> Option<GeneratedInput> + Sync,
    ) -> Option<usize> {
        let Self { tester, best, already_tried, .. } = &*self;
        let seen = || already_tried.lock().unwrap_or_else(PoisonError::into_inner);
        let fails = |worker: &mut Worker, index| {
            let input = candidate(worker, index)?;
            let hash = Some(xxh3_128(&input.text)).filter(|hash| !seen().contains(hash))?;
            // A timeout must not shrink into a near miss. An illegal input is passed over.
            let is_alike = |failure: &Failure| {
                failure.judgement.verdict == best.judgement.verdict
                    && (failure.judgement.verdict != Verdict::Tle || failure.judgement.was_stopped)
            };
            match tester.test(worker, input, Some(best)) {
                Ok(TestResult::Failed(failure)) if is_alike(&failure) => {
                    return Some((index, failure));
                }
                _ => seen().insert(hash),
            };
            None
        };
        let work =
            |worker: &mut Worker, index| (Instant::now() < until).then(|| fails(worker, index));
        let (index, failure) =
            self.pool.stream_while(count, work, |results| results.flatten().next())?;
        self.best = *failure;
        (self.emit)(Event::Shrunk { bytes: self.best.input.text.len() });
        Some(index)
    }

    /// Tries each edit in turn until none keeps the failure. After one that does, it goes on from
    /// the same place in the list.
    fn edit(&mut self) {
        let tester = self.tester;
        let mut from = 0;
        loop {
            let input = self.best.input.clone();
            let next = |count: usize, index: usize| (from + index) % count;
            let adopted = match (&input.structure, &tester.prepared.problem().spec) {
                (Some(structure), Some(spec)) => {
                    let edits = spec.edits(structure);
                    let edited = |_: &mut Worker, index| {
                        let (structure, text) = spec.apply(
                            structure,
                            &edits[next(edits.len(), index)],
                            tester.prepared.problem().style(),
                        )?;
                        Some(GeneratedInput {
                            text: text.into_bytes(),
                            structure: Some(structure),
                            origin: input.origin.clone(),
                        })
                    };
                    self.adopt_first(edits.len(), self.deadline, edited)
                        .map(|index| next(edits.len(), index))
                }
                _ if tester.prepared.can_validate() => {
                    let text = text_edits::WordGrid::new(&input.text);
                    let edits = text.edits();
                    let edited = |_: &mut Worker, index| {
                        Some(GeneratedInput {
                            text: text.apply(&edits[next(edits.len(), index)])?,
                            structure: None,
                            origin: input.origin.clone(),
                        })
                    };
                    self.adopt_first(edits.len(), self.deadline, edited)
                        .map(|index| next(edits.len(), index))
                }
                _ => None,
            };
            let Some(index) = adopted else { return };
            // A shorter input may allow cuts that were tried in vain before.
            from = if words(&self.best.input.text) < words(&input.text) { 0 } else { index };
        }
    }

    /// Generates small inputs from the seeds after this one. Returns whether one was a smaller
    /// failure.
    fn try_further_seeds(&mut self, seed: u64) -> bool {
        let (tester, until) = (self.tester, self.deadline.min(Instant::now() + TIME / 2));
        let mut done = 0;
        let mut has_improved = false;
        loop {
            let (is_structured, text) =
                (self.best.input.structure.is_some(), &self.best.input.text);
            // An input from the spec must have fewer words to count as smaller, because editing can
            // lower its values anyway.
            let measure =
                move |text: &[u8]| (words(text), if is_structured { 0 } else { text.len() });
            let to_beat = measure(text);
            let made = |worker: &mut Worker, index: usize| {
                let number = done + index;
                let size = Size::UpTo(1 + (number * 8 / FURTHER_SEEDS) as u64);
                tester
                    .prepared
                    .generate(
                        worker,
                        number % tester.prepared.input_sources(),
                        seed.wrapping_add(1 + number as u64),
                        size,
                    )
                    .ok()
                    .filter(|input| measure(&input.text) < to_beat)
            };
            let Some(index) = self.adopt_first(FURTHER_SEEDS - done, until, made) else {
                return has_improved;
            };
            (done, has_improved) = (done + index + 1, true);
        }
    }
}

fn words(text: &[u8]) -> usize {
    text.split(|&byte| byte.is_ascii_whitespace() || byte == b',')
        .filter(|word| !word.is_empty())
        .count()
}
