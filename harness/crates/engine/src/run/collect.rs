//! Puts together the result of each problem, from the outcomes of its jobs.

use std::path::Path;

use harness_model::{
    Event, Missing, ProblemResult, SelectedProblem, Skip, Solution, SolutionResult, Unfinished,
    Verdict,
};

use super::case_faults::CaseFaults;
use super::empty_pass::{lack_behind_pass, lack_behind_wrong_answer};
use super::gather::{Interrupted, gather_cases};
use super::job::JobOutcome;
use super::plan::{ProblemPlan, SolutionPlan};
use super::standing::Standing;
use super::{JudgeOptions, headroom};
use crate::build::BuildError;
use crate::workers::{OrderedResults, Worker};

/// Reads the outcomes of a run's jobs. It must be given the plans in the order of those jobs.
pub struct Collector<'a> {
    /// `None` after the first failure under `--fail-fast`. Dropping them stops the workers.
    outcomes: Option<OrderedResults<JobOutcome>>,
    /// The folder that paths in the results are relative to.
    root: &'a Path,
    /// Runs a package's scorer, while the pool's workers are busy with later cases.
    worker: Worker,
    options: JudgeOptions,
}

/// Why a solution has no result.
enum NoResult {
    /// Something that it takes to judge it is not there, such as a compiler or an answer.
    Missing(Missing),
    Interrupted(Interrupted),
}

/// A problem's result while its solutions are being added.
struct ProblemDraft {
    result: ProblemResult,
    /// The first thing that the problem was found to lack.
    missing: Option<Missing>,
    faults: CaseFaults,
}

impl<'a> Collector<'a> {
    pub fn new(
        outcomes: OrderedResults<JobOutcome>,
        root: &'a Path,
        worker: Worker,
        options: JudgeOptions,
    ) -> Self {
        Self { outcomes: Some(outcomes), root, worker, options }
    }

    /// Waits for the jobs of this problem, and returns its result.
    pub fn problem(
        &mut self,
        plan: &ProblemPlan,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> ProblemResult {
        let selected = &plan.selected;
        let mut draft = ProblemDraft::new(plan, self.root);
        if self.has_stopped() && plan.error.is_none() && plan.missing.is_empty() {
            draft.result.skipped.get_or_insert(Skip::NotReached);
        }
        for (solution, planned) in selected.solutions.iter().zip(&plan.solutions) {
            if self.has_stopped() {
                break;
            }
            match self.solution(selected, solution, planned, &mut draft, emit) {
                Ok(result) => self.add_result(&mut draft, result),
                Err(NoResult::Missing(missing)) => draft.note_missing(missing),
                Err(NoResult::Interrupted(interrupted)) => {
                    draft.note_interrupt(selected, solution, interrupted);
                }
            }
        }
        draft.finish(plan, self.options, emit)
    }

    /// Whether `--fail-fast` has ended the run.
    fn has_stopped(&self) -> bool {
        self.outcomes.is_none()
    }

    /// Adds a solution's result to the draft, and ends the run if `--fail-fast` calls for that.
    fn add_result(&mut self, draft: &mut ProblemDraft, result: SolutionResult) {
        if self.options.fail_fast && !result.ok && !result.has_no_verdict() {
            self.outcomes = None;
        }
        draft.result.solutions.push(result);
    }

    /// Waits for the jobs of one solution, and returns its result.
    fn solution(
        &mut self,
        selected: &SelectedProblem,
        solution: &Solution,
        planned: &SolutionPlan,
        draft: &mut ProblemDraft,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<SolutionResult, NoResult> {
        let run = match &planned.run {
            Ok(run) => run,
            Err(error) => {
                let mut standing = self.standing_of_unbuilt(selected, error)?;
                standing.add_up_scores(selected, None, &mut self.worker);
                return Ok(standing.into_result(selected, solution, planned.limits, self.root));
            }
        };
        let Some(outcomes) = &mut self.outcomes else { return Err(NoResult::NOT_STARTED) };
        let cases = gather_cases(outcomes, run, self.options, &mut draft.faults, emit)
            .map_err(NoResult::Interrupted)?;
        if cases.needs_checker {
            let missing = selected.problem.missing_checker();
            // Under `--allow-incomplete` such cases are left out, and the rest must not make a pass.
            if cases.results.iter().all(|case| case.verdict == Verdict::Ac) {
                return Err(NoResult::Missing(missing));
            }
            draft.note_missing(missing);
        }
        let mut standing = Standing::of_cases(cases);
        standing.add_up_scores(selected, run.prepared().scorer.as_ref(), &mut self.worker);
        let mut result = standing.into_result(selected, solution, planned.limits, self.root);
        let lack = match result.verdict {
            Verdict::Ac => lack_behind_pass(&run.cases, solution),
            Verdict::Wa => lack_behind_wrong_answer(&run.cases, solution),
            _ => None,
        };
        if let Some(missing) = lack {
            return Err(NoResult::Missing(missing));
        }
        if !result.ok {
            result.warnings = run.compiler_warnings().to_vec();
        }
        Ok(result)
    }

    /// The CE or JE of a solution that did not build, or one of whose helpers did not.
    fn standing_of_unbuilt(
        &self,
        selected: &SelectedProblem,
        error: &BuildError,
    ) -> Result<Standing, NoResult> {
        match error {
            BuildError::CompileError(words) => Ok(Standing::compile_error(selected, words.clone())),
            BuildError::Failed(why) => Ok(Standing::judge_error(why.clone())),
            // In `harness grade`, one entrant's missing compiler must not hold up the others' results.
            BuildError::Missing(tool) if self.options.is_for_entrants => {
                Ok(Standing::judge_error(tool.to_string()))
            }
            BuildError::Missing(tool) => Err(NoResult::Missing(tool.clone())),
            BuildError::Interrupted => Err(NoResult::NOT_STARTED),
        }
    }
}

impl NoResult {
    /// The run ended before any of the solution's cases was judged.
    const NOT_STARTED: Self = Self::Interrupted(Interrupted { finished_cases: 0 });
}

impl ProblemDraft {
    fn new(plan: &ProblemPlan, root: &Path) -> Self {
        let mut result = ProblemResult::unjudged(&plan.selected, &plan.warnings, root);
        result.error.clone_from(&plan.error);
        Self { result, missing: plan.missing.first().cloned(), faults: CaseFaults::default() }
    }

    fn note_missing(&mut self, missing: Missing) {
        self.missing.get_or_insert(missing);
    }

    /// Marks the problem as not judged to its end, and records how far the solution got.
    fn note_interrupt(
        &mut self,
        selected: &SelectedProblem,
        solution: &Solution,
        interrupted: Interrupted,
    ) {
        self.result.skipped = Some(Skip::NotReached);
        if interrupted.finished_cases > 0 {
            self.result.unfinished.push(Unfinished {
                name: solution.name.clone(),
                finished_cases: interrupted.finished_cases,
                all_cases: selected.cases.len(),
            });
        }
    }

    /// Adds what concerns the problem as a whole: its error, its warnings and its headroom.
    fn finish(
        self,
        plan: &ProblemPlan,
        options: JudgeOptions,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> ProblemResult {
        let Self { mut result, missing, faults } = self;
        if result.error.is_none() {
            result.error.clone_from(&faults.first_error);
        }
        if result.error.is_none()
            && let Some(missing) = missing
        {
            result.missing = Some(missing.kind());
            if options.allow_incomplete {
                result.skipped = Some(Skip::Reason(missing.to_string()));
            } else {
                result.error = Some(missing.to_string());
            }
        }

        let warnings = [plan.checker_warning.clone(), faults.cleaning_warning(&plan.selected)];
        for warning in warnings.into_iter().flatten() {
            emit(Event::Warning(&warning));
            result.warnings.push(warning);
        }
        if options.headroom && !result.solutions.is_empty() {
            result.headroom = Some(headroom::measure(&plan.selected, &result.solutions));
        }
        result
    }
}
