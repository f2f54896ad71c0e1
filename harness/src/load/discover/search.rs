//! Tells which folders are problems.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::load::files::{Item, Listing};
use crate::load::root::Root;
use crate::load::{cases, packages};
use crate::model::CasePart;
use crate::text::{display_path, name_of, natural_order};

/// A problem's folder, not yet read any deeper.
pub struct ProblemFolder {
    pub name: String,
    pub folder: PathBuf,
    pub listing: Result<Listing>,
    /// False for a folder that has only sources or loose inputs.
    is_certain: bool,
}

/// How strongly a folder's own contents say that it is a problem.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    None,
    /// Sources alone: an incomplete problem, unless there is a problem below.
    Sources,
    /// Inputs with no answers, or only an `input.txt`, which may be stray files in a folder that
    /// holds problems.
    Inputs,
    Certain,
}

/// The problems that `target` is, holds or lies in, in natural order. Only the folders on the
/// way to it and below it are read.
pub fn problems_at(root: &Root, target: &Path) -> Vec<ProblemFolder> {
    let mut way: Vec<&Path> =
        target.ancestors().skip(1).take_while(|above| above.starts_with(&root.problems)).collect();
    way.reverse();
    let may_be_problem = |folder: &&Path| {
        root.may_be_problem(folder)
            && Listing::read_unsorted(folder)
                .is_ok_and(|listing| certainty(root, &listing) > Certainty::Sources)
    };
    let mut found = Vec::new();
    search(root, way.into_iter().find(may_be_problem).unwrap_or(target), &mut found);
    found.retain(|problem| {
        problem.folder.starts_with(target) || target.starts_with(&problem.folder)
    });
    found
}

pub fn has_problems(root: &Root) -> bool {
    problems_at(root, &root.problems)
        .iter()
        .any(|found| found.is_certain || found.folder != root.folder)
}

/// The folder of the problem that holds this path, for a message.
pub fn problem_around(root: &Root, path: &Path) -> Option<String> {
    let above = path.ancestors().skip(1).take_while(|above| above.starts_with(&root.problems));
    above.filter(|folder| is_surely_problem(root, folder)).last().map(display_path)
}

fn is_surely_problem(root: &Root, folder: &Path) -> bool {
    root.may_be_problem(folder)
        && Listing::read_unsorted(folder)
            .is_ok_and(|listing| certainty(root, &listing) == Certainty::Certain)
}

/// Adds the problems in and below a folder to `found`, and returns the highest certainty among
/// them.
fn search(root: &Root, folder: &Path, found: &mut Vec<ProblemFolder>) -> Certainty {
    if root.cancel.is_set() {
        return Certainty::Certain;
    }
    let listing = Listing::read(folder);
    let mut own = Certainty::Certain;
    // A folder that cannot be read is reported as a problem, since it may be one.
    if let Ok(listing) = &listing {
        own = if root.may_be_problem(folder) { certainty(root, listing) } else { Certainty::None };
        if own < Certainty::Certain {
            let before = found.len();
            let mut below = Certainty::None;
            let is_its_own =
                |item: &Item| own > Certainty::None && holds_its_cases(root, listing, item);
            for item in listing.folders().filter(|item| !is_build_folder(item) && !is_its_own(item))
            {
                below = below.max(search(root, &item.path, found));
            }
            if below >= own {
                // This folder is not a problem itself, so a broken link in it may have led to one.
                let lost = broken_links_as_problems(root, listing);
                if lost.is_empty() {
                    return below;
                }
                found.extend(lost);
                found[before..].sort_by(|a, b| natural_order(&a.name, &b.name));
                return Certainty::Certain;
            }
            found.truncate(before);
        }
    }
    found.push(ProblemFolder {
        name: name(root, folder),
        folder: folder.to_owned(),
        listing,
        is_certain: own == Certainty::Certain,
    });
    own
}

/// Makes a problem of each broken link that may have led to one, so that the link is reported.
fn broken_links_as_problems(root: &Root, listing: &Listing) -> Vec<ProblemFolder> {
    let found = |link: &Item| ProblemFolder {
        name: name(root, &link.path),
        folder: link.path.clone(),
        listing: link.usable_path().map(|_| Listing::default()),
        is_certain: true,
    };
    listing.items.iter().filter(|item| item.may_be_broken_folder_link()).map(found).collect()
}

fn certainty(root: &Root, listing: &Listing) -> Certainty {
    let is_input_folder =
        |item: &Item| item.is_folder() && cases::part_named_by(item) == Some(CasePart::Input);
    if has_problem_file(listing) || listing.items.iter().any(is_input_folder) {
        return Certainty::Certain;
    }
    let items = listing
        .items
        .iter()
        .filter(|item| !item.is_folder() || holds_its_cases(root, listing, item));
    let own = Listing { items: items.cloned().collect() };
    // Whatever cannot be read is reported when the problem is loaded.
    let Ok(files) = cases::find_files(&own, &|item| root.is_source(item)) else {
        return Certainty::Certain;
    };
    let has = |part| files.iter().any(|found| found.part == part && !found.is_scratch_file());
    if has(CasePart::Input) && has(CasePart::Answer) {
        Certainty::Certain
    } else if files.iter().any(|found| found.part == CasePart::Input) {
        Certainty::Inputs
    } else if !files.is_empty()
        || own.items.iter().any(|item| item.is_folder() || root.is_source(item))
    {
        Certainty::Sources
    } else {
        Certainty::None
    }
}

fn has_problem_file(listing: &Listing) -> bool {
    ["problem.toml", "input.spec"]
        .into_iter()
        .chain(cases::EXAMPLE_FILES.map(|(name, _)| name))
        .any(|name| listing.file(name).is_some())
        || packages::is_package(listing)
}

/// Whether a subfolder holds its parent's cases, and is not a problem that happens to be named
/// `test` or `data`.
fn holds_its_cases(root: &Root, parent: &Listing, item: &Item) -> bool {
    let has_sources = |listing: &Listing| listing.items.iter().any(|item| root.is_source(item));
    let stands_alone = || {
        Listing::read_unsorted(&item.path)
            .is_ok_and(|own| has_problem_file(&own) || (has_sources(&own) && !has_sources(parent)))
    };
    cases::part_named_by(item).is_some() || (cases::is_case_folder(item) && !stands_alone())
}

fn is_build_folder(item: &Item) -> bool {
    item.name == "node_modules"
        || (item.name == "target" && item.path.with_file_name("Cargo.toml").exists())
}

fn name(root: &Root, folder: &Path) -> String {
    match folder.strip_prefix(&root.problems) {
        Ok(below) if !below.as_os_str().is_empty() => name_of(below),
        _ => name_of(folder.file_name().unwrap_or(folder.as_os_str())),
    }
}
