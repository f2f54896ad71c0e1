//! GitHub Actions: an annotation on each failing solution's file, and a job summary.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::{human, markdown};
use crate::model::Report;
use crate::report::evidence::first_failure;
use crate::report::markup::without_commands;
use crate::report::summary::label;
use crate::report::{Console, Writer};
use crate::text::{display_path, name_of, visible_lines};

pub const WRITER: Writer = Writer {
    name: Some("github"),
    is_for_workflow: true,
    rows: human::rows,
    after_run,
    ..Writer::for_run_report(human::ending)
};

/// GitHub drops a summary of more than 1 MB.
const PROBLEMS_IN_A_SUMMARY: usize = 1000;

pub fn annotations(report: &Report) -> String {
    let mut text: String =
        report.errors.iter().map(|error| annotation(None, "harness", error)).collect();
    for problem in &report.problems {
        text.extend(problem.error.as_ref().map(|error| annotation(None, &problem.name, error)));
    }
    for (problem, solution) in report.failed() {
        let file = solution.file.as_ref().map(|file| {
            if report.root == "." {
                file.clone()
            } else {
                name_of(Path::new(&report.root).join(file))
            }
        });
        let (verdict, explanation) = first_failure(solution);
        text += &annotation(
            file.as_deref(),
            &format!("{verdict} {}", label(&problem.name, &solution.name)),
            &explanation,
        );
    }
    text
}

fn annotation(file: Option<&str>, title: &str, message: &str) -> String {
    let data = |text: &str| visible_lines(text.trim_end()).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    format!(
        "::error {}title={}::{}\n",
        file.map_or_else(String::new, |file| format!("file={},", property(file))),
        property(title),
        data(&without_commands(message))
    )
}

fn after_run(report: &Report, console: &mut Console) -> Result<()> {
    console.print_workflow_commands(&annotations(report));
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let summary = markdown::up_to(report, PROBLEMS_IN_A_SUMMARY);
    File::options()
        .append(true)
        .create(true)
        .open(&path)
        .and_then(|mut file| file.write_all(summary.as_bytes()))
        .with_context(|| format!("cannot write {}", display_path(path.as_ref())))
}
