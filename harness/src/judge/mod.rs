//! Judges one program on one case.

mod crash;
mod evidence;
mod files;
mod verdict;

use std::fs::{self, File};
use std::io::Read;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::compare::{Mismatch, compare};
use crate::exec::{Cancel, Command, Outcome, Runner, Scratch, Stop, Usage};
use crate::model::{Details, Language, Limits, Mode, Problem, Verdict};
use crate::units::Bytes;
use files::CaseFile;

/// What one thread needs for building and judging.
pub struct Worker {
    pub runner: Runner,
    /// For copies of a case's files, out of the program's sight.
    spare_folder: PathBuf,
}

impl Worker {
    pub fn new(scratch: &Scratch, cancel: &Cancel) -> Result<Self> {
        Ok(Self { runner: Runner::new(scratch, cancel)?, spare_folder: scratch.folder()? })
    }
}

/// A solution that is ready to be judged on its problem's cases.
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub command: Command,
    pub language: Option<&'a Language>,
    pub limits: Limits,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    pub usage: Usage,
    /// Whether the program was ended, so that the time it needs is not known.
    pub was_stopped: bool,
    pub message: Option<String>,
    pub details: Option<Box<Details>>,
}

impl Judgement {
    /// The judging itself failed.
    pub fn error(error: &anyhow::Error) -> Self {
        let message = crate::text::visible_lines(format!("{error:#}"));
        Self {
            verdict: Verdict::Je,
            usage: Usage::default(),
            was_stopped: false,
            message: Some(message),
            details: None,
        }
    }
}

impl Trial<'_> {
    pub fn judge(&self, worker: &mut Worker, input: &Path, answer: &Path) -> Judgement {
        self.try_to_judge(worker, input, answer).unwrap_or_else(|error| Judgement::error(&error))
    }

    fn try_to_judge(&self, worker: &mut Worker, input: &Path, answer: &Path) -> Result<Judgement> {
        let is_text = self.problem.comparison.mode != Mode::Exact;
        let (input, answer) =
            (CaseFile { path: input, is_text }, CaseFile { path: answer, is_text });
        let (mut expected, answer_size) = answer.reader()?;
        let limits = Limits { output: Some(self.limits.output_for(answer_size)), ..self.limits };

        let (outcome, mismatch) = self.run(worker, input, &limits, |output| {
            Ok(compare(output, &mut expected, &self.problem.comparison)?)
        })?;
        let mismatch = mismatch.unwrap_or_else(|| {
            let message = format!(
                "`{}` was not written",
                self.problem.output_file.as_deref().unwrap_or_default()
            );
            Some(Mismatch { message, diff: Vec::new() })
        });

        let (verdict, message, diff) =
            match (verdict::failure(&outcome, &limits, self.language), mismatch) {
                (Some((Verdict::Re, cause)), None) => {
                    (Verdict::Re, Some(format!("{cause}, after the right answer")), Vec::new())
                }
                (Some((verdict, cause)), _) => (verdict, Some(cause), Vec::new()),
                (None, Some(mismatch)) => (Verdict::Wa, Some(mismatch.message), mismatch.diff),
                (None, None) => (Verdict::Ac, None, Vec::new()),
            };
        let details = (verdict != Verdict::Ac).then(|| {
            Box::new(Details {
                input: evidence::beginning(input),
                diff,
                stderr: evidence::ending(&outcome.stderr),
                hint: crash::hint(verdict, &outcome),
            })
        });
        let was_stopped = matches!(outcome.stopped, Some(Stop::Cpu | Stop::Wall));
        Ok(Judgement { verdict, usage: outcome.usage, was_stopped, message, details })
    }

    /// Runs the program and hands its output to `consume`, unless it wrote no output file.
    fn run<T>(
        &self,
        worker: &mut Worker,
        input: CaseFile<'_>,
        limits: &Limits,
        consume: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<(Outcome, Option<T>)> {
        let (stdin, path) = input.for_program(&worker.spare_folder.join("input"))?;
        if let Some(name) = &self.problem.input_file {
            files::copy(&path, &worker.runner.fresh_folder()?.join(name))?;
        }
        let mut run =
            worker.runner.start(&self.command, &verdict::budget(limits), stdin.as_fd())?;
        let Some(name) = &self.problem.output_file else {
            let consumed = consume(&mut run)?;
            return Ok((run.finish()?, Some(consumed)));
        };
        let mut outcome = run.finish()?;
        let path = worker.runner.folder().join(name);
        // A pipe or a link in its place would have the harness hang, or read something else.
        let Some(written) = fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file) else {
            return Ok((outcome, None));
        };
        outcome.output = outcome.output.max(Bytes(written.len()));
        let mut file =
            File::open(&path).with_context(|| format!("cannot read the solution's `{name}`"))?;
        Ok((outcome, Some(consume(&mut file)?)))
    }
}
