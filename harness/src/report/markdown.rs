//! The Markdown report.

use std::fmt::Write;

use super::failure::{first_failure, plain};
use super::human::{self, label};
use super::markup::{fenced, markdown};
use crate::model::{ProblemResult, ProblemStatus, Report};
use crate::text::counted;

pub const MARK: &str = "<!-- harness report -->";
const EXPLAINED: usize = 20;

pub fn report(report: &Report) -> String {
    up_to(report, usize::MAX)
}

/// With at most so many problems in its table; those that did not pass are then kept first.
pub fn up_to(report: &Report, most: usize) -> String {
    let mut text = format!("{MARK}\n## {}\n\n", plain(&human::totals(report, None)));
    text.extend(report.errors.iter().map(|error| fenced(&format!("error: {error}")) + "\n"));
    let mut listed: Vec<&ProblemResult> = report.problems.iter().collect();
    if listed.len() > most {
        listed.sort_by_key(|problem| problem.status() == ProblemStatus::Passed);
    }
    text += "| Verdict | Solution | Passed | Time | Memory | Note |\n|---|---|--:|--:|--:|---|\n";
    for problem in listed.iter().take(most) {
        for solution in &problem.solutions {
            let verdict = if solution.ok {
                solution.verdict.to_string()
            } else {
                format!("**{}**", solution.verdict)
            };
            let figures = human::figures(solution).unwrap_or_default().join(" | ");
            _ = writeln!(
                text,
                "| {verdict} | {} | {figures} | {} |",
                markdown(&label(&problem.name, &solution.name)),
                markdown(&human::remarks(solution).join("; "))
            );
        }
        if let Some((word, note)) = problem
            .error
            .as_ref()
            .map(|error| ("**ERR**", error))
            .or(problem.skipped.as_ref().map(|reason| ("SKIP", reason)))
        {
            _ = writeln!(
                text,
                "| {word} | {} |  |  |  | {} |",
                markdown(&problem.name),
                markdown(note)
            );
        }
    }
    if listed.len() > most {
        _ = writeln!(text, "\n… and {}.", counted(listed.len() - most, "more problem"));
    }
    for (problem, solution) in report.failed().take(EXPLAINED) {
        let (_, explanation) = first_failure(solution);
        _ = write!(
            text,
            "\n### {} {}\n\n{}",
            solution.verdict,
            markdown(&label(&problem.name, &solution.name)),
            fenced(&explanation)
        );
    }
    text
}
