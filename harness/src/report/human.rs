//! The terminal report: a line per solution, then the failures, then the totals.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::time::Duration;

use super::style::{BAD, FAINT, GOOD, NOTICE, column_width, pad, paint};
use super::{RerunCommand, failure};
use crate::model::{
    CaseResult, LoadedProblem, ProblemResult, Report, SolutionResult, Verdict, WorkspaceBinary,
};
use crate::text::{counted, visible, visible_lines};
use crate::units::{Bytes, show_duration};

/// A pass that uses more than this share of a limit may fail on another machine.
const NEAR_LIMIT: f64 = 0.8;

/// A solution is named only where its problem's name does not say which it is.
pub fn label(problem: &str, solution: &str) -> String {
    visible(if WorkspaceBinary::name_for(problem) == solution {
        problem.to_owned()
    } else {
        format!("{problem} {solution}")
    })
}

/// Every label that a problem's rows may have.
fn labels<'a>(
    problem: &'a str,
    solutions: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = String> {
    solutions.map(move |solution| label(problem, solution)).chain([visible(problem)])
}

/// Known before judging, so that lines can be printed as they finish.
pub fn label_width(entries: &[LoadedProblem]) -> usize {
    column_width(entries.iter().flat_map(|LoadedProblem { problem, .. }| {
        labels(&problem.name, problem.solutions.iter().map(|solution| solution.name.as_str()))
    }))
}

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

/// The rows of a report that is already finished.
pub fn all_rows(report: &Report) -> String {
    let width = column_width(report.problems.iter().flat_map(|problem| {
        labels(&problem.name, problem.solutions.iter().map(|solution| solution.name.as_str()))
    }));
    report.problems.iter().map(|problem| rows(problem, width)).collect()
}

/// How many cases passed, and the worst time and memory.
pub fn figures(solution: &SolutionResult) -> Option<[String; 3]> {
    let (slowest, largest) = worst(solution)?;
    let passed =
        format!("{}/{}", solution.cases.len() - solution.failures().count(), solution.cases.len());
    Some([passed, show_duration(cpu(slowest)), Bytes::from_kib(largest.memory_kib).to_string()])
}

pub fn remarks(solution: &SolutionResult) -> Vec<String> {
    let references: BTreeSet<&str> =
        solution.cases.iter().filter_map(|case| case.answer_from.as_deref()).collect();
    let supplied = solution.cases.iter().filter(|case| case.answer_from.is_some()).count();
    let reused = solution.cases.iter().filter(|case| case.cached).count();
    let remarks = [
        solution.expected.allows_failing().then(|| {
            if solution.ok {
                "as expected".to_owned()
            } else {
                format!("expected {}", solution.expected)
            }
        }),
        (supplied > 0).then(|| {
            format!(
                "{} from {}",
                counted(supplied, "answer"),
                Vec::from_iter(references).join(", ")
            )
        }),
        (reused > 0).then(|| format!("{reused} reused")),
    ];
    remarks.into_iter().flatten().collect()
}

fn cpu(case: &CaseResult) -> Duration {
    Duration::try_from_secs_f64(case.cpu_ms / 1000.0).unwrap_or_default()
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
pub fn ending(report: &Report, rerun: &RerunCommand, elapsed: Option<Duration>) -> String {
    if report.problems.is_empty() && report.shard.is_none() {
        return String::new();
    }
    format!("{}\n{}\n", failure::explain_all(report, rerun), totals(report, elapsed))
}

pub fn totals(report: &Report, elapsed: Option<Duration>) -> String {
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
    parts.push(counted(summary.cases, "case"));
    parts.extend(elapsed.map(|elapsed| format!("{:.1} s", elapsed.as_secs_f64())));
    parts.extend(report.interrupted.then(|| paint(NOTICE, "interrupted")));
    parts.join(", ")
}
