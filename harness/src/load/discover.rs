//! Tells which folders are problems.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::cases::{self, Role};
use super::listing::{Item, Listing};
use super::{Root, examples, layouts};
use crate::text::{name_of, natural_order};

/// A problem's folder, not yet read any deeper.
pub struct Found {
    pub name: String,
    pub folder: PathBuf,
    pub listing: Result<Listing>,
    /// Otherwise it has no more than sources or loose inputs.
    pub is_certain: bool,
}

/// How strongly a folder's own contents say that it is a problem.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    None,
    /// Sources alone: an incomplete problem, unless there is a problem below.
    Sources,
    /// Loose inputs, which may also be scraps at the top of a collection.
    Inputs,
    Certain,
}

/// The problems that `target` is, holds or lies in, in natural order. Only the folders on the
/// way to it and below it are read.
pub fn problems_at(root: &Root, target: &Path) -> Vec<Found> {
    let mut way: Vec<&Path> =
        target.ancestors().skip(1).take_while(|above| above.starts_with(&root.problems)).collect();
    way.reverse();
    let may_be_problem = |folder: &&Path| {
        root.may_be_problem(folder)
            && Listing::read_unsorted(folder)
                .is_ok_and(|listing| evidence(root, &listing) > Evidence::Sources)
    };
    let mut found = Vec::new();
    search(root, way.into_iter().find(may_be_problem).unwrap_or(target), &mut found);
    found.retain(|problem| {
        problem.folder.starts_with(target) || target.starts_with(&problem.folder)
    });
    found
}

pub fn is_surely_problem(root: &Root, folder: &Path) -> bool {
    root.may_be_problem(folder)
        && Listing::read_unsorted(folder)
            .is_ok_and(|listing| evidence(root, &listing) == Evidence::Certain)
}

/// Gives the strongest evidence of any problem that it added.
fn search(root: &Root, folder: &Path, found: &mut Vec<Found>) -> Evidence {
    if root.cancel.is_set() {
        return Evidence::Certain;
    }
    let listing = Listing::read(folder);
    let mut own = Evidence::Certain;
    // A folder that cannot be read is reported as a problem, since it may be one.
    if let Ok(listing) = &listing {
        own = if root.may_be_problem(folder) { evidence(root, listing) } else { Evidence::None };
        if own < Evidence::Certain {
            let before = found.len();
            let mut below = Evidence::None;
            let is_its_own =
                |item: &Item| own > Evidence::None && holds_its_cases(root, listing, item);
            for item in listing.folders().filter(|item| !is_build_folder(item) && !is_its_own(item))
            {
                below = below.max(search(root, &item.path, found));
            }
            if below >= own {
                // It is no problem itself, so a broken link in it may have led to one.
                let lost = lost_problems(root, listing);
                if lost.is_empty() {
                    return below;
                }
                found.extend(lost);
                found[before..].sort_by(|a, b| natural_order(&a.name, &b.name));
                return Evidence::Certain;
            }
            found.truncate(before);
        }
    }
    found.push(Found {
        name: name(root, folder),
        folder: folder.to_owned(),
        listing,
        is_certain: own == Evidence::Certain,
    });
    own
}

/// Each with its broken link as its error.
fn lost_problems(root: &Root, listing: &Listing) -> Vec<Found> {
    let found = |link: &Item| Found {
        name: name(root, &link.path),
        folder: link.path.clone(),
        listing: link.usable_path().map(|_| Listing::default()),
        is_certain: true,
    };
    listing.items.iter().filter(|item| item.may_be_lost_folder()).map(found).collect()
}

fn evidence(root: &Root, listing: &Listing) -> Evidence {
    let is_input_folder =
        |item: &Item| item.is_folder() && cases::role_of(item) == Some(Role::Input);
    if has_problem_file(listing) || listing.items.iter().any(is_input_folder) {
        return Evidence::Certain;
    }
    let items = listing
        .items
        .iter()
        .filter(|item| !item.is_folder() || holds_its_cases(root, listing, item));
    let own = Listing { items: items.cloned().collect() };
    // Whatever cannot be read is reported when the problem is loaded.
    let Ok(claims) = cases::claims(&own, &|item| root.is_source(item)) else {
        return Evidence::Certain;
    };
    let has = |role| claims.iter().any(|claim| claim.role == role && !claim.is_scratch_file());
    if has(Role::Input) && has(Role::Answer) {
        Evidence::Certain
    } else if claims.iter().any(|claim| claim.role == Role::Input) {
        Evidence::Inputs
    } else if !claims.is_empty()
        || own.items.iter().any(|item| item.is_folder() || root.is_source(item))
    {
        Evidence::Sources
    } else {
        Evidence::None
    }
}

fn has_problem_file(listing: &Listing) -> bool {
    ["problem.toml", "input.spec"]
        .into_iter()
        .chain(examples::FILES.map(|(name, _)| name))
        .any(|name| listing.file(name).is_some())
        || layouts::is_package(listing)
}

/// Whether a folder belongs to the one that holds it, and is not a problem that happens to be
/// named `test` or `data`.
fn holds_its_cases(root: &Root, parent: &Listing, item: &Item) -> bool {
    let has_sources = |listing: &Listing| listing.items.iter().any(|item| root.is_source(item));
    let stands_alone = || {
        Listing::read_unsorted(&item.path)
            .is_ok_and(|own| has_problem_file(&own) || (has_sources(&own) && !has_sources(parent)))
    };
    cases::role_of(item).is_some() || (cases::is_case_folder(item) && !stands_alone())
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
