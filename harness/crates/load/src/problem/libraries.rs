//! Finds the sources that are parts of other programs, and not solutions of their own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use harness_base::text::relative_name;
use harness_model::{Helper, Problem, Solution, Source, SourceFile};
use harness_source::{Link, Mentions};
use walkdir::WalkDir;

use crate::files::Item;
use crate::root::Root;

/// No more of a subfolder is read, since a package that is meant for one problem is small.
const MOST_IN_A_PACKAGE: usize = 500;
/// A driver brings its own classes with these names.
const DRIVERS_CLASSES: [&str; 6] =
    ["ListNode", "TreeNode", "Node", "NestedInteger", "Employee", "Interval"];

/// `neighbours` are subfolders and further sources in the problem's folder. `is_free` tells whether
/// a solution may be given another role.
pub fn link_libraries(
    root: &Root,
    problem: &mut Problem,
    neighbours: &[Item],
    is_free: impl Fn(&Solution) -> bool,
) {
    let file_of =
        |source: &Source| if let Source::File(file) = source { Some(file.clone()) } else { None };
    let own: Vec<SourceFile> = problem.sources_mut().filter_map(|source| file_of(source)).collect();
    let given: Vec<SourceFile> =
        problem.helpers.libraries.iter().filter_map(|helper| file_of(&helper.source)).collect();
    let may_have_packages = |file: &SourceFile| {
        problem.shares_its_folder
            || file.language.has_extension("java")
            || (problem.has_statement_cases && file.language.has_extension("py"))
    };
    let has_neighbours = !neighbours.is_empty() && own.iter().any(may_have_packages);
    if own.len() + given.len() < 2 && !has_neighbours {
        return;
    }

    let mut all: BTreeMap<PathBuf, Mentions> =
        own.iter().chain(&given).map(|file| (file.path.clone(), Mentions::of(file))).collect();
    let is_part = |solution: &&Solution| {
        let is_plain =
            matches!(&solution.source, Source::File(SourceFile { call: None, grader: None, .. }));
        is_plain
            && is_free(solution)
            && solution.source.path().is_some_and(|path| !all[path].has_entry_point)
    };
    let parts =
        problem.solutions.iter().filter(is_part).filter_map(|solution| solution.source.path());
    let mut usable: BTreeSet<PathBuf> =
        parts.chain(given.iter().map(|file| file.path.as_path())).map(Path::to_owned).collect();
    if has_neighbours {
        add_neighbours(root, neighbours, &mut all, &mut usable);
    }

    let mut used = BTreeSet::new();
    for source in problem.sources_mut() {
        let Source::File(file) = source else { continue };
        // A script's entry point may have gone unnoticed, so one that nothing uses is a program too.
        if usable.contains(&file.path)
            && all.values().any(|other| other.uses(&all[&file.path]).is_some())
        {
            continue;
        }
        for (path, link) in parts_of(&all[&file.path], &all, &usable) {
            // With a grader, the solution is a copy in another folder.
            let is_copied = file.grader.is_some() && !file.language.uses("includes");
            let is_drivers = file.call.is_some()
                && DRIVERS_CLASSES.iter().any(|&name| path.file_stem() == Some(name.as_ref()));
            file.companions.extend(
                ((link == Link::Compiled || is_copied) && !is_drivers).then(|| path.to_owned()),
            );
            used.insert(path);
        }
    }
    problem
        .solutions
        .retain(|solution| solution.source.path().is_none_or(|path| !used.contains(path)));
    let new = used.into_iter().filter(|path| given.iter().all(|file| file.path != *path));
    let helper = |path: &Path| {
        Some(Helper {
            name: relative_name(path, &problem.folder),
            source: Source::File(root.source(path)?),
        })
    };
    problem.helpers.libraries.extend(Vec::from_iter(new.filter_map(helper)));
}

/// Reads those neighbours that some source mentions, and those that they mention in turn.
fn add_neighbours(
    root: &Root,
    neighbours: &[Item],
    all: &mut BTreeMap<PathBuf, Mentions>,
    usable: &mut BTreeSet<PathBuf>,
) {
    let mut unread: Vec<&Item> =
        neighbours.iter().filter(|item| !all.contains_key(&item.path)).collect();
    loop {
        let is_mentioned =
            |item: &mut &Item| all.values().any(|source| source.may_use(item.stem()));
        let mentioned: Vec<&Item> = unread.extract_if(.., is_mentioned).collect();
        if mentioned.is_empty() {
            return;
        }
        for item in mentioned {
            let files = WalkDir::new(&item.path)
                .sort_by_file_name()
                .into_iter()
                .flatten()
                .take(MOST_IN_A_PACKAGE);
            for source in files
                .filter(|entry| entry.path().is_file())
                .filter_map(|entry| root.source(entry.path()))
            {
                let mentions = Mentions::of(&source);
                usable.extend(
                    (item.is_folder() || !mentions.has_entry_point).then(|| source.path.clone()),
                );
                all.insert(source.path, mentions);
            }
        }
    }
}

/// What a program uses, directly or not.
fn parts_of<'a>(
    program: &'a Mentions,
    all: &'a BTreeMap<PathBuf, Mentions>,
    usable: &'a BTreeSet<PathBuf>,
) -> BTreeMap<&'a Path, Link> {
    let (mut parts, mut users) = (BTreeMap::new(), vec![program]);
    while let Some(user) = users.pop() {
        for path in usable {
            if let Some(link) = user
                .uses(&all[path])
                .filter(|_| *path != program.path && !parts.contains_key(path.as_path()))
            {
                parts.insert(path.as_path(), link);
                users.push(&all[path]);
            }
        }
    }
    parts
}
