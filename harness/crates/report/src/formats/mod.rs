//! The report formats. A new one is a file with a `WRITER`, and a case in the list below.

mod csv;
pub mod github;
pub mod html;
pub mod human;
pub mod json;
pub mod junit;
pub mod markdown;

use std::path::Path;

use harness_model::{GradeReport, GrowthReport, Report, StressReport};

use super::{ProblemList, RunNotes, StressNotes, Writer};

macro_rules! formats {
    ($($case:ident => $writer:path,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Format {
            $($case,)*
        }

        impl Format {
            pub const ALL: &[Self] = &[$(Self::$case,)*];

            pub fn writer(self) -> &'static Writer {
                match self {
                    $(Self::$case => &$writer,)*
                }
            }
        }
    };
}

formats! {
    Human => human::WRITER,
    Json => json::WRITER,
    Junit => junit::WRITER,
    Github => github::WRITER,
    Markdown => markdown::WRITER,
    Html => html::WRITER,
    Csv => csv::WRITER,
}

impl Format {
    /// The format with this value of `--format`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let is_it =
            |format: &Self| format.writer().name.is_some_and(|own| own.eq_ignore_ascii_case(name));
        Self::ALL.iter().copied().find(is_it)
    }

    /// The format that a file's extension asks for.
    pub fn of_file(file: &Path) -> Option<Self> {
        let extension = file.extension()?;
        let is_it = |format: &Self| {
            format.writer().extension.is_some_and(|own| extension.eq_ignore_ascii_case(own))
        };
        Self::ALL.iter().copied().find(is_it)
    }

    /// Such as `.json, .xml, .md or .html`, for the formats that can write something.
    pub fn file_endings(can_write: fn(&Writer) -> bool) -> String {
        let writers =
            Self::ALL.iter().map(|format| format.writer()).filter(|writer| can_write(writer));
        let extensions = writers.filter_map(|writer| writer.extension);
        let mut endings: Vec<String> =
            extensions.map(|extension| format!(".{extension}")).collect();
        let last = endings.pop().unwrap_or_default();
        format!("{} or {last}", endings.join(", "))
    }

    pub fn run(self, report: &Report, notes: &RunNotes<'_>) -> String {
        self.writer().run.map(|write| write(report, notes)).unwrap_or_default()
    }

    pub fn grade(self, report: &GradeReport) -> String {
        self.writer().grade.map(|write| write(report)).unwrap_or_default()
    }

    pub fn list(self, list: &ProblemList<'_>) -> String {
        self.writer().list.map(|write| write(list)).unwrap_or_default()
    }

    pub fn stress(self, report: &StressReport, notes: &StressNotes<'_>) -> String {
        self.writer().stress.map(|write| write(report, notes)).unwrap_or_default()
    }

    pub fn growth(self, report: &GrowthReport) -> String {
        self.writer().growth.map(|write| write(report)).unwrap_or_default()
    }
}
