//! GitHub Actions: an annotation on each failing solution's file, and a job summary.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::disk::RealPath;
use harness_base::text::{display_path, name_of, visible_lines};
use harness_model::Report;

use super::{human, markdown};
use crate::evidence::first_failure;
use crate::markup::without_commands;
use crate::summary::label;
use crate::{Console, Writer, scores};

pub const WRITER: Writer = Writer {
    name: Some("github"),
    is_for_workflow: true,
    rows: human::rows,
    after_run,
    ..Writer::for_run_report(human::ending)
};

/// GitHub drops a summary of more than 1 MB.
const PROBLEMS_IN_A_SUMMARY: usize = 1000;

/// GitHub shows no more than this many errors of one step.
const MOST_ANNOTATIONS: usize = 10;

/// `root` is the root's path from the top of the repository.
pub fn annotations(report: &Report, root: &Path) -> String {
    // Each has its rank. Errors of the run come first, then one failure of each problem, then the
    // problems that could not be judged, then the further failures, and last what is unsolved.
    let mut ranked: Vec<(usize, String)> =
        report.errors.iter().map(|error| (0, annotation(None, "harness", error))).collect();
    for problem in &report.problems {
        ranked.extend(
            problem.error.as_ref().map(|error| (2, annotation(None, &problem.name, error))),
        );
        let failed =
            problem.solutions.iter().filter(|solution| !solution.ok && !solution.has_no_verdict());
        for (index, solution) in failed.enumerate() {
            let file = solution.file.as_ref().map(|file| name_of(root.join(file)));
            let (verdict, explanation) = first_failure(solution);
            let score =
                scores::total(solution).map_or_else(String::new, |total| format!(" ({total})"));
            let title = format!("{verdict} {}{score}", label(&problem.name, &solution.name));
            ranked.push((
                match index {
                    _ if solution.unsolved => usize::MAX,
                    0 => 1,
                    _ => 2 + index,
                },
                annotation(file.as_deref(), &title, &explanation),
            ));
        }
    }
    if ranked.len() > MOST_ANNOTATIONS {
        ranked.sort_by_key(|(rank, _)| *rank);
        let left_out = ranked.drain(MOST_ANNOTATIONS - 1..).count();
        ranked.push((
            0,
            annotation(
                None,
                "harness",
                &format!("{left_out} more errors are in the job's summary"),
            ),
        ));
    } else {
        // All are shown, so the errors can come before the failures.
        ranked.sort_by_key(|(rank, _)| !matches!(rank, 0 | 2));
    }
    ranked.into_iter().map(|(_, annotation)| annotation).collect()
}

/// GitHub finds an annotation's file from the top of the repository, wherever the step was run.
fn root_in_repository(report: &Report) -> PathBuf {
    let from_workspace = || {
        let workspace = Path::new(&std::env::var_os("GITHUB_WORKSPACE")?).real().ok()?;
        Some(Path::new(&report.root).real().ok()?.strip_prefix(workspace).ok()?.to_owned())
    };
    from_workspace().unwrap_or_else(|| {
        if report.root == "." { PathBuf::new() } else { report.root.clone().into() }
    })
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
    console.print_workflow_commands(&annotations(report, &root_in_repository(report)));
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
