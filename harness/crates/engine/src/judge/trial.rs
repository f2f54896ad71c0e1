//! Runs a solution for someone to watch, with no answer to judge it by.

use std::io::Read;
use std::path::PathBuf;

use anyhow::Result;
use harness_exec::{Channel, OutputKind, WatchedInput};
use harness_model::{Trial, Verdict};

use super::batch::open_output;
use super::verdict::failure_of;
use super::{CaseFiles, Judge, hints};
use crate::runnable::Runnable;
use crate::workers::Worker;

pub enum TrialInput<'a> {
    Case(CaseFiles<'a>),
    /// What is typed is also added to this buffer.
    Keyboard(&'a mut Vec<u8>),
}

impl Judge {
    /// `show` gets the output as it comes, and an output file when the run is over.
    pub fn try_out(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        input: TrialInput<'_>,
        kind: OutputKind,
        show: &mut dyn FnMut(Channel, &[u8]),
    ) -> Result<Trial> {
        let (opened, limits) = (&mut None, &solution.process_limits);
        let (mut calls, mut from_driver) = (None, Vec::new());
        let mut command = &*solution.command;
        let input = match input {
            TrialInput::Case(case) => {
                let given = &*opened.insert(self.conventions.give_input(worker, solution, case)?);
                (calls, command) = (given.calls.as_ref(), &given.command);
                WatchedInput::File(&given.stdin, given.file_size)
            }
            TrialInput::Keyboard(typed) => WatchedInput::Keyboard(typed),
        };
        // Beside an output file, stdout is only for debugging.
        let output_file = self.conventions.output_file.as_ref().filter(|_| calls.is_none());
        let mut show_stream = |channel, bytes: &[u8]| match channel {
            Channel::Stdout if calls.is_some() => from_driver.extend(bytes),
            _ => show(if output_file.is_some() { Channel::Stderr } else { channel }, bytes),
        };
        let outcome =
            worker.runner.run_watched((command, limits), input, kind, &mut show_stream)?;
        let mut failure = failure_of(solution, &outcome, limits);
        if let Some(calls) = calls {
            calls.fail_on_driver_error(&outcome)?;
            match calls.result(&from_driver) {
                Ok(result) => show(Channel::Stdout, &result),
                Err(why) => failure = failure.or(Some((Verdict::Wa, why))),
            }
        }
        let mut hint = hints::hint(
            failure.as_ref().map_or(Verdict::Ac, |&(verdict, _)| verdict),
            &outcome,
            self,
            solution,
        );
        if let Some(name) = output_file {
            let mut written = Vec::new();
            match open_output(worker, name)? {
                Some(mut file) => _ = file.read_to_end(&mut written)?,
                None => hint = hint.or(Some(self.conventions.missing_output())),
            }
            show(Channel::Stdout, &written);
        }
        Ok(Trial { usage: outcome.usage, failure, hint })
    }

    /// Lays out a case for a debugger to run a solution on. Returns the file for its stdin, and the
    /// folder to run it in.
    pub fn lay_out(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: CaseFiles<'_>,
    ) -> Result<[PathBuf; 2]> {
        worker.runner.fresh_folder()?;
        let given = self.conventions.give_input(worker, solution, case)?;
        Ok([given.path, worker.runner.folder().to_owned()])
    }
}
