//! Judges the cases that a problem stores, which `stress` does before it generates any.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Context, Result};
use harness_base::text::visible;
use harness_model::{Case, Event, Stage, StressReport};

use super::tester::{Failure, TestResult, Tester};
use crate::prepare::GeneratedInput;
use crate::workers::{Pool, Worker};

/// Returns the first case that fails. One that cannot be judged is passed over with a warning, since
/// `run` is the command that reports it. No case is begun after the deadline.
pub fn first_failure<'a>(
    tester: &'a Tester,
    pool: &Pool,
    deadline: Option<Instant>,
    report: &mut StressReport,
    emit: &mut dyn FnMut(Event<'_>),
) -> Option<(&'a Case, Failure)> {
    let cases: Vec<&Case> =
        tester.prepared.selected.cases.iter().filter(|case| case.input.is_stored()).collect();
    emit(Event::Stage(Stage::JudgingStoredCases, cases.len()));
    let work = |worker: &mut Worker, index: usize| {
        deadline
            .is_none_or(|deadline| index == 0 || Instant::now() < deadline)
            .then(|| test_case(tester, worker, cases[index]))
    };
    pool.stream_while(cases.len(), work, |results| {
        for (&case, result) in cases.iter().zip(results) {
            report.extra_inputs += u64::from(result.is_ok());
            match result {
                Ok(Some(failure)) => return Some((case, failure)),
                Ok(None) => emit(Event::Step),
                Err(error) => emit(Event::Warning(&format!(
                    "case {} is passed over: {error:#}",
                    visible(&case.name)
                ))),
            }
        }
        None
    })
}

pub fn test_case(tester: &Tester, worker: &mut Worker, case: &Case) -> Result<Option<Failure>> {
    let prepared = tester.prepared.prepare_listed(worker, case);
    let prepared = prepared
        .map_err(|error| anyhow::anyhow!(error.judgement(case).message.unwrap_or_default()))?;
    let input = || {
        let text = prepared.files().input_text().context("cannot read it")?;
        Ok(GeneratedInput { text, structure: None, origin: case.input.origin() })
    };
    Ok(match tester.judge(worker, &prepared, None, input)? {
        TestResult::Failed(failure) => Some(*failure),
        _ => {
            tester.has_passed_a_stored_case.fetch_or(case.answer.is_some(), Relaxed);
            None
        }
    })
}
