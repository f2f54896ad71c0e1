//! Gathers the outcomes of jobs, which arrive in order, into results for solutions and problems.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use harness_base::disk::is_empty_file;
use harness_base::text::{clip, counted, relative_name, visible_message};
use harness_model::{
    CasePart, CaseResult, Data, Event, GroupId, Missing, Points, ProblemResult, SelectedProblem,
    Skip, Solution, SolutionResult, Unanswered, Unfinished, Verbosity, Verdict,
};

use super::conditions::Findings;
use super::cutoffs::Cutoffs;
use super::job::{JobOutcome, JudgedCase, SolutionRun};
use super::plan::{ProblemPlan, SolutionPlan};
use super::{JudgeOptions, headroom};
use crate::build::BuildError;
use crate::judge::score_group;
use crate::score::{Mark, Scores};
use crate::workers::{OrderedResults, Worker};

/// Beyond this many, a solution's failures keep their message but not their evidence.
const FAILURES_WITH_DETAILS: usize = 20;
const MESSAGE_CHARACTERS: usize = 8000;

pub struct Collector<'a> {
    /// The jobs' results in order, with `None` for a case that did not need to run. The first
    /// failure under `--fail-fast` sets this field to `None`, which stops the workers.
    pub results: Option<OrderedResults<Option<JobOutcome>>>,
    /// The folder that paths in the results are relative to.
    pub root: &'a Path,
    /// For a package's scorer.
    pub worker: Worker,
    pub options: JudgeOptions,
}

/// What one solution's cases gave.
#[derive(Default)]
struct JudgedCases {
    results: Vec<CaseResult>,
    unanswered: Vec<Unanswered>,
    /// One for each of the problem's cases, if they make a score.
    marks: Option<Vec<Mark>>,
    /// Each case's name, with what the validator wrote for the judges.
    feedback: Vec<(String, String)>,
}

/// What the solutions' runs show about the problem itself.
struct ProblemFindings {
    result: ProblemResult,
    /// The files that had to be cleaned, each by the index of its case.
    cleaned: BTreeSet<(usize, CasePart)>,
}

impl Collector<'_> {
    pub fn problem(
        &mut self,
        plan: &ProblemPlan,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> ProblemResult {
        let result = ProblemResult {
            error: plan.error.clone(),
            ..ProblemResult::unjudged(&plan.selected, &plan.warnings, self.root)
        };
        let mut whole = ProblemFindings { result, cleaned: BTreeSet::new() };
        let mut missing = plan.missing.first().cloned();
        if whole.result.error.is_none() && missing.is_none() && self.results.is_none() {
            whole.result.skipped.get_or_insert(Skip::NotReached);
        }
        for (solution, planned) in plan.selected.solutions.iter().zip(&plan.solutions) {
            if self.results.is_none() {
                break;
            }
            match self.solution(&plan.selected, solution, planned, &mut whole, emit) {
                Ok(judged)
                    if judged.verdict == Verdict::Ac
                        && let Some(input) = blank_case(&plan.selected) =>
                {
                    missing.get_or_insert_with(|| Missing::Sample { input: input.to_owned() });
                }
                Ok(judged) => {
                    self.results.take_if(|_| {
                        self.options.fail_fast && !judged.ok && !judged.has_no_verdict()
                    });
                    whole.result.solutions.push(judged);
                }
                Err(BuildError::Missing(tool)) => _ = missing.get_or_insert(tool),
                Err(_) => whole.result.skipped = Some(Skip::NotReached),
            }
        }
        let ProblemFindings { mut result, cleaned } = whole;
        let missing = missing.filter(|_| result.error.is_none());
        result.missing = missing.as_ref().map(Missing::kind);
        match missing.map(|missing| missing.to_string()) {
            Some(cause) if self.options.allow_incomplete => {
                result.skipped = Some(Skip::Reason(cause))
            }
            Some(cause) => result.error = Some(cause),
            None => {}
        }
        for warning in plan
            .checker_warning()
            .cloned()
            .into_iter()
            .chain(cleaning_warning(&plan.selected, &cleaned))
        {
            emit(Event::Warning(&warning));
            result.warnings.push(warning);
        }
        if self.options.headroom && !result.solutions.is_empty() {
            result.headroom = Some(headroom::measure(&plan.selected, &result.solutions));
        }
        result
    }

    /// Collects one solution's result. Only a missing tool or an interrupt is returned as an error;
    /// any other build error becomes the solution's CE or JE. `whole` gets an error if one of the
    /// problem's cases turns out to be at fault.
    fn solution(
        &mut self,
        selected: &SelectedProblem,
        solution: &Solution,
        SolutionPlan { limits, run }: &SolutionPlan,
        whole: &mut ProblemFindings,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<SolutionResult, BuildError> {
        let (expected, mut judged) = (&solution.expected, JudgedCases::default());
        let (mut verdict, mut message) = match run {
            Err(BuildError::CompileError(words)) => {
                let marks = (0..selected.cases.len())
                    .map(|case| Mark::unjudged(selected, case, Verdict::Ce));
                judged.marks = selected.groups.is_scored().then(|| marks.collect());
                (Verdict::Ce, Some(words.clone()))
            }
            Err(BuildError::Failed(error)) => (Verdict::Je, Some(error.clone())),
            Err(BuildError::Missing(tool)) if self.options.is_for_entrants => {
                (Verdict::Je, Some(tool.to_string()))
            }
            Err(other) => return Err(other.clone()),
            Ok(run) => {
                judged = self
                    .cases(selected, solution, run, whole, emit)
                    .ok_or(BuildError::Interrupted)?;
                let mut verdicts = judged.results.iter().map(|case| case.verdict);
                if judged.results.is_empty() {
                    (Verdict::Je, Some("no case has an answer".to_owned()))
                } else {
                    (verdicts.find(|&got| got != Verdict::Ac).unwrap_or(Verdict::Ac), None)
                }
            }
        };
        let JudgedCases { results: cases, unanswered, marks, feedback } = judged;
        let mut run_scorer = |arguments: &[String], members: &[(Verdict, Points)]| {
            let scorer = run.as_ref().ok().and_then(|run| run.problem().scorer.as_ref());
            score_group(scorer.context("there is no scorer")?, &mut self.worker, arguments, members)
        };
        let scores =
            marks.map(|marks| Scores::add_up(selected, &marks, &mut run_scorer)).transpose();
        let scores = scores.unwrap_or_else(|error| {
            (verdict, message) = (Verdict::Je, Some(format!("{error:#}")));
            None
        });
        let top = scores.as_ref().and_then(|scores| scores.of(GroupId::TOP));
        // A scorer may reject a solution that has passed every case.
        let rejection =
            top.map(|mark| mark.verdict).filter(|&it| verdict == Verdict::Ac && it != Verdict::Ac);
        if let Some(rejection) = rejection {
            (verdict, message) = (
                rejection,
                Some(format!("it passed every case, and the package's scorer gives {rejection}")),
            );
        }
        // A solution that is meant to fail need not fail on the few cases that were asked for.
        let has_passed =
            verdict == Verdict::Ac && (expected.allows_passing() || selected.is_partial());
        let is_met = has_passed
            || expected.is_met_by(verdict)
            || cases.iter().any(|case| expected.is_met_by(case.verdict));
        let findings =
            Findings { selected, cases: &cases, feedback: &feedback, scores: scores.as_ref() };
        let mut conditions = expected.conditions.iter().filter(|_| is_met && !cases.is_empty());
        let unmet = conditions.find_map(|condition| findings.unmet(condition));
        let total = top.map(|mark| mark.score);
        let mut result = SolutionResult {
            name: solution.name.clone(),
            file: solution.source.path().map(|path| relative_name(path, self.root)),
            verdict,
            expected: expected.clone(),
            ok: false,
            unmet,
            score: total.map(|total| total.points.rounded()),
            max_score: total.and_then(|total| total.most).map(Points::rounded),
            groups: scores.map(|scores| scores.subtasks(selected)).unwrap_or_default(),
            message: message
                .map(|message| visible_message(&clip(message.trim_end(), MESSAGE_CHARACTERS))),
            time_limit_ms: limits.time.as_millis() as u64,
            memory_limit_kib: limits.memory.kib(),
            cases,
            unanswered,
            unsolved: false,
            warnings: Vec::new(),
        };
        result.ok = is_met && result.unmet.is_none() && !result.has_judge_error();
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
        selected: &SelectedProblem,
        Solution { name, expected, .. }: &Solution,
        run: &SolutionRun,
        whole: &mut ProblemFindings,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Option<JudgedCases> {
        let (mut judged, mut marks) = (JudgedCases::default(), Vec::new());
        let cutoffs = Cutoffs::new(selected, self.options);
        let (mut failures, mut last_failure, mut has_gaps) = (0, Verdict::Wa, false);
        for (index, case) in selected.cases.iter().enumerate() {
            let result = self.results.as_mut()?.next().flatten();
            result.iter().for_each(|_| emit(Event::Step));
            let JudgedCase { judgement, rerun, is_reused, answer_from } = match result.flatten() {
                _ if !cutoffs.is_needed(selected, index) => {
                    marks.push(Mark::unjudged(selected, index, last_failure));
                    continue;
                }
                Some(JobOutcome::Judged(judged)) => judged,
                Some(JobOutcome::Unanswered(case)) => {
                    judged.unanswered.push(case);
                    continue;
                }
                None => {
                    has_gaps = true;
                    continue;
                }
            };
            cutoffs.note(selected, expected, index, &judgement);
            let verdict = judgement.verdict;
            if verdict != Verdict::Ac {
                (failures, last_failure) = (failures + 1, verdict);
            }
            if verdict != Verdict::Je {
                let unscored = || Mark::unjudged(selected, index, verdict);
                marks.push(judgement.score.map_or_else(unscored, |score| Mark { verdict, score }));
            }
            if judgement.faulty_part.is_some() && whole.result.error.is_none() {
                whole.result.error.clone_from(&judgement.message);
            }
            whole.cleaned.extend(run.cleaned_parts(index).iter().map(|&part| (index, part)));
            if !judgement.feedback.is_empty() {
                judged.feedback.push((case.name.clone(), judgement.feedback));
            }
            let group =
                selected.groups.scored_at(case.group).filter(|&group| group != GroupId::TOP);
            judged.results.push(CaseResult {
                name: case.name.clone(),
                verdict,
                group: group.map(|group| selected.groups.name(group)),
                score: judgement.score.map(|score| score.points.rounded()),
                cpu_ms: milliseconds(judgement.usage.cpu),
                wall_ms: milliseconds(judgement.usage.wall),
                wall_judged: judgement.usage.lacks_cpu_time,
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
        let has_failed = failures > 0 && !expected.allows_failing();
        let is_cut_short = has_failed && self.options.fail_fast;
        let has_score =
            selected.groups.is_scored() && marks.len() == selected.cases.len() && !is_cut_short;
        judged.marks = has_score.then_some(marks);
        // A failure stands without the other cases; a pass does not.
        if !has_gaps || has_failed || (cutoffs.is_settled() && !selected.groups.is_scored()) {
            return Some(judged);
        }
        let unfinished = Unfinished {
            name: name.clone(),
            finished_cases: judged.results.len(),
            all_cases: selected.cases.len(),
        };
        whole.result.unfinished.extend((!judged.results.is_empty()).then_some(unfinished));
        None
    }
}

fn cleaning_warning(
    selected: &SelectedProblem,
    cleaned: &BTreeSet<(usize, CasePart)>,
) -> Option<String> {
    let &(case, part) = cleaned.first()?;
    let case = &selected.cases[case];
    let first =
        case.answer.as_ref().filter(|_| part == CasePart::Answer).unwrap_or(&case.input).origin();
    let others =
        (cleaned.len() > 1).then(|| format!(" and {}", counted(cleaned.len() - 1, "other file")));
    Some(format!(
        "{first}{} had to be cleaned of CRLF, a byte-order mark or a missing final newline, which the package's own judge will not do",
        others.unwrap_or_default()
    ))
}

/// The input of a problem's only case, if both its files are still empty, as `new` leaves them.
fn blank_case(selected: &SelectedProblem) -> Option<&Path> {
    let is_blank = |data: &Data| data.file().is_some_and(is_empty_file);
    let [case] = &selected.cases[..] else { return None };
    let is_blank = !selected.is_partial()
        && !selected.problem.is_for_kattis
        && is_blank(&case.input)
        && case.answer.as_ref().is_some_and(is_blank);
    case.input.file().filter(|_| is_blank)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
