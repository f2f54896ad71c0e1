//! A problem as loaded, whatever its layout on disk.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Expectation, Language};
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
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub cases: Vec<Case>,
    /// Whether `cases` is only the part that the user asked for.
    pub is_partial: bool,
    pub solutions: Vec<Solution>,
}

impl Problem {
    /// The limits that apply to a solution in this language.
    pub fn limits_for(&self, language: Option<&Language>) -> Limits {
        let time =
            language.map_or(self.limits.time, |language| language.time_limit(self.limits.time));
        Limits { time: time.mul_f64(self.time_factor), ..self.limits }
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
    pub any_order: bool,
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Lines,
    Tokens,
    Exact,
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

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub source: Source,
    pub expected: Expectation,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Workspace(WorkspaceBinary, Arc<Language>),
    File(PathBuf, Arc<Language>),
    /// A ready program and its arguments.
    Command(Vec<OsString>),
}

impl Source {
    pub fn language(&self) -> Option<&Language> {
        match self {
            Self::Workspace(_, language) | Self::File(_, language) => Some(language),
            Self::Command(_) => None,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Workspace(binary, _) => Some(&binary.source),
            Self::File(path, _) => Some(path),
            Self::Command(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorkspaceBinary {
    pub package: String,
    pub name: String,
    pub source: PathBuf,
}
