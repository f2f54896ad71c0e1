//! Competitive Companion's JSON, CPH's `.prob`, which is nearly the same, and cargo-compete's YAML.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use super::ImportedProblem;
use super::templates::quote;
use crate::load::{Yaml, YamlFile, plain_file_name};
use crate::units::{parse_size, parse_time_limit};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CompanionProblem {
    name: Option<String>,
    url: Option<String>,
    #[serde(default)]
    interactive: bool,
    /// In milliseconds, and in MB.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<CompanionTest>,
    input: Option<CompanionStream>,
    output: Option<CompanionStream>,
}

#[derive(Deserialize)]
struct CompanionTest {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CompanionStream {
    r#type: String,
    file_name: Option<String>,
}

fn needs_interactor() -> (&'static str, String) {
    ("skip", quote("it is interactive: add an interactor and its inputs, then remove this line"))
}

/// One problem, or an array of them.
pub fn from_json(text: &[u8]) -> Result<Vec<ImportedProblem>> {
    let problems: Vec<CompanionProblem> = if text.trim_ascii_start().starts_with(b"[") {
        serde_json::from_slice(text)?
    } else {
        vec![serde_json::from_slice(text)?]
    };
    ensure!(!problems.is_empty(), "it holds no problem");
    problems.into_iter().map(describe).collect()
}

fn describe(problem: CompanionProblem) -> Result<ImportedProblem> {
    let mut settings = Vec::from_iter(problem.interactive.then(needs_interactor));
    for (key, stream) in [("input-file", problem.input), ("output-file", problem.output)] {
        if let Some(name) =
            stream.filter(|stream| stream.r#type == "file").and_then(|stream| stream.file_name)
        {
            settings.push((key, quote(&plain_file_name(&name).map_err(|why| anyhow!(why))?)));
        }
    }
    // Zero stands for a limit that the page did not give.
    let known = |limit: Option<f64>| limit.filter(|&limit| limit > 0.0);
    Ok(ImportedProblem {
        title: problem.name,
        // For a problem of the user's own, CPH has the source's path here.
        url: problem.url.filter(|url| url.starts_with("https://") || url.starts_with("http://")),
        time_limit: known(problem.time_limit)
            .map(|ms| parse_time_limit(&format!("{ms}ms")))
            .transpose()
            .map_err(|why| anyhow!("timeLimit: {why}"))?,
        memory_limit: known(problem.memory_limit)
            .map(|mb| parse_size(&mb.to_string()))
            .transpose()
            .map_err(|why| anyhow!("memoryLimit: {why}"))?,
        settings,
        // An interactive problem's samples are dialogues, not inputs.
        cases: problem
            .tests
            .into_iter()
            .filter(|_| !problem.interactive)
            .map(|test| (test.input, test.output))
            .collect(),
    })
}

pub fn from_cargo_compete(path: &Path) -> Result<ImportedProblem> {
    let yaml = YamlFile::read(path)?;
    let is_interactive = yaml.get("type").text().as_deref() == Some("Interactive");
    ensure!(is_interactive || yaml.get("cases").is_present(), "it has no `cases`");
    // A time is written in parts, as in `2s 500ms`.
    let time_limit =
        yaml.get("timelimit").parsed(|text| text.split_whitespace().map(parse_time_limit).sum())?;

    let mut settings = Vec::from_iter(is_interactive.then(needs_interactor));
    let method = yaml.get("match");
    // An error that is left out is 0, so one kind must not stand in for the other.
    let error = |kind: &str, key| {
        Some(format!("{kind} = {:e}", method.get("Float").get(key).text()?.parse::<f64>().ok()?))
    };
    let errors: Vec<String> =
        [error("absolute", "absolute_error"), error("relative", "relative_error")]
            .into_iter()
            .flatten()
            .collect();
    match (method.text().as_deref(), errors.is_empty()) {
        (Some("Exact"), _) => settings.push(("compare", quote("exact"))),
        (Some("SplitWhitespace"), _) => settings.push(("compare", quote("tokens"))),
        (_, false) => settings.push(("tolerance", format!("{{ {} }}", errors.join(", ")))),
        _ if method.get("Checker").is_present() => {
            settings.push(("skip", quote("it needs a checker: add one, then remove this line")))
        }
        _ => {}
    }
    let case = |case: Yaml<'_>| {
        Ok((case.get("in").text().context("a case has no `in`")?, case.get("out").text()))
    };
    Ok(ImportedProblem {
        time_limit,
        settings,
        cases: yaml.get("cases").elements().into_iter().map(case).collect::<Result<_>>()?,
        ..ImportedProblem::default()
    })
}
