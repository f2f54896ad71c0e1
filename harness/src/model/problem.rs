//! A problem as loaded, whatever its layout on disk.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Helper, Helpers, Language, Solution, Source};
use crate::spec::{Spec, Style};
use crate::text::shown;
use crate::units::Bytes;

/// A problem, and what stands in the way of judging it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// With a fault, this holds as much as could be read.
    pub problem: Problem,
    pub fault: Option<Fault>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// Something is yet to be written or installed. `--allow-incomplete` makes this a skip.
    Incomplete(String),
    /// Something is wrong.
    Invalid(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Incomplete(cause) | Self::Invalid(cause)) = self;
        f.write_str(cause)
    }
}

impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Self {
        Self::Invalid(format!("{error:#}"))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
    pub title: Option<String>,
    pub url: Option<String>,
    /// Why it is not to be judged.
    pub skip: Option<String>,
    pub limits: Limits,
    /// Multiplies the time limit, after the language has had its say.
    pub time_factor: f64,
    pub comparison: Comparison,
    /// What the comparison becomes if any source is function-style.
    pub function_comparison: Comparison,
    /// The method to call in such a source.
    pub function: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub cases: Vec<Case>,
    /// Whether `cases` is only the part that the user asked for.
    pub is_partial: bool,
    pub solutions: Vec<Solution>,
    pub helpers: Helpers,
    pub spec: Option<Arc<Spec>>,
}

impl Problem {
    /// The limits that apply to a solution in this language.
    pub fn limits_for(&self, language: Option<&Language>) -> Limits {
        let time =
            language.map_or(self.limits.time, |language| language.time_limit(self.limits.time));
        let extra_memory = language.map_or(0, |language| language.extra_memory.0);
        Limits {
            time: time.mul_f64(self.time_factor),
            memory: Bytes(self.limits.memory.0 + extra_memory),
            ..self.limits
        }
    }

    /// The generous limits of checkers, interactors, validators, generators and references.
    pub fn helper_limits(&self) -> Limits {
        let time =
            self.helpers.time_limit.unwrap_or((self.limits.time * 5).max(Duration::from_secs(10)));
        Limits {
            time: time.mul_f64(self.time_factor),
            memory: self.limits.memory.max(Bytes::from_mb(2048)),
            output: Some(Bytes::from_mb(1024)),
        }
    }

    pub fn is_function_style(&self) -> bool {
        self.solutions
            .iter()
            .map(|solution| &solution.source)
            .chain(self.helpers.references().map(|helper| &helper.source))
            .any(Source::is_function_style)
    }

    pub fn style(&self) -> Style {
        if self.is_function_style() { Style::Arguments } else { Style::Plain }
    }

    /// Whether a reference has to supply this case's answer.
    pub fn needs_reference(&self, case: &Case) -> bool {
        case.answer.is_none() && self.helpers.interactor.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// Of CPU time.
    pub time: Duration,
    pub memory: Bytes,
    /// `None` leaves it to depend on the answer's size.
    pub output: Option<Bytes>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1), memory: Bytes::from_mb(256), output: None }
    }
}

impl Limits {
    /// With room for sanitizers and checked containers.
    pub fn relaxed(self) -> Self {
        Self {
            time: self.time * 10,
            memory: Bytes(self.memory.0 * 4 + Bytes::from_mb(512).0),
            ..self
        }
    }

    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    pub fn output_for(&self, answer: Bytes) -> Bytes {
        self.output.unwrap_or(Bytes::from_mb(64).max(Bytes(answer.0.saturating_mul(2))))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub order: Order,
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Lines,
    /// As `Lines`, but a line break and a single space are the same.
    LinesOrSpaces,
    Tokens,
    /// As `Tokens`, but all whitespace must be the same.
    Spaced,
    Exact,
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Order {
    #[default]
    Fixed,
    /// Of lines, tokens or top-level JSON elements.
    Any,
    /// At every level of a JSON value.
    AnyNested,
}

/// A number matches when it is within either of these.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// As a share of the answer.
    pub relative: f64,
}

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }
}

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
            Self::File(path) => shown(path),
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
