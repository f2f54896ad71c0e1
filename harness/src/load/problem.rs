//! Reads one problem's folder.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use super::Root;
use super::config::{self, Expected, ProblemFile};
use super::discover::Found;
use super::layouts::Draft;
use super::listing::Listing;
use super::settings::Settings;
use crate::model::{Case, Data, Fault, LoadedProblem, Mode, Problem, Solution};
use crate::spec::Spec;
use crate::text::{display_path, read_small_file, suggest};

/// `flags` beats every file.
pub fn read(root: &Root, found: Found, flags: Settings, even_if_skipped: bool) -> LoadedProblem {
    let problem = Problem { name: found.name, folder: found.folder, ..Problem::default() };
    let mut entry = LoadedProblem { problem, fault: None, warnings: Vec::new() };
    apply(&mut entry.problem, flags.or(root.defaults));
    if let Err(error) =
        found.listing.and_then(|listing| fill(&mut entry, root, &listing, flags, even_if_skipped))
    {
        entry.fault = Some(error.into());
    }
    entry
}

fn apply(problem: &mut Problem, settings: Settings) {
    problem.limits = settings.limits();
    problem.time_factor = settings.time_factor.unwrap_or(1.0);
    problem.comparison = settings.comparison();
    problem.function_comparison =
        settings.or(Settings { mode: Some(Mode::Json), ..Settings::default() }).comparison();
    problem.helpers.protocol = settings.protocol.unwrap_or_default();
    problem.helpers.time_limit = settings.helper_time_limit;
}

fn fill(
    LoadedProblem { problem, fault, warnings }: &mut LoadedProblem,
    root: &Root,
    listing: &Listing,
    flags: Settings,
    even_if_skipped: bool,
) -> Result<()> {
    let file = match listing.file("problem.toml") {
        Some(item) => config::read_problem_file(item.usable_path()?)?,
        None => ProblemFile::default(),
    };
    problem.skip = file.skip;
    let mut draft = Draft {
        root,
        listing,
        problem,
        warnings,
        overrides: flags.or(file.settings),
        settings: Settings::default(),
        lacking: None,
    };
    if draft.problem.skip.is_none() || even_if_skipped {
        draft.read()?;
    }
    let settings = draft.resolve(draft.settings);
    *fault = draft.lacking.map(Fault::Incomplete);
    apply(problem, settings);
    for (value, own) in [
        (&mut problem.title, file.title),
        (&mut problem.url, file.url),
        (&mut problem.input_file, file.input_file),
        (&mut problem.output_file, file.output_file),
    ] {
        *value = own.or(value.take());
    }
    if problem.skip.is_some() {
        return Ok(());
    }
    problem.function = file.function;
    problem.spec =
        listing.file("input.spec").map(|item| read_spec(item.usable_path()?)).transpose()?;
    expect(&mut problem.solutions, file.expect)?;
    add_generated_cases(problem, settings.generated_cases.unwrap_or(0))
}

fn read_spec(path: &Path) -> Result<Arc<Spec>> {
    let text =
        read_small_file(path).with_context(|| format!("cannot read {}", display_path(path)))?;
    let spec = Spec::parse(&text).and_then(|spec| spec.check_possible().map(|()| spec));
    spec.map(Arc::new).map_err(|error| anyhow!("{}:{error}", display_path(path)))
}

fn expect(solutions: &mut [Solution], expected: Vec<Expected>) -> Result<()> {
    for Expected { solution: name, expectation, place } in expected {
        let index =
            solutions.iter().position(|solution| solution.name == name).ok_or_else(|| {
                anyhow!(
                    "{place}: `[expect]` names `{name}`, which is not a solution here{}",
                    suggest(&name, solutions.iter().map(|solution| solution.name.as_str()))
                )
            })?;
        solutions[index].expected = expectation;
    }
    Ok(())
}

fn add_generated_cases(problem: &mut Problem, count: u64) -> Result<()> {
    let from_spec = (0..count)
        .filter(|_| problem.spec.is_some())
        .map(|seed| Case::new(format!("spec/{seed}"), Data::Specified(seed), None));
    problem.cases.extend(from_spec);
    let generators = &problem.helpers.generators;
    for generator in generators {
        let has_twin = generators
            .iter()
            .any(|other| other.name != generator.name && other.stem() == generator.stem());
        let name = if has_twin { &generator.name } else { generator.stem() };
        let case = |seed| {
            Case::new(
                format!("{name}/{seed}"),
                Data::Generated { generator: generator.clone(), seed: Some(seed) },
                None,
            )
        };
        problem.cases.extend((0..count).map(case));
    }
    // Stored files were checked against each other when they were paired.
    if problem.cases.iter().any(|case| !matches!(case.input, Data::File(_))) {
        let mut seen = HashMap::new();
        for case in &problem.cases {
            if let Some(first) = seen.insert(&case.name, case) {
                bail!(
                    "{} and {} are both the input of case `{}`",
                    first.input.origin(),
                    case.input.origin(),
                    case.name
                );
            }
        }
    }
    Ok(())
}
