//! The terminal report of a run: a row for each solution, then the failures, then the totals.

use std::fmt::Write;

use harness_base::text::{visible, visible_message, visible_name};
use harness_model::{
    GroupResult, ProblemResult, Report, Skip, SolutionResult, Unfinished, Verdict,
};

use super::{failures, printed};
use crate::RunNotes;
use crate::headroom::headroom_lines;
use crate::incomplete::incomplete_line;
use crate::scores::{describe_subtask, subtask_name, subtask_score, total_score};
use crate::style::{BAD, FAINT, GOOD, GREEN, NOTICE, RED, STRONG, column_width, pad, paint};
use crate::summary::{helpers_remark, label, one_line, remarks, totals, verdict_word};
use crate::usage::{Figures, figures};

/// Begins a line below a row, so that its text starts in the column of labels.
const INDENT: &str = "      ";

/// A line of subtasks is broken before it grows wider than this, not counting its indent.
const SUBTASKS_WIDTH: usize = 94;

/// The least number of spaces between two subtasks.
const SUBTASK_GAP: usize = 3;

/// The rows of one problem, which are printed as soon as it is judged.
pub(crate) fn rows(problem: &ProblemResult, label_width: usize) -> String {
    let mut text = String::new();
    for solution in &problem.solutions {
        text += &solution_row(problem, solution, label_width);
        text += &subtask_lines(problem, solution);
    }
    for unfinished in &problem.unfinished {
        text += &unfinished_row(problem, unfinished, label_width);
    }
    let has_rows = !text.is_empty();
    if has_rows && let Some(helpers) = helpers_remark(problem) {
        _ = writeln!(text, "{INDENT}{}", paint(FAINT, helpers));
    }
    if let Some(headroom) = &problem.headroom {
        for line in headroom_lines(headroom) {
            _ = writeln!(text, "{INDENT}{line}");
        }
    }

    let name = pad(&visible_name(&problem.name), label_width);
    if let Some(error) = &problem.error {
        let error = visible_message(error).replace('\n', &format!("\n{INDENT}"));
        _ = writeln!(text, "{}  {name}  {error}", paint(BAD, " ERR"));
    } else if let Some(Skip::Reason(reason)) = &problem.skipped {
        _ = writeln!(text, "{}  {name}  {}", paint(NOTICE, "SKIP"), one_line(reason));
    }
    text
}

/// Such as ` TLE  sum slow.py      0/1   1.21 s    2.0 MB  as expected`.
fn solution_row(problem: &ProblemResult, solution: &SolutionResult, label_width: usize) -> String {
    let style = if solution.ok {
        GOOD
    } else if solution.unsolved || solution.has_no_verdict() {
        NOTICE
    } else {
        BAD
    };
    let verdict = paint(style, format!("{:>4}", verdict_word(solution)));
    let label = pad(&label(&problem.name, &solution.name), label_width);
    let mut row = format!("{verdict}  {label}");
    if let Some(Figures { passed, time, memory }) = figures(solution) {
        _ = write!(row, "  {passed:>7}  {time:>7}  {memory:>8}");
    }
    if let Some(score) = total_score(solution) {
        _ = write!(row, "  {}", paint(STRONG, format!("{score:>14}")));
    }
    for remark in remarks(solution) {
        _ = write!(row, "  {}", paint(FAINT, visible(remark)));
    }
    format!("{}\n", row.trim_end())
}

/// The subtasks below a solution's row, several to a line. Each subtask has the same column under
/// every solution of the problem.
fn subtask_lines(problem: &ProblemResult, solution: &SolutionResult) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut line_width = 0;
    for (index, group) in solution.groups.iter().enumerate() {
        let width = subtask_width(problem, index);
        let cell = subtask_cell(group, width);
        if line_width + width <= SUBTASKS_WIDTH
            && let Some(line) = lines.last_mut()
        {
            line.push_str(&cell);
            line_width += width;
        } else {
            lines.push(cell);
            line_width = width;
        }
    }
    lines.iter().map(|line| format!("{INDENT}{}\n", line.trim_end())).collect()
}

/// The width that fits the subtask at `index` under every solution, with the gap after it.
fn subtask_width(problem: &ProblemResult, index: usize) -> usize {
    let groups = problem.solutions.iter().filter_map(|solution| solution.groups.get(index));
    column_width(groups.map(describe_subtask)) + SUBTASK_GAP
}

/// Such as `small AC 20/20`, in colour and padded to `width`.
fn subtask_cell(group: &GroupResult, width: usize) -> String {
    let name = paint(FAINT, subtask_name(&group.name));
    let style = if group.verdict == Verdict::Ac { GREEN } else { RED };
    let verdict = paint(style, group.verdict);
    // Colours take no room on screen, so the text is measured without them.
    let own_width = column_width([describe_subtask(group)]);
    let gap = " ".repeat(width.saturating_sub(own_width).max(SUBTASK_GAP));
    format!("{name} {verdict} {}{gap}", subtask_score(group))
}

/// The row of a solution that an interrupt left without a verdict.
fn unfinished_row(problem: &ProblemResult, unfinished: &Unfinished, label_width: usize) -> String {
    let status = paint(NOTICE, "SKIP");
    let label = pad(&label(&problem.name, &unfinished.name), label_width);
    let judged = format!("{}/{}", unfinished.finished_cases, unfinished.all_cases);
    let remark = paint(FAINT, "judged before the interrupt");
    format!("{status}  {label}  {judged:>7}  {remark}\n")
}

/// What follows the rows: what solutions printed, the failures' explanations, and the totals.
pub(crate) fn ending(report: &Report, notes: &RunNotes<'_>) -> String {
    if report.problems.is_empty() && report.shard.is_none() {
        return String::new();
    }
    let mut text = printed::passes(report, notes.is_verbose);
    text += &failures::explain_failures(report, notes);
    text += &printed::unanswered(report, notes.is_verbose);
    text.push('\n');
    if let Some(line) = incomplete_line(report) {
        _ = writeln!(text, "{}", paint(NOTICE, line));
    }
    _ = writeln!(text, "{}", totals(report, notes.elapsed));
    text
}
