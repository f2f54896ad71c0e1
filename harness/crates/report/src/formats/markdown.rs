//! The Markdown report.

use std::fmt::Write;
use std::path::Path;

use harness_base::text::counted;
use harness_base::units::show_duration;
use harness_model::{ProblemResult, ProblemStatus, Report};

use crate::evidence::first_failure;
use crate::markup::{address, fenced, markdown, relative_address};
use crate::scores::{headroom_lines, in_one_line};
use crate::style::plain;
use crate::summary::{figures, helpers, label, remarks, totals, verdict_word};
use crate::{ProblemList, Writer};

pub const WRITER: Writer = Writer {
    name: Some("markdown"),
    extension: Some("md"),
    mark: MARK,
    list: Some(list),
    ..Writer::for_run_report(|run, _| report(run))
};

const MARK: &str = "<!-- harness report -->";
const EXPLAINED: usize = 20;

pub fn report(report: &Report) -> String {
    up_to(report, usize::MAX)
}

/// The report with at most so many problems in its table. Those that did not pass are kept first.
pub fn up_to(report: &Report, most: usize) -> String {
    let mut text = format!("{MARK}\n## {}\n\n", plain(&totals(report, None)));
    text.extend(report.errors.iter().map(|error| fenced(&format!("error: {error}")) + "\n"));
    let mut listed: Vec<&ProblemResult> = report.problems.iter().collect();
    if listed.len() > most {
        listed.sort_by_key(|problem| problem.status() == ProblemStatus::Passed);
    }
    text += "| Verdict | Solution | Passed | Time | Memory | Note |\n|---|---|--:|--:|--:|---|\n";
    for problem in listed.iter().take(most) {
        let with_helpers = helpers(problem).map(|helpers| format!("with {helpers}"));
        for solution in &problem.solutions {
            let verdict = if solution.ok {
                solution.verdict.to_string()
            } else {
                format!("**{}**", verdict_word(solution))
            };
            let figures = figures(solution).unwrap_or_default().join(" | ");
            _ = writeln!(
                text,
                "| {verdict} | {} | {figures} | {} |",
                markdown(&label(&problem.name, &solution.name)),
                markdown(
                    &[
                        Vec::from_iter(in_one_line(solution)),
                        remarks(solution),
                        Vec::from_iter(with_helpers.clone())
                    ]
                    .concat()
                    .join("; ")
                )
            );
        }
        if let Some((word, note)) = problem
            .error
            .as_deref()
            .map(|error| ("**ERR**", error))
            .or(problem.skipped.as_ref().map(|skip| ("SKIP", skip.reason())))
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
    for (problem, headroom) in
        listed.iter().take(most).filter_map(|it| Some((it, it.headroom.as_ref()?)))
    {
        _ = write!(
            text,
            "\n### Headroom of {}\n\n{}",
            markdown(&problem.name),
            fenced(&headroom_lines(headroom).join("\n"))
        );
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

/// An index for a README at the root.
fn list(&ProblemList { problems: entries, root, .. }: &ProblemList<'_>) -> String {
    let link = |text: &str, path: &Path| {
        let address = relative_address(path.strip_prefix(root).unwrap_or(path));
        format!("[{}]({address})", markdown(text))
    };
    let mut text =
        "| Problem | Statement | Cases | Limits | Solutions |\n|---|---|--:|---|---|\n".to_owned();
    for loaded in entries {
        let problem = loaded.problem();
        let untitled = if problem.url.is_some() { "link" } else { "" };
        let title = markdown(problem.title.as_deref().unwrap_or(untitled));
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
        let (limits, name) =
            (loaded.selected.limits_for(None), link(&problem.name, &problem.folder));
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
