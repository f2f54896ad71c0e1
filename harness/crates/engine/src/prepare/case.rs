//! A case before and after it is prepared, and the errors that preparing it can give.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Error, Result, anyhow};
use harness_base::Fingerprint;
use harness_base::disk::FileStamps;
use harness_base::text::{clip, display_path, visible_lines};
use harness_model::{Case, CasePart, Rules};
use harness_spec::Spec;

use crate::files::write_file;
use crate::judge::{CaseFiles, InputKind, Judgement};
use crate::workers::Worker;

/// The name of the file in a cache entry that holds an input or an answer.
pub(super) const DATA_FILE: &str = "data";

#[derive(Clone, Copy)]
pub enum CaseSource<'a> {
    /// One of the problem's cases.
    Listed(&'a Case),
    /// An input that was made on the spot. It belongs to the group that it would be saved in.
    Generated(&'a GeneratedInput),
}

#[derive(Clone)]
pub struct GeneratedInput {
    pub text: Vec<u8>,
    /// The values behind the text, if a spec made or edited it.
    pub structure: Option<StructuredInput>,
    /// What made it, for a message.
    pub origin: String,
}

#[derive(Clone)]
pub struct StructuredInput {
    pub spec: Arc<Spec>,
    pub values: harness_spec::Input,
}

impl GeneratedInput {
    /// An input with these values and this text, as a spec gives them.
    pub fn from_spec(
        spec: &Arc<Spec>,
        (values, text): (harness_spec::Input, String),
        origin: String,
    ) -> Self {
        Self {
            text: text.into_bytes(),
            structure: Some(StructuredInput { spec: spec.clone(), values }),
            origin,
        }
    }

    /// Whether an approximate spec made or edited it, so that only a validator can tell if it is legal.
    pub fn is_guess(&self) -> bool {
        self.structure.as_ref().is_some_and(|structure| structure.spec.is_approximate)
    }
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
    pub(super) input_kind: InputKind,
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
        CaseFiles {
            input: &self.input,
            answer: self.answer.as_deref(),
            rules: &self.rules,
            input_kind: self.input_kind,
        }
    }

    /// Takes this file, which the named reference wrote, as the answer.
    pub(super) fn set_answer(&mut self, answer: PathBuf, author: &str) {
        self.stamps.add(answer.clone());
        self.answer = Some(answer);
        self.answer_from = Some(author.to_owned());
    }

    /// The case with this text as its answer, in the worker's own files.
    pub fn with_answer(&self, worker: &Worker, answer: &[u8]) -> Result<Self> {
        let path = worker.temp_file("new-answer");
        write_file(answer, &path).map(|()| Self { answer: Some(path), ..self.clone() })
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
            _ = known.set(Fingerprint::of(&(content, self.files().rules_fingerprint()?)));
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

    /// Whether the error only shows that a spec allows too much, so that the input can be dropped. A
    /// generator's illegal input, or a reference's crash on a legal one, is a fault to report.
    pub fn discards(&self, input: &GeneratedInput) -> bool {
        match self {
            Self::IllegalInput(_) => input.structure.is_some(),
            Self::ReferenceFailed { .. } => input.is_guess(),
            Self::Other(_) => false,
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
