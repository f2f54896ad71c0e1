//! Makes a failing input as small as it can, while it stays legal, gains no doubt, and fails in the same way.
//!
//! Every step offers a list of smaller inputs, and the first of them that still fails is adopted. The
//! workers try several at once, but the results are read in order, so `-j` does not change the outcome.
//!
//! An input's *structure* is its values, as a spec parses them. An input is a *guess* if an approximate
//! spec made it, so that it may be illegal.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use harness_model::{Case, Event, FoundBy, Stage, Verdict};
use harness_spec::{InputShape, Size, Spec, pieces};
use xxhash_rust::xxh3::xxh3_128;

use super::shaped::Shapes;
use super::tester::{Failure, TestResult, Tested, Tester};
use super::text_edits::{TextEdit, WordGrid};
use super::warm_pass::WarmRuns;
use crate::deadline::Deadline;
use crate::prepare::{GeneratedInput, InputMaker, StructuredInput};
use crate::workers::{Pool, Worker};

/// Shrinking stops after this long, with the smallest failure so far.
const TIME_TO_SHRINK: Duration = Duration::from_secs(20);
/// How many further seeds are tried in the hope of a smaller failure.
const FURTHER_SEEDS: usize = 400;
/// The further seeds get at most this much of `TIME_TO_SHRINK`.
const TIME_FOR_FURTHER_SEEDS: Duration = Duration::from_secs(10);
/// The sizes of the further seeds' inputs rise evenly from 1 to this.
const LARGEST_FURTHER_SIZE: usize = 8;

/// A shape is tried at sizes that grow by this factor.
const FACTOR_BETWEEN_SIZES: u64 = 4;
/// A program that is merely slow needs a large input, and each try takes it the whole time limit. So a timeout
/// on an input that is longer than this is edited only while the input keeps halving, within the time of so
/// many timeouts.
const LONGEST_INPUT_OF_A_HANG: usize = 1000;
const TIMEOUTS_PER_HALVING: u32 = 2;

/// Where a failing input came from, which decides how it may be shrunk.
pub enum Origin<'a> {
    /// Such an input may be traded for a smaller one from another seed.
    Seed(u64),
    /// The largest input of a shape. It may be traded for a smaller one of that shape.
    Shape(InputShape),
    /// A stored case that failed before the search began. It is never traded for an unrelated input.
    StoredCase(&'a Case),
    /// The case that the user asked to have shrunk. It is never traded either, and it is edited even
    /// if nothing can tell whether the edits are legal.
    ChosenCase(&'a Case),
}

/// Returns the smallest failure that it finds. On cancellation, or when time is up, that is the
/// smallest so far.
pub fn shrink(
    tester: &Tester,
    pool: &Pool,
    failure: Failure,
    origin: &Origin<'_>,
    deadline: Deadline,
    emit: &mut dyn FnMut(Event<'_>),
) -> Failure {
    if deadline.has_passed() {
        return failure;
    }
    let warm_runs = pool.with_worker(|worker| tester.warm_runs_for_shrinking(worker, &failure));
    let unknown_step_count = 0;
    emit(Event::Stage(Stage::Shrinking, unknown_step_count));
    let is_structured = failure.input.structure.is_some();
    // A legal input must stay legal, so it is edited only if the edits can be validated. A guess may be
    // illegal already, and is always edited.
    let may_add_doubts = matches!(origin, Origin::ChosenCase(_));
    let may_edit =
        may_add_doubts || failure.input.is_guess() || tester.prepared.validators().can_validate();
    let mut shrinker = Shrinker {
        pool,
        candidates: CandidateTester {
            tester,
            warm_runs,
            may_add_doubts,
            rejected: Mutex::default(),
        },
        best: failure,
        may_edit,
        deadline: deadline.within(TIME_TO_SHRINK),
        emit,
    };
    if let Origin::Shape(shape) = origin {
        shrinker.try_smaller_sizes(shape);
    }
    if is_structured {
        shrinker.edit();
    }
    // Editing can get stuck at an input that is not the smallest, and a generator's input cannot
    // always be edited. So other seeds are tried as well.
    let has_new_input = match origin {
        Origin::Seed(seed) => shrinker.try_further_seeds(*seed),
        Origin::Shape(_) | Origin::StoredCase(_) | Origin::ChosenCase(_) => false,
    };
    if has_new_input || !is_structured {
        shrinker.edit();
    }
    shrinker.best
}

/// Tells whether the solution still fails on a smaller input. All workers share it.
struct CandidateTester<'a> {
    tester: &'a Tester,
    warm_runs: WarmRuns,
    /// Whether a smaller failure may have more doubts than the one before.
    may_add_doubts: bool,
    /// The hashes of the inputs that were tried, and on which it does not fail in the same way.
    rejected: Mutex<HashSet<u128>>,
}

impl CandidateTester<'_> {
    /// The failure on this input, if the solution fails on it as it did in `earlier`. An input that is
    /// illegal, that adds a doubt, or on which a helper fails, is passed over.
    fn failure_like(
        &self,
        worker: &mut Worker,
        earlier: &Failure,
        input: GeneratedInput,
    ) -> Option<Box<Failure>> {
        let hash = xxh3_128(&input.text);
        if self.lock_rejected().contains(&hash) {
            return None;
        }
        let tested = Tested::OnlyFailed(earlier.solution, earlier.found_by);
        let most_doubts = if self.may_add_doubts { usize::MAX } else { earlier.doubts.len() };
        if self.tester.doubts_of(&input).len() <= most_doubts
            && let Ok(TestResult::Failed(failure)) =
                self.tester.test(worker, input, tested, self.warm_runs)
            && fails_alike(&failure, earlier)
            && failure.doubts.len() <= most_doubts
        {
            return Some(failure);
        }
        self.lock_rejected().insert(hash);
        None
    }

    fn lock_rejected(&self) -> MutexGuard<'_, HashSet<u128>> {
        self.rejected.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether the verdict is the same. A timeout counts only if the run had to be stopped, because one that
/// ended by itself just past the limit might pass when it is run again.
fn fails_alike(new: &Failure, earlier: &Failure) -> bool {
    let is_near_miss = new.judgement.verdict == Verdict::Tle && !new.judgement.was_stopped;
    let is_alike =
        new.judgement.verdict == earlier.judgement.verdict && new.found_by == earlier.found_by;
    // A reference may answer a smaller input, and so prove what the checked build has only suggested.
    let is_proof = earlier.found_by == FoundBy::CheckedBuild && new.found_by == FoundBy::Comparison;
    (is_alike && !is_near_miss) || is_proof
}

struct Shrinker<'a> {
    pool: &'a Pool,
    candidates: CandidateTester<'a>,
    /// The smallest failure so far.
    best: Failure,
    /// Whether values may be changed, and not only whole test cases dropped.
    may_edit: bool,
    deadline: Deadline,
    emit: &'a mut dyn FnMut(Event<'_>),
}

/// An edit of a text, with the words that it applies to.
struct GridEdit {
    grid: Arc<WordGrid>,
    edit: TextEdit,
}

impl Shrinker<'_> {
    /// Tries the candidates with the indices below `count`, in order, and starts none after `until`.
    /// The first that keeps the failure becomes the best, and its index is returned.
    fn adopt_first(
        &mut self,
        count: usize,
        until: Deadline,
        make_candidate: impl Fn(&mut Worker, usize) -> Option<GeneratedInput> + Sync,
    ) -> Option<usize> {
        let candidates = &self.candidates;
        let best = &self.best;
        // The outer `None` ends the search. An inner one is a candidate that does not keep the failure.
        let work = |worker: &mut Worker, index: usize| {
            // A candidate that fails in the same way may take as long as the best one did.
            if !until.leaves(best.judgement.usage.wall) {
                return None;
            }
            let candidate = make_candidate(worker, index);
            Some(candidate.and_then(|input| candidates.failure_like(worker, best, input)))
        };
        let first_failure = self.pool.stream_while(count, work, |results| {
            for (index, failure) in results.enumerate() {
                if let Some(failure) = failure {
                    return Some((index, failure));
                }
            }
            None
        });
        let (index, failure) = first_failure?;
        self.best = *failure;
        (self.emit)(Event::Shrunk { bytes: self.best.input.text.len() });
        Some(index)
    }

    /// Edits the best input in every way that is allowed: by its structure, and then as mere text.
    fn edit(&mut self) {
        let structure = self.structure_of_best();
        if !self.may_edit {
            if let Some(structure) = &structure {
                self.drop_test_cases(&structure.spec);
            }
            return;
        }
        if let Some(structure) = &structure {
            self.edit_structure(structure);
        }
        // A guessed structure may forbid a smaller input that the validator allows.
        let input = &self.best.input;
        let has_exact_structure = input.structure.is_some() && !input.is_guess();
        if self.candidates.tester.prepared.validators().can_validate() && !has_exact_structure {
            self.edit_text();
        }
    }

    /// The structure that the best input was made with, or else one that can be read from its text.
    fn structure_of_best(&self) -> Option<StructuredInput> {
        let input = &self.best.input;
        if input.structure.is_some() {
            return input.structure.clone();
        }
        let prepared = &self.candidates.tester.prepared;
        prepared.reader.structure_of(&input.text, prepared.validators().has_programs())
    }

    /// Applies one edit after another, until none keeps the failure. `list_edits` gives those of the
    /// best input so far. After an edit that works, the new list is tried from the same place on, and
    /// then from its start.
    fn edit_repeatedly<E: Sync>(
        &mut self,
        list_edits: impl Fn(&GeneratedInput) -> Vec<E>,
        apply: impl Fn(&GeneratedInput, &E) -> Option<GeneratedInput> + Sync,
    ) {
        let mut start = 0;
        let mut until = self.deadline_for_halving();
        let mut length_to_halve = self.best.input.text.len();
        loop {
            let input = self.best.input.clone();
            let edits = list_edits(&input);
            let place_of = |attempt: usize| (start + attempt) % edits.len();
            let edited = |_: &mut Worker, attempt: usize| apply(&input, &edits[place_of(attempt)]);
            let Some(attempt) = self.adopt_first(edits.len(), until, edited) else {
                return;
            };
            // Some lines, such as the counts, stay when half of the rest is cut.
            let length = self.best.input.text.len();
            if length <= LONGEST_INPUT_OF_A_HANG.max(length_to_halve * 2 / 3) {
                until = self.deadline_for_halving();
                length_to_halve = length;
            }
            // A shorter input may allow cuts that were tried in vain before.
            let is_shorter = word_count(&self.best.input.text) < word_count(&input.text);
            start = if is_shorter { 0 } else { place_of(attempt) };
        }
    }

    /// When to stop editing, unless the best input has about halved by then.
    fn deadline_for_halving(&self) -> Deadline {
        let Failure { judgement, input, .. } = &self.best;
        if judgement.verdict != Verdict::Tle || input.text.len() <= LONGEST_INPUT_OF_A_HANG {
            return self.deadline;
        }
        self.deadline.within(judgement.usage.wall * TIMEOUTS_PER_HALVING)
    }

    /// Applies the edits that the spec offers. `initial` is the structure of the best input, which that
    /// input itself lacks if no spec made it.
    fn edit_structure(&mut self, initial: &StructuredInput) {
        let spec = &initial.spec;
        let style = self.candidates.tester.prepared.selected().style();
        let list_edits = |input: &GeneratedInput| {
            let structure = input.structure.as_ref().unwrap_or(initial);
            spec.edits(&structure.values)
        };
        self.edit_repeatedly(list_edits, |input, edit| {
            let structure = input.structure.as_ref().unwrap_or(initial);
            let edited = spec.apply(&structure.values, edit, style)?;
            Some(GeneratedInput::from_spec(spec, edited.values, edited.text, input.origin.clone()))
        });
    }

    /// Cuts lines, words and letters, and lowers numbers, regardless of any structure.
    fn edit_text(&mut self) {
        let list_edits = |input: &GeneratedInput| {
            let grid = Arc::new(WordGrid::new(&input.text));
            let edits = grid.edits().into_iter();
            edits.map(|edit| GridEdit { grid: Arc::clone(&grid), edit }).collect()
        };
        self.edit_repeatedly(list_edits, |input, GridEdit { grid, edit }| {
            Some(GeneratedInput::from_text(grid.apply(edit)?, input.origin.clone()))
        });
    }

    /// Drops ranges of the input's test cases. They are independent, so that needs no validator.
    fn drop_test_cases(&mut self, spec: &Spec) {
        let style = self.candidates.tester.prepared.selected().style();
        let Ok(text) = str::from_utf8(&self.best.input.text) else { return };
        let Some(split) = spec.test_cases(text, style) else { return };
        // An uncertain split only guesses that each row is a test case. The guess is trusted if the
        // answer has one line for each row, and `details.test_case` is set only then.
        let details = self.best.judgement.details.as_ref();
        let has_a_line_each = details.is_some_and(|details| details.test_case.is_some());
        if !split.are_certain && !has_a_line_each {
            return;
        }

        let list_ranges = |input: &GeneratedInput| -> Vec<Range<usize>> {
            let Ok(text) = str::from_utf8(&input.text) else { return Vec::new() };
            let Some(split) = spec.test_cases(text, style) else { return Vec::new() };
            let count = split.cases.len();
            let all_but_one = count.saturating_sub(1);
            pieces(count, all_but_one).collect()
        };
        self.edit_repeatedly(list_ranges, |input, dropped| {
            let split = spec.test_cases(str::from_utf8(&input.text).ok()?, style)?;
            let text = split.text_with(|index| !dropped.contains(&index));
            Some(GeneratedInput::from_text(text.into_bytes(), input.origin.clone()))
        });
    }

    /// Adopts the smallest input of this shape that keeps the failure.
    fn try_smaller_sizes(&mut self, shape: &InputShape) {
        let Some(shapes) = Shapes::of(self.candidates.tester) else { return };
        let all_sizes =
            std::iter::successors(Some(1), |size: &u64| size.checked_mul(FACTOR_BETWEEN_SIZES));
        let largest = shapes.largest_size();
        let sizes: Vec<u64> = all_sizes.take_while(|&size| size < largest).collect();
        let at_size = |_: &mut Worker, index: usize| shapes.input(shape, sizes[index]);
        self.adopt_first(sizes.len(), self.deadline, at_size);
    }

    /// Generates small inputs from the seeds after this one, and adopts each that is a smaller failure.
    /// Returns whether any was.
    fn try_further_seeds(&mut self, failed_seed: u64) -> bool {
        let inputs = self.candidates.tester.prepared.inputs();
        let may_edit = self.may_edit;
        let until = self.deadline.within(TIME_FOR_FURTHER_SEEDS);
        let mut tried = 0;
        let mut has_improved = false;
        loop {
            let to_beat = SizeToBeat::of(&self.best.input);
            let make_smaller = |worker: &mut Worker, index: usize| {
                let input = further_input(inputs, worker, failed_seed, tried + index)?;
                // An input that is known to be legal is not traded for a guess that nothing can check.
                let is_allowed = may_edit || !input.is_guess();
                if to_beat.is_beaten_by(&input.text) && is_allowed { Some(input) } else { None }
            };
            let Some(index) = self.adopt_first(FURTHER_SEEDS - tried, until, make_smaller) else {
                return has_improved;
            };
            tried += index + 1;
            has_improved = true;
        }
    }
}

/// The input of one of the seeds after `failed_seed`, counted from 0. The input sources take turns.
fn further_input(
    inputs: &InputMaker,
    worker: &mut Worker,
    failed_seed: u64,
    number: usize,
) -> Option<GeneratedInput> {
    let source = number % inputs.source_count();
    let seed = failed_seed.wrapping_add(1 + number as u64);
    let size = 1 + number * LARGEST_FURTHER_SIZE / FURTHER_SEEDS;
    inputs.generate(worker, source, seed, Size::UpTo(size as u64)).ok()
}

/// How small another seed's input must be to take the place of the best one.
struct SizeToBeat {
    words: usize,
    /// Decides between inputs with as many words. It is `None` if a spec made the best input, because
    /// editing can lower its values anyway.
    bytes: Option<usize>,
}

impl SizeToBeat {
    fn of(best: &GeneratedInput) -> Self {
        let bytes = if best.structure.is_some() { None } else { Some(best.text.len()) };
        Self { words: word_count(&best.text), bytes }
    }

    fn is_beaten_by(&self, text: &[u8]) -> bool {
        let words = word_count(text);
        let has_fewer_bytes = self.bytes.is_some_and(|bytes| text.len() < bytes);
        words < self.words || (words == self.words && has_fewer_bytes)
    }
}

/// Commas separate words too, so that `[1,2,3]` has three.
fn word_count(text: &[u8]) -> usize {
    text.split(|&byte| byte.is_ascii_whitespace() || byte == b',')
        .filter(|word| !word.is_empty())
        .count()
}
