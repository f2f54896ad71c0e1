//! Tries one seed after another until a solution fails.
//!
//! A seed alone decides its input, and results are read in the order of their seeds, so the
//! first failure is the same however many workers there are.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::lab::{Failure, Finding, Lab};
use super::samples::LARGEST_FOR_A_GENERATOR;
use super::shrink::shrink;
use crate::judge::Worker;
use crate::model::{Counterexample, Event, StressReport};
use crate::schedule::Pool;
use crate::spec::{Random, Size};

/// Seeds come in rounds: small sizes that grow, and in some rounds a ladder up to the largest.
const ROUND: u64 = 64;
const RUNGS: u64 = 10;
const ROUNDS_PER_LADDER: u64 = 4;

#[derive(Clone, Copy, Debug)]
pub struct SearchLimits {
    pub first_seed: u64,
    pub runs: Option<u64>,
    pub duration: Option<Duration>,
}

/// Which maker a seed goes to, and at what size.
fn recipe(lab: &Lab<'_>, seed: u64) -> (usize, Size) {
    let (round, step) = (seed / ROUND, seed % ROUND);
    // Each maker gets every step of a round in turn.
    let maker = (seed.wrapping_add(round / ROUNDS_PER_LADDER) % lab.makers() as u64) as usize;
    let spec = lab.problem.spec.as_ref().filter(|_| maker == 0);
    let Some(rung) = step.checked_sub(ROUND - RUNGS).filter(|_| round % ROUNDS_PER_LADDER == 0)
    else {
        let extra = if round % 2 == 1 { Random::new(seed).below(1 + step / 2) } else { 0 };
        return (maker, Size::UpTo(1 + step / 6 + extra));
    };
    let largest = spec.map_or(LARGEST_FOR_A_GENERATOR, |spec| spec.largest_size());
    // From the top down, each rung is half or less of the last.
    let shift = (largest.ilog2().saturating_sub(3) as u64 * (RUNGS - 2).saturating_sub(rung))
        .div_ceil(RUNGS - 2);
    (maker, if rung == RUNGS - 1 { Size::MAX } else { Size::OneCase(largest >> shift) })
}

pub fn search(
    lab: &Lab<'_>,
    pool: &Pool,
    limits: SearchLimits,
    emit: &mut dyn FnMut(Event<'_>),
) -> Result<(StressReport, Option<Failure>)> {
    let started = Instant::now();
    let last_wanted = AtomicUsize::new(usize::MAX);
    let work = |worker: &mut Worker, index: usize| {
        if index > last_wanted.load(Relaxed)
            || (index > 0 && limits.duration.is_some_and(|duration| started.elapsed() >= duration))
        {
            return None;
        }
        let seed = limits.first_seed.wrapping_add(index as u64);
        let (maker, size) = recipe(lab, seed);
        let mut length = 0;
        let finding = lab
            .make(worker, maker, seed, size)
            .inspect(|sample| length = sample.text.len())
            .and_then(|sample| lab.test(worker, sample, None));
        if !matches!(finding, Ok(Finding::Passed { .. })) {
            last_wanted.fetch_min(index, Relaxed);
        }
        Some((seed, length, finding))
    };

    emit(Event::Stage("stressing", 0));
    let mut report = StressReport::default();
    let found = pool.stream_while(
        limits.runs.map_or(usize::MAX / 2, |runs| runs as usize),
        work,
        |results| -> Result<_> {
            for (seed, length, finding) in results {
                (report.runs, report.largest_input_bytes) =
                    (report.runs + 1, report.largest_input_bytes.max(length));
                match finding? {
                    Finding::Passed { was_checked } => report.checked += u64::from(was_checked),
                    Finding::Failed(failure) => return Ok(Some((seed, *failure))),
                }
                emit(Event::Searched {
                    runs: report.runs,
                    largest_input_bytes: report.largest_input_bytes,
                });
            }
            Ok(None)
        },
    )?;
    (report.has_reference, report.unchecked_from_bytes) =
        (lab.can_check_answers(), lab.unchecked_from());

    let Some((seed, failure)) = found else { return Ok((report, None)) };
    let original_bytes = failure.sample.text.len();
    let failure = shrink(lab, pool, failure, seed, emit);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    report.failure = Some(Counterexample {
        solution: lab.solutions[failure.solution].name.to_owned(),
        verdict: failure.judgement.verdict,
        seed,
        input: text(&failure.sample.text),
        expected: failure.answer.as_deref().map(text),
        actual: text(&failure.judgement.output),
        saved: None,
        message: failure.judgement.message.clone(),
        original_bytes,
        details: failure.judgement.details.clone(),
    });
    Ok((report, Some(failure)))
}
