//! An ordinary case: the input goes in, and the output is compared or checked.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;

use anyhow::{Context, Result, bail};

use super::files::{self, CaseFile};
use super::{BadCase, Culprit, Exhibit, Panel, Ruling, Runnable, Worker, evidence, protocol};
use crate::build::DRIVER_MARK;
use crate::compare::compare;
use crate::exec::{Budget, Ending, Outcome};
use crate::model::{Details, Verdict};
use crate::units::Bytes;

/// A driver's exit codes.
const BAD_CASE: i32 = 65;
const UNSUPPORTED: i32 = 66;

pub fn judge(
    panel: &Panel<'_>,
    worker: &mut Worker,
    solution: &Runnable<'_>,
    case: Exhibit<'_>,
) -> Result<(Ruling, Outcome)> {
    let answer = panel.answer(case).context("the case has no answer")?;
    let (mut expected, answer_size) = answer.reader()?;
    let budget = Budget { output: solution.limits.output_for(answer_size), ..solution.budget };
    let stored = worker.spare("output");

    // `None` within means that it is for the checker to say.
    let (outcome, compared) =
        panel.run(worker, solution, &budget, case, |output| match panel.checker {
            Some(_) => files::write(output, &stored).map(|()| None),
            None => match compare(output, &mut expected, panel.comparison(case)) {
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    Err(BadCase(Culprit::Answer, error.to_string()).into())
                }
                compared => Ok(Some(compared?)),
            },
        })?;
    let ruling = match (solution.failure(&outcome, &budget), compared, &panel.checker) {
        (Some((Verdict::Re, cause)), Some(Some(None)), _) => {
            Ruling::new(Verdict::Re, format!("{cause}, after the right answer"))
        }
        (Some((verdict, cause)), ..) => Ruling::new(verdict, cause),
        (None, None, _) => Ruling::new(Verdict::Wa, panel.missing_output()),
        (None, Some(Some(Some(mismatch))), _) => Ruling {
            details: Details { diff: mismatch.diff, ..Details::default() },
            ..Ruling::new(Verdict::Wa, mismatch.message)
        },
        (None, Some(_), None) => Ruling::accepted(),
        (None, Some(_), Some(checker)) => {
            let mut ruling = protocol::check(panel, checker, worker, case, &stored)?;
            if ruling.verdict != Verdict::Ac {
                ruling.details.output =
                    evidence::beginning(CaseFile { path: &stored, is_text: false });
                ruling.details.answer = evidence::beginning(answer);
            }
            ruling
        }
    };
    Ok((ruling, outcome))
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
        let Some(name) = &self.problem.output_file else {
            let consumed = consume(&mut run)?;
            let outcome = run.finish()?;
            return driver_complaint(program, &outcome).map(|()| (outcome, Some(consumed)));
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
