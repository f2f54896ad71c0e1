//! Makes a judgement of a decision, by adding as much evidence as the verdict and the user call for.

use harness_exec::{Capture, Outcome, Stop};
use harness_model::{Verbosity, Verdict};

use super::case_files::CaseFiles;
use super::decision::Decision;
use super::judgement::Judgement;
use super::{Judge, evidence, hints};
use crate::runnable::Runnable;

/// A failure gets excerpts of the input, the output and stderr, and a hint. A pass gets only what the
/// user has asked to see.
pub(super) fn conclude(
    judge: &Judge,
    decision: Decision,
    outcome: &Outcome,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Judgement {
    let verdict = decision.verdict;
    let is_explained = verdict != Verdict::Ac || *judge.verbosity == Verbosity::Everything;
    let mut details = decision.details;

    if shows_all_of_stderr(judge, case) {
        details.stderr = evidence::in_full(&outcome.stderr);
    } else if is_explained {
        details.stderr = evidence::ending(&outcome.stderr);
    }
    if is_explained {
        details.input = evidence::beginning(case.input_file());
        if let Some(hint) = hints::hint(verdict, outcome, judge, solution) {
            details.hint = Some(hint);
        }
    }
    if let Some(lines) = output_excerpt(judge, verdict, &decision.output, outcome, solution) {
        details.output = lines;
    }

    let has_details = is_explained || !details.stderr.is_empty();
    Judgement {
        verdict,
        score: decision.score,
        feedback: decision.feedback,
        usage: outcome.usage,
        was_stopped: matches!(outcome.stopped, Some(Stop::Cpu | Stop::Wall)),
        faulty_part: None,
        needs_checker: decision.needs_checker,
        message: decision.message,
        details: if has_details { Some(Box::new(details)) } else { None },
        output: decision.output,
    }
}

fn shows_all_of_stderr(judge: &Judge, case: CaseFiles<'_>) -> bool {
    // With no answer to judge by, what was printed is all that there is to see.
    let lacks_answer = case.answer.is_none() && judge.conventions.needs_answers;
    *judge.verbosity > Verbosity::Nothing || lacks_answer
}

/// The lines of the output to show: all of them if the user asked for that, and the last ones if the run
/// was cut short. With `None`, a diff, a checker's excerpt or a transcript is left to show it.
fn output_excerpt(
    judge: &Judge,
    verdict: Verdict,
    kept_output: &[u8],
    outcome: &Outcome,
    solution: &Runnable,
) -> Option<Vec<String>> {
    if judge.is_interactive() {
        return None;
    }
    // The stdout of a function-style program is its driver's encoding of the result, which is not for
    // people to read.
    let has_driver = solution.source.is_function_style();
    if *judge.verbosity == Verbosity::Everything {
        let is_stdout = !has_driver && judge.conventions.output_file.is_none();
        if is_stdout {
            return Some(evidence::in_full(&outcome.stdout));
        }
        let mut output = Capture::default();
        output.push(kept_output);
        return Some(evidence::in_full(&output));
    }
    let was_cut_short = matches!(verdict, Verdict::Re | Verdict::Tle | Verdict::Mle);
    if was_cut_short && !has_driver { Some(evidence::ending(&outcome.stdout)) } else { None }
}
