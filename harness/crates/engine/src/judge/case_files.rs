//! A case as the judge sees it: files on disk, and the rules of its group.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::Fingerprint;
use harness_base::text::display_path;
use harness_base::units::Bytes;
use harness_compare::Mode;
use harness_model::{CasePart, Rules};
use harness_statement::to_json_lines;

use super::bad_case::BadCase;
use crate::files::{self, CaseFile, OpenedFile};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A case that is on disk, and ready for a program to be run on.
#[derive(Clone, Copy)]
pub struct CaseFiles<'a> {
    /// The input, before any decoding.
    pub input: &'a Path,
    /// Without an answer, only an interactor or some checkers can tell that a solution is wrong.
    pub(crate) answer: Option<&'a Path>,
    pub(crate) rules: &'a Rules,
    pub(crate) input_kind: InputKind,
    /// The inputs that a pasted class's process serves before this one.
    pub(crate) earlier_inputs: &'a [Vec<u8>],
}

/// What sort of file an input is, which decides whether it is decoded.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum InputKind {
    /// An ordinary input. It is decoded, unless the comparison is exact.
    Text,
    /// It is given byte for byte, to test a validator.
    Raw,
    /// The checker wrote it for a further pass. It is given byte for byte, and the checker finds its own
    /// folder as the last pass left it.
    NextPass,
}

impl<'a> CaseFiles<'a> {
    /// The input, and whether to decode it.
    pub(super) fn input_file(self) -> CaseFile<'a> {
        if self.input_kind == InputKind::Text && self.rules.comparison.mode != Mode::Exact {
            CaseFile::text(self.input)
        } else {
            CaseFile::raw(self.input)
        }
    }

    /// The answer if there is one, and whether to decode it.
    pub(crate) fn answer_file(self) -> Option<CaseFile<'a>> {
        let answer = self.answer?;
        match self.rules.comparison.mode {
            // Where whitespace counts, decoding must not add a final newline to the answer.
            Mode::Exact | Mode::Spaced => Some(CaseFile::raw(answer)),
            _ => Some(CaseFile::text(answer)),
        }
    }

    /// Whether programs get a decoded copy of this file, and not its own bytes.
    pub(crate) fn needs_decoding(self, part: CasePart) -> bool {
        match part {
            CasePart::Input => self.input_file().needs_decoding(),
            CasePart::Answer => self.answer_file().is_some_and(CaseFile::needs_decoding),
        }
    }

    /// Fails if the input is to be text, and has a NUL byte near its start. Two programs may misread
    /// such an input alike, so their agreeing on it would prove nothing.
    pub(crate) fn refuse_nul_in_input(self) -> Result<()> {
        ensure!(
            !self.input_file().is_text_with_nul()?,
            "{} has a NUL byte, so no reference answers it; save it as UTF-8, or set \
             `compare = \"exact\"` if it is binary",
            display_path(self.input)
        );
        Ok(())
    }

    /// The fingerprint of its rules, with the content of the files that they name.
    pub(crate) fn rules_fingerprint(self) -> Result<Fingerprint> {
        let mut contents = Vec::new();
        for file in &self.rules.files {
            let content = Fingerprint::of_file(&file.path)
                .with_context(|| format!("cannot read {}", display_path(&file.path)))?;
            contents.push(content);
        }
        Ok(Fingerprint::of(&(self.rules, self.input_kind, contents)))
    }

    /// Copies the program's own files and the case's to its working folder, and returns their size.
    pub(super) fn copy_files_to_folder(
        self,
        worker: &mut Worker,
        program: &Runnable,
    ) -> Result<Bytes> {
        let mut total = Bytes(0);
        for file in program.program.files.iter().chain(&self.rules.files) {
            let copy = worker.runner.fresh_folder()?.join(&file.name);
            let size = files::copy(&file.path, &copy)?;
            total.0 += size.0;
        }
        Ok(total)
    }

    /// The decoded input, for checking it against `input.spec`.
    pub(crate) fn input_text(self) -> Result<Vec<u8>> {
        CaseFile::text(self.input).read_whole("checking it against input.spec")
    }

    /// The whole input of a function-style problem.
    pub(super) fn read_arguments(self) -> Result<Vec<u8>> {
        self.input_file().read_whole("a function's arguments")
    }

    /// Opens the input for a program to read. That is a temporary copy if it has to be decoded.
    pub(super) fn open_input(self, worker: &Worker) -> Result<OpenedFile> {
        self.input_file().open_for_program(&worker.temp_file("input"))
    }

    /// Opens a temporary copy of a function's arguments, rewritten with one JSON value on each line.
    pub(super) fn open_input_as_arguments(self, worker: &Worker) -> Result<OpenedFile> {
        let arguments = self.read_arguments()?;
        let lines = to_json_lines(&arguments).map_err(BadCase::input)?;
        files::write_and_open(lines.as_bytes(), worker.temp_file("input"))
    }
}
