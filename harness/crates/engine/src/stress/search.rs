//! Judges the stored cases, and then tries one seed after another until a solution fails.
//!
//! A seed alone decides its inputs, and results are read in the order of their seeds, so the
//! first failure is the same however many workers there are.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use harness_base::text::visible;
use harness_model::{Case, Counterexample, Event, Stage, StressReport};

use super::seeds::{Discard, SeedResult, source_and_size, try_seed};
use super::shrink::{ShrinkOptions, shrink};
use super::stored;
use super::tester::{Failure, Tester};
use crate::workers::{Pool, Worker};

/// A search proves nothing if it discards more than this many inputs for each that it judges.
const MOST_DISCARDS_PER_INPUT: u64 = 20;

#[derive(Clone, Copy, Debug)]
pub struct SearchLimits {
    pub first_seed: u64,
    pub runs: Option<u64>,
    pub duration: Option<Duration>,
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

#[derive(Default)]
pub struct SearchResult {
    pub report: StressReport,
    pub failure: Option<Failure>,
    /// Why the first discarded input was discarded, if nearly all were.
    pub why_nothing_was_tested: Option<Error>,
}

/// With `only_case`, there is no search: that case is judged, and shrunk if it fails.
pub fn search(
    tester: &Tester,
    pool: &Pool,
    (limits, only_case): (SearchLimits, Option<&Case>),
    emit: &mut dyn FnMut(Event<'_>),
) -> Result<SearchResult> {
    let mut result = SearchResult::default();
    let stored = match only_case {
        Some(case) => {
            result.report.extra_inputs = 1;
            let failure = pool.with_worker(|worker| stored::test_case(tester, worker, case));
            failure
                .with_context(|| format!("case {}", visible(&case.name)))?
                .map(|failure| (case, failure))
        }
        None => {
            let deadline = limits.duration.map(|duration| Instant::now() + duration);
            stored::first_failure(tester, pool, deadline, &mut result.report, emit)
        }
    };
    let (case, found) = match stored {
        Some((case, failure)) => (Some(case), Some((limits.first_seed, failure))),
        None if only_case.is_some() => (None, None),
        None => (None, try_seeds(tester, pool, limits, &mut result, emit)?),
    };
    let (prepared, report) = (&tester.prepared, &mut result.report);
    report.has_reference = prepared.can_check_answers()
        || report.checked > 0
        || (found.is_some() && tester.has_only_a_checker());
    report.unchecked_from_bytes = prepared.preparer.references.unanswered_from();

    let Some((seed, failure)) = found else { return Ok(result) };
    let original_bytes = failure.input.text.len();
    report.largest_input_bytes = report.largest_input_bytes.max(original_bytes);
    let options =
        ShrinkOptions { seed: case.is_none().then_some(seed), may_guess: only_case.is_some() };
    pool.with_worker(|worker| tester.check_warm_runs(worker, &failure));
    let failure = shrink(tester, pool, failure, options, emit);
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
        validated: prepared.preparer.validators.can_validate(),
        case: case.map(|case| case.name.clone()),
    });
    Ok(SearchResult { failure: Some(failure), ..result })
}

fn try_seeds(
    tester: &Tester,
    pool: &Pool,
    limits: SearchLimits,
    SearchResult { report, why_nothing_was_tested, .. }: &mut SearchResult,
    emit: &mut dyn FnMut(Event<'_>),
) -> Result<Option<(u64, Failure)>> {
    let started = Instant::now();
    let last_wanted = AtomicUsize::new(usize::MAX);
    let work = |worker: &mut Worker, index: usize| {
        if index > last_wanted.load(Relaxed)
            || (index > 0 && limits.duration.is_some_and(|duration| started.elapsed() >= duration))
        {
            return None;
        }
        let seed = limits.first_seed.wrapping_add(index as u64);
        let result = try_seed(tester, worker, seed);
        if !matches!(result, Ok(SeedResult { failure: None, .. })) {
            last_wanted.fetch_min(index, Relaxed);
        }
        Some((seed, result))
    };

    let (source, size) = source_and_size(tester, limits.first_seed);
    let doubt = pool
        .with_worker(|worker| tester.doubt_about_checker(worker, source, limits.first_seed, size));
    doubt.inspect(|warning| emit(Event::Warning(warning)));

    emit(Event::Stage(Stage::Stressing, 0));
    let (mut judged, mut first_discard, mut has_crashed) = (0, None, false);
    let found = pool.stream_while(
        limits.runs.map_or(usize::MAX / 2, |runs| runs as usize),
        work,
        |results| -> Result<_> {
            for (seed, result) in results {
                report.runs += 1;
                let result = result?;
                judged += result.judged;
                report.checked += u64::from(result.was_checked);
                report.extra_inputs += result.extra_inputs;
                report.discarded += result.discards.len() as u64;
                report.largest_input_bytes =
                    report.largest_input_bytes.max(result.largest_input_bytes);
                for Discard { why, is_crash } in result.discards {
                    // The input may be legal after all, and the reference wrong.
                    if is_crash && !std::mem::replace(&mut has_crashed, true) {
                        emit(Event::Warning(&format!(
                            "inputs that the reference fails on are discarded; first, {why:#}"
                        )));
                    }
                    first_discard.get_or_insert(why);
                }
                if let Some(failure) = result.failure {
                    return Ok(Some((seed, *failure)));
                }
                emit(Event::Searched {
                    runs: report.runs,
                    largest_input_bytes: report.largest_input_bytes,
                });
            }
            Ok(None)
        },
    )?;
    *why_nothing_was_tested = first_discard
        .filter(|_| found.is_none() && report.discarded > MOST_DISCARDS_PER_INPUT * judged);
    Ok(found)
}
