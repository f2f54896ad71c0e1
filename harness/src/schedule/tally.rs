//! Gathers the judgements, which arrive in order, into results for solutions and problems.

use std::path::Path;
use std::time::Duration;

use super::Options;
use super::builds::Obstacle;
use super::plan::{Done, Entrant, Plan};
use super::pool::Cancelled;
use super::supply::Shortage;
use crate::disk::is_empty_file;
use crate::model::{
    CaseResult, Data, Event, Expectation, Fault, Problem, ProblemResult, SolutionResult, Verdict,
};
use crate::text::{clip, name_of, visible_lines};

/// Beyond this many, a solution's failures keep their message but not their evidence.
const FAILURES_WITH_DETAILS: usize = 20;
const MESSAGE_CHARACTERS: usize = 8000;

pub struct Tally<'a> {
    /// One for each job; `None` for a case that was not run.
    pub results: &'a mut dyn Iterator<Item = Result<Option<Done>, Cancelled>>,
    pub root: &'a Path,
    pub options: Options,
    pub emit: &'a mut dyn FnMut(Event<'_>),
    /// Set by the first failure under `--fail-fast`.
    pub has_stopped: bool,
}

impl Tally<'_> {
    pub fn problem(&mut self, plan: &Plan<'_>) -> ProblemResult {
        let mut result = ProblemResult::unjudged(&plan.entry.problem);
        let mut fault = plan.entry.fault.clone();
        if fault.is_none() && self.has_stopped {
            result.skipped.get_or_insert_with(|| ProblemResult::NOT_REACHED.to_owned());
        }
        for entrant in &plan.solutions {
            if self.has_stopped {
                break;
            }
            match self.solution(plan, entrant, &mut fault) {
                Ok(judged)
                    if judged.verdict == Verdict::Ac
                        && let Some(input) = blank_case(&plan.entry.problem) =>
                {
                    fault.get_or_insert(Fault::Incomplete(format!(
                        "its only case is empty: put a sample in {input}, and its answer in `out`"
                    )));
                }
                Ok(judged) => {
                    self.has_stopped = self.options.fail_fast && !judged.ok;
                    result.solutions.push(judged);
                }
                Err(Obstacle::MissingTool(advice)) => {
                    _ = fault.get_or_insert(Fault::Incomplete(advice))
                }
                Err(_) => result.skipped = Some(ProblemResult::NOT_REACHED.to_owned()),
            }
        }
        match fault {
            Some(Fault::Incomplete(cause)) if self.options.allow_incomplete => {
                result.skipped = Some(cause)
            }
            fault => result.error = fault.map(|fault| fault.to_string()),
        }
        (self.emit)(Event::Problem(&result));
        result
    }

    fn solution(
        &mut self,
        plan: &Plan<'_>,
        Entrant { solution, limits, series }: &Entrant<'_>,
        fault: &mut Option<Fault>,
    ) -> Result<SolutionResult, Obstacle> {
        let expected = &solution.expected;
        let (verdict, message, cases) = match series {
            Err(Obstacle::Refused(words)) => (Verdict::Ce, Some(words), Vec::new()),
            Err(Obstacle::Failed(error)) => (Verdict::Je, Some(error), Vec::new()),
            Err(other) => return Err(other.clone()),
            Ok(_) => {
                let cases = self.cases(plan, expected, fault).ok_or(Obstacle::Interrupted)?;
                let failure = cases.iter().map(|case| case.verdict).find(|&got| got != Verdict::Ac);
                (failure.unwrap_or(Verdict::Ac), None, cases)
            }
        };
        // A solution that is meant to fail need not fail on the few cases that were asked for.
        let has_passed =
            verdict == Verdict::Ac && (expected.allows_passing() || plan.entry.problem.is_partial);
        let is_met = has_passed
            || expected.is_met_by(verdict)
            || cases.iter().any(|case| expected.is_met_by(case.verdict));
        let mut result = SolutionResult {
            name: solution.name.clone(),
            file: solution
                .source
                .path()
                .map(|path| name_of(path.strip_prefix(self.root).unwrap_or(path))),
            verdict,
            expected: expected.clone(),
            ok: false,
            message: message
                .map(|message| visible_lines(clip(message.trim_end(), MESSAGE_CHARACTERS))),
            time_limit_ms: limits.time.as_millis() as u64,
            memory_limit_kib: limits.memory.kib(),
            cases,
        };
        result.ok = is_met && !result.has_judge_error();
        Ok(result)
    }

    /// `None` if the run was interrupted before the solution's verdict was certain.
    fn cases(
        &mut self,
        plan: &Plan<'_>,
        expected: &Expectation,
        fault: &mut Option<Fault>,
    ) -> Option<Vec<CaseResult>> {
        let mut cases = Vec::new();
        let (mut failures, mut is_settled, mut has_gaps) = (0, false, false);
        for (case, supply) in plan.entry.problem.cases.iter().zip(&plan.supplies) {
            let Some(Ok(result)) = self.results.next() else {
                has_gaps = true;
                continue;
            };
            (self.emit)(Event::Step);
            let Some(Done { judgement, rerun, is_reused }) = result.filter(|_| !is_settled) else {
                continue;
            };
            let has_failed = judgement.verdict != Verdict::Ac;
            failures += usize::from(has_failed);
            is_settled = expected.is_met_by(judgement.verdict)
                || (has_failed && self.options.fail_fast && !expected.allows_failing());
            let is_case_at_fault = judgement.faulty_part.is_some()
                || matches!(supply.get(), Some(Err(Shortage::IllegalInput(_))));
            if is_case_at_fault && !matches!(fault, Some(Fault::Invalid(_))) {
                *fault = judgement.message.clone().map(Fault::Invalid);
            }
            cases.push(CaseResult {
                name: case.name.clone(),
                verdict: judgement.verdict,
                cpu_ms: milliseconds(judgement.usage.cpu),
                wall_ms: milliseconds(judgement.usage.wall),
                memory_kib: judgement.usage.memory.kib(),
                cached: is_reused,
                message: judgement.message,
                rerun,
                answer_from: supply
                    .get()
                    .and_then(|supply| supply.as_ref().ok()?.answer_from.clone()),
                details: judgement.details.filter(|_| failures <= FAILURES_WITH_DETAILS),
            });
        }
        // A failure stands without the other cases; a pass does not.
        (!has_gaps || is_settled || (failures > 0 && !expected.allows_failing())).then_some(cases)
    }
}

/// The input of a problem's only case, if both its files are still empty, as `new` leaves them.
fn blank_case(problem: &Problem) -> Option<String> {
    let is_blank = |data: &Data| data.file().is_some_and(is_empty_file);
    let [case] = &problem.cases[..] else { return None };
    (!problem.is_partial && is_blank(&case.input) && case.answer.as_ref().is_some_and(is_blank))
        .then(|| case.input.origin())
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
