//! The terminal reports, a file for each command.

mod failures;
mod grade;
mod growth;
mod list;
mod printed;
mod run;
mod stress;

use crate::Writer;
pub use growth::conclusions;
pub use run::{ending, rows};

pub const WRITER: Writer = Writer {
    name: Some("human"),
    rows,
    list: Some(list::list),
    grade: Some(grade::table),
    stress: Some(stress::report),
    // Nothing is left to print at the end, because `last_curve` has printed each curve.
    growth: Some(|_| String::new()),
    last_curve: growth::last_curve,
    ..Writer::for_run_report(ending)
};
