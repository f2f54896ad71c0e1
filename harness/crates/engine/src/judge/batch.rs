//! An ordinary case: the input goes in, and the output is compared or checked.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use harness_base::units::Bytes;
use harness_compare::{Mismatch, compare};
use harness_exec::{Command, Outcome, ProcessLimits, ProgramOutput};
use harness_model::{CasePart, Details, Verbosity, Verdict};

use super::calls::{CaseCalls, expected_of};
use super::judgement::{BadCase, Decision};
use super::verdict::failure_of;
use super::{CaseFiles, Conventions, Judge, evidence};
use crate::files::{self, CaseFile};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A judgement holds no more of an output than this.
pub const KEPT_OUTPUT: Bytes = Bytes::from_mb(1);

/// What became of the output while the solution ran.
enum OutputCheck {
    Right,
    Wrong(Mismatch),
    /// The output was written to disk, for the checkers to read.
    Stored,
    Unchecked,
}

/// A case as one program is given it.
pub(super) struct GivenInput<'a> {
    pub stdin: File,
    pub path: PathBuf,
    pub command: Cow<'a, Command>,
    /// The size of the files that were put in the program's folder.
    pub file_size: Bytes,
    pub calls: Option<CaseCalls<'a>>,
}

pub fn judge(
    judge: &Judge,
    worker: &mut Worker,
    solution: &Runnable,
    case: CaseFiles<'_>,
) -> Result<(Decision, Outcome)> {
    let answer = case.answer_file();
    let mut expected = answer.map(CaseFile::reader).transpose()?;
    let process_limits = ProcessLimits {
        output: solution.limits.output_for(expected.as_ref().map_or(Bytes(0), |(_, size)| *size)),
        ..solution.process_limits
    };
    let (stored, mut kept) = (worker.temp_file("output"), Vec::new());

    let is_checked =
        !judge.checkers.is_empty() && (answer.is_some() || !judge.conventions.needs_answers);
    // An output that nothing judges is shown instead.
    let keeps_output = judge.keeps_output
        || *judge.verbosity == Verbosity::Everything
        || (answer.is_none() && !is_checked);

    let (outcome, output_check) =
        judge.conventions.run(worker, solution, &process_limits, case, |output| {
            output.take(if keeps_output { KEPT_OUTPUT.0 } else { 0 }).read_to_end(&mut kept)?;
            let mut output = kept.as_slice().chain(output);
            match &mut expected {
                _ if is_checked => files::write(&mut output, &stored).map(|()| OutputCheck::Stored),
                None => Ok(OutputCheck::Unchecked),
                Some((expected, _)) => {
                    match compare(
                        &mut output,
                        &mut expected_of(solution, expected)?,
                        &case.rules.comparison,
                    ) {
                        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                            Err(BadCase(CasePart::Answer, error.to_string()).into())
                        }
                        compared => Ok(compared?.map_or(OutputCheck::Right, OutputCheck::Wrong)),
                    }
                }
            }
        })?;
    let decision = match (failure_of(solution, &outcome, &process_limits), output_check) {
        (Some((Verdict::Re, cause)), Ok(OutputCheck::Right)) if outcome.output.0 > 0 => {
            Decision::new(Verdict::Re, format!("{cause}, after the right answer"))
        }
        (Some((verdict, cause)), _) => Decision::new(verdict, cause),
        (None, Err(why)) => Decision::new(Verdict::Wa, why),
        (None, Ok(OutputCheck::Right | OutputCheck::Unchecked)) => Decision::accepted(),
        (None, Ok(OutputCheck::Wrong(mismatch))) => Decision {
            details: Details {
                diff: mismatch.diff,
                hint: mismatch.hint,
                answer_line: mismatch.answer_line,
                ..Details::default()
            },
            ..Decision::new(Verdict::Wa, mismatch.message)
        },
        (None, Ok(OutputCheck::Stored)) => {
            let mut decision = judge.check(worker, case, &stored)?;
            if decision.verdict != Verdict::Ac || decision.award.is_some() {
                decision.details.output =
                    evidence::beginning(CaseFile { path: &stored, is_text: false });
                decision.details.answer = answer.map(evidence::beginning).unwrap_or_default();
            }
            decision
        }
    };
    Ok((Decision { output: kept, ..decision }, outcome))
}

impl Conventions {
    /// Has a reference write the answer to a case. If it fails, returns its verdict and the cause.
    pub(super) fn write_answer(
        &self,
        worker: &mut Worker,
        reference: &Runnable,
        case: CaseFiles<'_>,
        answer: &mut dyn Write,
    ) -> Result<Option<(Verdict, String)>> {
        let (outcome, written) =
            self.run(worker, reference, &reference.process_limits, case, |output| {
                io::copy(output, answer).context("cannot store an answer")
            })?;
        Ok(failure_of(reference, &outcome, &reference.process_limits)
            .or_else(|| written.err().map(|why| (Verdict::Wa, why))))
    }

    pub(super) fn missing_output(&self) -> String {
        format!("`{}` was not written", self.output_file.as_deref().unwrap_or_default())
    }

    /// Runs a program on a case and hands its output to `consume`, or else says why it has none.
    fn run<T>(
        &self,
        worker: &mut Worker,
        program: &Runnable,
        process_limits: &ProcessLimits,
        case: CaseFiles<'_>,
        consume: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<(Outcome, Result<T, String>)> {
        let given = self.give_input(worker, program, case)?;
        let mut run = worker.runner.start(&given.command, process_limits, &given.stdin)?;
        run.allow_files(given.file_size);
        if let Some(calls) = given.calls {
            let mut output = Vec::new();
            run.read_to_end(&mut output)?;
            let outcome = run.finish()?;
            calls.fail_on_driver_error(&outcome)?;
            return Ok(match calls.result(&output) {
                Ok(result) => (outcome, Ok(consume(&mut &result[..])?)),
                Err(why) => (outcome, Err(why)),
            });
        }
        let Some(name) = &self.output_file else {
            let consumed = consume(&mut run)?;
            return Ok((run.finish()?, Ok(consumed)));
        };
        let outcome = run.finish()?;
        let consumed = open_output(worker, name)?.map(|mut file| consume(&mut file)).transpose()?;
        Ok((outcome, consumed.ok_or_else(|| self.missing_output())))
    }

    /// Opens a program's stdin, and puts its files in its folder.
    pub(super) fn give_input<'a>(
        &self,
        worker: &mut Worker,
        program: &'a Runnable,
        case: CaseFiles<'_>,
    ) -> Result<GivenInput<'a>> {
        let calls = CaseCalls::of(program, case)?;
        let (mut stdin, mut path) = match &calls {
            Some(calls) => files::open_written(calls.script(), worker.temp_file("input"))?,
            None => case.open_input(worker, false)?,
        };
        let mut file_size = case.give_files(worker, program)?;
        if let Some(name) = self.input_file.as_ref().filter(|_| calls.is_none()) {
            file_size.0 += files::copy(&path, &worker.runner.fresh_folder()?.join(name))?.0;
        }
        let mut command = program.command_for(case.rules);
        // A program may open its stdin by name, so an isolated one gets a copy that it may read.
        if command.isolation.is_some() {
            let folder = worker.temp_file("stdin");
            files::copy(&std::mem::replace(&mut path, folder.join("input")), &path)?;
            stdin = CaseFile { path: &path, is_text: false }.open()?.0;
            command.to_mut().isolation.iter_mut().for_each(|it| it.readable.push(folder.clone()));
        }
        Ok(GivenInput { stdin, path, command, file_size, calls })
    }
}

/// The file that the last program was to write, if it did.
pub(super) fn open_output(worker: &Worker, name: &str) -> Result<Option<ProgramOutput<File>>> {
    let path = worker.runner.folder().join(name);
    // A pipe or a link in its place would have the harness hang, or read something else.
    let is_file = fs::symlink_metadata(&path).is_ok_and(|written| written.is_file());
    is_file
        .then(|| {
            File::open(&path)
                .map(ProgramOutput::new)
                .with_context(|| format!("cannot read the solution's `{name}`"))
        })
        .transpose()
}
