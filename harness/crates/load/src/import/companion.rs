//! Reads the JSON of the browser extension Competitive Companion, and the `.prob` file of the editor
//! extension CPH, which is nearly the same.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::text::{display_path, name_of, read_small_file};

use super::description::{ImportedProblem, ImportedSource, Sample, Setting};
use crate::packages::cph::{CompanionProblem, WrittenBy};

/// Parses Competitive Companion's JSON, which is one problem or an array of them.
pub fn parse_json(json: &[u8]) -> Result<Vec<ImportedProblem>> {
    let is_array = json.trim_ascii_start().starts_with(b"[");
    let problems: Vec<CompanionProblem> =
        if is_array { serde_json::from_slice(json)? } else { vec![serde_json::from_slice(json)?] };
    ensure!(!problems.is_empty(), "it holds no problem");
    problems.iter().map(|problem| describe(problem, WrittenBy::CompetitiveCompanion)).collect()
}

/// Reads a `.prob` file, with the source and the checker that it names if they can be found.
pub fn read_prob_file(path: &Path) -> Result<ImportedProblem> {
    let stored = CompanionProblem::read(path)?;
    let prob_file = std::path::absolute(path)?;
    let mut problem = describe(&stored, WrittenBy::Cph)?;
    if let Some(source) = stored.source(&prob_file) {
        let file_name = name_of(source.file_name().unwrap_or_default());
        problem.solution = Some(read_source(&source, file_name)?);
    }
    if let Some(recorded) = stored.checker_path() {
        match stored.find_recorded_file(recorded, &prob_file) {
            Some(checker) => add_cph_checker(&mut problem, &checker)?,
            None => problem.warnings.push(format!(
                "its checker {recorded} was not found, so outputs are compared with the answers; \
                 add it as checker.py, with `checker-protocol = \"cph\"` in problem.toml"
            )),
        }
    }
    Ok(problem)
}

/// The title, the link, the limits, the file names and the samples, which both tools have.
fn describe(json: &CompanionProblem, written_by: WrittenBy) -> Result<ImportedProblem> {
    let mut problem =
        ImportedProblem { title: json.name.clone(), url: json.url(), ..ImportedProblem::default() };
    if json.interactive {
        problem.settings.push(Setting::skip_as_interactive());
    }
    if let Some(name) = json.input_file()? {
        problem.settings.push(Setting::text("input-file", &name));
    }
    if let Some(name) = json.output_file()? {
        problem.settings.push(Setting::text("output-file", &name));
    }

    let limits = json.limits()?;
    problem.time_limit = limits.time_limit;
    problem.memory_limit = limits.memory_limit;

    let tests = json.tests(written_by);
    let samples = tests.map(|test| Sample { input: test.input, answer: test.answer }).collect();
    if json.interactive {
        problem.dialogues = samples;
    } else {
        problem.cases = samples;
    }
    Ok(problem)
}

/// Adds the checker at `path` as `checker.EXT`, with the settings that have it called as CPH does.
fn add_cph_checker(problem: &mut ImportedProblem, path: &Path) -> Result<()> {
    let file_name = Path::new("checker").with_extension(path.extension().unwrap_or_default());
    problem.checker = Some(read_source(path, name_of(file_name))?);
    problem.settings.push(Setting::text("checker-protocol", "cph"));
    problem.settings.push(Setting { key: "needs-answers", value: "false".to_owned() });
    Ok(())
}

/// Reads the source at `path`, which is to be saved as `file_name`.
fn read_source(path: &Path, file_name: String) -> Result<ImportedSource> {
    let text =
        read_small_file(path).with_context(|| format!("cannot read {}", display_path(path)))?;
    Ok(ImportedSource { file_name, text })
}
