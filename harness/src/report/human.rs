//! The terminal report: a line per solution, then the failures, then the totals.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::time::Duration;

use super::style::{BAD, FAINT, GOOD, NOTICE, column_width, pad, paint};
use super::{Again, failure};
use crate::model::{CaseResult, Entry, ProblemResult, Report, SolutionResult, Verdict};
use crate::text::{counted, visible, visible_lines};
use crate::units::{Bytes, show_duration};

/// A pass that uses more than this share of a limit may fail on another machine.
const NEAR_LIMIT: f64 = 0.8;

/// A solution is named only where its problem's name does not say which it is.
pub fn label(problem: &str, solution: &str) -> String {
    visible(if problem.replace('/', "-") == solution {
        problem.to_owned()
    } else {
        format!("{problem} {solution}")
    })
}

/// Known before judging, so that lines can be printed as they finish.
pub fn label_width(entries: &[Entry]) -> usize {
    column_width(entries.iter().flat_map(|Entry { problem, .. }| {
        problem
            .solutions
            .iter()
            .map(|solution| label(&problem.name, &solution.name))
            .chain([visible(&problem.name)])
    }))
}

pub fn rows(problem: &ProblemResult, width: usize) -> String {
    let mut text = String::new();
    for solution in &problem.solutions {
        let verdict =
            paint(if solution.ok { GOOD } else { BAD }, format!("{:>4}", solution.verdict));
        let mut row = format!("{verdict}  {}", pad(&label(&problem.name, &solution.name), width));
        if let Some((slowest, largest)) = worst(solution) {
            let passed = format!(
                "{}/{}",
                solution.cases.len() - solution.failures().count(),
                solution.cases.len()
            );
            _ = write!(
                row,
                "  {passed:>7}  {:>7}  {:>8}",
                show_duration(cpu(slowest)),
                Bytes::from_kib(largest.memory_kib)
            );
        }
        if solution.expected.allows_failing() {
            row += &if solution.ok {
                paint(FAINT, "  as expected")
            } else {
                format!("  expected {}", solution.expected)
            };
        }
        let references: BTreeSet<&str> =
            solution.cases.iter().filter_map(|case| case.answer_from.as_deref()).collect();
        if !references.is_empty() {
            let supplied = solution.cases.iter().filter(|case| case.answer_from.is_some()).count();
            row += &paint(
                FAINT,
                format!(
                    "  {} from {}",
                    counted(supplied, "answer"),
                    visible(Vec::from_iter(references).join(", "))
                ),
            );
        }
        _ = writeln!(text, "{}", row.trim_end());
    }
    let name = pad(&visible(&problem.name), width);
    if let Some(error) = &problem.error {
        _ = writeln!(
            text,
            "{}  {name}  {}",
            paint(BAD, " ERR"),
            visible_lines(error).replace('\n', "\n      ")
        );
    } else if let Some(reason) =
        problem.skipped.as_ref().filter(|&reason| reason != ProblemResult::NOT_REACHED)
    {
        _ = writeln!(text, "{}  {name}  {}", paint(NOTICE, "SKIP"), visible(reason));
    }
    text
}

fn cpu(case: &CaseResult) -> Duration {
    Duration::from_secs_f64(case.cpu_ms / 1000.0)
}

/// The cases with the most time and the most memory.
fn worst(solution: &SolutionResult) -> Option<(&CaseResult, &CaseResult)> {
    solution
        .cases
        .iter()
        .max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))
        .zip(solution.cases.iter().max_by_key(|case| case.memory_kib))
}

pub fn near_limit_warnings(problem: &ProblemResult) -> Vec<String> {
    let mut warnings = Vec::new();
    for solution in problem.solutions.iter().filter(|solution| solution.verdict == Verdict::Ac) {
        let Some((slowest, largest)) = worst(solution) else { continue };
        let mut warn = |what, used: String, limit: String, case: &CaseResult| {
            let label = label(&problem.name, &solution.name);
            warnings.push(format!(
                "{label} is near the {what} limit: {used} of {limit} on case {}",
                visible(&case.name)
            ));
        };
        if slowest.cpu_ms > NEAR_LIMIT * solution.time_limit_ms as f64 {
            warn(
                "time",
                show_duration(cpu(slowest)),
                show_duration(Duration::from_millis(solution.time_limit_ms)),
                slowest,
            );
        }
        if largest.memory_kib as f64 > NEAR_LIMIT * solution.memory_limit_kib as f64 {
            let size = |kib| Bytes::from_kib(kib).to_string();
            warn("memory", size(largest.memory_kib), size(solution.memory_limit_kib), largest);
        }
    }
    warnings
}

/// What follows the rows.
pub fn ending(report: &Report, again: &Again, elapsed: Duration) -> String {
    if report.problems.is_empty() {
        return String::new();
    }
    format!("{}\n{}\n", failure::explain_all(report, again), totals(report, elapsed))
}

fn totals(report: &Report, elapsed: Duration) -> String {
    let summary = report.summary();
    let problems = counted(summary.problems, "problem");
    let mut parts = vec![match summary.failed {
        0 if summary.passed == summary.problems => paint(GOOD, format!("{problems} passed")),
        0 => format!("{} of {problems} passed", summary.passed),
        failed => paint(BAD, format!("{failed} of {problems} failed")),
    }];
    parts.extend((summary.errors > 0).then(|| paint(BAD, counted(summary.errors, "error"))));
    parts.extend(
        (summary.skipped > 0).then(|| paint(NOTICE, format!("{} skipped", summary.skipped))),
    );
    parts.extend([counted(summary.cases, "case"), format!("{:.1} s", elapsed.as_secs_f64())]);
    parts.extend(report.interrupted.then(|| paint(NOTICE, "interrupted")));
    parts.join(", ")
}
