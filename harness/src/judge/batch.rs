//! An ordinary case: the input goes in, and the output is compared or checked.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;

use anyhow::{Context, Result, bail};

use super::files::{self, CaseFile};
use super::{BadCase, Culprit, Exhibit, Panel, Ruling, Runnable, Worker, evidence, protocol};
use crate::build::DRIVER_MARK;
use crate::compare::{Mismatch, compare};
use crate::exec::{Budget, Ending, Outcome};
use crate::model::{Details, Verdict};
use crate::units::Bytes;

/// A driver's exit codes.
const BAD_CASE: i32 = 65;
const UNSUPPORTED: i32 = 66;

const KEPT_OUTPUT: Bytes = Bytes::from_mb(1);

/// What became of the output while the solution ran.
enum Seen<'a> {
    Right,
    Wrong(Mismatch),
    /// It is on disk, for this checker.
    Stored(&'a Runnable<'a>),
    Unchecked,
}

pub fn judge(
    panel: &Panel<'_>,
    worker: &mut Worker,
    solution: &Runnable<'_>,
    case: Exhibit<'_>,
) -> Result<(Ruling, Outcome)> {
    let answer = panel.answer(case);
    let mut expected = answer.map(CaseFile::reader).transpose()?;
    let budget = Budget {
        output: solution.limits.output_for(expected.as_ref().map_or(Bytes(0), |(_, size)| *size)),
        ..solution.budget
    };
    let (stored, mut kept) = (worker.spare("output"), Vec::new());

    let (outcome, seen) = panel.run(worker, solution, &budget, case, |output| {
        output.take(if panel.keeps_output { KEPT_OUTPUT.0 } else { 0 }).read_to_end(&mut kept)?;
        let mut output = kept.as_slice().chain(output);
        match (&mut expected, &panel.checker) {
            (None, _) => Ok(Seen::Unchecked),
            (Some(_), Some(checker)) => {
                files::write(&mut output, &stored).map(|()| Seen::Stored(checker))
            }
            (Some((expected, _)), None) => {
                match compare(&mut output, expected, panel.comparison(case)) {
                    Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                        Err(BadCase(Culprit::Answer, error.to_string()).into())
                    }
                    compared => Ok(compared?.map_or(Seen::Right, Seen::Wrong)),
                }
            }
        }
    })?;
    let ruling = match (solution.failure(&outcome, &budget), seen) {
        (Some((Verdict::Re, cause)), Some(Seen::Right)) if outcome.output.0 > 0 => {
            Ruling::new(Verdict::Re, format!("{cause}, after the right answer"))
        }
        (Some((verdict, cause)), _) => Ruling::new(verdict, cause),
        (None, None) => Ruling::new(Verdict::Wa, panel.missing_output()),
        (None, Some(Seen::Right | Seen::Unchecked)) => Ruling::accepted(),
        (None, Some(Seen::Wrong(mismatch))) => Ruling {
            details: Details { diff: mismatch.diff, ..Details::default() },
            ..Ruling::new(Verdict::Wa, mismatch.message)
        },
        (None, Some(Seen::Stored(checker))) => {
            let mut ruling = protocol::check(panel, checker, worker, case, &stored)?;
            if ruling.verdict != Verdict::Ac {
                ruling.details.output =
                    evidence::beginning(CaseFile { path: &stored, is_text: false });
                ruling.details.answer = answer.map(evidence::beginning).unwrap_or_default();
            }
            ruling
        }
    };
    Ok((Ruling { output: kept, ..ruling }, outcome))
}

/// A driver that gives up says why on its last line. That is never the solution's fault.
fn driver_complaint(program: &Runnable<'_>, outcome: &Outcome) -> Result<()> {
    if !program.source.is_function_style() || outcome.succeeded() {
        return Ok(());
    }
    let stderr = outcome.stderr.text();
    match (
        outcome.ending,
        stderr.lines().next_back().and_then(|line| line.strip_prefix(DRIVER_MARK)),
    ) {
        (Ending::Exited(BAD_CASE), Some(why)) => {
            Err(BadCase(Culprit::Input, format!("it does not fit {}: {why}", program.name)).into())
        }
        (Ending::Exited(UNSUPPORTED), Some(why)) => bail!("{}: {why}", program.name),
        _ => Ok(()),
    }
}

impl Panel<'_> {
    /// Has a reference write the answer to a case. Gives its verdict and the cause if it failed.
    pub fn solve(
        &self,
        worker: &mut Worker,
        reference: &Runnable<'_>,
        case: Exhibit<'_>,
        answer: &mut dyn Write,
    ) -> Result<Option<(Verdict, String)>> {
        let (outcome, written) =
            self.run(worker, reference, &reference.budget, case, |output| {
                io::copy(output, answer).context("cannot store an answer")
            })?;
        Ok(reference
            .failure(&outcome, &reference.budget)
            .or_else(|| written.is_none().then(|| (Verdict::Wa, self.missing_output()))))
    }

    fn missing_output(&self) -> String {
        format!("`{}` was not written", self.problem.output_file.as_deref().unwrap_or_default())
    }

    /// Runs a program on a case and hands its output to `consume`, unless it wrote no output file.
    fn run<T>(
        &self,
        worker: &mut Worker,
        program: &Runnable<'_>,
        budget: &Budget,
        case: Exhibit<'_>,
        consume: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<(Outcome, Option<T>)> {
        let (stdin, path) = self.open_input(worker, case, program.source.is_function_style())?;
        if let Some(name) = &self.problem.input_file {
            files::copy(&path, &worker.runner.fresh_folder()?.join(name))?;
        }
        let mut run = worker.runner.start(&program.command, budget, stdin.as_fd())?;
        if self.problem.input_file.is_some() {
            run.allow_files(Bytes(stdin.metadata()?.len()));
        }
        let Some(name) = &self.problem.output_file else {
            let consumed = consume(&mut run)?;
            let outcome = run.finish()?;
            return driver_complaint(program, &outcome).map(|()| (outcome, Some(consumed)));
        };
        let outcome = run.finish()?;
        driver_complaint(program, &outcome)?;
        let path = worker.runner.folder().join(name);
        // A pipe or a link in its place would have the harness hang, or read something else.
        if !fs::symlink_metadata(&path).is_ok_and(|written| written.is_file()) {
            return Ok((outcome, None));
        }
        let mut file =
            File::open(&path).with_context(|| format!("cannot read the solution's `{name}`"))?;
        Ok((outcome, Some(consume(&mut file)?)))
    }
}
