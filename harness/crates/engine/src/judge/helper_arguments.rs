//! Gives a case's input and answer to a checker, an interactor or a validator.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::disk;
use harness_model::Rules;

use super::case_files::CaseFiles;
use super::conventions::Conventions;
use crate::files::{self, OpenedFile};
use crate::workers::Worker;

/// Opens a case's input as a helper is to read it. In a function-style problem, that is with one of the
/// function's arguments on each line.
pub(super) fn open_helper_input(
    conventions: &Conventions,
    worker: &Worker,
    case: CaseFiles<'_>,
) -> Result<OpenedFile> {
    if conventions.is_function_style {
        case.open_input_as_arguments(worker)
    } else {
        case.open_input(worker)
    }
}

/// The files of a case, as the arguments of a checker or an interactor name them.
pub(super) struct CasePaths {
    pub input: PathBuf,
    /// An empty file, if the case has no answer.
    pub answer: PathBuf,
}

impl CasePaths {
    /// The case's own files, or temporary copies of those that have to be decoded or rewritten.
    pub fn for_helper(
        conventions: &Conventions,
        worker: &Worker,
        case: CaseFiles<'_>,
    ) -> Result<Self> {
        let input = open_helper_input(conventions, worker, case)?;
        let answer = answer_path(worker, case)?;
        Ok(Self {
            input: path_for_any_program(input.path, worker, "input")?,
            answer: path_for_any_program(answer, worker, "answer")?,
        })
    }

    /// `INPUT ANSWER FEEDBACK_DIR/ [flags]`, for a checker and an interactor alike.
    pub fn into_kattis_arguments(self, feedback_folder: &Path, rules: &Rules) -> Vec<OsString> {
        let with_final_slash = feedback_folder.join("");
        let mut arguments = vec![self.input.into(), self.answer.into(), with_final_slash.into()];
        arguments.extend(rules.checker_args.iter().map(OsString::from));
        arguments
    }
}

/// The path of the decoded answer, or of an empty file if the case has none.
fn answer_path(worker: &Worker, case: CaseFiles<'_>) -> Result<PathBuf> {
    let temp_file = worker.temp_file("answer");
    match case.answer_file() {
        Some(answer) => Ok(answer.open_for_program(&temp_file)?.path),
        None => {
            files::create_file(&temp_file)?;
            Ok(temp_file)
        }
    }
}

/// The file itself, or a temporary copy named `copy_name` if some programs could not open its path. On
/// Windows, that is any path that is not ASCII.
fn path_for_any_program(file: PathBuf, worker: &Worker, copy_name: &str) -> Result<PathBuf> {
    if disk::suits_every_program(&file) {
        return Ok(file);
    }
    let copy = worker.temp_file(copy_name);
    if file != copy {
        files::copy(&file, &copy)?;
    }
    Ok(copy)
}
