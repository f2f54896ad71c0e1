//! Tries one seed after another until a solution fails.
//!
//! A seed alone decides its input, and results are read in the order of their seeds, so the
//! first failure is the same however many workers there are.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::shrink::shrink;
use super::tester::{Failure, TestResult, Tester};
use crate::judge::Worker;
use crate::model::{Counterexample, Event, StressReport};
use crate::prepare::LARGEST_FOR_A_GENERATOR;
use crate::spec::{Random, Size};
use crate::workers::Pool;

/// Seeds come in rounds of this many, over which the size grows but stays small. In one round of
/// every `ROUNDS_PER_CLIMB`, the last `LARGE_SIZES` seeds climb to the largest size instead.
const ROUND: u64 = 64;
const LARGE_SIZES: u64 = 10;
const ROUNDS_PER_CLIMB: u64 = 4;

#[derive(Clone, Copy, Debug)]
pub struct SearchLimits {
    pub first_seed: u64,
    pub runs: Option<u64>,
    pub duration: Option<Duration>,
}

/// Which input source a seed goes to, and at what size.
fn source_and_size(tester: &Tester, seed: u64) -> (usize, Size) {
    let (round, step) = (seed / ROUND, seed % ROUND);
    // The sources take turns, and the turns shift after each climb, so that every source gets every
    // size.
    let source = (seed.wrapping_add(round / ROUNDS_PER_CLIMB)
        % tester.prepared.input_sources() as u64) as usize;
    let spec = tester.prepared.spec_at(source);
    let Some(large_step) =
        step.checked_sub(ROUND - LARGE_SIZES).filter(|_| round % ROUNDS_PER_CLIMB == 0)
    else {
        let extra = if round % 2 == 1 { Random::new(seed).below(1 + step / 2) } else { 0 };
        return (source, Size::UpTo(1 + step / 6 + extra));
    };
    let largest = spec.map_or(LARGEST_FOR_A_GENERATOR, |spec| spec.largest_size());
    // Going down from the largest size, each is at most half of the one above it.
    let shift = (largest.ilog2().saturating_sub(3) as u64
        * (LARGE_SIZES - 2).saturating_sub(large_step))
    .div_ceil(LARGE_SIZES - 2);
    (
        source,
        if large_step == LARGE_SIZES - 1 { Size::MAX } else { Size::OneCase(largest >> shift) },
    )
}

pub fn search(
    tester: &Tester,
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
        let (source, size) = source_and_size(tester, seed);
        let mut length = 0;
        let result = tester
            .prepared
            .generate(worker, source, seed, size)
            .inspect(|input| length = input.text.len())
            .and_then(|input| tester.test(worker, input, None));
        if !matches!(result, Ok(TestResult::Passed { .. })) {
            last_wanted.fetch_min(index, Relaxed);
        }
        Some((seed, length, result))
    };

    let (source, size) = source_and_size(tester, limits.first_seed);
    let doubt = pool
        .with_worker(|worker| tester.doubt_about_checker(worker, source, limits.first_seed, size));
    doubt.inspect(|warning| emit(Event::Warning(warning)));

    emit(Event::Stage("stressing", 0));
    let mut report = StressReport::default();
    let found = pool.stream_while(
        limits.runs.map_or(usize::MAX / 2, |runs| runs as usize),
        work,
        |results| -> Result<_> {
            for (seed, length, result) in results {
                (report.runs, report.largest_input_bytes) =
                    (report.runs + 1, report.largest_input_bytes.max(length));
                match result? {
                    TestResult::Passed { was_checked } => report.checked += u64::from(was_checked),
                    TestResult::Failed(failure) => return Ok(Some((seed, *failure))),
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
        (tester.prepared.can_check_answers(), tester.prepared.unanswered_from());

    let Some((seed, failure)) = found else { return Ok((report, None)) };
    let original_bytes = failure.input.text.len();
    let failure = shrink(tester, pool, failure, seed, emit);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    report.failure = Some(Counterexample {
        solution: tester.solutions[failure.solution].name.to_owned(),
        verdict: failure.judgement.verdict,
        seed,
        input: text(&failure.input.text),
        expected: failure.answer.as_deref().map(text),
        actual: text(&failure.judgement.output),
        saved: None,
        message: failure.judgement.message.clone(),
        original_bytes,
        details: failure.judgement.details.clone(),
    });
    Ok((report, Some(failure)))
}

impl SearchLimits {
    /// With neither a count nor a time, a search lasts ten seconds.
    pub fn new(first_seed: u64, runs: Option<u64>, duration: Option<Duration>) -> Self {
        Self {
            first_seed,
            runs,
            duration: duration.or(runs.is_none().then_some(Duration::from_secs(10))),
        }
    }
}
