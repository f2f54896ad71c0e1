//! Runs a program on a case and gets its output, wherever that is: on stdout, in the problem's output
//! file, or in what a function's driver prints.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result};
use harness_exec::{Outcome, ProcessLimits, ProgramOutput};

use super::case_files::CaseFiles;
use super::conventions::Conventions;
use super::given_input::give_input;
use crate::files;
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A run that is over, and whose output has been read.
pub(super) struct ReadRun<T> {
    pub outcome: Outcome,
    /// What the reader made of the output, or else why the program has no output to read.
    pub read: Result<T, String>,
}

/// Runs a program on a case, and hands its output to `read_output`. Stdout is read while the program
/// runs. An output file or a function's result is read afterwards.
pub(super) fn run_and_read_output<T>(
    conventions: &Conventions,
    worker: &mut Worker,
    program: &Runnable,
    limits: &ProcessLimits,
    case: CaseFiles<'_>,
    read_output: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<ReadRun<T>> {
    let given = give_input(conventions, worker, program, case)?;
    let mut run = worker.runner.start(&given.command, limits, &given.stdin.file)?;
    run.exempt_from_output_limit(given.size_of_files);

    if let Some(calls) = given.calls {
        let mut from_driver = Vec::new();
        run.read_to_end(&mut from_driver)?;
        let outcome = run.finish()?;
        calls.fail_on_driver_error(&outcome)?;
        let read = match calls.result(&from_driver) {
            Ok(result) => Ok(read_output(&mut result.as_slice())?),
            Err(why) => Err(why),
        };
        return Ok(ReadRun { outcome, read });
    }

    if let Some(name) = &conventions.output_file {
        // A reference is never submitted, so it may print its answer, as it may read stdin.
        let mut printed = Vec::new();
        if program.is_helper {
            run.read_to_end(&mut printed)?;
        }
        let outcome = run.finish()?;
        let read = match open_output_file(worker, name)? {
            Some(mut file) => Ok(read_output(&mut file)?),
            None if !printed.is_empty() => Ok(read_output(&mut printed.as_slice())?),
            None => Err(missing_output_message(name)),
        };
        return Ok(ReadRun { outcome, read });
    }

    let read = Ok(read_output(&mut run)?);
    let outcome = run.finish()?;
    Ok(ReadRun { outcome, read })
}

/// Opens the file that the worker's last program was to write, if it did.
pub(super) fn open_output_file(worker: &Worker, name: &str) -> Result<Option<ProgramOutput<File>>> {
    let path = worker.runner.folder().join(name);
    if !files::is_regular_file(&path) {
        return Ok(None);
    }
    let file = File::open(&path).with_context(|| format!("cannot read the solution's `{name}`"))?;
    Ok(Some(ProgramOutput::new(file)))
}

pub(super) fn missing_output_message(name: &str) -> String {
    format!("`{name}` was not written")
}
