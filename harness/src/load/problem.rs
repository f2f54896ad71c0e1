//! Reads one problem's folder.

use anyhow::{Result, anyhow};

use super::config::{self, Expected, ProblemFile, Settings};
use super::discover::Found;
use super::listing::Listing;
use super::{Root, cases};
use crate::model::{Entry, Expectation, Problem, Solution, Source};
use crate::text::suggest;

/// `flags` beats every file.
pub fn read(root: &Root, found: Found, flags: Settings) -> Entry {
    let mut problem = Problem { name: found.name, folder: found.folder, ..Problem::default() };
    apply(&mut problem, flags.or(root.defaults));
    let fault = found
        .listing
        .and_then(|listing| fill(&mut problem, root, &listing, flags))
        .err()
        .map(Into::into);
    Entry { problem, fault, warnings: Vec::new() }
}

fn apply(problem: &mut Problem, settings: Settings) {
    problem.limits = settings.limits();
    problem.time_factor = settings.time_factor.unwrap_or(1.0);
    problem.comparison = settings.comparison();
}

fn fill(problem: &mut Problem, root: &Root, listing: &Listing, flags: Settings) -> Result<()> {
    let file = match listing.file("problem.toml") {
        Some(item) => config::read_problem_file(item.usable_path()?)?,
        None => ProblemFile::default(),
    };
    apply(problem, flags.or(file.settings).or(root.defaults));
    (problem.title, problem.url, problem.skip) = (file.title, file.url, file.skip);
    (problem.input_file, problem.output_file) = (file.input_file, file.output_file);
    if problem.skip.is_some() {
        return Ok(());
    }
    problem.solutions = solutions(root, &problem.name, listing)?;
    expect(&mut problem.solutions, file.expect)?;
    problem.cases = cases::pair(cases::claims(listing)?)?;
    Ok(())
}

fn solutions(root: &Root, problem: &str, listing: &Listing) -> Result<Vec<Solution>> {
    let mut solutions = Vec::new();
    let mut add = |name: &str, source| {
        solutions.push(Solution { name: name.to_owned(), source, expected: Expectation::default() })
    };
    if let Some((binary, rust)) =
        root.workspace.binary_for(problem).zip(root.languages.named("rust"))
    {
        add(&binary.name, Source::Workspace(binary.clone(), rust.clone()));
    }
    for item in listing.files() {
        if let Some(language) = root.languages.of(&item.path) {
            add(&item.name, Source::File(item.usable_path()?.to_owned(), language.clone()));
        }
    }
    Ok(solutions)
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
