//! The JSON reports. Most are the model's own types, with the schema's number in front.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use harness_base::seal::join_with_seal;
use harness_model::{
    Expectation, HelperInUse, LoadedProblem, MissingKind, ProblemResult, Report, Skip, Summary,
};
use serde::{Deserialize, Serialize};

use crate::{ProblemList, Writer};

pub(super) const WRITER: Writer = Writer {
    name: Some("json"),
    extension: Some("json"),
    seal: seal_in_field,
    run: Some(|run, _notes| report(run)),
    list: Some(list),
    grade: Some(document),
    stress: Some(|stress, _notes| document(stress)),
    growth: Some(document),
    ..Writer::EMPTY
};

/// The schema's number rises only if an existing field changes. Adding a field does not raise it.
const SCHEMA: u32 = 1;

/// One JSON document: the schema's number, and then the fields of `body`.
fn document(body: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Document<'a, T> {
        schema: u32,
        #[serde(flatten)]
        body: &'a T,
    }

    let document = Document { schema: SCHEMA, body };
    let json = serde_json::to_string_pretty(&document).expect("every key is a string");
    escape_controls(json) + "\n"
}

/// Seals a [`document`] with a last field, since JSON has no comments.
fn seal_in_field(document: &str) -> String {
    let fields = document.strip_suffix("\n}\n").expect("a document is an object on several lines");
    join_with_seal(&format!("{fields},\n  \"seal\": \""), "\"\n}\n")
}

/// Escapes DEL and the C1 control characters. JSON allows them unescaped, but a terminal may act on
/// them.
fn escape_controls(json: String) -> String {
    if !json.contains(needs_escape) {
        return json;
    }
    let mut escaped = String::new();
    for character in json.chars() {
        if needs_escape(character) {
            _ = write!(escaped, "\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn needs_escape(character: char) -> bool {
    character.is_control() && character != '\n'
}

/// The report of a run, with its totals under `summary`.
pub(crate) fn report(report: &Report) -> String {
    #[derive(Serialize)]
    struct Body<'a> {
        #[serde(flatten)]
        report: &'a Report,
        summary: Summary,
    }

    document(&Body { report, summary: report.summary() })
}

/// Reads the JSON report of a run. It ignores fields that a later version added, and fails if the
/// report has another schema.
pub fn read(text: &str) -> Result<Report> {
    #[derive(Deserialize)]
    struct Version {
        schema: u32,
    }

    let Version { schema } = serde_json::from_str(text)?;
    ensure!(schema == SCHEMA, "its schema is {schema}, and this harness reads {SCHEMA}");
    Ok(serde_json::from_str(text)?)
}

/// The document that `list` prints.
#[derive(Serialize)]
struct List<'a> {
    problems: Vec<ListedProblem<'a>>,
    errors: &'a [String],
}

#[derive(Serialize)]
struct ListedProblem<'a> {
    name: String,
    title: Option<String>,
    url: Option<String>,
    site: Option<String>,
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

fn list(list: &ProblemList<'_>) -> String {
    let problems = list.problems.iter().map(|loaded| listed_problem(loaded, list.root)).collect();
    document(&List { problems, errors: list.errors })
}

fn listed_problem<'a>(loaded: &'a LoadedProblem, root: &Path) -> ListedProblem<'a> {
    let problem = loaded.problem();
    let solutions = problem
        .solutions
        .iter()
        .map(|solution| ListedSolution { name: &solution.name, expected: &solution.expected })
        .collect();
    let cases = problem.cases.iter().map(|case| case.name.as_str()).collect();
    // The other fields are the same as in the report of a run.
    let result = ProblemResult::listed(loaded, root);
    ListedProblem {
        name: result.name,
        title: result.title,
        url: result.url,
        site: result.site,
        error: result.error,
        skipped: result.skipped,
        missing: result.missing,
        time_limit_ms: result.time_limit_ms,
        memory_limit_kib: result.memory_limit_kib,
        helpers: result.helpers,
        warnings: result.warnings,
        solutions,
        cases,
    }
}
