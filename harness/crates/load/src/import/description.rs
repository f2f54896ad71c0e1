//! A problem as another tool describes it. The reader of each format gives one.

use std::time::Duration;

use harness_base::toml_file::quote;
use harness_base::units::Bytes;

/// A problem that is yet to be written to a folder.
#[derive(Debug, Default)]
pub struct ImportedProblem {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    /// Further lines of `problem.toml`.
    pub settings: Vec<Setting>,
    pub cases: Vec<Sample>,
    /// The samples of an interactive problem, which are only for reading. Each input is what the
    /// judge prints, and each answer what the solution prints.
    pub dialogues: Vec<Sample>,
    pub solution: Option<ImportedSource>,
    pub checker: Option<ImportedSource>,
    /// The statement that it was read from.
    pub statement: Option<ImportedSource>,
    /// What could not be imported.
    pub warnings: Vec<String>,
}

/// The text of one case.
#[derive(Debug)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

/// A source or a statement that came with a problem.
#[derive(Debug)]
pub struct ImportedSource {
    /// Its name in the problem's folder.
    pub file_name: String,
    pub text: String,
}

/// One line of `problem.toml`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub key: &'static str,
    /// The value as it is written in TOML, with any quotes.
    pub value: String,
}

impl Setting {
    /// A setting whose value is a string.
    pub fn text(key: &'static str, text: &str) -> Self {
        Self { key, value: quote(text) }
    }

    /// The `skip` of an interactive problem, which cannot be judged until it has an interactor.
    pub fn skip_as_interactive() -> Self {
        Self::text(
            "skip",
            "it is interactive: play it with `try`, or add an interactor and its inputs and remove \
             this line",
        )
    }
}
