//! Sets up all that a solution is given for a case: its stdin, its arguments and the files in its folder.

use std::borrow::Cow;

use anyhow::Result;
use harness_base::units::Bytes;
use harness_exec::Command;

use super::calls::CaseCalls;
use super::case_files::CaseFiles;
use super::conventions::Conventions;
use crate::files::{self, OpenedFile};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A case as one program is given it.
pub(super) struct GivenInput<'a> {
    pub stdin: OpenedFile,
    /// The program's command, with the case's arguments.
    pub command: Cow<'a, Command>,
    /// The size of the files that were put in the program's folder, which must not count as its output.
    pub size_of_files: Bytes,
    /// Set for a function-style program, whose stdin holds these calls and not the input itself.
    pub calls: Option<CaseCalls<'a>>,
}

/// Opens a program's stdin, and puts its files in the worker's folder.
pub(super) fn give_input<'a>(
    conventions: &Conventions,
    worker: &mut Worker,
    program: &'a Runnable,
    case: CaseFiles<'_>,
) -> Result<GivenInput<'a>> {
    let calls = CaseCalls::of(program, case)?;
    let mut stdin = match &calls {
        Some(calls) => files::write_and_open(calls.script(), worker.temp_file("input"))?,
        None => case.open_input(worker)?,
    };

    let mut size_of_files = case.copy_files_to_folder(worker, program)?;
    if calls.is_none()
        && let Some(name) = &conventions.input_file
    {
        let input_file = worker.runner.fresh_folder()?.join(name);
        let size = files::copy(&stdin.path, &input_file)?;
        size_of_files.0 += size.0;
    }

    let mut command = program.command_for(case.rules);
    if command.isolation.is_some() {
        stdin = readable_copy(&stdin, command.to_mut(), worker)?;
    }
    Ok(GivenInput { stdin, command, size_of_files, calls })
}

/// Copies the input to a folder that an isolated command is then allowed to read. The cases are hidden
/// from such a program, but it may open its stdin by name, as `/dev/stdin`.
fn readable_copy(input: &OpenedFile, command: &mut Command, worker: &Worker) -> Result<OpenedFile> {
    let folder = worker.temp_file("stdin");
    let copy = folder.join("input");
    files::copy(&input.path, &copy)?;
    if let Some(isolation) = &mut command.isolation {
        isolation.readable.push(folder);
    }
    OpenedFile::open(copy)
}
