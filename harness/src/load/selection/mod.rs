//! Loads what the user asked for: these problems, this solution, these cases.

mod solutions;

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::config::Settings;
use super::root::Root;
use super::{discover, problem};
use crate::function;
use crate::model::{Expectation, LoadedProblem, Problem, Solution, Source, WorkspaceBinary};
use crate::text::{display_path, suggest, typed_name};
use solutions::{choose_solutions, split_command};

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub filters: Vec<OsString>,
    pub solution: SolutionChoice,
    /// Empty for all.
    pub cases: Vec<String>,
    pub flags: Settings,
}

impl Selection {
    /// The files that `--solution` or `--command` names.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = match &self.solution {
            SolutionChoice::All => Vec::new(),
            SolutionChoice::Only(files) => files.clone(),
            SolutionChoice::Command(line) => split_command(line).unwrap_or_default(),
        };
        words.iter().filter_map(|word| Path::new(word).canonicalize().ok()).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub enum SolutionChoice {
    #[default]
    All,
    /// Each is a solution's name, or else a file anywhere.
    Only(Vec<OsString>),
    /// A ready program: the command as it was typed.
    Command(String),
}

pub struct Loaded {
    pub entries: Vec<LoadedProblem>,
    /// The errors that belong to no problem.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

/// A problem that cannot be judged stays in every selection, so that the reason is reported.
pub fn load(root: &Root, selection: &Selection) -> Result<Loaded> {
    let (found, mut errors) = discover::matching(root, &selection.filters);
    errors.extend(root.workspace.error.clone());
    let mut entries: Vec<LoadedProblem> = found
        .into_iter()
        .take_while(|_| !root.cancel.is_set())
        .map(|found| problem::read_to_judge(root, found, selection.flags))
        .collect();
    root.cancel.check()?;
    drop_libraries(&mut entries);
    let sees_everything = selection.filters.is_empty() && root.scope.is_none();
    let mut warnings = root.warnings();
    warnings.extend(if sees_everything { unused_binaries(root, &entries) } else { Vec::new() });

    match &selection.solution {
        SolutionChoice::All => entries.iter_mut().for_each(warn_of_left_out),
        SolutionChoice::Only(wanted) => {
            choose_solutions(root, &mut entries, wanted)?;
            let read = entries.iter_mut().filter(|entry| entry.was_read());
            read.for_each(|entry| function::recognise(&mut entry.problem));
        }
        SolutionChoice::Command(line) => {
            let solution = Solution {
                name: line.clone(),
                source: Source::Command(split_command(line)?),
                expected: Expectation::default(),
            };
            entries.iter_mut().for_each(|entry| entry.problem.solutions = vec![solution.clone()]);
        }
    }

    errors.extend(choose_cases(&mut entries, &selection.cases));
    for entry in entries.iter_mut().filter(|entry| entry.can_be_judged()) {
        entry.missing.extend(problem::first_missing(root, &entry.problem));
    }
    Ok(Loaded { entries, errors, warnings })
}

/// Beside problems that share a folder, a source with no cases may be a part of one of them.
fn drop_libraries(entries: &mut Vec<LoadedProblem>) {
    let sharing =
        entries.iter().map(|entry| &entry.problem).filter(|problem| problem.shares_its_folder);
    let parts: HashSet<PathBuf> = sharing
        .flat_map(Problem::helpers_by_role)
        .filter_map(|(_, helper)| helper.source.path())
        .map(Path::to_owned)
        .collect();
    entries.retain(|LoadedProblem { problem, error, .. }| {
        let is_part =
            |solution: &Solution| solution.source.path().is_some_and(|path| parts.contains(path));
        error.is_some() || !problem.cases.is_empty() || !problem.solutions.iter().any(is_part)
    });
}

fn warn_of_left_out(LoadedProblem { problem, warnings, .. }: &mut LoadedProblem) {
    let paths = problem.left_out.iter().filter_map(|solution| solution.source.path());
    warnings.extend(paths.map(|path| {
        format!("{} is not used, as there is a source in another language; name it with --solution or under `[roles]`", display_path(path))
    }));
}

fn unused_binaries(root: &Root, entries: &[LoadedProblem]) -> Vec<String> {
    let solutions = entries.iter().flat_map(|entry| &entry.problem.solutions);
    let judged = solutions
        .filter_map(|solution| solution.source.workspace_binary())
        .map(|binary| binary.name.clone());
    let used: HashSet<String> = entries
        .iter()
        .map(|entry| WorkspaceBinary::name_for(&entry.problem.name))
        .chain(judged)
        .collect();
    // A package's main binary gets no warning, because it may well be a tool such as the harness
    // itself.
    let unused = root
        .workspace
        .binaries()
        .filter(|binary| !used.contains(&binary.name) && !binary.source.ends_with("src/main.rs"));
    unused
        .map(|binary| {
            format!(
                "{} has no problem: add {}",
                display_path(&binary.source),
                display_path(&root.problems.join(&binary.name))
            )
        })
        .collect()
}

/// Keeps only the cases with these names, and returns an error for each name that no problem has.
fn choose_cases(entries: &mut Vec<LoadedProblem>, wanted: &[String]) -> Vec<String> {
    if wanted.is_empty() || !entries.iter().any(LoadedProblem::can_be_judged) {
        return Vec::new();
    }
    let wanted = Vec::from_iter(wanted.iter().map(|name| typed_name(name)));
    let cases = entries.iter().flat_map(|entry| &entry.problem.cases);
    let names: BTreeSet<String> = cases.map(|case| typed_name(&case.name)).collect();
    let unknown = wanted.iter().filter(|name| !names.contains(*name));
    let errors = unknown
        .map(|name| {
            format!("no case is named `{name}`{}", suggest(name, names.iter().map(String::as_str)))
        })
        .collect();
    for problem in entries.iter_mut().map(|entry| &mut entry.problem) {
        let all = problem.cases.len();
        problem.cases.retain(|case| wanted.contains(&typed_name(&case.name)));
        problem.is_partial = problem.cases.len() < all;
    }
    entries.retain(|entry| !entry.can_be_judged() || !entry.problem.cases.is_empty());
    errors
}
