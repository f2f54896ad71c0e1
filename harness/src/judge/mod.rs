//! Judges one solution on one case, and runs the helpers that this takes.

mod batch;
mod calls;
mod case_files;
mod conventions;
mod crash;
mod evidence;
mod faults;
mod files;
mod hints;
mod interactive;
mod judgement;
mod protocol;
mod runnable;
mod trial;
mod verdict;
mod warm;
mod worker;

use anyhow::Result;

use crate::cache::NotHashed;
use crate::exec::{Capture, Outcome, Stop};
use crate::model::{TaskKind, Verbosity, Verdict};
pub use batch::KEPT_OUTPUT;
pub use case_files::CaseFiles;
pub use conventions::Conventions;
pub use evidence::first_lines;
pub use files::{create_file, write_file};
use judgement::Decision;
pub use judgement::Judgement;
pub use protocol::validate;
pub use runnable::Runnable;
pub use trial::{Trial, TrialInput};
pub use worker::Worker;

/// Decides a problem's cases, by a comparison, a checker or an interactor.
#[derive(Hash)]
pub struct Judge {
    pub conventions: Conventions,
    pub task: TaskKind<Runnable>,
    pub checker: Option<Runnable>,
    /// Whether a judgement is to hold the beginning of the solution's output.
    pub keeps_output: bool,
    pub verbosity: NotHashed<Verbosity>,
}

impl Judge {
    pub fn judge(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: CaseFiles<'_>,
    ) -> Judgement {
        let decided = match &self.task {
            TaskKind::Batch => batch::judge(self, worker, solution, case),
            TaskKind::Interactive { interactor } => {
                interactive::judge(self, interactor, worker, solution, case)
            }
        };
        let judged = decided.and_then(|(decision, outcome)| {
            if decision.verdict != Verdict::Ac {
                faults::fail_on_machine_fault(self, worker, solution, &decision, &outcome)?;
            }
            Ok(self.conclude(decision, &outcome, solution, case))
        });
        judged.unwrap_or_else(|error| Judgement::error(&error))
    }

    fn conclude(
        &self,
        Decision { verdict, message, mut details, output }: Decision,
        outcome: &Outcome,
        solution: &Runnable,
        case: CaseFiles<'_>,
    ) -> Judgement {
        let (verbosity, is_batch) = (*self.verbosity, self.task.interactor().is_none());
        // With no answer, what was printed is all that there is to see.
        let wants_stderr = verbosity > Verbosity::Nothing
            || (case.answer.is_none() && self.conventions.needs_answers);
        let is_explained = verdict != Verdict::Ac || verbosity == Verbosity::Everything;
        if wants_stderr {
            details.stderr = evidence::in_full(&outcome.stderr);
        } else if is_explained {
            details.stderr = evidence::ending(&outcome.stderr);
        }
        if is_explained {
            details.input = evidence::beginning(case.input_file());
            details.hint = hints::hint(verdict, outcome, self, solution).or(details.hint);
        }
        // What a function's driver writes is not for reading.
        let is_rewritten = solution.source.is_function_style();
        if is_batch && verbosity == Verbosity::Everything {
            let mut file = Capture::default();
            file.push(&output);
            details.output =
                evidence::in_full(if is_rewritten || self.conventions.output_file.is_some() {
                    &file
                } else {
                    &outcome.stdout
                });
        } else if is_batch
            && !is_rewritten
            && matches!(verdict, Verdict::Re | Verdict::Tle | Verdict::Mle)
        {
            details.output = evidence::ending(&outcome.stdout);
        }
        let details = (is_explained || !details.stderr.is_empty()).then(|| Box::new(details));
        Judgement {
            verdict,
            usage: outcome.usage,
            was_stopped: matches!(outcome.stopped, Some(Stop::Cpu | Stop::Wall)),
            faulty_part: None,
            message,
            details,
            output,
        }
    }

    /// The checker and the interactor, where there are any.
    pub fn helpers(&self) -> impl Iterator<Item = &Runnable> {
        self.checker.iter().chain(self.task.interactor())
    }

    /// Whether the checker accepts an output that cannot be right. If it does, it is most likely
    /// some other program that happens to be named like a checker.
    pub fn accepts_nonsense(&self, worker: &mut Worker, case: CaseFiles<'_>) -> Result<bool> {
        let (TaskKind::Batch, Some(checker)) = (&self.task, &self.checker) else {
            return Ok(false);
        };
        protocol::accepts_nonsense(&self.conventions, checker, worker, case)
    }
}
