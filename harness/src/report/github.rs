//! GitHub Actions: an annotation on each failing solution's file, and a job summary.

use std::path::Path;

use super::failure::first_failure;
use super::human::label;
use super::markdown;
use crate::model::Report;
use crate::text::{name_of, visible_lines};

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

pub fn summary(report: &Report) -> String {
    markdown::up_to(report, PROBLEMS_IN_A_SUMMARY)
}

/// The runner acts on a line that begins with `::`, and on `##[` anywhere. The escapes that
/// replace them mean the same inside JSON.
pub fn without_commands(text: &str) -> String {
    let defuse = |line: &str| {
        if line.trim_start().starts_with("::") {
            line.replacen(':', "\\u003a", 1)
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n').map(defuse).collect::<String>().replace("##[", "##\\u005b")
}
