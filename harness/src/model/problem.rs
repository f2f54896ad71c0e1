//! A problem as loaded, whatever its layout on disk.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Case, Comparison, Helpers, Language, Limits, Solution, Source};
use crate::spec::{Spec, Style};

use crate::units::Bytes;

/// A problem, and what stands in the way of judging it.
#[derive(Clone, Debug)]
pub struct LoadedProblem {
    /// With a fault, this holds as much as could be read.
    pub problem: Problem,
    pub fault: Option<Fault>,
    pub warnings: Vec<String>,
}

impl LoadedProblem {
    /// Whether the problem was read in full, and is not skipped.
    pub fn can_be_judged(&self) -> bool {
        self.fault.is_none() && self.problem.skip.is_none()
    }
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
