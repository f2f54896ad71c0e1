//! Replaces the inputs of a spec that have to be discarded.
//!
//! The first time that one is, a fixed set of small inputs is tried, to learn which ways of making
//! an input tend to be accepted. Replacements favour those ways, and mutate the inputs that were
//! accepted. The set never depends on timing, so a seed still decides its input alone.

use anyhow::Result;
use harness_spec::{Random, Size};

use super::{CaseSource, GeneratedInput, PreparedCase, PreparedProblem, StructuredInput};
use crate::judge::Worker;

/// How many inputs are tried in place of one that is needed.
const MOST_REPLACEMENTS: u64 = 300;
/// Of those, the first so many keep the size that was asked for.
const REPLACEMENTS_OF_FULL_SIZE: u64 = 40;
const TRIALS_PER_WAY: u64 = 12;
/// If few of the trials are accepted, more are made, until so many inputs are known or so many tried.
const ENOUGH_LEGAL: usize = 8;
const MOST_TRIALS: u64 = 240;

#[derive(Clone, Copy)]
enum Way {
    AsAsked,
    Uniform,
    Tiny,
    Mutation,
}

const WAYS: [Way; 4] = [Way::AsAsked, Way::Uniform, Way::Tiny, Way::Mutation];

#[derive(Default)]
pub(super) struct Guidance {
    /// For each of [`WAYS`], how many of its first trials were accepted.
    accepted: [u64; WAYS.len()],
    legal: Vec<StructuredInput>,
}

impl PreparedProblem {
    /// Makes an input that is not discarded, and prepares it.
    pub fn generate_legal(
        &self,
        worker: &mut Worker,
        source: usize,
        seed: u64,
        size: Size,
    ) -> Result<(GeneratedInput, PreparedCase)> {
        let first = self.generate(worker, source, seed, size)?;
        let error = match self.prepare(worker, CaseSource::Generated(&first)) {
            Ok(case) => return Ok((first, case)),
            Err(error) if error.discards(&first) => error.for_input(&first),
            Err(error) => return Err(error.for_input(&first)),
        };
        for attempt in 1..=MOST_REPLACEMENTS {
            let keeps_size =
                attempt <= REPLACEMENTS_OF_FULL_SIZE || matches!(size, Size::Typical(_));
            let size = if keeps_size {
                size
            } else {
                Size::UpTo(
                    size.number().min(1 << 20)
                        >> (attempt - REPLACEMENTS_OF_FULL_SIZE)
                            .min(20)
                            .min(size.number().max(8).ilog2() as u64 - 3),
                )
            };
            let Some(input) = self.replacement(worker, (seed, attempt), size, !keeps_size) else {
                continue;
            };
            match self.prepare(worker, CaseSource::Generated(&input)) {
                Ok(case) => return Ok((input, case)),
                Err(error) if error.discards(&input) => {}
                Err(error) => return Err(error.for_input(&input)),
            }
        }
        Err(error.context(format!("{MOST_REPLACEMENTS} more inputs were discarded after this one")))
    }

    /// Another input for a seed whose earlier attempts were discarded. A mutation may be much smaller
    /// than `size`.
    pub fn replacement(
        &self,
        worker: &mut Worker,
        (seed, attempt): (u64, u64),
        size: Size,
        may_mutate: bool,
    ) -> Option<GeneratedInput> {
        let guidance = self.guidance.get_or_init(|| self.learn(worker));
        let mut random = Random::new(Random::new(seed).below(u64::MAX) ^ attempt);
        let ways = WAYS
            .iter()
            .zip(guidance.accepted)
            .filter(|(way, _)| may_mutate || !matches!(way, Way::Mutation));
        let tickets: Vec<Way> = ways
            .flat_map(|(way, accepted)| std::iter::repeat_n(*way, 1 + 4 * accepted as usize))
            .collect();
        let way = tickets[random.below(tickets.len() as u64) as usize];
        let input = self.make(way, &guidance.legal, &mut random, size)?;
        Some(GeneratedInput { origin: format!("the spec, in place of seed {seed}"), ..input })
    }

    fn make(
        &self,
        way: Way,
        legal: &[StructuredInput],
        random: &mut Random,
        size: Size,
    ) -> Option<GeneratedInput> {
        let (seed, is_small) = (random.below(u64::MAX), matches!(size, Size::UpTo(_)));
        let size = match way {
            Way::Mutation => return self.mutation(legal, seed),
            Way::Uniform => Size::Typical(size.number()),
            Way::Tiny if is_small => Size::Tiny(size.number()),
            _ => size,
        };
        self.run_spec(self.spec_at(0)?, seed, size).ok()
    }

    fn learn(&self, worker: &mut Worker) -> Guidance {
        let mut guidance =
            Guidance { legal: self.stored_structures().to_vec(), ..Guidance::default() };
        let mut random = Random::new(0);
        for trial in 0..MOST_TRIALS {
            let (round, way) = (trial / WAYS.len() as u64, trial as usize % WAYS.len());
            if round >= TRIALS_PER_WAY && guidance.legal.len() >= ENOUGH_LEGAL {
                break;
            }
            let input = self.make(
                WAYS[way],
                &guidance.legal,
                &mut random,
                Size::UpTo(2 + round % TRIALS_PER_WAY),
            );
            if let Some(input) =
                input.filter(|input| self.prepare(worker, CaseSource::Generated(input)).is_ok())
            {
                guidance.accepted[way] += u64::from(round < TRIALS_PER_WAY);
                guidance.legal.extend(input.structure);
            }
        }
        guidance
    }
}
