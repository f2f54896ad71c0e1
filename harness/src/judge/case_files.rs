//! A case as the judge sees it: files on disk, and the rules of its group.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Worker;
use super::files::{CaseFile, open_written};
use super::judgement::BadCase;
use crate::function::one_per_line;
use crate::model::{CasePart, Mode, Rules};

#[derive(Clone, Copy)]
pub struct CaseFiles<'a> {
    pub input: &'a Path,
    /// Without an answer, only an interactor or some checkers can tell that a solution is wrong.
    pub answer: Option<&'a Path>,
    pub rules: &'a Rules,
}

impl<'a> CaseFiles<'a> {
    pub(super) fn input_file(self) -> CaseFile<'a> {
        CaseFile { path: self.input, is_text: self.rules.comparison.mode != Mode::Exact }
    }

    pub(super) fn answer_file(self) -> Option<CaseFile<'a>> {
        // Where whitespace counts, decoding must not add a final newline to the answer.
        let is_text = !matches!(self.rules.comparison.mode, Mode::Exact | Mode::Spaced);
        self.answer.map(|path| CaseFile { path, is_text })
    }

    /// The decoded input, for checking it against `input.spec`.
    pub fn input_text(self) -> Result<Vec<u8>> {
        CaseFile { path: self.input, is_text: true }.whole("checking it against input.spec")
    }

    /// Opens the input as a program is to read it, and returns its path too. As a function's
    /// arguments, it is rewritten with one JSON value on each line.
    pub(super) fn open_input(self, worker: &Worker, as_arguments: bool) -> Result<(File, PathBuf)> {
        let (input, copy) = (self.input_file(), worker.temp_file("input"));
        if !as_arguments {
            return input.for_program(&copy);
        }
        let text = input.whole("a function's arguments")?;
        let lines = one_per_line(&text).map_err(|why| BadCase(CasePart::Input, why))?;
        open_written(lines.as_bytes(), copy)
    }
}
