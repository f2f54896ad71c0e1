//! A case, and where its input and its answer come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Comparison, Helper};
use crate::text::display_path;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: Data,
    /// `None` leaves it to a reference or an interactor.
    pub answer: Option<Data>,
    pub group: Option<Arc<Group>>,
}

impl Case {
    pub fn new(name: String, input: Data, answer: Option<Data>) -> Self {
        Self { name, input, answer, group: None }
    }
}

#[derive(Clone, Debug)]
pub enum Data {
    File(PathBuf),
    /// Part of a file, with the place that it came from.
    Text {
        text: String,
        origin: String,
    },
    /// What the spec gives for a seed.
    Specified(u64),
    /// What a program prints.
    Generated {
        generator: Arc<Helper>,
        seed: Option<u64>,
    },
}

impl Data {
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Where it comes from, for a message.
    pub fn origin(&self) -> String {
        match self {
            Self::File(path) => display_path(path),
            Self::Text { origin, .. } => origin.clone(),
            Self::Specified(seed) => format!("the input of input.spec for seed {seed}"),
            Self::Generated { generator, seed: None } => {
                format!("the output of {}", generator.name)
            }
            Self::Generated { generator, seed: Some(seed) } => {
                format!("the output of {} for seed {seed}", generator.name)
            }
        }
    }
}

/// What a package may set for some of its cases.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub comparison: Comparison,
    pub checker_args: Vec<String>,
    pub validator_args: Vec<String>,
}
