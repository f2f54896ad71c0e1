//! Judges one solution on one case, and runs the helpers that this takes.

mod batch;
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

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::exec::{Outcome, Stop};
use crate::model::{Comparison, Details, Group, Mode, Problem, Verdict};
use crate::text::one_per_line;
use files::CaseFile;
pub use files::write_file;
use judgement::{BadCase, Decision};
pub use judgement::{CasePart, Judgement};
pub use protocol::validate;
pub use runnable::Runnable;
pub use worker::Worker;

/// Whoever decides a problem's cases: a comparison, a checker or an interactor.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub checker: Option<Runnable<'a>>,
    pub interactor: Option<Runnable<'a>>,
    /// Whether a failure's judgement is to have the beginning of the output.
    pub keeps_output: bool,
}

/// A case whose data is on disk.
#[derive(Clone, Copy)]
pub struct CaseFiles<'a> {
    pub input: &'a Path,
    /// Without one, only an interactor can tell a wrong answer.
    pub answer: Option<&'a Path>,
    pub group: Option<&'a Group>,
}

impl<'a> CaseFiles<'a> {
    /// One that belongs to no group of a package.
    pub fn new(input: &'a Path, answer: Option<&'a Path>) -> Self {
        Self { input, answer, group: None }
    }
}

impl Judge<'_> {
    pub fn judge(
        &self,
        worker: &mut Worker,
        solution: &Runnable<'_>,
        case: CaseFiles<'_>,
    ) -> Judgement {
        let decided = match &self.interactor {
            Some(interactor) => interactive::judge(self, interactor, worker, solution, case),
            None => batch::judge(self, worker, solution, case),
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
        solution: &Runnable<'_>,
        case: CaseFiles<'_>,
    ) -> Judgement {
        let details = (verdict != Verdict::Ac).then(|| {
            let hint = hints::hint(verdict, outcome, self.problem, solution);
            Box::new(Details {
                input: evidence::beginning(self.input(case)),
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

    /// Which rule of the problem's `input.spec` an input breaks, if any.
    pub fn spec_violation(&self, case: CaseFiles<'_>) -> anyhow::Result<Option<String>> {
        let Some(spec) = &self.problem.spec else { return Ok(None) };
        let text =
            CaseFile { path: case.input, is_text: true }.whole("checking it against input.spec")?;
        Ok(spec.validate(&String::from_utf8_lossy(&text), self.problem.style()).err())
    }

    pub fn comparison<'a>(&'a self, case: CaseFiles<'a>) -> &'a Comparison {
        case.group.map_or(&self.problem.comparison, |group| &group.comparison)
    }

    fn input<'a>(&self, case: CaseFiles<'a>) -> CaseFile<'a> {
        CaseFile { path: case.input, is_text: self.comparison(case).mode != Mode::Exact }
    }

    /// The input for a program to read. As arguments, it is one JSON value a line.
    fn open_input(
        &self,
        worker: &Worker,
        case: CaseFiles<'_>,
        as_arguments: bool,
    ) -> anyhow::Result<(File, PathBuf)> {
        let (input, temp_file) = (self.input(case), worker.temp_file("input"));
        if !as_arguments {
            return input.for_program(&temp_file);
        }
        let text = input.whole("a function's arguments")?;
        let lines = one_per_line(&text).map_err(|why| BadCase(CasePart::Input, why))?;
        write_file(lines.as_bytes(), &temp_file)?;
        Ok((CaseFile { path: &temp_file, is_text: false }.open()?.0, temp_file))
    }

    /// Where whitespace counts, a final newline must not be added to the answer.
    fn answer<'a>(&self, case: CaseFiles<'a>) -> Option<CaseFile<'a>> {
        case.answer.map(|path| CaseFile {
            path,
            is_text: !matches!(self.comparison(case).mode, Mode::Exact | Mode::Spaced),
        })
    }
}
