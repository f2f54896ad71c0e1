//! One page that needs no network. The data is embedded as JSON, and the script only ever shows
//! it as text.

use harness_base::text::counted;
use harness_model::{GradeReport, GrowthReport, Report};
use serde::Serialize;

use super::human::conclusions;
use crate::Writer;
use crate::scores::headroom_lines;
use crate::style::plain;
use crate::summary::totals;

pub const WRITER: Writer = Writer {
    extension: Some("html"),
    mark: MARK,
    grade: Some(grade),
    growth: Some(growth),
    ..Writer::for_run_report(|run, _| report(run))
};

const MARK: &str = r#"<meta name="generator" content="harness">"#;

fn report(report: &Report) -> String {
    #[derive(Serialize)]
    struct RunPage<'a> {
        #[serde(flatten)]
        report: &'a Report,
        /// For each problem, its headroom in words.
        headroom: Vec<Option<Vec<String>>>,
    }
    let headroom = report
        .problems
        .iter()
        .map(|problem| problem.headroom.as_ref().map(headroom_lines))
        .collect();
    page(&plain(&totals(report, None)), "run", &RunPage { report, headroom })
}

fn grade(report: &GradeReport) -> String {
    let counts =
        [counted(report.entrants.len(), "entrant"), counted(report.problems.len(), "problem")];
    page(&counts.join(" on "), "grade", report)
}

fn growth(report: &GrowthReport) -> String {
    let conclusions: Vec<Vec<String>> = report.solutions.iter().map(conclusions).collect();
    page(&format!("Growth of {}", report.problem), "growth", &(report, conclusions))
}

fn page(heading: &str, kind: &str, body: &impl Serialize) -> String {
    // With no `<` in it, nothing can end the element that holds the data.
    let data = serde_json::to_string(&(heading, kind, body))
        .expect("every key is a string")
        .replace('<', "\\u003c");
    let (style, script) = (include_str!("page.css"), include_str!("page.js"));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
{MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>harness</title>
<style>{style}</style>
<main><noscript>This report needs JavaScript.</noscript></main>
<script type="application/json" id="data">{data}</script>
<script>{script}</script>
</html>
"#
    )
}
