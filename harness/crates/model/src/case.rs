//! A case, and where its input and its answer come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::text::display_path;
use harness_spec::Size;

use super::{GroupId, Helper};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: Data,
    /// With `None`, a reference supplies the answer, or an interactor does without one.
    pub answer: Option<Data>,
    /// The group whose rules it follows.
    pub group: GroupId,
    /// The other subtasks that it counts for.
    pub also_in: Vec<GroupId>,
}

impl Case {
    /// A case in the problem's top group.
    pub fn new(name: String, input: Data, answer: Option<Data>) -> Self {
        Self { name, input, answer, group: GroupId::TOP, also_in: Vec::new() }
    }

    pub fn groups(&self) -> impl Iterator<Item = GroupId> {
        [self.group].into_iter().chain(self.also_in.iter().copied())
    }
}

/// A case that tests the validators or the checker, and is given to no solution.
#[derive(Clone, Debug)]
pub struct HelperTest {
    pub case: Case,
    /// The output to check. With `None`, the test is of the input.
    pub output: Option<PathBuf>,
    pub is_valid: bool,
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
    FromGenerator {
        generator: Arc<Helper>,
        call: GeneratorCall,
    },
}

/// How a generator is run. A singlegen is given nothing.
#[derive(Clone, Debug, Default, Hash)]
pub struct GeneratorCall {
    pub arguments: Vec<String>,
    /// The file that it writes the input to, if it does not print it.
    pub file: Option<String>,
}

impl GeneratorCall {
    pub fn with_seed(seed: u64) -> Self {
        Self { arguments: vec![seed.to_string()], file: None }
    }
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
            Self::FromGenerator { generator, call } => match &call.arguments[..] {
                [] => format!("the output of {}", generator.name),
                [seed] if seed.parse::<u64>().is_ok() => {
                    format!("the output of {} for seed {seed}", generator.name)
                }
                words => format!("the output of `{} {}`", generator.name, words.join(" ")),
            },
        }
    }
}
