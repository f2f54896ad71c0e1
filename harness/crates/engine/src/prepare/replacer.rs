//! Makes another input when a spec's own is discarded, for example because a validator rejects it.
//!
//! At the first discard, a fixed set of small inputs, the *trials*, is made and validated. That shows
//! which ways of making an input tend to be accepted. Replacements favour those ways, and may mutate
//! the accepted trials. The set never depends on timing, so a seed still decides its input alone.
//!
//! The numbers below are rules of thumb.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use harness_spec::{Random, Size};

use super::input_reader::InputReader;
use super::preparer::Preparer;
use super::{CaseSource, GeneratedInput, LARGEST_FOR_A_GENERATOR, PreparedCase, StructuredInput};
use crate::workers::Worker;

/// How many inputs are tried in place of one that is needed. Past that, the first one's error is
/// reported.
const MOST_REPLACEMENTS: u64 = 300;
/// Of those, the first so many keep the size that was asked for. Each later one halves it.
const REPLACEMENTS_OF_FULL_SIZE: u64 = 40;
/// The halving starts from a size of at most 2 to this power.
const LARGEST_REDUCED_POWER: u32 = 20;
/// The halving stops before the size that was asked for would fall below 2 to this power.
const SMALLEST_REDUCED_POWER: u32 = 3;
/// Each way is tried this many times, to count how often it is accepted.
const TRIALS_PER_WAY: u64 = 12;
/// The size of the first round of trials. A round tries each way once, at a size one larger than the
/// last.
const SMALLEST_TRIAL: u64 = 2;
/// After the counted rounds, trials go on until this many legal inputs are known to mutate.
const ENOUGH_LEGAL: usize = 8;
/// The trials end after this many, however few were accepted.
const MOST_TRIALS: u64 = 240;
/// A generator's replacements have seeds of up to about this, which fit an `int` of any language.
const LARGEST_OTHER_SEED: u64 = 1 << 30;
/// A way is drawn as in a lottery. It has one ticket, and this many more for each accepted trial.
const TICKETS_PER_ACCEPTED: usize = 4;

/// A way to make an input.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// By the spec, at the size that was asked for.
    AsAsked,
    /// By the spec, with no bias towards edge values.
    Uniform,
    /// By the spec, with tiny values.
    Tiny,
    /// By changing an input that is known to be legal.
    Mutation,
}

const WAYS: [Way; 4] = [Way::AsAsked, Way::Uniform, Way::Tiny, Way::Mutation];

/// A generated input that was not discarded.
pub struct LegalInput {
    /// The input, as it was made.
    pub input: GeneratedInput,
    /// The same input as a case on disk, with any answer.
    pub case: PreparedCase,
}

/// What the trials have shown.
#[derive(Default)]
struct Guidance {
    /// For each of [`WAYS`], how many of its first trials were accepted.
    accepted: [usize; WAYS.len()],
    /// The stored inputs and the accepted trials.
    legal: Vec<StructuredInput>,
}

/// Which replacement is wanted.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// The seed whose own input was discarded.
    pub seed: u64,
    /// Counted from 1.
    pub number: u64,
    pub size: Size,
    /// Whether a mutation will do, which may be much smaller than `size`.
    pub may_mutate: bool,
}

impl Attempt {
    /// The first attempts keep the size that was asked for, and the later ones are ever smaller.
    fn numbered(number: u64, seed: u64, size: Size) -> Self {
        // A `Typical` input is for timing, which needs the very size that was asked for.
        if number <= REPLACEMENTS_OF_FULL_SIZE || matches!(size, Size::Typical(_)) {
            return Self { seed, number, size, may_mutate: false };
        }
        let size = halved(size, number - REPLACEMENTS_OF_FULL_SIZE);
        Self { seed, number, size, may_mutate: true }
    }
}

/// Makes inputs in place of discarded ones, in the ways that it has found to work.
pub struct Replacer {
    reader: Arc<InputReader>,
    /// Learnt when the first replacement is needed.
    guidance: OnceLock<Guidance>,
}

impl Replacer {
    pub(super) fn new(reader: &Arc<InputReader>) -> Self {
        Self { reader: Arc::clone(reader), guidance: OnceLock::new() }
    }

    /// Prepares the input that this source makes for a seed and a size, or else its first replacement
    /// that is not discarded.
    pub(super) fn first_legal(
        &self,
        preparer: &Preparer,
        worker: &mut Worker,
        source: usize,
        seed: u64,
        size: Size,
    ) -> Result<LegalInput> {
        let first = preparer.inputs.generate(worker, source, seed, size)?;
        let first_error = match preparer.prepare(worker, CaseSource::Generated(&first)) {
            Ok(case) => return Ok(LegalInput { input: first, case }),
            Err(error) if error.allows_discarding(&first) => error.for_input(&first),
            Err(error) => return Err(error.for_input(&first)),
        };
        for number in 1..=MOST_REPLACEMENTS {
            let input = if preparer.inputs.spec_at(source).is_some() {
                self.replacement(preparer, worker, Attempt::numbered(number, seed, size))
            } else {
                let other_seed = Random::new(seed).below(LARGEST_OTHER_SEED) + number;
                let size = smaller_for_a_generator(size, number);
                Some(preparer.inputs.generate(worker, source, other_seed, size)?)
            };
            let Some(input) = input else { continue };
            match preparer.prepare(worker, CaseSource::Generated(&input)) {
                Ok(case) => return Ok(LegalInput { input, case }),
                Err(error) if error.allows_discarding(&input) => {}
                Err(error) => return Err(error.for_input(&input)),
            }
        }
        let remark = format!("{MOST_REPLACEMENTS} more inputs were discarded after this one");
        Err(first_error.context(remark))
    }

    /// Another input for a seed whose earlier ones were discarded. It has not been validated.
    pub fn replacement(
        &self,
        preparer: &Preparer,
        worker: &mut Worker,
        attempt: Attempt,
    ) -> Option<GeneratedInput> {
        let guidance = self.guidance.get_or_init(|| self.learn(preparer, worker));
        let mut tickets = Vec::new();
        for (way, accepted) in WAYS.into_iter().zip(guidance.accepted) {
            if way != Way::Mutation || attempt.may_mutate {
                let ticket_count = 1 + TICKETS_PER_ACCEPTED * accepted;
                tickets.extend(std::iter::repeat_n(way, ticket_count));
            }
        }
        // The seed is scrambled first, so that neighbouring seeds do not share their replacements.
        let scrambled_seed = Random::new(attempt.seed).below(u64::MAX);
        let mut random = Random::new(scrambled_seed ^ attempt.number);
        let drawn = random.below(tickets.len() as u64);
        let way = tickets[drawn as usize];
        let mut input = self.make(preparer, way, &guidance.legal, &mut random, attempt.size)?;
        input.origin = format!("the spec, in place of seed {}", attempt.seed);
        Some(input)
    }

    /// Makes one input in the given way. A mutation is of one of the `legal` inputs.
    fn make(
        &self,
        preparer: &Preparer,
        way: Way,
        legal: &[StructuredInput],
        random: &mut Random,
        size: Size,
    ) -> Option<GeneratedInput> {
        let seed = random.below(u64::MAX);
        let size = match way {
            Way::Mutation => return self.reader.mutation(legal, seed),
            Way::Uniform => Size::Typical(size.number()),
            Way::Tiny if matches!(size, Size::UpTo(_)) => Size::Tiny(size.number()),
            Way::Tiny | Way::AsAsked => size,
        };
        let spec = preparer.inputs.sources().main_spec()?;
        preparer.inputs.run_spec(spec, seed, size).ok()
    }

    /// Tries each way in turn on small inputs, and notes which of them are accepted.
    fn learn(&self, preparer: &Preparer, worker: &mut Worker) -> Guidance {
        let legal = self.reader.stored_structures().to_vec();
        let mut guidance = Guidance { legal, ..Guidance::default() };
        let mut random = Random::new(0);
        for trial in 0..MOST_TRIALS {
            let round = trial / WAYS.len() as u64;
            let way_index = trial as usize % WAYS.len();
            if round >= TRIALS_PER_WAY && guidance.legal.len() >= ENOUGH_LEGAL {
                break;
            }
            if preparer.references.is_out_of_time() {
                break;
            }
            let size = Size::UpTo(SMALLEST_TRIAL + round % TRIALS_PER_WAY);
            let made = self.make(preparer, WAYS[way_index], &guidance.legal, &mut random, size);
            let Some(input) = made else { continue };
            if preparer.prepare(worker, CaseSource::Generated(&input)).is_err() {
                continue;
            }
            if round < TRIALS_PER_WAY {
                guidance.accepted[way_index] += 1;
            }
            if let Some(structure) = input.structure {
                guidance.legal.push(structure);
            }
        }
        guidance
    }
}

/// The size for a generator's replacement with this number, counted from 1. Each is three quarters of the
/// one before, so that the first to fit a subtask is nearly as large as that allows.
fn smaller_for_a_generator(size: Size, number: u64) -> Size {
    // A `Typical` input is for timing, which needs the very size that was asked for.
    if matches!(size, Size::Typical(_)) {
        return size;
    }
    let is_largest = size.number() == Size::MAX.number();
    let mut smaller = if is_largest { LARGEST_FOR_A_GENERATOR } else { size.number() };
    for _ in 1..number {
        smaller = (smaller - smaller.div_ceil(4)).max(1);
    }
    Size::Exactly(smaller)
}

/// The size after up to so many halvings. A small input is likelier to be legal than a large one.
fn halved(size: Size, halvings: u64) -> Size {
    let start = size.number().min(1 << LARGEST_REDUCED_POWER);
    let power = size.number().max(1 << SMALLEST_REDUCED_POWER).ilog2();
    let most_halvings = (power - SMALLEST_REDUCED_POWER).min(LARGEST_REDUCED_POWER);
    Size::UpTo(start >> halvings.min(most_halvings.into()))
}
