//! A case as the judge sees it: files on disk, and the rules of its group.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::Fingerprint;
use harness_base::text::{display_path, is_plain};
use harness_base::units::Bytes;
use harness_compare::Mode;
use harness_model::{CasePart, Rules};
use harness_statement::one_per_line;

use super::judgement::BadCase;
use crate::files::{self, CaseFile, open_written};
use crate::runnable::Runnable;
use crate::workers::Worker;

#[derive(Clone, Copy)]
pub struct CaseFiles<'a> {
    pub input: &'a Path,
    /// Without an answer, only an interactor or some checkers can tell that a solution is wrong.
    pub answer: Option<&'a Path>,
    pub rules: &'a Rules,
    pub input_kind: InputKind,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum InputKind {
    Text,
    /// It is given byte for byte, to test a validator.
    Raw,
    /// The checker wrote it for a further pass, and keeps its own files from the last one.
    NextPass,
}

impl<'a> CaseFiles<'a> {
    pub(super) fn input_file(self) -> CaseFile<'a> {
        let is_text =
            self.input_kind == InputKind::Text && self.rules.comparison.mode != Mode::Exact;
        CaseFile { path: self.input, is_text }
    }

    /// Whether programs get a cleaned copy of this file, and not its own bytes.
    pub fn is_cleaned(self, part: CasePart) -> bool {
        let file =
            if part == CasePart::Input { Some(self.input_file()) } else { self.answer_file() };
        let opened = file.filter(|file| file.is_text).and_then(|file| file.open().ok());
        opened.is_some_and(|(file, _)| is_plain(&file).is_ok_and(|plain| !plain))
    }

    /// The fingerprint of its rules, with the content of the files that they name.
    pub fn rules_fingerprint(self) -> Result<Fingerprint> {
        let content = |path: &Path| {
            Fingerprint::of_file(path)
                .with_context(|| format!("cannot read {}", display_path(path)))
        };
        let files: Vec<_> =
            self.rules.files.iter().map(|file| content(&file.path)).collect::<Result<_>>()?;
        Ok(Fingerprint::of(&(self.rules, self.input_kind, files)))
    }

    /// Puts the program's own files and the case's in its working folder, and returns their size.
    pub(super) fn give_files(self, worker: &mut Worker, program: &Runnable) -> Result<Bytes> {
        let mut size = Bytes(0);
        for file in program.program.files.iter().chain(&self.rules.files) {
            size.0 += files::copy(&file.path, &worker.runner.fresh_folder()?.join(&file.name))?.0;
        }
        Ok(size)
    }

    pub(crate) fn answer_file(self) -> Option<CaseFile<'a>> {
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
