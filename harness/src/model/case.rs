//! A case, and where its input and its answer come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{GroupId, Helper};
use crate::spec::Size;
use crate::text::display_path;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: Data,
    /// With `None`, a reference supplies the answer, or an interactor does without one.
    pub answer: Option<Data>,
    pub group: GroupId,
}

impl Case {
    /// A case in the problem's top group.
    pub fn new(name: String, input: Data, answer: Option<Data>) -> Self {
        Self { name, input, answer, group: GroupId::TOP }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CasePart {
    Input,
    Answer,
}

/// Where an input or an answer comes from.
#[derive(Clone, Debug)]
pub enum Data {
    File(PathBuf),
    /// A part of a file. `origin` is its place, as `file:line`.
    Text {
        text: String,
        origin: String,
    },
    /// What the problem's `input.spec` generates.
    FromSpec {
        seed: u64,
        size: Size,
    },
    /// What a program prints when it is given the seed. A singlegen takes none.
    FromGenerator {
        generator: Arc<Helper>,
        seed: Option<u64>,
    },
}

impl Data {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Whether it is the user's own, and not made by a spec or a generator.
    pub fn is_stored(&self) -> bool {
        matches!(self, Self::File(_) | Self::Text { .. })
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text { text, .. } = self { Some(text) } else { None }
    }

    /// Says where the data comes from, for a message.
    pub fn origin(&self) -> String {
        match self {
            Self::File(path) => display_path(path),
            Self::Text { origin, .. } => origin.clone(),
            Self::FromSpec { seed, .. } => format!("the input of input.spec for seed {seed}"),
            Self::FromGenerator { generator, seed: None } => {
                format!("the output of {}", generator.name)
            }
            Self::FromGenerator { generator, seed: Some(seed) } => {
                format!("the output of {} for seed {seed}", generator.name)
            }
        }
    }
}
