//! Makes a failing input as small as it can, while it stays legal and fails in the same way.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_128;

use super::lab::{Failure, Finding, Lab};
use super::reduce;
use super::samples::Sample;
use crate::judge::Worker;
use crate::model::{Event, Verdict};
use crate::schedule::Pool;
use crate::spec::Size;

const TIME: Duration = Duration::from_secs(20);
/// How many further seeds are tried in the hope of a smaller failure.
const FURTHER_SEEDS: usize = 400;

/// On cancellation, or when time is up, it gives the best so far.
pub fn shrink(
    lab: &Lab<'_>,
    pool: &Pool,
    failure: Failure,
    seed: u64,
    emit: &mut dyn FnMut(Event<'_>),
) -> Failure {
    emit(Event::Stage("shrinking", 0));
    let mut shrinker = Shrinker {
        lab,
        pool,
        best: failure,
        deadline: Instant::now() + TIME,
        harmless: Mutex::default(),
        emit,
    };
    if shrinker.best.sample.structure.is_some() {
        shrinker.edit();
    }
    // Editing can stop at an input that is not the smallest, and a generator's cannot always be edited.
    if shrinker.try_further_seeds(seed) || shrinker.best.sample.structure.is_none() {
        shrinker.edit();
    }
    shrinker.best
}

struct Shrinker<'a> {
    lab: &'a Lab<'a>,
    pool: &'a Pool,
    best: Failure,
    deadline: Instant,
    /// Inputs that were tried and do not fail in the same way.
    harmless: Mutex<HashSet<u128>>,
    emit: &'a mut dyn FnMut(Event<'_>),
}

impl Shrinker<'_> {
    /// Adopts the first candidate that fails, and gives its index.
    fn adopt_first(
        &mut self,
        count: usize,
        until: Instant,
        candidate: impl Fn(&mut Worker, usize) -> Option<Sample> + Sync,
    ) -> Option<usize> {
        let Self { lab, best, harmless, .. } = &*self;
        let seen = || harmless.lock().unwrap_or_else(PoisonError::into_inner);
        let fails = |worker: &mut Worker, index| {
            let sample = candidate(worker, index)?;
            let hash = Some(xxh3_128(&sample.text)).filter(|hash| !seen().contains(hash))?;
            // A timeout must stay a clear one, and an illegal input is merely no use.
            let is_alike = |failure: &Failure| {
                failure.judgement.verdict == best.judgement.verdict
                    && (failure.judgement.verdict != Verdict::Tle || failure.judgement.was_stopped)
            };
            match lab.test(worker, sample, Some(best)) {
                Ok(Finding::Failed(failure)) if is_alike(&failure) => {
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
        (self.emit)(Event::Shrunk { bytes: self.best.sample.text.len() });
        Some(index)
    }

    /// Goes round the edits until none helps. After one that does, it goes on from the same place.
    fn edit(&mut self) {
        let lab = self.lab;
        let mut from = 0;
        loop {
            let sample = self.best.sample.clone();
            let next = |count: usize, index: usize| (from + index) % count;
            let adopted = match (&sample.structure, &lab.problem.spec) {
                (Some(structure), Some(spec)) => {
                    let edits = spec.edits(structure);
                    let edited = |_: &mut Worker, index| {
                        let (structure, text) = spec.apply(
                            structure,
                            &edits[next(edits.len(), index)],
                            lab.problem.style(),
                        )?;
                        Some(Sample {
                            text: text.into_bytes(),
                            structure: Some(structure),
                            origin: sample.origin.clone(),
                        })
                    };
                    self.adopt_first(edits.len(), self.deadline, edited)
                        .map(|index| next(edits.len(), index))
                }
                _ if lab.can_vouch() => {
                    let text = reduce::Text::new(&sample.text);
                    let edits = text.edits();
                    let edited = |_: &mut Worker, index| {
                        Some(Sample {
                            text: text.apply(&edits[next(edits.len(), index)])?,
                            structure: None,
                            origin: sample.origin.clone(),
                        })
                    };
                    self.adopt_first(edits.len(), self.deadline, edited)
                        .map(|index| next(edits.len(), index))
                }
                _ => None,
            };
            let Some(index) = adopted else { return };
            // A shorter input may allow cuts that were tried in vain before.
            from = if words(&self.best.sample.text) < words(&sample.text) { 0 } else { index };
        }
    }

    /// Tells whether it found a smaller failure.
    fn try_further_seeds(&mut self, seed: u64) -> bool {
        let (lab, until) = (self.lab, self.deadline.min(Instant::now() + TIME / 2));
        let mut done = 0;
        let mut has_improved = false;
        loop {
            let (is_structured, text) =
                (self.best.sample.structure.is_some(), &self.best.sample.text);
            // Smaller values alone are no gain where editing can get them anyway.
            let measure =
                move |text: &[u8]| (words(text), if is_structured { 0 } else { text.len() });
            let to_beat = measure(text);
            let made = |worker: &mut Worker, index: usize| {
                let number = done + index;
                let size = Size::UpTo(1 + (number * 8 / FURTHER_SEEDS) as u64);
                lab.make(worker, number % lab.makers(), seed.wrapping_add(1 + number as u64), size)
                    .ok()
                    .filter(|sample| measure(&sample.text) < to_beat)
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
