//! What is tried for one seed: its own input, replacements if that is discarded, and then one extra
//! input. The seed alone decides all of them.

use anyhow::{Error, Result};
use harness_spec::{Random, Size};

use super::tester::{Failure, TestResult, Tester};
use crate::prepare::{Attempt, GeneratedInput, LARGEST_FOR_A_GENERATOR};
use crate::workers::Worker;

/// Seeds come in rounds of this many, over which the size grows but stays small. In one round of
/// every `ROUNDS_PER_CLIMB`, the last `LARGE_SIZES` seeds climb to the largest size instead.
const ROUND: u64 = 64;
const LARGE_SIZES: u64 = 10;
const ROUNDS_PER_CLIMB: u64 = 4;
/// One seed in this many has no warm runs, which might hide a read of memory that was never set. It
/// shares no factor with `ROUND`, so that every size has its turn.
const SEEDS_PER_ORDINARY: u64 = 31;
const REPLACEMENTS: u64 = 4;
/// Each seed's remainder by this decides which kind of extra input it has, if any.
const EXTRA_KINDS: u64 = 4;

#[derive(Default)]
pub struct SeedResult {
    /// Whether the seed's own input passed, and had its answer checked.
    pub was_checked: bool,
    /// How many inputs got as far as a solution, and how many of those were extra.
    pub judged: u64,
    pub extra_inputs: u64,
    /// Why each of the other inputs did not.
    pub discards: Vec<Discard>,
    pub largest_input_bytes: usize,
    pub failure: Option<Box<Failure>>,
}

pub struct Discard {
    pub why: Error,
    pub is_crash: bool,
}

/// Which input source a seed goes to, and at what size.
pub fn source_and_size(tester: &Tester, seed: u64) -> (usize, Size) {
    // The sources take turns, and the turns shift after each climb, so that every source gets every
    // size.
    let source = (seed.wrapping_add(seed / ROUND / ROUNDS_PER_CLIMB)
        % tester.prepared.inputs().source_count() as u64) as usize;
    let spec = tester.prepared.inputs().spec_at(source);
    (source, size_for(seed, spec.map_or(LARGEST_FOR_A_GENERATOR, |spec| spec.largest_size())))
}

fn size_for(seed: u64, largest: u64) -> Size {
    let (round, step) = (seed / ROUND, seed % ROUND);
    let Some(large_step) =
        step.checked_sub(ROUND - LARGE_SIZES).filter(|_| round % ROUNDS_PER_CLIMB == 0)
    else {
        let extra = if round % 2 == 1 { Random::new(seed).below(1 + step / 2) } else { 0 };
        return Size::UpTo(1 + step / 6 + extra);
    };
    // Going down from the largest size, each is at most half of the one above it.
    let shift = (largest.ilog2().saturating_sub(3) as u64
        * (LARGE_SIZES - 2).saturating_sub(large_step))
    .div_ceil(LARGE_SIZES - 2);
    if large_step == LARGE_SIZES - 1 { Size::MAX } else { Size::OneCase(largest >> shift) }
}

pub fn try_seed(tester: &Tester, worker: &mut Worker, seed: u64) -> Result<SeedResult> {
    let (prepared, mut result) = (&tester.prepared, SeedResult::default());
    let (source, size) = source_and_size(tester, seed);
    for attempt in 0..=REPLACEMENTS {
        let input = match attempt {
            0 => Some(prepared.inputs().generate(worker, source, seed, size)?),
            _ => prepared.replacer.replacement(
                &prepared.preparer,
                worker,
                Attempt { seed, number: attempt, size, may_mutate: true },
            ),
        };
        if let Some(input) = input
            && let Some(was_checked) = result.add(tester, worker, input, seed)?
        {
            result.was_checked = was_checked;
            break;
        }
    }
    if let Some(input) = result.failure.is_none().then(|| extra_input(tester, seed)).flatten() {
        result.extra_inputs += u64::from(result.add(tester, worker, input, seed)?.is_some());
    }
    Ok(result)
}

impl SeedResult {
    /// Tests an input. Unless it is discarded, returns whether it passed with its answer checked.
    fn add(
        &mut self,
        tester: &Tester,
        worker: &mut Worker,
        input: GeneratedInput,
        seed: u64,
    ) -> Result<Option<bool>> {
        let length = input.text.len();
        let was_checked =
            match tester.test_by(worker, input, None, !seed.is_multiple_of(SEEDS_PER_ORDINARY))? {
                TestResult::Discarded { why, is_crash } => {
                    self.discards.push(Discard { why, is_crash });
                    return Ok(None);
                }
                TestResult::Passed { was_checked } => was_checked,
                TestResult::Failed(failure) => {
                    self.failure = Some(failure);
                    false
                }
            };
        (self.judged, self.largest_input_bytes) =
            (self.judged + 1, self.largest_input_bytes.max(length));
        Ok(Some(was_checked))
    }
}

/// An input with tiny values, an input of a bolder spec, or a mutation of a stored input.
fn extra_input(tester: &Tester, seed: u64) -> Option<GeneratedInput> {
    let (prepared, number) = (&tester.prepared, seed / EXTRA_KINDS);
    let (sources, mut random) = (prepared.inputs().sources(), Random::new(!seed));
    let bolder = &sources.inferred_specs[usize::from(
        prepared.inputs().source_count() == 1 && sources.main_spec().is_some(),
    )
    .min(sources.inferred_specs.len())..];
    match seed % EXTRA_KINDS {
        1 => {
            let spec = sources
                .inferred_specs
                .get(1)
                .or(sources.inferred_specs.first())
                .or(sources.main_spec())?;
            prepared.inputs().run_spec(spec, seed, Size::Tiny(3 + number % 8)).ok()
        }
        2 => {
            let spec = bolder.get(random.below(bolder.len() as u64) as usize)?;
            prepared.inputs().run_spec(spec, seed, size_for(number, spec.largest_size())).ok()
        }
        3 => prepared.reader.mutation(prepared.reader.stored_structures(), seed),
        _ => None,
    }
}
