//! Chooses problems by the user's filters. A filter is a name, a path, or a part of a name.
//!
//! `typed_name` gives the form in which names that look the same are equal, such as one with a
//! space and one with a no-break space.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use harness_base::disk::RealPath;
use harness_base::text::{display_path, name_of, natural_order, suggest, typed_name};
use harness_model::WorkspaceBinary;

use super::FoundProblem;
use super::search::{problem_in_shared_folder, problems_at};
use crate::root::Root;

/// The problems that the filters match, before they are read.
pub struct Matches {
    pub problems: Vec<FoundProblem>,
    /// An error for each filter that matches nothing, or for a root with no problems.
    pub errors: Vec<String>,
}

/// Finds the problems that any filter matches, in natural order. With no filter, they are those of
/// the current folder, or else all.
pub fn match_filters(root: &Root, filters: &[OsString]) -> Matches {
    let mut errors = Vec::new();
    if filters.is_empty() {
        let problems = all_in_scope(root, &mut errors);
        return Matches { problems, errors };
    }
    let mut chosen = Vec::new();
    let mut other_filters = Vec::new();
    for filter in filters {
        match by_name_or_path(root, Path::new(filter)) {
            Some(found) => chosen.extend(found),
            None => other_filters.push(filter.as_os_str()),
        }
    }
    // The whole tree is searched only for filters that are neither a problem's name nor a path.
    if !other_filters.is_empty() {
        chosen.extend(search_whole_tree(root, &other_filters, &mut errors));
    }
    chosen.sort_by(|a, b| natural_order(&a.name, &b.name));
    chosen.dedup_by(|a, b| a.name == b.name);
    Matches { problems: chosen, errors }
}

/// The problems of a run with no filter. It is an error if there are none.
fn all_in_scope(root: &Root, errors: &mut Vec<String>) -> Vec<FoundProblem> {
    let folder = root.current_subfolder.as_ref().unwrap_or(&root.problems);
    let found = problems_at(root, folder);
    if found.is_empty() {
        errors.push(format!(
            "no problems in {}: a problem is a folder with cases, such as in/1.txt and out/1.txt",
            display_path(folder)
        ));
    }
    found
}

/// Tries the meanings of a filter that need no search of the whole tree, in order.
fn by_name_or_path(root: &Root, filter: &Path) -> Option<Vec<FoundProblem>> {
    if let Some(problem) = by_folder_name(root, filter) {
        return Some(vec![problem]);
    }
    if let Some(problems) = by_path(root, filter) {
        return Some(problems);
    }
    let problem = by_name_in_shared_folder(root, filter)?;
    Some(vec![problem])
}

/// The problem that has a folder to itself and this very name, such as `boj/14939`.
fn by_folder_name(root: &Root, filter: &Path) -> Option<FoundProblem> {
    let folder = root.problems.join(filter);
    if !could_be_name(filter) || !folder.is_dir() {
        return None;
    }
    let mut found = problems_at(root, &folder);
    match &found[..] {
        [only] if only.folder == folder && !only.shares_its_folder() => found.pop(),
        _ => None,
    }
}

/// A problem that shares its folder, by its name such as `round1/A`. Within `round1`, `A` will do.
fn by_name_in_shared_folder(root: &Root, filter: &Path) -> Option<FoundProblem> {
    if !could_be_name(filter) {
        return None;
    }
    if let Some(problem) = problem_in_shared_folder(root, &root.problems.join(filter)) {
        return Some(problem);
    }
    let current_folder = root.current_subfolder.as_ref()?;
    problem_in_shared_folder(root, &current_folder.join(filter))
}

/// Whether the filter has the form of a problem's name, which `./a`, `../a` and `/a` do not.
fn could_be_name(filter: &Path) -> bool {
    !filter.as_os_str().is_empty()
        && filter.components().all(|part| matches!(part, Component::Normal(_)))
}

/// The problems that a file or a folder is, holds or lies in. Returns `None` if there are none.
fn by_path(root: &Root, path: &Path) -> Option<Vec<FoundProblem>> {
    let mut target = absolute_path(root, path)?;
    if root.problems.starts_with(&target) {
        // A folder above the problems folder, such as the root, stands for all the problems.
        target.clone_from(&root.problems);
    } else if !target.is_dir() && !target.is_file() {
        // A pipe or a device stands for its folder.
        target.pop();
    }
    if !target.starts_with(&root.problems) {
        return None;
    }
    let found = problems_at(root, &target);
    if found.is_empty() { None } else { Some(found) }
}

/// The absolute form of a path, or `None` if nothing has that path.
///
/// A problem may be a link to a folder elsewhere. So links are left as they are in a path that is
/// written as one below the problems folder, and has no `..`.
fn absolute_path(root: &Root, path: &Path) -> Option<PathBuf> {
    let real = path.real().ok()?;
    if let Ok(written) = std::path::absolute(path)
        && written.starts_with(&root.problems)
        && !written.components().any(|part| part == Component::ParentDir)
    {
        // This drops a final `/`, which would end up in the problem's name.
        return Some(written.components().collect());
    }
    Some(real.components().collect())
}

/// The problems of the whole root that any of the filters matches. Each filter that matches none
/// adds an error.
fn search_whole_tree(
    root: &Root,
    filters: &[&OsStr],
    errors: &mut Vec<String>,
) -> Vec<FoundProblem> {
    let all = problems_at(root, &root.problems);
    let mut wanted_indices = HashSet::new();
    for filter in filters {
        let indices = indices_matching(root, filter, &all);
        if indices.is_empty() {
            errors.push(no_match_error(filter, &all));
        }
        wanted_indices.extend(indices);
    }
    let mut chosen = Vec::new();
    for (index, problem) in all.into_iter().enumerate() {
        if wanted_indices.contains(&index) {
            chosen.push(problem);
        }
    }
    chosen
}

/// The indices in `all` of the problems that the filter names exactly, or else of those whose names
/// contain it in any letter case.
///
/// The path of a workspace binary's source, such as `src/bin/boj-14939.rs`, names its problem
/// exactly too.
fn indices_matching(root: &Root, filter: &OsStr, all: &[FoundProblem]) -> Vec<usize> {
    let binary = binary_with_source(root, Path::new(filter));
    let typed = typed_name(&name_of(filter));
    let exact = indices_where(all, |name| {
        typed_name(name) == typed
            || binary.is_some_and(|binary| binary.name == WorkspaceBinary::name_for(name))
    });
    if !exact.is_empty() {
        return exact;
    }
    let part = typed.to_lowercase();
    indices_where(all, |name| typed_name(name).to_lowercase().contains(&part))
}

fn binary_with_source<'a>(root: &'a Root, path: &Path) -> Option<&'a WorkspaceBinary> {
    let real = path.real().ok()?;
    root.workspace.binaries().find(|binary| binary.source == real)
}

fn indices_where(all: &[FoundProblem], is_wanted_name: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..all.len()).filter(|&index| is_wanted_name(&all[index].name)).collect()
}

fn no_match_error(filter: &OsStr, all: &[FoundProblem]) -> String {
    let filter = name_of(filter);
    let names: Vec<String> = all.iter().map(|problem| typed_name(&problem.name)).collect();
    let suggestion = suggest(&filter, names.iter().map(String::as_str));
    format!("no problem matches `{filter}`{suggestion}")
}
