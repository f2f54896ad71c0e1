//! Turns results into text and pages, and prints them.
//!
//! Start from [`Format`], which writes a finished report as a string: for a terminal, or as JSON,
//! JUnit XML, Markdown, HTML or CSV. Its [`Writer`] says which commands a format serves. [`Console`]
//! prints such strings, and shows progress and warnings beside them.
//!
//! Each format is a file or a folder in `formats`. Most other files hold wording that formats
//! share.
//!
//! ```
//! use harness_model::{ProblemResult, Report};
//! use harness_report::{Format, ReproCommand, RunNotes, read_json};
//!
//! let problem = ProblemResult {
//!     name: "sum".to_owned(),
//!     error: Some("no cases".to_owned()),
//!     ..ProblemResult::default()
//! };
//! let report = Report { problems: vec![problem], ..Report::default() };
//! let notes = RunNotes { repro: &ReproCommand::default(), elapsed: None, is_verbose: false };
//!
//! let markdown = Format::Markdown.run(&report, &notes);
//! assert!(markdown.contains("0 of 1 problem passed, 1 error"));
//!
//! let json = Format::Json.run(&report, &notes);
//! assert_eq!(read_json(&json)?.problems[0].name, "sum");
//! # anyhow::Ok(())
//! ```

#![warn(missing_docs)]

mod console;
pub mod doctor;
mod evidence;
mod formats;
mod headroom;
mod incomplete;
mod markup;
mod repro;
mod scores;
mod style;
mod summary;
#[cfg(test)]
mod tests;
pub mod try_out;
mod usage;
mod writer;

pub use console::Console;
pub use formats::Format;
pub use formats::json::read as read_json;
pub use incomplete::IncompleteCounts;
pub use repro::{ReproCommand, ReproFlag};
pub use summary::{WALL_JUDGED, label_width};
pub use usage::near_limit_warnings;
pub use writer::{ProblemList, RunNotes, StressNotes, Writer};
