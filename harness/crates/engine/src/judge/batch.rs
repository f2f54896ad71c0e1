//! An ordinary case: the input goes in, and the output is compared or checked.

use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use harness_base::units::Bytes;
use harness_compare::{Mismatch, compare};
use harness_exec::Outcome;
use harness_model::{RunFailure, Verbosity, Verdict};
use harness_source::comparison_for;

use super::bad_case::BadCase;
use super::calls::expected_of;
use super::case_files::CaseFiles;
use super::conventions::Conventions;
use super::decision::{DecidedRun, Decision};
use super::helper_words::{failure_with_output, with_stderr};
use super::output::run_and_read_output;
use super::verdict::failure_of;
use super::{Judge, evidence, several_answers};
use crate::files::{self, CaseFile};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A judgement keeps at most this much of the start of an output, to show it. All of it is still judged.
pub(crate) const KEPT_OUTPUT: Bytes = Bytes::from_mb(1);

/// A statement may give an answer as a sentence, which the user then has to rewrite.
const HOW_TO_WRITE_A_RESULT: &str = "; write only the value that the method returns, such as \
    `[1,2]` or `\"ab\"`, or `2, nums = [1,2,_]` for a length and an array that is changed in place";

/// What became of the output as it was read.
enum OutputCheck {
    Right,
    Wrong(Mismatch),
    /// The output was written to disk, for the checkers to read.
    Stored,
    /// There is nothing to judge it by.
    Unchecked,
}

/// Runs a solution on a case, and decides by its limits and its output. Unless a checker needs it, the
/// output is compared as it comes, and is never stored.
pub(super) fn judge(
    judge: &Judge,
    worker: &mut Worker,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<DecidedRun> {
    let mut answer = None;
    let mut limits = solution.process_limits;
    if let Some(answer_file) = case.answer_file() {
        let reader = answer_file.reader()?;
        limits.output = solution.limits.output_for(reader.size_on_disk);
        answer = Some(reader);
    }

    let stored_output = worker.temp_file("output");
    let mut kept_output = Vec::new();
    let read_output = |output: &mut dyn Read| {
        output.take(length_to_keep(judge, case).0).read_to_end(&mut kept_output)?;
        let mut whole_output = kept_output.as_slice().chain(output);
        if uses_checkers(judge, case) {
            files::write(&mut whole_output, &stored_output)?;
            return Ok(OutputCheck::Stored);
        }
        match &mut answer {
            Some(answer) => compare_with_answer(&mut whole_output, answer, solution, case),
            None => Ok(OutputCheck::Unchecked),
        }
    };
    let run =
        run_and_read_output(&judge.conventions, worker, solution, &limits, case, read_output)?;

    let mut decision = match failure_of(solution, &run.outcome, &limits) {
        Some(failure) => {
            let is_output_right = matches!(run.read, Ok(OutputCheck::Right));
            failed_run(failure, &run.outcome, is_output_right)
        }
        None => match run.read {
            Ok(OutputCheck::Right | OutputCheck::Unchecked) => Decision::accepted(),
            Ok(OutputCheck::Wrong(mismatch)) => match case.answer_file() {
                Some(answer) if several_answers::are_allowed(case) => {
                    several_answers::decide(&judge.conventions, mismatch, &kept_output, answer)?
                }
                _ => wrong_answer(mismatch),
            },
            Ok(OutputCheck::Stored) => check_stored_output(judge, worker, case, &stored_output)?,
            Err(why_no_output) => Decision::new(Verdict::Wa, why_no_output),
        },
    };
    decision.output = kept_output;
    Ok(DecidedRun { decision, outcome: run.outcome })
}

/// Whether there are checkers, and they have all that they need to judge this case.
fn uses_checkers(judge: &Judge, case: CaseFiles<'_>) -> bool {
    !judge.checkers.is_empty() && (case.answer.is_some() || !judge.conventions.needs_answers)
}

/// How much of the output the judgement is to hold.
fn length_to_keep(judge: &Judge, case: CaseFiles<'_>) -> Bytes {
    // An output that nothing judges is shown instead.
    let may_be_unjudged = !uses_checkers(judge, case)
        && (case.answer.is_none() || several_answers::are_allowed(case));
    if judge.keeps_output || *judge.verbosity == Verbosity::Everything || may_be_unjudged {
        KEPT_OUTPUT
    } else {
        Bytes(0)
    }
}

fn compare_with_answer(
    output: &mut dyn Read,
    answer: impl Read,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<OutputCheck> {
    let mut expected = expected_of(solution, answer)?;
    let comparison = comparison_for(&solution.source, case.rules.comparison);
    match compare(output, &mut expected, &comparison) {
        Ok(None) => Ok(OutputCheck::Right),
        Ok(Some(mismatch)) => Ok(OutputCheck::Wrong(mismatch)),
        // This kind of error means that the answer itself is malformed.
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            let advice =
                if solution.source.is_function_style() { HOW_TO_WRITE_A_RESULT } else { "" };
            Err(BadCase::answer(format!("{error}{advice}")).into())
        }
        Err(error) => Err(error.into()),
    }
}

/// The decision for a run that broke a limit or crashed. It says so if a crash is all that is wrong.
fn failed_run(failure: RunFailure, outcome: &Outcome, is_output_right: bool) -> Decision {
    let RunFailure { verdict, cause } = failure;
    let has_printed = outcome.output.0 > 0;
    if verdict == Verdict::Re && is_output_right && has_printed {
        return Decision::new(verdict, format!("{cause}, after the right answer"));
    }
    Decision::new(verdict, cause)
}

/// The decision for an output that differs from the answer.
pub(super) fn wrong_answer(mismatch: Mismatch) -> Decision {
    let mut decision = Decision::new(Verdict::Wa, mismatch.message);
    decision.details.diff = mismatch.diff;
    decision.details.hint = mismatch.hint;
    decision.details.answer_line = mismatch.answer_line;
    decision
}

/// Asks the checkers. They give no diff, so a failure gets the beginnings of the output and the answer.
fn check_stored_output(
    judge: &Judge,
    worker: &mut Worker,
    case: CaseFiles<'_>,
    output: &Path,
) -> Result<Decision> {
    let mut decision = judge.check(worker, case, output)?;
    // A checker that walks the output and the answer side by side finds no fault in an empty output.
    if decision.verdict == Verdict::Ac
        && decision.award.is_none()
        && judge.conventions.is_checker_guessed
        && let Some(answer) = case.answer_file()
        && CaseFile::raw(output).is_blank()?
        && !answer.is_blank()?
    {
        let message = "the checker accepts an empty output, although the answer is not empty; \
            if it is meant to, name it as the `checker` under `[roles]` in problem.toml";
        decision = Decision::new(Verdict::Je, message.to_owned());
    }
    // An award that is less than full marks becomes WA when the score is settled.
    let may_fail = decision.verdict != Verdict::Ac || decision.award.is_some();
    if may_fail {
        decision.details.output = evidence::beginning(CaseFile::raw(output));
        if let Some(answer) = case.answer_file() {
            decision.details.answer = evidence::beginning(answer);
        }
    }
    Ok(decision)
}

/// Has a reference write the answer to a case. If it fails, returns its verdict and the cause.
pub(super) fn write_answer(
    conventions: &Conventions,
    worker: &mut Worker,
    reference: &Runnable,
    case: CaseFiles<'_>,
    answer: &mut dyn Write,
) -> Result<Option<RunFailure>> {
    let limits = &reference.process_limits;
    let store = |output: &mut dyn Read| io::copy(output, answer).context("cannot store an answer");
    let run = run_and_read_output(conventions, worker, reference, limits, case, store)?;
    if let Some(failure) = failure_with_output(reference, &run.outcome) {
        return Ok(Some(failure));
    }
    match run.read {
        Ok(_) => Ok(None),
        Err(why_no_output) => {
            let cause = with_stderr(why_no_output, &run.outcome);
            Ok(Some(RunFailure { verdict: Verdict::Wa, cause }))
        }
    }
}
