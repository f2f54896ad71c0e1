//! A case before and after it is prepared.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use harness_base::Fingerprint;
use harness_base::disk::FileStamps;
use harness_base::text::display_path;
use harness_model::{Case, Rules};

use super::generated_input::GeneratedInput;
use super::pace::Bulk;
use crate::files::{CaseFile, overwrite, write_file};
use crate::judge::{CaseFiles, InputKind};
use crate::workers::Worker;

/// The name of the file in a cache entry that holds an input or an answer.
pub(super) const DATA_FILE: &str = "data";
/// The names of a worker's own files for a generated input and its answer.
pub(super) const NEW_INPUT_FILE: &str = "new-input";
pub(super) const NEW_ANSWER_FILE: &str = "new-answer";
const OTHER_INPUT_FILE: &str = "other-input";

/// What a case is prepared from.
#[derive(Clone, Copy)]
pub enum CaseSource<'a> {
    /// One of the problem's cases.
    Listed(&'a Case),
    /// An input that was made on the spot. It belongs to the group that it would be saved in.
    Generated(&'a GeneratedInput),
}

/// An input on disk, with its group's rules, and with its answer if it has one.
#[derive(Clone)]
pub struct PreparedCase {
    pub(super) input: PathBuf,
    pub(super) answer: Option<PathBuf>,
    /// The reference that supplied the answer, if none was stored.
    pub(crate) answer_from: Option<String>,
    pub(super) rules: Arc<Rules>,
    pub(super) input_kind: InputKind,
    /// Tells whether the input or the answer has changed since. If so, no verdict stands and nothing
    /// is cached.
    pub(super) stamps: FileStamps,
    pub(super) storage: Storage,
}

/// Where a reference's answer to a case is kept, and whether the validators' results are cached.
#[derive(Clone)]
pub(super) enum Storage {
    /// In the cache, under the key of the input. The key is worked out when it is first needed.
    Cache(OnceLock<Fingerprint>),
    /// In the worker's own files, until it prepares its next case.
    Worker(Bulk),
}

impl PreparedCase {
    /// The case as the judge takes it.
    pub fn files(&self) -> CaseFiles<'_> {
        CaseFiles {
            input: &self.input,
            answer: self.answer.as_deref(),
            rules: &self.rules,
            input_kind: self.input_kind,
            earlier_inputs: &[],
        }
    }

    pub(crate) fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    /// How much work the input may be, if it is a generated one.
    pub(super) fn bulk(&self) -> Option<Bulk> {
        match self.storage {
            Storage::Cache(_) => None,
            Storage::Worker(bulk) => Some(bulk),
        }
    }

    /// Whether the case has an answer with nothing but whitespace in it.
    pub(crate) fn has_blank_answer(&self) -> bool {
        let Some(path) = &self.answer else { return false };
        CaseFile::text(path).is_blank().unwrap_or(false)
    }

    /// The content of the answer, if the case has one.
    pub fn read_answer(&self) -> Result<Option<Vec<u8>>> {
        let Some(path) = &self.answer else { return Ok(None) };
        let answer = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Some(answer))
    }

    /// Takes this file, which the named reference wrote, as the answer.
    pub(super) fn set_answer(&mut self, answer: PathBuf, author: &str) {
        self.stamps.add(answer.clone());
        self.answer = Some(answer);
        self.answer_from = Some(author.to_owned());
    }

    /// A copy of the case with this text as its answer, which is written to the worker's own files.
    pub(crate) fn with_answer(&self, worker: &Worker, answer: &[u8]) -> Result<Self> {
        let path = worker.temp_file(NEW_ANSWER_FILE);
        write_file(answer, &path)?;
        Ok(Self { answer: Some(path), ..self.clone() })
    }

    /// A case with the same rules that has this input and no answer. It leaves this case's files as they are.
    pub(crate) fn with_input(&self, worker: &Worker, input: &[u8]) -> Result<Self> {
        let path = worker.temp_file(OTHER_INPUT_FILE);
        overwrite(input, &path)?;
        Ok(Self { input: path, answer: None, answer_from: None, ..self.clone() })
    }

    /// The key under which this input's answer and validation are cached, or `None` for an input
    /// that is used only once. The key is the content, never a seed, because a generator may be
    /// random whatever its seed.
    pub(super) fn cache_key(&self) -> Result<Option<Fingerprint>> {
        let Storage::Cache(key) = &self.storage else { return Ok(None) };
        if let Some(&known) = key.get() {
            return Ok(Some(known));
        }
        let content = Fingerprint::of_file(&self.input)
            .with_context(|| format!("cannot read {}", display_path(&self.input)))?;
        let rules = self.files().rules_fingerprint()?;
        Ok(Some(*key.get_or_init(|| Fingerprint::of(&(content, rules)))))
    }
}
