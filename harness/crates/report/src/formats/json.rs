//! The JSON report.

use anyhow::{Result, ensure};
use harness_model::{Expectation, HelperInUse, MissingKind, ProblemResult, Report, Skip, Summary};
use serde::{Deserialize, Serialize};

use crate::{ProblemList, Writer};

pub const WRITER: Writer = Writer {
    name: Some("json"),
    extension: Some("json"),
    mark: "\"schema\":",
    list: Some(list),
    grade: Some(document),
    stress: Some(|report, _| document(report)),
    growth: Some(document),
    ..Writer::for_run_report(|run, _| report(run))
};

/// The schema's number rises only if an existing field changes. Adding a field does not raise it.
const SCHEMA: u32 = 1;

/// One JSON document with the schema's number first.
fn document(body: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Document<'a, T> {
        schema: u32,
        #[serde(flatten)]
        body: &'a T,
    }
    let text = serde_json::to_string_pretty(&Document { schema: SCHEMA, body })
        .expect("every key is a string");
    // JSON lets DEL and the C1 controls through, and a terminal may act on them.
    let is_control = |c: char| c.is_control() && c != '\n';
    if !text.contains(is_control) {
        return text + "\n";
    }
    text.chars()
        .map(|c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .chain(["\n".to_owned()])
        .collect()
}

pub fn report(report: &Report) -> String {
    #[derive(Serialize)]
    struct Body<'a> {
        #[serde(flatten)]
        report: &'a Report,
        summary: Summary,
    }
    document(&Body { report, summary: report.summary() })
}

/// Reads a run's report. Fields that a later version added are passed over.
pub fn read(text: &str) -> Result<Report> {
    #[derive(Deserialize)]
    struct Version {
        schema: u32,
    }
    let Version { schema } = serde_json::from_str(text)?;
    ensure!(schema == SCHEMA, "its schema is {schema}, and this harness reads {SCHEMA}");
    Ok(serde_json::from_str(text)?)
}

fn list(&ProblemList { problems, errors, root }: &ProblemList<'_>) -> String {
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
        skipped: Option<Skip>,
        #[serde(skip_serializing_if = "Option::is_none")]
        missing: Option<MissingKind>,
        time_limit_ms: u64,
        memory_limit_kib: u64,
        helpers: Vec<HelperInUse>,
        warnings: Vec<String>,
        solutions: Vec<ListedSolution<'a>>,
        cases: Vec<&'a str>,
    }
    #[derive(Serialize)]
    struct ListedSolution<'a> {
        name: &'a str,
        expected: &'a Expectation,
    }

    let problems = problems.iter().map(|loaded| {
        let problem = loaded.problem();
        let ProblemResult {
            name,
            title,
            url,
            error,
            skipped,
            missing,
            time_limit_ms,
            memory_limit_kib,
            helpers,
            warnings,
            ..
        } = ProblemResult::listed(loaded, root);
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
            error,
            helpers,
            warnings,
            skipped,
            missing,
            time_limit_ms,
            memory_limit_kib,
            solutions,
            cases,
        }
    });
    document(&List { problems: problems.collect(), errors })
}
