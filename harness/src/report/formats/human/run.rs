//! The terminal report: a line per solution, then the failures, then the totals.

use std::fmt::Write;

use super::failures;
use crate::model::{ProblemResult, Report, Skip, Unfinished};
use crate::report::RunNotes;
use crate::report::style::{BAD, FAINT, GOOD, NOTICE, pad, paint};
use crate::report::summary::{figures, helpers, label, remarks, totals};
use crate::text::{visible, visible_lines};

pub fn rows(problem: &ProblemResult, width: usize) -> String {
    let mut text = String::new();
    for solution in &problem.solutions {
        let verdict =
            paint(if solution.ok { GOOD } else { BAD }, format!("{:>4}", solution.verdict));
        let mut row = format!("{verdict}  {}", pad(&label(&problem.name, &solution.name), width));
        if let Some([passed, time, memory]) = figures(solution) {
            _ = write!(row, "  {passed:>7}  {time:>7}  {memory:>8}");
        }
        row.extend(
            remarks(solution).iter().map(|remark| format!("  {}", paint(FAINT, visible(remark)))),
        );
        _ = writeln!(text, "{}", row.trim_end());
    }
    for Unfinished { name, finished_cases, all_cases } in &problem.unfinished {
        let (label, count) =
            (pad(&label(&problem.name, name), width), format!("{finished_cases}/{all_cases}"));
        _ = writeln!(
            text,
            "{}  {label}  {count:>7}  {}",
            paint(NOTICE, "SKIP"),
            paint(FAINT, "judged before the interrupt")
        );
    }
    if let Some(helpers) = helpers(problem).filter(|_| !text.is_empty()) {
        _ = writeln!(text, "      {}", paint(FAINT, format!("with {helpers}")));
    }
    let name = pad(&visible(&problem.name), width);
    if let Some(error) = &problem.error {
        _ = writeln!(
            text,
            "{}  {name}  {}",
            paint(BAD, " ERR"),
            visible_lines(error).replace('\n', "\n      ")
        );
    } else if let Some(Skip::Reason(reason)) = &problem.skipped {
        _ = writeln!(text, "{}  {name}  {}", paint(NOTICE, "SKIP"), visible(reason));
    }
    text
}

/// What follows the rows.
pub fn ending(report: &Report, notes: &RunNotes<'_>) -> String {
    if report.problems.is_empty() && report.shard.is_none() {
        return String::new();
    }
    format!("{}\n{}\n", failures::explain_all(report, notes.repro), totals(report, notes.elapsed))
}
