//! Gathers the outcomes of jobs, which arrive in order, into results for solutions and problems.

use std::path::Path;
use std::time::Duration;

use super::JudgeOptions;
use super::job::{JobOutcome, JudgedCase};
use super::plan::{ProblemPlan, SolutionPlan};
use crate::build::BuildError;
use crate::disk::is_empty_file;
use crate::load::{self, Root};
use crate::model::{
    CaseResult, Data, Event, Missing, Problem, ProblemResult, Skip, Solution, SolutionResult,
    Unanswered, Unfinished, Verbosity, Verdict,
};
use crate::text::{clip, relative_name, visible_message};
use crate::workers::OrderedResults;

/// Beyond this many, a solution's failures keep their message but not their evidence.
const FAILURES_WITH_DETAILS: usize = 20;
const MESSAGE_CHARACTERS: usize = 8000;

pub struct Collector<'a> {
    /// The jobs' results in order, with `None` for a case that did not need to run. The first
    /// failure under `--fail-fast` sets this field to `None`, which stops the workers.
    pub results: Option<OrderedResults<Option<JobOutcome>>>,
    pub root: &'a Root,
    pub options: JudgeOptions,
    pub emit: &'a mut dyn FnMut(Event<'_>),
}

impl Collector<'_> {
    pub fn problem(&mut self, plan: &ProblemPlan) -> ProblemResult {
        let mut result = ProblemResult {
            error: plan.error.clone(),
            ..ProblemResult::unjudged(&plan.problem, &plan.warnings, &self.root.folder)
        };
        let mut missing = plan.missing.first().cloned();
        if result.error.is_none() && missing.is_none() && self.results.is_none() {
            result.skipped.get_or_insert(Skip::NotReached);
        }
        for (solution, planned) in plan.problem.solutions.iter().zip(&plan.solutions) {
            if self.results.is_none() {
                break;
            }
            match self.solution(&plan.problem, solution, planned, &mut result) {
                Ok(judged)
                    if judged.verdict == Verdict::Ac
                        && let Some(input) = blank_case(&plan.problem) =>
                {
                    missing.get_or_insert_with(|| Missing::Sample { input: input.to_owned() });
                }
                Ok(judged) => {
                    self.results.take_if(|_| {
                        self.options.fail_fast && !judged.ok && !judged.has_no_verdict()
                    });
                    result.solutions.push(judged);
                }
                Err(BuildError::Missing(tool)) => _ = missing.get_or_insert(tool),
                Err(_) => result.skipped = Some(Skip::NotReached),
            }
        }
        let missing = missing.filter(|_| result.error.is_none());
        result.missing = missing.as_ref().map(Missing::kind);
        match missing.map(|missing| missing.to_string()) {
            Some(cause) if self.options.allow_incomplete => {
                result.skipped = Some(Skip::Reason(cause))
            }
            Some(cause) => result.error = Some(cause),
            None => {}
        }
        if let Some(warning) = plan.checker_warning() {
            (self.emit)(Event::Warning(warning));
            result.warnings.push(warning.clone());
        }
        (self.emit)(Event::Problem(&result));
        result
    }

    /// Collects one solution's result. Only a missing tool or an interrupt is returned as an error;
    /// any other build error becomes the solution's CE or JE. `whole` gets an error if one of the
    /// problem's cases turns out to be at fault.
    fn solution(
        &mut self,
        problem: &Problem,
        solution: &Solution,
        SolutionPlan { limits, run }: &SolutionPlan,
        whole: &mut ProblemResult,
    ) -> Result<SolutionResult, BuildError> {
        let expected = &solution.expected;
        let (mut unanswered, no_answers) = (Vec::new(), "no case has an answer".to_owned());
        let (verdict, message, cases) = match run {
            Err(BuildError::CompileError(words)) => (Verdict::Ce, Some(words), Vec::new()),
            Err(BuildError::Failed(error)) => (Verdict::Je, Some(error), Vec::new()),
            Err(other) => return Err(other.clone()),
            Ok(_) => {
                let cases = self
                    .cases(problem, solution, &mut unanswered, whole)
                    .ok_or(BuildError::Interrupted)?;
                let failure = cases.iter().map(|case| case.verdict).find(|&got| got != Verdict::Ac);
                if cases.is_empty() {
                    (Verdict::Je, Some(&no_answers), cases)
                } else {
                    (failure.unwrap_or(Verdict::Ac), None, cases)
                }
            }
        };
        // A solution that is meant to fail need not fail on the few cases that were asked for.
        let has_passed =
            verdict == Verdict::Ac && (expected.allows_passing() || problem.is_partial);
        let is_met = has_passed
            || expected.is_met_by(verdict)
            || cases.iter().any(|case| expected.is_met_by(case.verdict));
        let mut result = SolutionResult {
            name: solution.name.clone(),
            file: solution.source.path().map(|path| relative_name(path, &self.root.folder)),
            verdict,
            expected: expected.clone(),
            ok: false,
            message: message
                .map(|message| visible_message(&clip(message.trim_end(), MESSAGE_CHARACTERS))),
            time_limit_ms: limits.time.as_millis() as u64,
            memory_limit_kib: limits.memory.kib(),
            cases,
            unanswered,
            unsolved: false,
            warnings: Vec::new(),
        };
        result.ok = is_met && !result.has_judge_error();
        result.unsolved = !result.ok
            && !result.has_judge_error()
            && !expected.allows_failing()
            && load::is_untouched(self.root, &solution.source);
        if let Ok(run) = run.as_ref().map(|run| run.compiler_warnings())
            && !result.ok
        {
            result.warnings = run.to_vec();
        }
        Ok(result)
    }

    /// Returns `None` if the run was interrupted before the solution's verdict was certain.
    fn cases(
        &mut self,
        problem: &Problem,
        Solution { name, expected, .. }: &Solution,
        unanswered: &mut Vec<Unanswered>,
        whole: &mut ProblemResult,
    ) -> Option<Vec<CaseResult>> {
        let mut cases = Vec::new();
        let (mut failures, mut is_settled, mut has_gaps) = (0, false, false);
        for case in &problem.cases {
            let Some(result) = self.results.as_mut()?.next().flatten() else {
                has_gaps = true;
                continue;
            };
            (self.emit)(Event::Step);
            let JudgedCase { judgement, rerun, is_reused, answer_from } =
                match result.filter(|_| !is_settled) {
                    Some(JobOutcome::Judged(judged)) => judged,
                    Some(JobOutcome::Unanswered(case)) => {
                        unanswered.push(case);
                        continue;
                    }
                    None => continue,
                };
            let has_failed = judgement.verdict != Verdict::Ac;
            failures += usize::from(has_failed);
            is_settled = expected.is_met_by(judgement.verdict)
                || (has_failed && self.options.fail_fast && !expected.allows_failing());
            if judgement.faulty_part.is_some() && whole.error.is_none() {
                whole.error.clone_from(&judgement.message);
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
                answer_from,
                details: judgement.details.filter(|_| {
                    failures <= FAILURES_WITH_DETAILS
                        || self.options.verbosity == Verbosity::Everything
                }),
            });
        }
        // A failure stands without the other cases; a pass does not.
        if !has_gaps || is_settled || (failures > 0 && !expected.allows_failing()) {
            return Some(cases);
        }
        let unfinished = Unfinished {
            name: name.clone(),
            finished_cases: cases.len(),
            all_cases: problem.cases.len(),
        };
        whole.unfinished.extend((!cases.is_empty()).then_some(unfinished));
        None
    }
}

/// The input of a problem's only case, if both its files are still empty, as `new` leaves them.
fn blank_case(problem: &Problem) -> Option<&Path> {
    let is_blank = |data: &Data| data.file().is_some_and(is_empty_file);
    let [case] = &problem.cases[..] else { return None };
    let is_blank =
        !problem.is_partial && is_blank(&case.input) && case.answer.as_ref().is_some_and(is_blank);
    case.input.file().filter(|_| is_blank)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
