//! The list of problems, as they are before judging.

use std::fmt::Write;
use std::path::Path;

use serde::Serialize;

use super::style::{BAD, NOTICE, column_width, pad, paint};
use super::{json, markup};
use crate::model::{Expectation, LoadedProblem, ProblemResult};
use crate::text::{counted, visible};
use crate::units::show_duration;

pub fn human(entries: &[LoadedProblem]) -> String {
    let width = column_width(entries.iter().map(|entry| visible(&entry.problem.name)));
    let mut text = String::new();
    for LoadedProblem { problem, fault, .. } in entries {
        let solutions: Vec<&str> =
            problem.solutions.iter().map(|solution| solution.name.as_str()).collect();
        let remark = match (fault, &problem.skip) {
            (Some(fault), _) => paint(BAD, visible(fault.to_string())),
            (None, Some(reason)) => paint(NOTICE, format!("skipped: {}", visible(reason))),
            (None, None) => visible(solutions.join(", ")),
        };
        let (name, cases, limits) = (
            pad(&visible(&problem.name), width),
            counted(problem.cases.len(), "case"),
            problem.limits_for(None),
        );
        _ = writeln!(
            text,
            "{name}  {cases:>9}  {:>6}  {:>7}  {remark}",
            show_duration(limits.time),
            limits.memory
        );
    }
    text
}

pub fn json(entries: &[LoadedProblem], errors: &[String]) -> String {
    #[derive(Serialize)]
    struct List<'a> {
        problems: Vec<Listed<'a>>,
        errors: &'a [String],
    }
    #[derive(Serialize)]
    struct Listed<'a> {
        name: String,
        title: Option<String>,
        url: Option<String>,
        error: Option<String>,
        skipped: Option<String>,
        time_limit_ms: u64,
        memory_limit_kib: u64,
        solutions: Vec<ListedSolution<'a>>,
        cases: Vec<&'a str>,
    }
    #[derive(Serialize)]
    struct ListedSolution<'a> {
        name: &'a str,
        expected: &'a Expectation,
    }

    let problems = entries.iter().map(|LoadedProblem { problem, fault, .. }| {
        let ProblemResult { name, title, url, skipped, time_limit_ms, memory_limit_kib, .. } =
            ProblemResult::unjudged(problem);
        let solutions = problem
            .solutions
            .iter()
            .map(|solution| ListedSolution { name: &solution.name, expected: &solution.expected })
            .collect();
        let cases = problem.cases.iter().map(|case| case.name.as_str()).collect();
        Listed {
            name,
            title,
            url,
            error: fault.as_ref().map(ToString::to_string),
            skipped,
            time_limit_ms,
            memory_limit_kib,
            solutions,
            cases,
        }
    });
    json::document(&List { problems: problems.collect(), errors })
}

/// An index for a README at the root.
pub fn markdown(entries: &[LoadedProblem], root: &Path) -> String {
    let link = |text: &str, path: &Path| {
        let address = markup::relative_address(path.strip_prefix(root).unwrap_or(path));
        format!("[{}]({address})", markup::markdown(text))
    };
    let mut text =
        "| Problem | Statement | Cases | Limits | Solutions |\n|---|---|--:|---|---|\n".to_owned();
    for LoadedProblem { problem, .. } in entries {
        let untitled = if problem.url.is_some() { "link" } else { "" };
        let title = markup::markdown(problem.title.as_deref().unwrap_or(untitled));
        let statement = problem
            .url
            .as_deref()
            .and_then(markup::address)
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
