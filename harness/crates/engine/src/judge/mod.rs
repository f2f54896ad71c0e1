//! Judges one solution on one case, and runs the helpers that this takes.

mod award;
mod batch;
mod calls;
mod case_files;
mod conventions;
mod crash;
mod evidence;
mod faults;
mod hints;
mod interactive;
mod judgement;
mod protocol;
mod rerun;
mod scorer;
mod trial;
mod verdict;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::files;
use crate::runnable::Runnable;
use crate::score::{Award, needs_points_of_answer};
use crate::workers::Worker;
pub use batch::KEPT_OUTPUT;
pub(crate) use calls::{CaseCalls, expected_of};
pub use case_files::{CaseFiles, InputKind};
pub use conventions::Conventions;
pub use evidence::first_lines;
use harness_base::NotHashed;
use harness_compare::compare;
use harness_exec::{Capture, Outcome, Stop};
use harness_model::{TaskKind, Verbosity, Verdict, is_program_named};
use judgement::Decision;
pub use judgement::Judgement;
pub use protocol::validate;
pub(crate) use rerun::judge_with_rerun;
pub use scorer::score_group;
pub use trial::TrialInput;
pub(crate) use verdict::failure_of;

/// Decides a problem's cases, by a comparison, a checker or an interactor.
#[derive(Hash)]
pub struct Judge {
    pub conventions: Conventions,
    pub task: TaskKind<Runnable>,
    pub checkers: Vec<Runnable>,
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
        let judged = self.run_passes(worker, solution, case).and_then(|(mut decision, outcome)| {
            let of_answer = self.points_of_answer(worker, case, &decision)?;
            decision
                .settle(case.rules.scoring.filter(|_| decision.verdict != Verdict::Je), of_answer);
            if decision.verdict != Verdict::Ac {
                faults::fail_on_machine_fault(self, worker, solution, &decision, &outcome)?;
            }
            Ok(self.conclude(decision, &outcome, solution, case))
        });
        judged.unwrap_or_else(|error| Judgement::error(&error))
    }

    /// Runs a solution once, and again for as long as the checker leaves it a further input. The
    /// outcome is that of the last pass, with the most that any pass used.
    fn run_passes(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        first: CaseFiles<'_>,
    ) -> Result<(Decision, Outcome)> {
        let run = |worker: &mut Worker, case| match &self.task {
            TaskKind::Batch => batch::judge(self, worker, solution, case),
            TaskKind::Interactive { interactor } => {
                interactive::judge(self, interactor, worker, solution, case)
            }
        };
        let Some(most) = self.conventions.most_passes else { return run(worker, first) };
        let (left, input) =
            (worker.helper_runner.folder().join("nextpass.in"), worker.temp_file("next-pass"));
        let (mut case, mut earlier) = (first, None::<Outcome>);
        for pass in 1.. {
            _ = fs::remove_file(&left);
            let (mut decision, mut outcome) = run(worker, case)?;
            if let Some(Outcome { usage, .. }) = earlier {
                outcome.usage.cpu = outcome.usage.cpu.max(usage.cpu);
                outcome.usage.memory = outcome.usage.memory.max(usage.memory);
            }
            let has_next = fs::symlink_metadata(&left).is_ok_and(|file| file.is_file());
            if decision.verdict != Verdict::Ac || !has_next {
                let is_rejected = decision.verdict == Verdict::Wa;
                ensure!(
                    !(is_rejected && has_next),
                    "the output validator rejected pass {pass}, and asked for another"
                );
                decision.message =
                    decision.message.map(|message| format!("in pass {pass}: {message}"));
                return Ok((decision, outcome));
            }
            if pass == most {
                break;
            }
            let (written, _) = files::CaseFile { path: &left, is_text: false }.open()?;
            files::write(&mut harness_exec::ProgramOutput::new(written), &input)?;
            (case.input, case.input_kind, earlier) = (&input, InputKind::NextPass, Some(outcome));
        }
        anyhow::bail!(
            "the output validator asked for more than the {most} passes of `validation_passes`"
        )
    }

    /// Has each checker that the case's rules allow judge an output, until one does not accept it.
    fn check(&self, worker: &mut Worker, case: CaseFiles<'_>, output: &Path) -> Result<Decision> {
        let is_used = |checker: &&Runnable| {
            case.rules
                .only_checker
                .as_ref()
                .is_none_or(|name| is_program_named(&checker.name, name))
        };
        let mut decision = Decision::accepted();
        for checker in self.checkers.iter().filter(is_used) {
            if decision.verdict == Verdict::Ac {
                decision = decision.then(protocol::check(
                    &self.conventions,
                    checker,
                    worker,
                    case,
                    output,
                )?);
            }
        }
        Ok(decision)
    }

    /// The points that the checker gives the answer itself, if the case's score depends on those.
    fn points_of_answer(
        &self,
        worker: &mut Worker,
        case: CaseFiles<'_>,
        decision: &Decision,
    ) -> Result<Option<f64>> {
        let is_needed = case
            .rules
            .scoring
            .is_some_and(|scoring| needs_points_of_answer(scoring, decision.award));
        let Some(answer) = case.answer.filter(|_| is_needed) else { return Ok(None) };
        Ok(match self.check(worker, case, answer)?.award {
            Some(Award::Points(points)) => Some(points),
            _ => None,
        })
    }

    /// Why a stored output is not right, if it is not.
    pub fn fault_in_output(
        &self,
        worker: &mut Worker,
        case: CaseFiles<'_>,
        output: &Path,
    ) -> Result<Option<String>> {
        if let Some(answer) = case.answer_file().filter(|_| self.checkers.is_empty()) {
            let mut output = files::CaseFile { path: output, is_text: false }.reader()?.0;
            let mismatch = compare(&mut output, &mut answer.reader()?.0, &case.rules.comparison)?;
            return Ok(mismatch.map(|mismatch| mismatch.message));
        }
        let Decision { verdict, message, .. } = self.check(worker, case, output)?;
        ensure!(verdict != Verdict::Je, "{}", message.unwrap_or_default());
        Ok(message.filter(|_| verdict != Verdict::Ac))
    }

    /// Has a reference write the answer to a case. If it fails, returns its verdict and the cause.
    pub fn solve(
        &self,
        worker: &mut Worker,
        reference: &Runnable,
        case: CaseFiles<'_>,
        answer: &mut dyn Write,
    ) -> Result<Option<(Verdict, String)>> {
        match &self.task {
            TaskKind::Batch => self.conventions.write_answer(worker, reference, case, answer),
            TaskKind::Interactive { interactor } => {
                interactive::write_answer(self, interactor, worker, reference, case, answer)
            }
        }
    }

    fn conclude(
        &self,
        Decision { verdict, score, feedback, message, mut details, output, award: _ }: Decision,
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
            score,
            feedback,
            usage: outcome.usage,
            was_stopped: matches!(outcome.stopped, Some(Stop::Cpu | Stop::Wall)),
            faulty_part: None,
            message,
            details,
            output,
        }
    }

    /// The checkers and the interactor, where there are any.
    pub fn helpers(&self) -> impl Iterator<Item = &Runnable> {
        self.checkers.iter().chain(self.task.interactor())
    }

    /// Whether the checker accepts an output that cannot be right. If it does, it is most likely
    /// some other program that happens to be named like a checker.
    pub fn accepts_nonsense(&self, worker: &mut Worker, case: CaseFiles<'_>) -> Result<bool> {
        // One of several checkers, or the first of several passes, may well accept anything.
        let (TaskKind::Batch, [checker], None) =
            (&self.task, &self.checkers[..], self.conventions.most_passes)
        else {
            return Ok(false);
        };
        protocol::accepts_nonsense(&self.conventions, checker, worker, case)
    }
}
