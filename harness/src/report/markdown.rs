//! Markdown: a report, and an index of problems for a README.

use std::fmt::Write;
use std::path::Path;

use super::failure::{first_failure, plain};
use super::human::{self, label};
use super::markup::{address, fenced, markdown};
use crate::model::{Entry, ProblemResult, Report, Standing};
use crate::text::{counted, name_of};
use crate::units::show_duration;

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
        listed.sort_by_key(|problem| problem.standing() == Standing::Passed);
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

/// Links lead from the root.
pub fn index(entries: &[Entry], root: &Path) -> String {
    let link = |text: &str, path: &Path| {
        let encode = |byte: &u8| {
            if byte.is_ascii_alphanumeric() || b"-._/".contains(byte) {
                char::from(*byte).to_string()
            } else {
                format!("%{byte:02X}")
            }
        };
        let path = name_of(path.strip_prefix(root).unwrap_or(path));
        format!(
            "[{}]({})",
            markdown(text),
            if path.is_empty() {
                ".".to_owned()
            } else {
                path.as_bytes().iter().map(encode).collect()
            }
        )
    };
    let mut text =
        "| Problem | Statement | Cases | Limits | Solutions |\n|---|---|--:|---|---|\n".to_owned();
    for Entry { problem, .. } in entries {
        let title = markdown(problem.title.as_deref().unwrap_or(if problem.url.is_some() {
            "link"
        } else {
            ""
        }));
        let statement = problem
            .url
            .as_deref()
            .and_then(address)
            .map_or_else(|| title.clone(), |url| format!("[{title}]({url})"));
        let solutions: Vec<String> = problem
            .solutions
            .iter()
            .filter_map(|solution| Some(link(&solution.name, solution.source.path()?)))
            .collect();
        let (limits, name) = (problem.limits_for(None), link(&problem.name, &problem.folder));
        _ = writeln!(
            text,
            "| {name} | {statement} | {} | {}, {} | {} |",
            problem.cases.len(),
            show_duration(limits.time),
            limits.memory,
            solutions.join(", ")
        );
    }
    text
}
