//! Judges one solution on one case, and runs the helpers that this takes.

mod batch;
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
mod verdict;
mod warm;
mod worker;

use anyhow::Result;

use crate::exec::{Outcome, Stop};
use crate::model::{Details, TaskKind, Verdict};
pub use case_files::CaseFiles;
pub use conventions::Conventions;
pub use evidence::first_lines;
pub use files::{create_file, write_file};
use judgement::Decision;
pub use judgement::Judgement;
pub use protocol::validate;
pub use runnable::Runnable;
pub use worker::Worker;

/// Decides a problem's cases, by a comparison, a checker or an interactor.
#[derive(Hash)]
pub struct Judge {
    pub conventions: Conventions,
    pub task: TaskKind<Runnable>,
    pub checker: Option<Runnable>,
    /// Whether a judgement is to hold the beginning of the solution's output.
    pub keeps_output: bool,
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
        Decision { verdict, message, details, output }: Decision,
        outcome: &Outcome,
        solution: &Runnable,
        case: CaseFiles<'_>,
    ) -> Judgement {
        let details = (verdict != Verdict::Ac).then(|| {
            let hint = hints::hint(verdict, outcome, self, solution);
            Box::new(Details {
                input: evidence::beginning(case.input_file()),
                stderr: evidence::ending(&outcome.stderr),
                hint,
                ..details
            })
        });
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
