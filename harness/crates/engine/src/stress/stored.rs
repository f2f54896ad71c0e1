//! Judges the cases that a problem stores, which `stress` does before it generates any.

use anyhow::{Context, Result, bail};
use harness_base::text::visible;
use harness_model::{Case, Event, Stage};

use super::tally::Tally;
use super::tester::{Failure, TestResult, Tested, Tester};
use super::trial::{Fate, Trial};
use crate::deadline::Deadline;
use crate::prepare::GeneratedInput;
use crate::workers::{Pool, Worker};

/// A stored case on which a solution fails.
pub struct StoredFailure<'a> {
    pub case: &'a Case,
    pub failure: Failure,
}

/// Returns the first stored case that fails, and counts those that it judges in `tally`.
///
/// A case that cannot be judged is passed over with a warning, since `run` is the command that reports
/// it. No case but the first is begun after the deadline.
pub fn first_failure<'a>(
    tester: &'a Tester,
    pool: &Pool,
    deadline: Deadline,
    tally: &mut Tally,
    emit: &mut dyn FnMut(Event<'_>),
) -> Option<StoredFailure<'a>> {
    let all_cases = &tester.prepared.selected().cases;
    let cases: Vec<&Case> = all_cases.iter().filter(|case| case.input.is_stored()).collect();
    emit(Event::Stage(Stage::JudgingStoredCases, cases.len()));
    let work = |worker: &mut Worker, index: usize| {
        if index > 0 && deadline.has_passed() {
            return None;
        }
        Some(test_case(tester, worker, cases[index]))
    };
    pool.stream_while(cases.len(), work, |results| {
        for (&case, result) in cases.iter().zip(results) {
            if let Ok((trial, _)) = &result {
                tally.add_stored(trial);
            }
            match result {
                Ok((_, Some(failure))) => return Some(StoredFailure { case, failure }),
                Ok((_, None)) => emit(Event::Step),
                Err(error) => {
                    let warning = format!("case {} is passed over: {error:#}", visible(&case.name));
                    emit(Event::Warning(&warning));
                }
            }
        }
        None
    })
}

/// Tries every solution on one of the problem's cases, and returns what came of it, with the first failure.
pub fn test_case(
    tester: &Tester,
    worker: &mut Worker,
    case: &Case,
) -> Result<(Trial, Option<Failure>)> {
    let prepared = match tester.prepared.prepare_listed(worker, case) {
        Ok(prepared) => prepared,
        Err(error) => bail!(error.judgement(case).message.unwrap_or_default()),
    };
    let text = prepared.files().input_text().context("cannot read it")?;
    let mut trial = Trial::new(&text, Fate::Failed);
    let input = GeneratedInput::from_text(text, case.input.origin());
    trial.fate = match tester.test_prepared(worker, &prepared, Tested::AllOnStoredCase, input)? {
        TestResult::Failed(failure) => return Ok((trial, Some(*failure))),
        TestResult::Passed { fate: Fate::NeedsChecker, .. } => {
            bail!("{}", tester.prepared.problem().missing_checker())
        }
        TestResult::Passed { fate, .. } => fate,
        TestResult::Discarded(_) => Fate::Unanswered,
    };
    if case.answer.is_some() {
        tester.lone_checker.note_that_it_works();
        tester.note_stored_answer(&prepared);
    }
    Ok((trial, None))
}
