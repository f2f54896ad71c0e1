//! Chooses problems by name, by path or by part of a name.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use harness_base::disk::RealPath;
use harness_base::text::{display_path, name_of, natural_order, suggest, typed_name};
use harness_model::WorkspaceBinary;

use super::search::{FoundProblem, problem_in_shared_folder, problems_at};
use crate::root::Root;

/// The problems that any filter matches, and an error for each filter that matches none.
pub fn matching(root: &Root, filters: &[OsString]) -> (Vec<FoundProblem>, Vec<String>) {
    if filters.is_empty() {
        let scope = root.scope.as_ref().unwrap_or(&root.problems);
        let found = problems_at(root, scope);
        let error = found.is_empty().then(|| format!("no problems in {}: a problem is a folder with cases, such as in/1.txt and out/1.txt", display_path(scope)));
        return (found, error.into_iter().collect());
    }

    let (mut chosen, mut partial_names) = (Vec::new(), Vec::new());
    for filter in filters {
        match by_name(root, filter)
            .or_else(|| by_path(root, Path::new(filter)))
            .or_else(|| by_stem(root, filter))
        {
            Some(found) => chosen.extend(found),
            None => partial_names.push(filter),
        }
    }
    let mut errors = Vec::new();
    // The whole tree is searched only for filters that are neither a problem's name nor a path.
    if !partial_names.is_empty() {
        let all = problems_at(root, &root.problems);
        let mut wanted = HashSet::new();
        for filter in partial_names {
            let matches = by_part(root, filter, &all);
            if matches.is_empty() {
                let filter = name_of(filter);
                let names = Vec::from_iter(all.iter().map(|found| typed_name(&found.name)));
                errors.push(format!(
                    "no problem matches `{filter}`{}",
                    suggest(&filter, names.iter().map(String::as_str))
                ));
            }
            wanted.extend(matches);
        }
        chosen.extend(
            all.into_iter()
                .enumerate()
                .filter(|(index, _)| wanted.contains(index))
                .map(|(_, found)| found),
        );
    }
    chosen.sort_by(|a, b| natural_order(&a.name, &b.name));
    chosen.dedup_by(|a, b| a.name == b.name);
    (chosen, errors)
}

fn by_name(root: &Root, filter: &OsStr) -> Option<Vec<FoundProblem>> {
    let folder = root.problems.join(filter);
    let is_name = !filter.is_empty()
        && Path::new(filter).components().all(|part| matches!(part, Component::Normal(_)))
        && folder.is_dir();
    let found = is_name.then(|| problems_at(root, &folder))?;
    matches!(&found[..], [only] if only.folder == folder && !only.shares_its_folder())
        .then_some(found)
}

/// A problem that shares its folder, by its name, or by its last part in the current folder.
fn by_stem(root: &Root, filter: &OsStr) -> Option<Vec<FoundProblem>> {
    let is_plain = Path::new(filter).components().all(|part| matches!(part, Component::Normal(_)));
    let mut folders =
        [&root.problems].into_iter().chain(&root.scope).filter(|_| is_plain && !filter.is_empty());
    folders
        .find_map(|folder| problem_in_shared_folder(root, &folder.join(filter)))
        .map(|found| vec![found])
}

fn by_path(root: &Root, path: &Path) -> Option<Vec<FoundProblem>> {
    let real = path.real().ok()?;
    // A problem may be a link to a folder elsewhere, so the path as written counts first.
    let written = std::path::absolute(path)
        .ok()
        .filter(|written| !written.components().any(|part| part == Component::ParentDir));
    let mut target: PathBuf = written
        .filter(|written| written.starts_with(&root.problems))
        .unwrap_or(real)
        .components()
        .collect();
    if root.problems.starts_with(&target) {
        target.clone_from(&root.problems);
    } else if !target.is_dir() && !target.is_file() {
        target.pop();
    }

    Some(target)
        .filter(|target| target.starts_with(&root.problems))
        .map(|target| problems_at(root, &target))
        .filter(|found| !found.is_empty())
}

/// The indices in `all` of the problems whose names contain the filter. The path of a workspace
/// binary's source also stands for its problem.
fn by_part(root: &Root, filter: &OsStr, all: &[FoundProblem]) -> Vec<usize> {
    let real = Path::new(filter).real().ok();
    let binary = root.workspace.binaries().find(|binary| Some(&binary.source) == real.as_ref());
    let name = name_of(filter);
    let (typed, part) = (typed_name(&name), typed_name(&name).to_lowercase());
    let is_exact = |found: &FoundProblem| {
        typed_name(&found.name) == typed
            || binary.is_some_and(|binary| binary.name == WorkspaceBinary::name_for(&found.name))
    };
    let has_exact = all.iter().any(is_exact);
    let matches = |found: &FoundProblem| {
        if has_exact {
            is_exact(found)
        } else {
            typed_name(&found.name).to_lowercase().contains(&part)
        }
    };
    (0..all.len()).filter(|&index| matches(&all[index])).collect()
}
