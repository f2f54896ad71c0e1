//! Decides what an entrant's program and its compiler may read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::disk::RealPath;
use harness_model::{Case, Grader, LoadedProblem, SourceFile};

use crate::files::Listing;
use crate::root::Root;

/// Everything that is hidden from the entrants: the root, the problems and their cases,
/// `entrants_folder`, and `also_hidden`. So is each `.git` in or above the root or
/// `entrants_folder`, because a repository's history may have copies of the hidden files.
///
/// The paths have their links resolved, and none lies within another.
pub fn hidden_paths(
    root: &Root,
    problems: &[LoadedProblem],
    entrants_folder: &Path,
    also_hidden: Vec<PathBuf>,
) -> Arc<[PathBuf]> {
    let mut paths: BTreeSet<PathBuf> = also_hidden.into_iter().collect();
    paths.insert(entrants_folder.to_owned());
    // The root is not hidden if the user's home folder is in it, because compilers may be installed
    // in the home folder.
    let root_holds_home = std::env::home_dir().is_some_and(|home| home.starts_with(&root.folder));
    if !root_holds_home {
        paths.insert(root.folder.clone());
    }
    for folder in root.folder.ancestors().chain(entrants_folder.ancestors()) {
        paths.insert(folder.join(".git"));
    }
    for problem in problems.iter().map(LoadedProblem::problem) {
        let must_stay_readable = root_holds_home && problem.folder == root.folder;
        if !must_stay_readable {
            paths.insert(problem.folder.clone());
        }
        // Each case's files are hidden too, because one may be a link to a file outside the
        // problem.
        for file in problem.cases.iter().flat_map(Case::stored_files) {
            paths.insert(file.to_owned());
        }
    }
    outermost_real_paths(&paths)
}

/// Resolves the links in each path, and leaves out those that do not exist or lie within another.
fn outermost_real_paths(paths: &BTreeSet<PathBuf>) -> Arc<[PathBuf]> {
    let real_paths: BTreeSet<PathBuf> = paths.iter().filter_map(|path| path.real().ok()).collect();
    let is_within_another =
        |path: &Path| path.ancestors().skip(1).any(|folder| real_paths.contains(folder));
    real_paths.iter().filter(|path| !is_within_another(path)).cloned().collect()
}

/// What an entrant's source may read although it lies within a hidden folder: the folders of
/// `include` in `harness.toml`, the entrant's own folder, and the headers of its grader.
pub fn readable_paths(
    root: &Root,
    problems: &[LoadedProblem],
    entrant_folder: &Path,
    source: &SourceFile,
) -> Vec<PathBuf> {
    let mut readable = Vec::new();
    for include in &root.config.includes {
        let Ok(include) = include.real() else { continue };
        // An `include` folder is not made readable if it holds the entrants' folders or a problem.
        // It would reveal the other entrants' files, or the cases.
        let holds_secrets = entrant_folder.starts_with(&include)
            || problems.iter().any(|loaded| loaded.problem().folder.starts_with(&include));
        if !holds_secrets {
            readable.push(include);
        }
    }
    readable.push(entrant_folder.to_owned());
    if let Some(grader) = &source.grader {
        readable.extend(headers_beside(grader));
    }
    readable
}

/// The C and C++ headers in the grader's folder.
fn headers_beside(grader: &Grader) -> Vec<PathBuf> {
    let Some(folder) = grader.path.parent() else { return Vec::new() };
    let Ok(listing) = Listing::read(folder) else { return Vec::new() };
    let headers =
        listing.files().filter(|item| item.has_extension("h") || item.has_extension("hpp"));
    headers.map(|item| item.path.clone()).collect()
}
