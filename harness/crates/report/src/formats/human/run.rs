//! The terminal report: a line per solution, then the failures, then the totals.

use std::fmt::Write;

use harness_base::text::{visible, visible_message, visible_name};
use harness_model::{GroupResult, ProblemResult, Report, Skip, Unfinished, Verdict};

use super::{failures, printed};
use crate::scores::{self, headroom_lines};
use crate::style::{ACTUAL, BAD, EXPECTED, FAINT, GOOD, NOTICE, STRONG, column_width, pad, paint};
use crate::summary::{figures, helpers, label, one_line, remarks, totals, verdict_word};
use crate::{IncompleteCounts, RunNotes};

/// A line of subtasks is broken before it grows wider than this.
const SUBTASKS_WIDTH: usize = 94;

/// The lines below a solution's own. Each subtask has the same column under every solution.
fn subtask_lines(groups: &[GroupResult], problem: &ProblemResult) -> String {
    let cell = |group: &GroupResult| {
        let [name, points] = scores::subtask(group);
        [name, group.verdict.to_string(), points]
    };
    let (mut text, mut used) = (String::new(), SUBTASKS_WIDTH);
    for (index, group) in groups.iter().enumerate() {
        let same = problem.solutions.iter().filter_map(|solution| solution.groups.get(index));
        let width = column_width(same.map(|group| cell(group).join(" "))) + 3;
        if used + width > SUBTASKS_WIDTH {
            (text, used) = (format!("{}\n      ", text.trim_end()), 0);
        }
        let own @ [name, verdict, points] = &cell(group);
        let style = if group.verdict == Verdict::Ac { EXPECTED } else { ACTUAL };
        let gap = " ".repeat(width.saturating_sub(column_width([own.join(" ")])).max(3));
        _ = write!(text, "{} {} {points}{gap}", paint(FAINT, name), paint(style, verdict));
        used += width;
    }
    text.trim_end().to_owned()
}

pub fn rows(problem: &ProblemResult, width: usize) -> String {
    let mut text = String::new();
    for solution in &problem.solutions {
        let style = match solution.ok {
            true => GOOD,
            false if solution.unsolved || solution.has_no_verdict() => NOTICE,
            false => BAD,
        };
        let verdict = paint(style, format!("{:>4}", verdict_word(solution)));
        let mut row = format!("{verdict}  {}", pad(&label(&problem.name, &solution.name), width));
        if let Some([passed, time, memory]) = figures(solution) {
            _ = write!(row, "  {passed:>7}  {time:>7}  {memory:>8}");
        }
        row.extend(
            scores::total(solution)
                .map(|total| format!("  {}", paint(STRONG, format!("{total:>14}")))),
        );
        row.extend(
            remarks(solution).iter().map(|remark| format!("  {}", paint(FAINT, visible(remark)))),
        );
        _ = writeln!(text, "{}{}", row.trim_end(), subtask_lines(&solution.groups, problem));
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
    text.extend(
        problem.headroom.iter().flat_map(headroom_lines).map(|line| format!("      {line}\n")),
    );
    let name = pad(&visible_name(&problem.name), width);
    if let Some(error) = &problem.error {
        _ = writeln!(
            text,
            "{}  {name}  {}",
            paint(BAD, " ERR"),
            visible_message(error).replace('\n', "\n      ")
        );
    } else if let Some(Skip::Reason(reason)) = &problem.skipped {
        _ = writeln!(text, "{}  {name}  {}", paint(NOTICE, "SKIP"), one_line(reason));
    }
    text
}

/// What follows the rows.
pub fn ending(report: &Report, notes: &RunNotes<'_>) -> String {
    if report.problems.is_empty() && report.shard.is_none() {
        return String::new();
    }
    let incomplete =
        IncompleteCounts::line(report).map_or_else(String::new, |line| paint(NOTICE, line) + "\n");
    let explanations = printed::passes(report, notes.is_verbose)
        + &failures::explain_all(report, notes)
        + &printed::unanswered(report, notes.is_verbose);
    format!("{explanations}\n{incomplete}{}\n", totals(report, notes.elapsed))
}
