//! Finds and reads the problems that a selection's filters match.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_base::disk::RealPath;
use harness_model::{LoadedProblem, Missing, Problem};

use super::{Quantity, Selection, SolutionChoice};
use crate::discover::{self, FoundProblem, Matches};
use crate::problem::{read_to_judge, read_to_run};
use crate::root::Root;

/// The absolute path of the first filter, if that is a source file and the command takes one. One
/// such as `main.hs` is an error, or the command would take another of its problem's sources for it.
pub fn named_source(root: &Root, selection: &Selection) -> Result<Option<PathBuf>> {
    let Some(filter) = selection.filters.first() else { return Ok(None) };
    let path = Path::new(filter);
    if selection.quantity != Quantity::OneSource || !path.is_file() {
        return Ok(None);
    }
    let languages = &root.config.languages;
    if matches!(selection.solution, SolutionChoice::All) && languages.is_unsupported_source(path) {
        bail!(Missing::no_row_for(path));
    }
    if languages.of(path).is_none() {
        return Ok(None);
    }
    Ok(with_real_folder(path))
}

/// Only the folder's links are resolved. A source that is a link belongs where the link lies.
fn with_real_folder(source: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(source).ok()?;
    let folder = absolute.parent()?.real().ok()?;
    Some(folder.join(source.file_name()?))
}

/// Finds the problems that the filters match. `source` is the result of [`named_source`].
pub fn find_problems(root: &Root, selection: &Selection, source: Option<&Path>) -> Matches {
    // A source's problem is normally found from its folder. A workspace binary lies apart from its
    // problem, so its path is first matched like any other filter.
    if let Some(source) = source
        && !root.is_binary_source(source)
    {
        return only_problem_of_source(root, source);
    }
    let mut matches = discover::match_filters(root, &selection.filters, selection.stakes);
    if let Some(source) = source
        && matches.problems.len() != 1
    {
        return only_problem_of_source(root, source);
    }
    if selection.quantity != Quantity::AnyProblems {
        keep_problem_of_named_folder(root, selection, &mut matches.problems);
    }
    matches
}

/// If the filter, or else the current folder, is a problem's own folder, drops the problems inside
/// that problem.
fn keep_problem_of_named_folder(
    root: &Root,
    selection: &Selection,
    problems: &mut Vec<FoundProblem>,
) {
    let named = match &selection.filters[..] {
        [] => root.current_subfolder.as_ref().unwrap_or(&root.problems).as_path(),
        [filter] => Path::new(filter),
        _ => return,
    };
    if let [outer, _, ..] = &problems[..]
        && !outer.shares_its_folder()
        && problems.iter().all(|problem| problem.folder.starts_with(&outer.folder))
        && named.real().is_ok_and(|real| real == outer.folder)
    {
        problems.truncate(1);
    }
}

/// Only the problem that a source belongs to. A source that has none is given one of its own.
fn only_problem_of_source(root: &Root, source: &Path) -> Matches {
    Matches { problems: vec![discover::problem_of_source(root, source)], errors: Vec::new() }
}

/// Reads each problem, and leaves out those that turn out to be only a part of another. It fails
/// only if it is cancelled.
pub fn read_problems(
    root: &Root,
    selection: &Selection,
    problems: Vec<FoundProblem>,
) -> Result<Vec<LoadedProblem>> {
    let mut entries = Vec::new();
    for found in problems {
        root.cancel.check()?;
        let entry = if selection.quantity == Quantity::OneSource {
            read_to_run(root, found, selection.flags)
        } else {
            read_to_judge(root, found, selection.flags)
        };
        entries.push(entry);
    }
    root.cancel.check()?;
    drop_libraries(&mut entries);
    Ok(entries)
}

/// Drops each problem that has no cases, and whose source is a library or a helper of another. Such
/// a source lies beside that problem or below it, and was found as if it were a problem itself.
fn drop_libraries(entries: &mut Vec<LoadedProblem>) {
    let mut helper_files = HashSet::new();
    for problem in entries.iter().map(LoadedProblem::problem) {
        let may_use_other_files =
            problem.shares_its_folder || !problem.helpers.libraries.is_empty();
        if !may_use_other_files {
            continue;
        }
        for (_, helper) in problem.helpers_by_role() {
            if let Some(path) = helper.source.path() {
                helper_files.insert(path.to_owned());
            }
        }
    }
    entries.retain(|entry| {
        let problem = entry.problem();
        let is_library = entry.error.is_none()
            && problem.cases.is_empty()
            && has_solution_among(problem, &helper_files);
        !is_library
    });
}

fn has_solution_among(problem: &Problem, files: &HashSet<PathBuf>) -> bool {
    let mut paths = problem.solutions.iter().filter_map(|solution| solution.source.path());
    paths.any(|path| files.contains(path))
}
