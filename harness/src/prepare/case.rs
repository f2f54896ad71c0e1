//! A case before and after it is prepared, and the errors that preparing it can give.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Error, Result, anyhow};

use crate::cache::Fingerprint;
use crate::disk::FileStamps;
use crate::judge::{CaseFiles, Judgement};
use crate::model::{Case, CasePart, Data, Rules};
use crate::spec;
use crate::text::{clip, display_path, visible_lines};

#[derive(Clone, Copy)]
pub enum CaseSource<'a> {
    /// One of the problem's cases.
    Listed(&'a Case),
    /// An input that was made on the spot. It belongs to the group that it would be saved in.
    Generated(&'a GeneratedInput),
}

impl CaseSource<'_> {
    pub(super) fn is_from_spec(self) -> bool {
        match self {
            Self::Listed(case) => matches!(case.input, Data::FromSpec { .. }),
            Self::Generated(input) => input.structure.is_some(),
        }
    }
}

#[derive(Clone)]
pub struct GeneratedInput {
    pub text: Vec<u8>,
    /// The values behind the text, if it came from the spec.
    pub structure: Option<spec::Input>,
    /// What made it, for a message.
    pub origin: String,
}

impl GeneratedInput {
    /// The first lines, for a message.
    fn beginning(&self) -> String {
        let text = visible_lines(&self.text[..self.text.len().min(1000)]);
        let lines: Vec<String> =
            text.lines().take(8).map(|line| format!("  {}", clip(line, 100))).collect();
        lines.join("\n")
    }
}

/// A legal input on disk, with its group's rules, and with its answer if it can have one.
#[derive(Clone)]
pub struct PreparedCase {
    pub(super) input: PathBuf,
    pub(super) answer: Option<PathBuf>,
    /// The reference that supplied the answer, if none was stored.
    pub answer_from: Option<String>,
    pub(super) rules: Arc<Rules>,
    /// No verdict stands, and nothing is cached, if the input or the answer has changed.
    pub(super) stamps: FileStamps,
    pub(super) storage: Storage,
}

/// Where a reference's answer to a case is kept, and whether the validators' results are cached.
#[derive(Clone)]
pub(super) enum Storage {
    /// In the cache, under the key of the input. The key is worked out when it is first needed.
    Cache(OnceLock<Fingerprint>),
    /// In the worker's own files, until it prepares its next case.
    Worker { input_length: usize },
}

impl PreparedCase {
    pub fn files(&self) -> CaseFiles<'_> {
        CaseFiles { input: &self.input, answer: self.answer.as_deref(), rules: &self.rules }
    }

    pub fn read_answer(&self) -> Result<Option<Vec<u8>>> {
        let read = |path: &Path| {
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
        };
        self.answer.as_deref().map(read).transpose()
    }

    /// The key under which this input's answer and validation are cached, or `None` for an input
    /// that is used only once. The key is the content, never a seed, because a generator may be
    /// random whatever its seed.
    pub(super) fn cache_key(&self) -> Result<Option<Fingerprint>> {
        let Storage::Cache(known) = &self.storage else { return Ok(None) };
        if known.get().is_none() {
            let content = Fingerprint::of_file(&self.input)
                .with_context(|| format!("cannot read {}", display_path(&self.input)))?;
            _ = known.set(Fingerprint::of(&(content, &self.rules)));
        }
        Ok(known.get().copied())
    }
}

pub enum PrepareError {
    /// The spec or a validator refuses the input, for this reason.
    IllegalInput(String),
    ReferenceFailed {
        name: String,
        cause: String,
    },
    Other(Error),
}

impl From<Error> for PrepareError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl PrepareError {
    /// The JE that one of the problem's cases gets for this error.
    pub fn judgement(&self, case: &Case) -> Judgement {
        match self {
            Self::IllegalInput(why) => Judgement {
                faulty_part: Some(CasePart::Input),
                ..Judgement::error(&anyhow!("{} is not a legal input: {why}", case.input.origin()))
            },
            Self::ReferenceFailed { name, cause } => {
                Judgement::error(&anyhow!("the reference {name} failed: {cause}"))
            }
            Self::Other(error) => Judgement::error(error),
        }
    }

    /// The error for a generated input. It quotes the input, which the user has no file of.
    pub fn for_input(self, input: &GeneratedInput) -> Error {
        let origin = &input.origin;
        match self {
            Self::IllegalInput(why) => {
                anyhow!("the input from {origin} is not legal: {why}\n{}", input.beginning())
            }
            Self::ReferenceFailed { name, cause } => anyhow!(
                "the reference {name} failed on the input from {origin}: {cause}\n{}",
                input.beginning()
            ),
            Self::Other(error) => error.context(origin.clone()),
        }
    }
}
