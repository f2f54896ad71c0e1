//! What a format must say about itself, and what it is given to write.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use harness_model::{
    GradeReport, GrowthReport, LoadedProblem, ProblemResult, Report, StressReport,
};

use super::{Console, ReproCommand};

/// Everything that the commands know of one format.
pub struct Writer {
    /// The value of `--format`, if the format can go to stdout.
    pub name: Option<&'static str>,
    /// The extension of a `--report` file, if the format can go to a file.
    pub extension: Option<&'static str>,
    /// A text near the start of such a file, which shows that it is a report and may be replaced.
    pub mark: &'static str,
    /// Whether a GitHub runner will read stdout, and would act on commands in it.
    pub is_for_workflow: bool,
    /// What is printed as soon as a problem is judged, given the width of the column of labels.
    pub rows: fn(&ProblemResult, usize) -> String,
    /// What is printed or written when the run is over.
    pub run: Option<fn(&Report, &RunNotes<'_>) -> String>,
    /// Anything more to do after that, if this is the format of stdout.
    pub after_run: fn(&Report, &mut Console) -> Result<()>,
    /// These write the results of `list`, `grade`, `stress` and `growth`. Each command
    /// accepts only the formats that have its function.
    pub list: Option<fn(&ProblemList<'_>) -> String>,
    pub grade: Option<fn(&GradeReport) -> String>,
    pub stress: Option<fn(&StressReport, &StressNotes<'_>) -> String>,
    pub growth: Option<fn(&GrowthReport) -> String>,
    /// What is printed as soon as `growth` has added a curve to its report.
    pub last_curve: fn(&GrowthReport) -> String,
}

impl Writer {
    /// A writer of nothing, for a format to fill in.
    pub const EMPTY: Self = Self {
        name: None,
        extension: None,
        mark: "",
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

    pub const fn for_run_report(run: fn(&Report, &RunNotes<'_>) -> String) -> Self {
        Self { run: Some(run), ..Self::EMPTY }
    }
}

/// What is known of a run besides its report.
pub struct RunNotes<'a> {
    pub repro: &'a ReproCommand,
    /// A merged report has no time of its own.
    pub elapsed: Option<Duration>,
    /// Whether every case is to be shown.
    pub is_verbose: bool,
}

/// What is known of a search besides its report.
pub struct StressNotes<'a> {
    pub problem: &'a str,
    /// Where the counterexample was saved.
    pub saved_as: Option<String>,
    /// Whether the counterexample rests on a guess at what is legal.
    pub may_be_illegal: bool,
    /// The command that shows the counterexample again.
    pub repro: String,
    pub elapsed: Duration,
}

/// The problems as they are before judging.
pub struct ProblemList<'a> {
    pub problems: &'a [LoadedProblem],
    pub errors: &'a [String],
    pub root: &'a Path,
}
