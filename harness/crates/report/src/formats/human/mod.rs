//! The terminal reports. Each command has a file, and `failures` and `printed` write parts of the
//! report of a run.

mod failures;
mod grade;
mod growth;
mod list;
mod printed;
mod run;
mod stress;

pub(super) use growth::conclusions;
pub(crate) use run::{ending, rows};

use crate::Writer;

pub(super) const WRITER: Writer = Writer {
    name: Some("human"),
    rows,
    run: Some(ending),
    list: Some(list::list),
    grade: Some(grade::report),
    stress: Some(stress::report),
    // Nothing is left to print at the end, because `last_curve` has printed each curve.
    growth: Some(|_| String::new()),
    last_curve: growth::last_curve,
    ..Writer::EMPTY
};
