//! Chooses problems by the user's filters, in the same way for every command. A filter is tried as a
//! whole name, a path, a name's last part, and then as any part of a name.
//!
//! `typed_name` gives the form in which names that look the same are equal, such as one with a
//! space and one with a no-break space.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use harness_base::disk::RealPath;
use harness_base::text::{
    display_path, name_of, natural_order, quoted_briefly, suggest, typed_name,
};
use harness_model::{Missing, WorkspaceBinary};

use super::FoundProblem;
use super::name_parts::{NamePart, contest_of};
use super::search::{problem_in_shared_folder, problems_at};
use crate::root::Root;

/// What it would cost to take a problem that the user did not mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stakes {
    /// Only time, as the user sees which problem it is.
    #[default]
    Low,
    /// A wrong source would go to an online judge. A filter never chooses another problem than it
    /// otherwise would, but a doubtful choice is an error.
    Submission,
}

/// The problems that the filters match, before they are read.
pub struct Matches {
    pub problems: Vec<FoundProblem>,
    /// An error for each filter that matches nothing, or for a root with no problems.
    pub errors: Vec<String>,
}

/// Finds the problems that any filter matches, in natural order. With no filter, they are those of
/// the current folder, or else all.
pub fn match_filters(root: &Root, filters: &[OsString], stakes: Stakes) -> Matches {
    let mut errors = Vec::new();
    if filters.is_empty() {
        let problems = all_in_scope(root, &mut errors);
        return Matches { problems, errors };
    }
    let mut chosen = Vec::new();
    let mut other_filters = Vec::new();
    for filter in filters {
        match by_name_or_path(root, Path::new(filter), stakes) {
            Ok(Some(found)) => chosen.extend(found),
            Ok(None) => other_filters.push(filter.as_os_str()),
            Err(error) => errors.push(error),
        }
    }
    // The whole tree is searched only for filters that are neither a problem's name nor a path.
    if !other_filters.is_empty() {
        chosen.extend(search_whole_tree(root, &other_filters, stakes, &mut errors));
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

/// Tries the meanings of a filter that need no search of the whole tree, in order. For a submission,
/// it is an error if a later meaning leads to other problems than the first.
fn by_name_or_path(
    root: &Root,
    filter: &Path,
    stakes: Stakes,
) -> Result<Option<Vec<FoundProblem>>, String> {
    let ways = [by_folder_name, by_name_in_shared_folder, by_path, by_name_in_current_folder];
    let mut meanings = ways.iter().filter_map(|find| find(root, filter));
    let Some(found) = meanings.next() else { return Ok(None) };
    if stakes == Stakes::Low {
        return Ok(Some(found));
    }
    let name = &found[0].name;
    for others in meanings {
        if others.iter().all(|other| other.name != *name) {
            return Err(format!(
                "`{}` may be the problem `{name}`, or {} in the current folder; give the path of \
                 the source",
                name_of(filter),
                list_of_names(&others)
            ));
        }
    }
    Ok(Some(found))
}

/// The problem that has a folder to itself and this very name, such as `boj/14939`.
fn by_folder_name(root: &Root, filter: &Path) -> Option<Vec<FoundProblem>> {
    let folder = root.problems.join(filter);
    if !could_be_name(filter) || !folder.is_dir() {
        return None;
    }
    let found = problems_at(root, &folder);
    match &found[..] {
        [only] if only.folder == folder && !only.shares_its_folder() => Some(found),
        _ => None,
    }
}

/// A problem that shares its folder, by its name such as `round1/A`. The name of one of its files,
/// such as `round1/A.cpp`, will do too, unless that is also a path from the current folder.
fn by_name_in_shared_folder(root: &Root, filter: &Path) -> Option<Vec<FoundProblem>> {
    if !could_be_name(filter) {
        return None;
    }
    let problem = problem_in_shared_folder(root, &root.problems.join(filter))?;
    let is_whole_name = typed_name(&problem.name) == typed_name(&name_of(filter));
    if is_whole_name || !filter.exists() { Some(vec![problem]) } else { None }
}

/// A problem that shares the current folder. Within `round1`, `A` is the path of `round1/A`, although
/// no file has it.
fn by_name_in_current_folder(root: &Root, filter: &Path) -> Option<Vec<FoundProblem>> {
    if !could_be_name(filter) {
        return None;
    }
    let current_folder = root.current_subfolder.as_ref()?;
    let problem = problem_in_shared_folder(root, &current_folder.join(filter))?;
    Some(vec![problem])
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
    // In the folder of the problem A, `b` means the problem B, even if a program there is named `b`.
    let is_inside_problem = found.iter().all(|problem| !problem.folder.starts_with(&target));
    let is_short_name = could_be_name(path) && NamePart::new(&name_of(path)).is_short();
    if found.is_empty() || (is_short_name && is_inside_problem) { None } else { Some(found) }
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
    stakes: Stakes,
    errors: &mut Vec<String>,
) -> Vec<FoundProblem> {
    let all = problems_at(root, &root.problems);
    let mut wanted_indices = HashSet::new();
    for filter in filters {
        match indices_matching(root, filter, stakes, &all) {
            Ok(indices) => wanted_indices.extend(indices),
            Err(error) => errors.push(error),
        }
    }
    let mut chosen = Vec::new();
    for (index, problem) in all.into_iter().enumerate() {
        if wanted_indices.contains(&index) {
            chosen.push(problem);
        }
    }
    chosen
}

/// The indices in `all` of the problems that the filter names exactly, or else by the last part of
/// their names, or else by any part. It is an error if there are none.
///
/// The path of a workspace binary's source, such as `src/bin/boj-14939.rs`, names its problem
/// exactly too.
fn indices_matching(
    root: &Root,
    filter: &OsStr,
    stakes: Stakes,
    all: &[FoundProblem],
) -> Result<Vec<usize>, String> {
    let binary = binary_with_source(root, Path::new(filter));
    let typed = typed_name(&name_of(filter));
    let exact = indices_where(all, |name| {
        typed_name(name) == typed || binary.is_some_and(|binary| solves(root, binary, name))
    });
    if !exact.is_empty() {
        return Ok(exact);
    }

    let part = NamePart::new(&typed);
    let mut indices = indices_where(all, |name| part.is_last_part_of(name));
    let is_sure = if indices.is_empty() {
        indices = indices_where(all, |name| part.is_in(name));
        indices.iter().any(|&index| part.is_telling_part_of(&all[index].name))
    } else if let Some(nearby) = nearby_indices(root, &part, &indices, all) {
        indices = nearby;
        true
    } else {
        // In the folder of one contest, `c` is hardly meant for the C of another.
        !part.is_short()
    };
    if indices.is_empty() {
        return Err(no_match_error(root, filter, all));
    }
    if stakes == Stakes::Submission && !is_sure {
        let names = list_of_names(indices.iter().map(|&index| &all[index]));
        return Err(format!(
            "no problem here is called `{typed}`, and what is sent is never guessed; if you mean \
             {names}, write the whole name"
        ));
    }
    Ok(indices)
}

/// Those of these problems that are nearest to the user: the ones in or around the current folder, or
/// else the ones beside the problem that the user is in. It is `None` if none is so near.
fn nearby_indices(
    root: &Root,
    part: &NamePart,
    indices: &[usize],
    all: &[FoundProblem],
) -> Option<Vec<usize>> {
    let those_that = |is_near: &dyn Fn(&FoundProblem) -> bool| {
        let near: Vec<usize> =
            indices.iter().copied().filter(|&index| is_near(&all[index])).collect();
        if near.is_empty() { None } else { Some(near) }
    };
    let current_folder = root.current_subfolder.as_ref().unwrap_or(&root.problems);
    if let Some(near) = those_that(&|found| found.folder.starts_with(current_folder)) {
        return Some(near);
    }
    let problems_around = all.iter().filter(|found| current_folder.starts_with(&found.folder));
    let around = problems_around.max_by_key(|found| &found.folder)?;
    let within = those_that(&|found| found.folder.starts_with(&around.folder));
    if within.is_some() || around.shares_its_folder() {
        return within;
    }
    // The problems of many contests may lie side by side, and differ only in how their names begin.
    if part.is_short()
        && let Some(contest) = contest_of(&around.name)
    {
        return those_that(&|found| contest_of(&found.name) == Some(contest));
    }
    let parent = around.folder.parent()?;
    those_that(&|found| found.folder.starts_with(parent))
}

/// Whether the binary is the problem's. That includes one that has a namesake in another package,
/// which is reported when the problem is read.
fn solves(root: &Root, binary: &WorkspaceBinary, problem: &str) -> bool {
    match root.binary_for(problem) {
        Ok(own) => own == Some(binary),
        Err(_) => binary.name == WorkspaceBinary::name_for(problem),
    }
}

fn binary_with_source<'a>(root: &'a Root, path: &Path) -> Option<&'a WorkspaceBinary> {
    let real = path.real().ok()?;
    root.workspace.binaries().find(|binary| binary.source == real)
}

fn indices_where(all: &[FoundProblem], is_wanted_name: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..all.len()).filter(|&index| is_wanted_name(&all[index].name)).collect()
}

fn no_match_error(root: &Root, filter: &OsStr, all: &[FoundProblem]) -> String {
    let path = Path::new(filter);
    if path.is_file() && root.config.languages.is_unsupported_source(path) {
        return Missing::no_row_for(path);
    }
    let filter = name_of(filter);
    let names: Vec<String> = all.iter().map(|problem| typed_name(&problem.name)).collect();
    let suggestion = suggest(&filter, names.iter().map(String::as_str));
    format!("no problem matches `{filter}`{suggestion}")
}

fn list_of_names<'a>(problems: impl IntoIterator<Item = &'a FoundProblem>) -> String {
    quoted_briefly(problems.into_iter().map(|problem| &problem.name))
}
