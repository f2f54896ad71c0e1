//! GitHub Actions: the terminal report, then an annotation on each failing solution's file, and a
//! job summary.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::disk::RealPath;
use harness_base::text::{display_path, name_of, visible_lines};
use harness_model::{ProblemResult, Report, SolutionResult};

use super::{human, markdown};
use crate::evidence::main_failure;
use crate::markup::escape_workflow_commands;
use crate::scores::total_score;
use crate::summary::label;
use crate::{Console, Writer};

pub(super) const WRITER: Writer = Writer {
    name: Some("github"),
    is_for_workflow: true,
    rows: human::rows,
    run: Some(human::ending),
    after_run,
    ..Writer::EMPTY
};

/// The job's summary lists at most this many problems, because GitHub drops a summary of more than 1
/// MB.
const PROBLEMS_IN_A_SUMMARY: usize = 1000;

/// GitHub shows no more than this many errors of one step.
const MOST_ANNOTATIONS: usize = 10;

/// What an annotation is about. If there are too many annotations, the kinds that are listed first
/// are kept, so that as many failing problems as possible get one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// An error that belongs to no problem.
    RunError,
    /// The first failing solution of a problem.
    FirstFailure,
    /// A problem that could not be judged.
    ProblemError,
    /// Another failing solution, with its index among those of its problem.
    FurtherFailure(usize),
    /// An empty source, or an untouched template.
    Unsolved,
}

struct Annotation {
    kind: Kind,
    /// The line that asks the runner to show it.
    command: String,
}

/// Prints the annotations, and appends the Markdown report to the job's summary.
fn after_run(report: &Report, console: &mut Console) -> Result<()> {
    let root = root_in_repository(report);
    console.print_workflow_commands(&annotations(report, &root));

    if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY")
        && !path.is_empty()
    {
        let path = Path::new(&path);
        let summary = markdown::shortened_report(report, PROBLEMS_IN_A_SUMMARY);
        append(path, &summary).with_context(|| format!("cannot write {}", display_path(path)))?;
    }
    Ok(())
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    file.write_all(text.as_bytes())
}

/// The root's path from the top of the repository. GitHub looks for an annotation's file from
/// there, wherever the step was run.
fn root_in_repository(report: &Report) -> PathBuf {
    if let Some(root) = path_in_workspace(Path::new(&report.root)) {
        root
    } else if report.root == "." {
        PathBuf::new()
    } else {
        PathBuf::from(&report.root)
    }
}

/// The path from `GITHUB_WORKSPACE`, if that variable is set and the path lies below it.
fn path_in_workspace(path: &Path) -> Option<PathBuf> {
    let workspace = std::env::var_os("GITHUB_WORKSPACE")?;
    let workspace = Path::new(&workspace).real().ok()?;
    let path = path.real().ok()?;
    let below = path.strip_prefix(workspace).ok()?;
    Some(below.to_owned())
}

/// The commands for as many annotations as GitHub will show. `root` is the root's path from the top
/// of the repository.
pub(crate) fn annotations(report: &Report, root: &Path) -> String {
    let mut annotations = all_annotations(report, root);
    if annotations.len() > MOST_ANNOTATIONS {
        annotations.sort_by_key(|annotation| annotation.kind);
        // The last place goes to a count of the rest.
        let left_out = annotations.split_off(MOST_ANNOTATIONS - 1);
        let message = format!("{} more errors are in the job's summary", left_out.len());
        annotations.push(run_error(&message));
    } else {
        // All are shown, so the errors can come before the failures.
        annotations.sort_by_key(|annotation| match annotation.kind {
            Kind::RunError | Kind::ProblemError => 0,
            Kind::FirstFailure | Kind::FurtherFailure(_) | Kind::Unsolved => 1,
        });
    }
    annotations.into_iter().map(|annotation| annotation.command).collect()
}

/// An annotation for each error and each failing solution, in the report's order.
fn all_annotations(report: &Report, root: &Path) -> Vec<Annotation> {
    let mut annotations = Vec::new();
    for error in &report.errors {
        annotations.push(run_error(error));
    }
    for problem in &report.problems {
        if let Some(error) = &problem.error {
            let command = error_command(None, &problem.name, error);
            annotations.push(Annotation { kind: Kind::ProblemError, command });
        }
        let failed =
            problem.solutions.iter().filter(|solution| !solution.ok && !solution.has_no_verdict());
        for (index, solution) in failed.enumerate() {
            let kind = if solution.unsolved {
                Kind::Unsolved
            } else if index == 0 {
                Kind::FirstFailure
            } else {
                Kind::FurtherFailure(index)
            };
            let command = failure_command(problem, solution, root);
            annotations.push(Annotation { kind, command });
        }
    }
    annotations
}

fn run_error(message: &str) -> Annotation {
    Annotation { kind: Kind::RunError, command: error_command(None, "harness", message) }
}

/// The command that annotates a failing solution's file with its most important failure.
fn failure_command(problem: &ProblemResult, solution: &SolutionResult, root: &Path) -> String {
    let failure = main_failure(solution);
    let mut title = format!("{} {}", failure.verdict, label(&problem.name, &solution.name));
    if let Some(score) = total_score(solution) {
        title += &format!(" ({score})");
    }
    let file = solution.file.as_ref().map(|file| name_of(root.join(file)));
    error_command(file.as_deref(), &title, &failure.explanation)
}

/// The line `::error file=FILE,title=TITLE::MESSAGE`.
fn error_command(file: Option<&str>, title: &str, message: &str) -> String {
    let mut properties = Vec::new();
    if let Some(file) = file {
        properties.push(format!("file={}", escape_property(file)));
    }
    properties.push(format!("title={}", escape_property(title)));
    let message = escape_data(&escape_workflow_commands(message));
    format!("::error {}::{message}\n", properties.join(","))
}

/// Escapes the message of a command, which must fit on one line.
fn escape_data(text: &str) -> String {
    visible_lines(text.trim_end()).replace('%', "%25").replace('\n', "%0A")
}

/// Escapes the value of a command's property, which `:` or `,` would end.
fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
