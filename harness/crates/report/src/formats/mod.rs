//! The report formats. To add one, write a file with a `WRITER`, and add a variant to [`Format`]
//! and to [`Format::ALL`].

mod csv;
pub(crate) mod github;
mod html;
pub(crate) mod human;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod markdown;

use std::path::Path;

use harness_model::{GradeReport, GrowthReport, Report, StressReport};

use crate::{ProblemList, RunNotes, StressNotes, Writer};

/// A way to write results. Not every format serves every command: a method such as
/// [`Format::grade`] returns an empty string if the format's [`Writer`] has no function for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Coloured text for a terminal.
    Human,
    /// One JSON document, for scripts.
    Json,
    /// JUnit XML, for CI systems.
    Junit,
    /// The terminal's text, with annotations and a job summary for GitHub Actions.
    Github,
    /// Markdown tables.
    Markdown,
    /// One page that needs no network.
    Html,
    /// The score table of `grade`, for a spreadsheet.
    Csv,
}

impl Format {
    /// Every format, in the order in which help and error messages list them.
    pub const ALL: &[Self] = &[
        Self::Human,
        Self::Json,
        Self::Junit,
        Self::Github,
        Self::Markdown,
        Self::Html,
        Self::Csv,
    ];

    /// The format's names, and its function for each kind of result.
    pub fn writer(self) -> &'static Writer {
        match self {
            Self::Human => &human::WRITER,
            Self::Json => &json::WRITER,
            Self::Junit => &junit::WRITER,
            Self::Github => &github::WRITER,
            Self::Markdown => &markdown::WRITER,
            Self::Html => &html::WRITER,
            Self::Csv => &csv::WRITER,
        }
    }

    /// The format with this value of `--format`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| {
            format.writer().name.is_some_and(|own_name| own_name.eq_ignore_ascii_case(name))
        })
    }

    /// The format that a file's extension asks for, in any letter case.
    pub fn of_file(file: &Path) -> Option<Self> {
        let extension = file.extension()?;
        Self::ALL.iter().copied().find(|format| {
            format.writer().extension.is_some_and(|own| extension.eq_ignore_ascii_case(own))
        })
    }

    /// Lists the extensions of the formats for which `can_write` holds, such as
    /// `.json, .xml, .md or .html`.
    pub fn file_endings(can_write: fn(&Writer) -> bool) -> String {
        let mut endings = Vec::new();
        for format in Self::ALL {
            let writer = format.writer();
            if can_write(writer)
                && let Some(extension) = writer.extension
            {
                endings.push(format!(".{extension}"));
            }
        }
        let last = endings.pop().unwrap_or_default();
        format!("{} or {last}", endings.join(", "))
    }

    /// Writes the result of a run. For a terminal, this is what follows the [rows](Writer::rows).
    pub fn run(self, report: &Report, notes: &RunNotes<'_>) -> String {
        self.writer().run.map(|write| write(report, notes)).unwrap_or_default()
    }

    /// Writes the result of `grade`.
    pub fn grade(self, report: &GradeReport) -> String {
        self.writer().grade.map(|write| write(report)).unwrap_or_default()
    }

    /// Writes the result of `list`.
    pub fn list(self, list: &ProblemList<'_>) -> String {
        self.writer().list.map(|write| write(list)).unwrap_or_default()
    }

    /// Writes the result of `stress`.
    pub fn stress(self, report: &StressReport, notes: &StressNotes<'_>) -> String {
        self.writer().stress.map(|write| write(report, notes)).unwrap_or_default()
    }

    /// Writes the result of `growth`.
    pub fn growth(self, report: &GrowthReport) -> String {
        self.writer().growth.map(|write| write(report)).unwrap_or_default()
    }
}
