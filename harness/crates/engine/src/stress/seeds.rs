//! What is tried for one seed: its own input, replacements if that is discarded, and then one extra
//! input. The seed alone decides all of them.

use std::sync::Arc;

use anyhow::Result;
use harness_spec::{Random, Size, Spec};

use super::sizes::{Recipe, size_for};
use super::tester::{Discard, Failure, TestResult, Tested, Tester};
use super::warm_pass::WarmRuns;
use crate::prepare::{Attempt, GeneratedInput, InputMaker, PreparedProblem};
use crate::workers::Worker;

/// One seed in this many starts every program afresh, and not in a warm server, which might hide a read
/// of memory that was never set. Sizes go round every 64 seeds, and this number shares no factor with
/// 64, so every size has its turn.
const SEEDS_PER_ORDINARY: u64 = 31;
/// How many inputs are tried in place of a seed's own, if that is discarded.
const MOST_REPLACEMENTS: u64 = 4;
/// An input with tiny values has one of `TINY_SIZES` sizes, from this one up.
const SMALLEST_TINY_SIZE: u64 = 3;
const TINY_SIZES: u64 = 8;

/// A kind of input that a seed may have besides its own.
#[derive(Clone, Copy)]
enum Extra {
    Nothing,
    /// All its values come from one tiny range, so that many are equal.
    TinyValues,
    /// It comes from an inferred spec that assumes less than the main one.
    BolderSpec,
    /// A stored input, with a few values changed.
    Mutation,
}

/// The seeds take these in turn.
const EXTRAS: [Extra; 4] = [Extra::Nothing, Extra::TinyValues, Extra::BolderSpec, Extra::Mutation];

/// What came of one seed's inputs.
#[derive(Default)]
pub struct SeedResult {
    /// Whether the seed's own input, or its replacement, passed and had its output checked.
    pub was_checked: bool,
    /// How many inputs got as far as a solution.
    pub judged: u64,
    /// How many of those were extra.
    pub extra_inputs: u64,
    /// How many of those gave an output that only a checker could judge.
    pub need_checker: u64,
    /// The length of the longest of those.
    pub largest_input_bytes: usize,
    /// Why each of the other inputs did not get that far.
    pub discards: Vec<Discard>,
    pub failure: Option<Box<Failure>>,
}

/// What became of one input.
#[derive(PartialEq)]
enum Fate {
    Discarded,
    PassedChecked,
    /// The solutions ran cleanly, but there was no answer to hold their outputs to.
    PassedUnchecked,
    Failed,
}

/// Tries every solution on the seed's inputs. It fails if a helper does, or if a generator's input is
/// illegal.
pub fn try_seed(tester: &Tester, worker: &mut Worker, seed: u64) -> Result<SeedResult> {
    let prepared = &tester.prepared;
    let Recipe { source, size } = Recipe::for_seed(prepared.inputs(), seed);
    let mut result = SeedResult::default();

    let own_input = prepared.inputs().generate(worker, source, seed, size)?;
    let mut fate = result.test(tester, worker, own_input, seed)?;
    for number in 1..=MOST_REPLACEMENTS {
        if fate != Fate::Discarded {
            break;
        }
        let attempt = Attempt { seed, number, size, may_mutate: true };
        if let Some(replacement) = prepared.replacement(worker, attempt) {
            fate = result.test(tester, worker, replacement, seed)?;
        }
    }
    result.was_checked = fate == Fate::PassedChecked;

    if fate != Fate::Failed
        && let Some(input) = extra_input(prepared, seed)
    {
        let extra_fate = result.test(tester, worker, input, seed)?;
        if extra_fate != Fate::Discarded {
            result.extra_inputs += 1;
        }
    }
    Ok(result)
}

impl SeedResult {
    /// Tries every solution on one of the seed's inputs, and records what came of it.
    fn test(
        &mut self,
        tester: &Tester,
        worker: &mut Worker,
        input: GeneratedInput,
        seed: u64,
    ) -> Result<Fate> {
        let is_ordinary = seed.is_multiple_of(SEEDS_PER_ORDINARY);
        let warm_runs = if is_ordinary { WarmRuns::Never } else { WarmRuns::TriedFirst };
        let length = input.text.len();
        let fate = match tester.test(worker, input, Tested::All, warm_runs)? {
            TestResult::Discarded(discard) => {
                self.discards.push(discard);
                return Ok(Fate::Discarded);
            }
            TestResult::Passed { was_checked: true } => Fate::PassedChecked,
            TestResult::Passed { was_checked: false } => Fate::PassedUnchecked,
            TestResult::NeedsChecker => {
                self.need_checker += 1;
                Fate::PassedUnchecked
            }
            TestResult::Failed(failure) => {
                self.failure = Some(failure);
                Fate::Failed
            }
        };
        self.judged += 1;
        self.largest_input_bytes = self.largest_input_bytes.max(length);
        Ok(fate)
    }
}

/// The seed's extra input, if it has one and the problem has what it takes to make it.
fn extra_input(prepared: &PreparedProblem, seed: u64) -> Option<GeneratedInput> {
    let inputs = prepared.inputs();
    let kind_count = EXTRAS.len() as u64;
    // This counts the seeds that have the same kind of extra input.
    let turn = seed / kind_count;
    match EXTRAS[(seed % kind_count) as usize] {
        Extra::Nothing => None,
        Extra::TinyValues => {
            let size = Size::Tiny(SMALLEST_TINY_SIZE + turn % TINY_SIZES);
            inputs.run_spec(spec_for_tiny_values(inputs)?, seed, size).ok()
        }
        Extra::BolderSpec => {
            let specs = specs_for_extra_inputs(inputs);
            // The seed is inverted, so that this choice is independent of the input's own random draws.
            let index = Random::new(!seed).below(specs.len() as u64);
            let spec = specs.get(index as usize)?;
            inputs.run_spec(spec, seed, size_for(turn, spec.largest_size())).ok()
        }
        Extra::Mutation => prepared.reader.mutation(prepared.reader.stored_structures(), seed),
    }
}

/// The spec that makes inputs with tiny values. The second inferred spec is preferred, because it lets
/// values be equal. Failing that, it is the only inferred spec, or else the written one.
fn spec_for_tiny_values(inputs: &InputMaker) -> Option<&Arc<Spec>> {
    let sources = inputs.sources();
    match &sources.inferred_specs[..] {
        [_, bolder, ..] => Some(bolder),
        [inferred] => Some(inferred),
        [] => sources.main_spec(),
    }
}

/// The inferred specs to make extra inputs with. The first is left out if it already makes every seed's
/// own input.
fn specs_for_extra_inputs(inputs: &InputMaker) -> &[Arc<Spec>] {
    let sources = inputs.sources();
    let has_only_main_spec = inputs.source_count() == 1 && sources.main_spec().is_some();
    match &sources.inferred_specs[..] {
        [_, bolder @ ..] if has_only_main_spec => bolder,
        all => all,
    }
}
