//! Competitive Companion's JSON, CPH's `.prob`, which is nearly the same, and cargo-compete's YAML.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::text::{display_path, name_of, read_file_up_to, read_small_file};
use harness_base::toml_file::quote;
use harness_compare::Tolerance;
use harness_model::Data;

use super::{ImportedProblem, LARGEST_TEXT};
use crate::{CompanionProblem, Matching, Suite};

fn needs_interactor() -> (&'static str, String) {
    (
        "skip",
        quote(
            "it is interactive: play it with `try`, or add an interactor and its inputs and remove this line",
        ),
    )
}

/// One problem, or an array of them.
pub fn from_json(text: &[u8]) -> Result<Vec<ImportedProblem>> {
    let problems: Vec<CompanionProblem> = if text.trim_ascii_start().starts_with(b"[") {
        serde_json::from_slice(text)?
    } else {
        vec![serde_json::from_slice(text)?]
    };
    ensure!(!problems.is_empty(), "it holds no problem");
    problems.iter().map(|problem| describe(problem, false)).collect()
}

fn describe(problem: &CompanionProblem, is_from_cph: bool) -> Result<ImportedProblem> {
    let mut settings = Vec::from_iter(problem.interactive.then(needs_interactor));
    let files = ["input-file", "output-file"].into_iter().zip(problem.file_names()?);
    settings.extend(files.filter_map(|(key, name)| Some((key, quote(&name?)))));
    let limits = problem.limits()?;
    let samples = problem.tests(is_from_cph).map(|(_, input, answer)| (input, answer));
    let (dialogues, cases) = samples.partition(|_| problem.interactive);
    Ok(ImportedProblem {
        title: problem.name.clone(),
        url: problem.url(),
        time_limit: limits.time_limit,
        memory_limit: limits.memory_limit,
        settings,
        cases,
        dialogues,
        ..ImportedProblem::default()
    })
}

/// The source and the checker that the file names are copied, if they can be found.
pub fn from_cph(path: &Path) -> Result<ImportedProblem> {
    let (cph, path) = (CompanionProblem::read(path)?, &std::path::absolute(path)?);
    let mut problem = describe(&cph, true)?;
    let read = |file: &Path| {
        read_small_file(file).with_context(|| format!("cannot read {}", display_path(file)))
    };
    if let Some(source) = cph.source(path) {
        problem.solution = Some((name_of(source.file_name().unwrap_or_default()), read(&source)?));
    }
    match cph.checker_path().map(|written| (written, cph.find(written, path))) {
        Some((_, Some(checker))) => {
            let name = Path::new("checker").with_extension(checker.extension().unwrap_or_default());
            problem.checker = Some((name_of(name), read(&checker)?));
            problem.settings.extend([
                ("checker-protocol", quote("cph")),
                ("needs-answers", "false".to_owned()),
            ]);
        }
        Some((written, None)) => problem.warnings.push(format!(
            "its checker {written} was not found, so outputs are compared with the answers; \
             add it as checker.py, with `checker-protocol = \"cph\"` in problem.toml"
        )),
        None => {}
    }
    Ok(problem)
}

pub fn from_cargo_compete(path: &Path) -> Result<ImportedProblem> {
    let mut problem = ImportedProblem::default();
    path.metadata()?;
    let suite = Suite::read(path, None, &mut problem.warnings)?;
    ensure!(
        suite.is_interactive || suite.time_limit.is_some() || !suite.cases.is_empty(),
        "it has no `cases`"
    );
    problem.time_limit = suite.time_limit;
    problem.settings.extend(suite.is_interactive.then(needs_interactor));
    problem.settings.extend(match suite.matching {
        Matching::Lines => None,
        Matching::Exact => Some(("compare", quote("exact"))),
        Matching::SplitWhitespace => Some(("compare", quote("tokens"))),
        Matching::Float(Tolerance { absolute, relative }) => {
            let errors = [("absolute", absolute), ("relative", relative)]
                .into_iter()
                .filter(|&(_, error)| error > 0.0);
            let errors = Vec::from_iter(errors.map(|(kind, error)| format!("{kind} = {error:e}")));
            (!errors.is_empty()).then(|| ("tolerance", format!("{{ {} }}", errors.join(", "))))
        }
        Matching::Checker(_) => {
            Some(("skip", quote("it needs a checker: add one, then remove this line")))
        }
    });
    let text = |data: &Data| match data.file() {
        Some(file) => read_file_up_to(file, LARGEST_TEXT)
            .with_context(|| format!("cannot read {}", display_path(file))),
        None => Ok(data.text().unwrap_or_default().to_owned()),
    };
    for (case, matching) in &suite.cases {
        problem.warnings.extend(
            matching
                .as_ref()
                .map(|_| format!("the `match` of the case {} is not imported", case.name)),
        );
        problem.cases.push((text(&case.input)?, case.answer.as_ref().map(text).transpose()?));
    }
    Ok(problem)
}
