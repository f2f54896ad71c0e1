//! Reads a *suite*, which is the YAML file in which cargo-compete keeps one problem's cases.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::disk::RealPath;
use harness_base::text::{display_path, name_of, read_file_up_to};
use harness_compare::Tolerance;
use harness_model::Data;

use super::LARGEST_TEXT;
use super::description::{ImportedProblem, Sample, Setting};
use crate::packages::cargo_compete::{Matching, Suite, SuiteCase};

/// Reads the suite at `path`, with the text of all its cases.
pub fn read_suite(path: &Path) -> Result<ImportedProblem> {
    // A missing file is made an error here, because `Suite::read` would take it for an empty suite.
    path.metadata()?;
    let mut problem = ImportedProblem::default();
    let suite = Suite::read(path, None, &mut problem.warnings)?;
    ensure!(
        suite.is_interactive || suite.time_limit.is_some() || !suite.cases.is_empty(),
        "it has no `cases`"
    );

    problem.time_limit = suite.time_limit;
    if suite.is_interactive {
        problem.settings.push(Setting::skip_as_interactive());
    }
    if let Some(setting) = setting_for(&suite.matching) {
        problem.settings.push(setting);
    }
    for SuiteCase { case, own_matching } in &suite.cases {
        if own_matching.is_some() {
            problem.warnings.push(format!("the `match` of the case {} is not imported", case.name));
        }
        let input = text_of(&case.input)?;
        let answer = case.answer.as_ref().map(text_of).transpose()?;
        problem.cases.push(Sample { input, answer });
    }
    Ok(problem)
}

/// What to name a suite's problem after, since a suite has no title. This is the file's `stem`,
/// after the name of its Cargo package if it is in one: `abc100/testcases/a.yml` gives `abc100 a`.
pub fn title_of_suite(path: &Path, stem: &str) -> String {
    if let Ok(real_path) = path.real()
        && let Some(folder) = real_path.parent()
        && folder.ends_with("testcases")
        && let Some(package) = folder.parent().and_then(Path::file_name)
    {
        return format!("{} {stem}", name_of(package));
    }
    stem.to_owned()
}

/// The line of `problem.toml` that stands for a suite's `match`. `None` means that the default
/// comparison will do.
fn setting_for(matching: &Matching) -> Option<Setting> {
    match matching {
        Matching::Lines => None,
        Matching::Exact => Some(Setting::text("compare", "exact")),
        Matching::SplitWhitespace => Some(Setting::text("compare", "tokens")),
        Matching::Float(tolerance) => tolerance_setting(tolerance),
        Matching::Checker(_) => {
            Some(Setting::text("skip", "it needs a checker: add one, then remove this line"))
        }
    }
}

/// A line such as `tolerance = { absolute = 1e-6 }`, or `None` if no error is allowed.
fn tolerance_setting(tolerance: &Tolerance) -> Option<Setting> {
    let mut errors = Vec::new();
    if tolerance.absolute > 0.0 {
        errors.push(format!("absolute = {:e}", tolerance.absolute));
    }
    if tolerance.relative > 0.0 {
        errors.push(format!("relative = {:e}", tolerance.relative));
    }
    if errors.is_empty() {
        return None;
    }
    Some(Setting { key: "tolerance", value: format!("{{ {} }}", errors.join(", ")) })
}

/// The text of an input or an answer, whether it is in the suite or in a file of its own.
fn text_of(data: &Data) -> Result<String> {
    match data.file() {
        Some(file) => read_file_up_to(file, LARGEST_TEXT)
            .with_context(|| format!("cannot read {}", display_path(file))),
        None => Ok(data.text().unwrap_or_default().to_owned()),
    }
}
