//! Judges one solution on one case, and runs the helpers that this takes.
//!
//! A [`Judge`] takes a case through these steps:
//!
//! | Step | Files |
//! |---|---|
//! | run the solution, once or in several passes | `passes`, and then `batch` or `interactive` |
//! | see whether it broke a limit or crashed | `verdict`, `crash` |
//! | if it has an interactor, find the side that failed, and judge the log | `blame`, `interactor_log` |
//! | compare its output, or ask the checkers | `batch`, `several_answers`, `checkers`, `protocol` |
//! | turn a checker's number into a score | `award`, `decision` |
//! | quote a helper that has failed | `helper_words`, `feedback` |
//! | make sure that a failure is not the machine's fault | `faults` |
//! | add the evidence and a hint | `conclusion`, `evidence`, `hints` |
//!
//! A search also runs programs for no verdict, by `observation` and `findings`.

mod award;
mod bad_case;
mod batch;
mod blame;
mod calls;
mod case_files;
mod checkers;
mod conclusion;
mod conventions;
mod crash;
mod decision;
mod evidence;
mod faults;
mod feedback;
mod findings;
mod given_input;
mod helper_arguments;
mod helper_words;
mod hints;
mod interaction;
mod interactive;
mod interactor_log;
mod judgement;
mod nonsense;
mod observation;
mod output;
mod passes;
mod protocol;
mod rerun;
mod scorer;
mod several_answers;
mod try_out;
mod validator;
mod verdict;

use std::io::Write;

use anyhow::Result;
use harness_base::NotHashed;
use harness_model::{RunFailure, TaskKind, Verbosity, Verdict};

use crate::runnable::Runnable;
use crate::workers::Worker;
pub(crate) use batch::KEPT_OUTPUT;
pub(crate) use calls::{CaseCalls, expected_of};
pub use case_files::CaseFiles;
pub(crate) use case_files::InputKind;
pub(crate) use conventions::Conventions;
use decision::{DecidedRun, Decision};
pub(crate) use evidence::first_lines;
pub(crate) use findings::{Finding, OVERFLOW};
pub(crate) use helper_words::{failure_with_output, with_stderr};
pub(crate) use judgement::Judgement;
pub(crate) use nonsense::Reaction;
pub(crate) use observation::Observation;
pub(crate) use rerun::{CaseRun, judge_with_rerun};
pub(crate) use scorer::score_group;
pub use try_out::{LaidOutCase, TryOutInput};
pub(crate) use validator::validate;

/// Decides a problem's cases, by a comparison, a checker or an interactor. Its hash is part of the
/// key under which the cache records that a case was passed.
#[derive(Hash)]
pub struct Judge {
    pub(crate) conventions: Conventions,
    pub(crate) task: TaskKind<Runnable>,
    pub(crate) checkers: Vec<Runnable>,
    /// Whether a judgement is to hold the beginning of the solution's output.
    pub(crate) keeps_output: bool,
    /// How much evidence is kept of a pass. That cannot change a verdict.
    pub(crate) verbosity: NotHashed<Verbosity>,
}

impl Judge {
    /// Runs a solution on a case, and gives the verdict. If the judging itself fails, that is JE.
    pub(crate) fn judge(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: CaseFiles<'_>,
    ) -> Judgement {
        match self.try_to_judge(worker, solution, case) {
            Ok(judgement) => judgement,
            Err(error) => Judgement::error(&error),
        }
    }

    fn try_to_judge(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: CaseFiles<'_>,
    ) -> Result<Judgement> {
        let DecidedRun { mut decision, outcome } = passes::run_all(self, worker, solution, case)?;
        self.settle_score(worker, case, &mut decision)?;
        if decision.verdict != Verdict::Ac {
            faults::fail_on_machine_fault(self, worker, solution, &decision, &outcome)?;
        }
        Ok(conclusion::conclude(self, decision, &outcome, solution, case))
    }

    /// Turns any number that a helper gave the case into its score and its final verdict.
    fn settle_score(
        &self,
        worker: &mut Worker,
        case: CaseFiles<'_>,
        decision: &mut Decision,
    ) -> Result<()> {
        let points_of_answer = self.points_of_answer(worker, case, decision.award)?;
        let scoring = if decision.verdict == Verdict::Je { None } else { case.rules.scoring };
        decision.settle_score(scoring, points_of_answer);
        Ok(())
    }

    /// Has a reference write the answer to a case. If it fails, returns its verdict and the cause.
    pub(crate) fn solve(
        &self,
        worker: &mut Worker,
        reference: &Runnable,
        case: CaseFiles<'_>,
        answer: &mut dyn Write,
    ) -> Result<Option<RunFailure>> {
        let conventions = &self.conventions;
        match &self.task {
            TaskKind::Batch => batch::write_answer(conventions, worker, reference, case, answer),
            TaskKind::Interactive { interactor } => {
                interactive::write_answer(conventions, interactor, worker, reference, case, answer)
            }
        }
    }

    /// Whether an empty answer from a reference stands for none.
    pub(crate) fn may_do_without_answer(&self) -> bool {
        self.is_interactive() && !self.conventions.needs_answers
    }

    /// The checkers and the interactor, where there are any.
    pub(crate) fn helpers(&self) -> impl Iterator<Item = &Runnable> {
        self.checkers.iter().chain(self.task.interactor())
    }

    fn is_interactive(&self) -> bool {
        self.task.interactor().is_some()
    }
}
