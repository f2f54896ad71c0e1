//! Gathers the judgements, which arrive in order, into results for solutions and problems.

use std::path::Path;
use std::time::Duration;

use super::Options;
use super::builds::Builds;
use crate::build::Built;
use crate::judge::Judgement;
use crate::model::{
    CaseResult, Entry, Event, Fault, Problem, ProblemResult, Solution, SolutionResult, Verdict,
};
use crate::text::{clip, name_of, visible_lines};

/// Beyond this many, a solution's failures keep their message but not their evidence.
const FAILURES_WITH_DETAILS: usize = 20;
const MESSAGE_CHARACTERS: usize = 8000;

pub struct Tally<'a> {
    /// One for each case of each solution that was built; `None` for a case that was not run.
    pub results: &'a mut dyn Iterator<Item = Option<(Judgement, bool)>>,
    pub builds: &'a Builds<'a>,
    pub root: &'a Path,
    pub options: Options,
    pub emit: &'a mut dyn FnMut(Event<'_>),
    /// Set by the first failure under `--fail-fast`.
    pub has_stopped: bool,
}

/// Why a solution has no result.
enum Unjudged {
    MissingTool(String),
    Interrupted,
}

impl<'a> Tally<'a> {
    pub fn problem(&mut self, entry: &'a Entry) -> ProblemResult {
        let problem = &entry.problem;
        let mut result = ProblemResult::unjudged(problem);
        let mut fault = entry.fault.clone();
        if fault.is_none() && self.has_stopped {
            result.skipped.get_or_insert_with(|| ProblemResult::NOT_REACHED.to_owned());
        }
        for solution in problem.solutions.iter().filter(|_| entry.fault.is_none()) {
            if self.has_stopped {
                break;
            }
            match self.solution(problem, solution) {
                Ok(judged) => {
                    self.has_stopped = self.options.fail_fast && !judged.ok;
                    result.solutions.push(judged);
                }
                Err(Unjudged::MissingTool(advice)) => {
                    _ = fault.get_or_insert(Fault::Incomplete(advice))
                }
                Err(Unjudged::Interrupted) => {
                    result.skipped = Some(ProblemResult::NOT_REACHED.to_owned())
                }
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
        problem: &Problem,
        solution: &'a Solution,
    ) -> Result<SolutionResult, Unjudged> {
        let (verdict, message, cases) =
            match self.builds.get(&solution.source).ok_or(Unjudged::Interrupted)? {
                Ok(Built::MissingTool(advice)) => {
                    return Err(Unjudged::MissingTool(advice.clone()));
                }
                Ok(Built::Rejected(words)) => (Verdict::Ce, Some(words), Vec::new()),
                Err(error) => (Verdict::Je, Some(error), Vec::new()),
                Ok(Built::Ready(_)) => {
                    let cases = self.cases(problem, solution)?;
                    (
                        cases
                            .iter()
                            .map(|case| case.verdict)
                            .find(|&verdict| verdict != Verdict::Ac)
                            .unwrap_or(Verdict::Ac),
                        None,
                        cases,
                    )
                }
            };
        let expected = &solution.expected;
        // A solution that is meant to fail need not fail on the few cases that were asked for.
        let has_passed =
            verdict == Verdict::Ac && (expected.allows_passing() || problem.is_partial);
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
            time_limit_ms: problem.limits_for(solution.source.language()).time.as_millis() as u64,
            cases,
        };
        result.ok = is_met && !result.has_judge_error();
        Ok(result)
    }

    fn cases(
        &mut self,
        problem: &Problem,
        solution: &Solution,
    ) -> Result<Vec<CaseResult>, Unjudged> {
        let mut cases = Vec::new();
        let (mut failures, mut is_settled) = (0, false);
        for case in &problem.cases {
            let Some(result) = self.results.next() else {
                // A failure stands without the remaining cases; a pass does not.
                let stands = is_settled || (failures > 0 && !solution.expected.allows_failing());
                return if stands { Ok(cases) } else { Err(Unjudged::Interrupted) };
            };
            (self.emit)(Event::Step);
            let Some((judgement, rerun)) = result.filter(|_| !is_settled) else { continue };
            let has_failed = judgement.verdict != Verdict::Ac;
            failures += usize::from(has_failed);
            is_settled = solution.expected.is_met_by(judgement.verdict)
                || (has_failed && self.options.fail_fast && !solution.expected.allows_failing());
            cases.push(CaseResult {
                name: case.name.clone(),
                verdict: judgement.verdict,
                cpu_ms: milliseconds(judgement.usage.cpu),
                wall_ms: milliseconds(judgement.usage.wall),
                memory_kib: judgement.usage.memory.kib(),
                cached: false,
                message: judgement.message,
                rerun,
                details: judgement.details.filter(|_| failures <= FAILURES_WITH_DETAILS),
            });
        }
        Ok(cases)
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
