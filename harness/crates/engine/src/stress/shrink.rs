//! Makes a failing input as small as it can, while it stays legal and fails in the same way.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use harness_model::{Event, Stage, Verdict};
use harness_spec::{Size, pieces};
use xxhash_rust::xxh3::xxh3_128;

use super::tester::{Failure, TestResult, Tester};
use super::text_edits;
use crate::prepare::{GeneratedInput, StructuredInput};
use crate::workers::{Pool, Worker};

const TIME: Duration = Duration::from_secs(20);
/// How many further seeds are tried in the hope of a smaller failure.
const FURTHER_SEEDS: usize = 400;

#[derive(Clone, Copy)]
pub struct ShrinkOptions {
    /// The seed that failed. A stored case has none, and is not traded for some other input.
    pub seed: Option<u64>,
    /// Whether an input that is known to be legal may be edited even if nothing can check the edits.
    pub may_guess: bool,
}

/// On cancellation, or when time is up, this returns the smallest failure so far.
pub fn shrink(
    tester: &Tester,
    pool: &Pool,
    failure: Failure,
    ShrinkOptions { seed, may_guess }: ShrinkOptions,
    emit: &mut dyn FnMut(Event<'_>),
) -> Failure {
    emit(Event::Stage(Stage::Shrinking, 0));
    let mut shrinker = Shrinker {
        tester,
        pool,
        may_edit: may_guess
            || failure.input.is_guess()
            || tester.prepared.preparer.validators.can_validate(),
        best: failure,
        deadline: Instant::now() + TIME,
        already_tried: Mutex::default(),
        emit,
    };
    let is_structured = shrinker.best.input.structure.is_some();
    if is_structured {
        shrinker.edit();
    }
    // Editing can get stuck at an input that is not the smallest, and a generator's input cannot
    // always be edited. So other seeds are tried as well.
    if seed.is_some_and(|seed| shrinker.try_further_seeds(seed)) || !is_structured {
        shrinker.edit();
    }
    shrinker.best
}

struct Shrinker<'a> {
    tester: &'a Tester,
    pool: &'a Pool,
    best: Failure,
    /// Whether values may be changed, and not only whole test cases dropped.
    may_edit: bool,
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

    fn edit(&mut self) {
        let prepared = &self.tester.prepared;
        let structure = self.best.input.structure.clone().or_else(|| {
            prepared
                .reader
                .structure_of(&self.best.input.text, prepared.preparer.validators.has_programs())
        });
        if !self.may_edit {
            return structure.iter().for_each(|structure| self.drop_test_cases(structure));
        }
        structure.into_iter().for_each(|structure| self.edit_structure(structure));
        // A guessed structure may forbid a smaller input that the validator allows.
        if prepared.preparer.validators.can_validate()
            && (self.best.input.structure.is_none() || self.best.input.is_guess())
        {
            self.edit_text();
        }
    }

    /// Tries each edit in turn until none keeps the failure. After one that does, it goes on from
    /// the same place in the list. `edits` lists them for the smallest failure so far.
    fn edit_while<E: Sync>(
        &mut self,
        edits: impl Fn(&GeneratedInput) -> Vec<E>,
        apply: impl Fn(&GeneratedInput, &E) -> Option<GeneratedInput> + Sync,
    ) {
        let mut from = 0;
        loop {
            let input = self.best.input.clone();
            let edits = edits(&input);
            let place = |index: usize| (from + index) % edits.len();
            let Some(index) = self.adopt_first(edits.len(), self.deadline, |_, index| {
                apply(&input, &edits[place(index)])
            }) else {
                return;
            };
            // A shorter input may allow cuts that were tried in vain before.
            from = if words(&self.best.input.text) < words(&input.text) { 0 } else { place(index) };
        }
    }

    fn edit_structure(&mut self, first: StructuredInput) {
        let (spec, style) = (&first.spec, self.tester.prepared.selected.style());
        self.edit_while(
            |input| spec.edits(&input.structure.as_ref().unwrap_or(&first).values),
            |input, edit| {
                let edited =
                    spec.apply(&input.structure.as_ref().unwrap_or(&first).values, edit, style)?;
                Some(GeneratedInput::from_spec(spec, edited, input.origin.clone()))
            },
        );
    }

    fn edit_text(&mut self) {
        self.edit_while(
            |input| {
                let grid = Arc::new(text_edits::WordGrid::new(&input.text));
                grid.edits().into_iter().map(|edit| (grid.clone(), edit)).collect()
            },
            |input, (grid, edit)| {
                Some(GeneratedInput {
                    text: grid.apply(edit)?,
                    structure: None,
                    origin: input.origin.clone(),
                })
            },
        );
    }

    /// Test cases are independent, so dropping some needs no validator. Plain rows count as test
    /// cases only if the answer has a line for each.
    fn drop_test_cases(&mut self, StructuredInput { spec, .. }: &StructuredInput) {
        let style = self.tester.prepared.selected.style();
        let count = |input: &GeneratedInput| {
            spec.test_cases(str::from_utf8(&input.text).ok()?, style)
                .map(|found| (found.cases.len(), found.are_certain))
        };
        let has_a_line_each =
            self.best.judgement.details.as_ref().is_some_and(|details| details.test_case.is_some());
        if !count(&self.best.input).is_some_and(|(_, are_certain)| are_certain || has_a_line_each) {
            return;
        }
        self.edit_while(
            |input| {
                count(input)
                    .into_iter()
                    .flat_map(|(count, _)| pieces(count, count.saturating_sub(1)))
                    .collect()
            },
            |input, dropped| {
                let text = spec
                    .test_cases(str::from_utf8(&input.text).ok()?, style)?
                    .text_with(|index| !dropped.contains(&index));
                Some(GeneratedInput {
                    text: text.into_bytes(),
                    structure: None,
                    origin: input.origin.clone(),
                })
            },
        );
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
            let (to_beat, may_edit) = (measure(text), self.may_edit);
            let made = |worker: &mut Worker, index: usize| {
                let number = done + index;
                let size = Size::UpTo(1 + (number * 8 / FURTHER_SEEDS) as u64);
                tester
                    .prepared
                    .inputs()
                    .generate(
                        worker,
                        number % tester.prepared.inputs().source_count(),
                        seed.wrapping_add(1 + number as u64),
                        size,
                    )
                    .ok()
                    .filter(|input| {
                        measure(&input.text) < to_beat && (may_edit || !input.is_guess())
                    })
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
