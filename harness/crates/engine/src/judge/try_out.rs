//! Runs a solution for someone to watch, with no answer to judge it by. This is what `harness try` does.

use std::io::Read;
use std::path::PathBuf;

use anyhow::Result;
use harness_exec::{Channel, Command, OutputKind, WatchedInput};
use harness_model::{RunFailure, TryOutResult, Verdict};

use super::calls::CaseCalls;
use super::case_files::CaseFiles;
use super::given_input::give_input;
use super::output::{missing_output_message, open_output_file};
use super::verdict::failure_of;
use super::{Judge, faults, hints};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// Where the input of [`Judge::try_out`] comes from.
pub enum TryOutInput<'a> {
    /// A case on disk.
    Case(CaseFiles<'a>),
    /// The user types it while the solution runs. What is typed is also added to this buffer.
    Keyboard(&'a mut Vec<u8>),
}

/// A case's input, laid out on disk as the solution expects to find it.
pub struct LaidOutCase {
    /// The file that becomes the program's stdin.
    pub stdin: PathBuf,
    /// The folder to run the program in.
    pub folder: PathBuf,
}

/// A run that is ready to start.
struct WatchedRun<'a> {
    command: &'a Command,
    input: WatchedInput<'a>,
    /// Set if the solution is function-style, so that its stdout is its driver's.
    calls: Option<&'a CaseCalls<'a>>,
}

impl Judge {
    /// Runs a solution under its limits, and hands `show` what it prints as that comes. An output file or
    /// a function's result is handed over when the run has ended.
    pub fn try_out(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        input: TryOutInput<'_>,
        kind: OutputKind,
        show: &mut dyn FnMut(Channel, &[u8]),
    ) -> Result<TryOutResult> {
        match input {
            TryOutInput::Case(case) => {
                let given = give_input(&self.conventions, worker, solution, case)?;
                let input = WatchedInput::File {
                    stdin: &given.stdin.file,
                    size_of_given_files: given.size_of_files,
                };
                let run =
                    WatchedRun { command: &given.command, input, calls: given.calls.as_ref() };
                self.watch(worker, solution, run, kind, show)
            }
            TryOutInput::Keyboard(typed) => {
                let input = WatchedInput::Keyboard(typed);
                let run = WatchedRun { command: &solution.command, input, calls: None };
                self.watch(worker, solution, run, kind, show)
            }
        }
    }

    fn watch(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        run: WatchedRun<'_>,
        kind: OutputKind,
        show: &mut dyn FnMut(Channel, &[u8]),
    ) -> Result<TryOutResult> {
        let has_driver = run.calls.is_some();
        let output_file = if has_driver { None } else { self.conventions.output_file.as_deref() };

        let mut from_driver = Vec::new();
        let mut on_printed = |channel: Channel, bytes: &[u8]| {
            if has_driver && channel == Channel::Stdout {
                from_driver.extend_from_slice(bytes);
            } else if output_file.is_some() {
                // Beside an output file, stdout is only for debugging.
                show(Channel::Stderr, bytes);
            } else {
                show(channel, bytes);
            }
        };
        let limits = &solution.process_limits;
        let outcome =
            worker.runner.run_watched(run.command, limits, run.input, kind, &mut on_printed)?;

        faults::fail_on_missing_library(solution, &outcome)?;
        let mut failure = failure_of(solution, &outcome, limits);
        if let Some(calls) = run.calls {
            calls.fail_on_driver_error(&outcome)?;
            match calls.result(&from_driver) {
                Ok(result) => show(Channel::Stdout, &result),
                Err(cause) if failure.is_none() => {
                    failure = Some(RunFailure { verdict: Verdict::Wa, cause });
                }
                Err(_) => {}
            }
        }

        let verdict = match &failure {
            Some(failure) => failure.verdict,
            None => Verdict::Ac,
        };
        let mut hint = hints::hint(verdict, &outcome, self, solution);
        if let Some(name) = output_file {
            let mut written = Vec::new();
            if let Some(mut file) = open_output_file(worker, name)? {
                file.read_to_end(&mut written)?;
            } else if hint.is_none() {
                hint = Some(missing_output_message(name));
            }
            show(Channel::Stdout, &written);
        }
        Ok(TryOutResult { usage: outcome.usage, failure, hint })
    }

    /// Lays out a case for a debugger to run a solution on.
    pub fn lay_out(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: CaseFiles<'_>,
    ) -> Result<LaidOutCase> {
        // The folder must be there and empty, even if the case has no file to put in it.
        let folder = worker.runner.fresh_folder()?.to_owned();
        let given = give_input(&self.conventions, worker, solution, case)?;
        Ok(LaidOutCase { stdin: given.stdin.path, folder })
    }
}
