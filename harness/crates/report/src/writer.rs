//! The table of functions that each format fills in, and what those functions are given.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use harness_base::seal::join_with_seal;
use harness_model::{
    GradeReport, GrowthReport, LoadedProblem, ProblemResult, Report, StressReport,
};

use crate::{Console, ReproCommand};

/// Everything that the commands know of one format. A command accepts only the formats that have a
/// function for its result.
pub struct Writer {
    /// The value of `--format`, if the format can go to stdout.
    pub name: Option<&'static str>,
    /// The extension of a `--report` file, if the format can go to a file.
    pub extension: Option<&'static str>,
    /// Adds a [seal](harness_base::seal) to the text of such a file, so that it may be replaced later.
    pub seal: fn(&str) -> String,
    /// Whether a GitHub runner will read stdout, and would act on commands in it.
    pub is_for_workflow: bool,
    /// Writes what is printed as soon as a problem is judged. The number is the width of the column
    /// of labels, from [`label_width`](crate::label_width).
    pub rows: fn(&ProblemResult, usize) -> String,
    /// Writes what is printed or saved when a run is over.
    pub run: Option<fn(&Report, &RunNotes<'_>) -> String>,
    /// Does anything more that the format needs after a run, if it is the format of stdout.
    pub after_run: fn(&Report, &mut Console) -> Result<()>,
    /// Writes the result of `list`.
    pub list: Option<fn(&ProblemList<'_>) -> String>,
    /// Writes the result of `grade`.
    pub grade: Option<fn(&GradeReport) -> String>,
    /// Writes the result of `stress`.
    pub stress: Option<fn(&StressReport, &StressNotes<'_>) -> String>,
    /// Writes the result of `growth`.
    pub growth: Option<fn(&GrowthReport) -> String>,
    /// Writes what is printed as soon as `growth` has added a curve to its report.
    pub last_curve: fn(&GrowthReport) -> String,
}

impl Writer {
    /// A writer that writes nothing. Each format takes from it the fields that it does not set.
    pub(crate) const EMPTY: Self = Self {
        name: None,
        extension: None,
        seal: str::to_owned,
        is_for_workflow: false,
        rows: |_, _| String::new(),
        run: None,
        after_run: |_, _| Ok(()),
        list: None,
        grade: None,
        stress: None,
        growth: None,
        last_curve: |_| String::new(),
    };
}

/// Seals a text with a last comment, which is written alike in XML, HTML and Markdown.
pub(crate) fn seal_in_comment(text: &str) -> String {
    join_with_seal(&format!("{text}\n<!-- "), " -->\n")
}

/// What is known of a run besides its report.
pub struct RunNotes<'a> {
    /// Writes the command that shows a failure again.
    pub repro: &'a ReproCommand,
    /// How long the run took. A merged report has no time of its own.
    pub elapsed: Option<Duration>,
    /// Whether every case is to be shown.
    pub is_verbose: bool,
}

/// What is known of a `stress` search besides its report.
pub struct StressNotes<'a> {
    /// The problem's name.
    pub problem: &'a str,
    /// Where the counterexample was saved.
    pub saved_as: Option<String>,
    /// Whether the counterexample rests on a guess at which inputs are legal.
    pub may_be_illegal: bool,
    /// Whether a checker judged the output, and not a comparison with the answer.
    pub has_checker: bool,
    /// The command that shows the counterexample again.
    pub repro: String,
    /// How long the search took.
    pub elapsed: Duration,
}

/// What `list` shows: the problems as they are before judging.
pub struct ProblemList<'a> {
    /// The problems, in the order in which they are shown.
    pub problems: &'a [LoadedProblem],
    /// The errors that belong to no problem.
    pub errors: &'a [String],
    /// The folder from which paths are given.
    pub root: &'a Path,
}
