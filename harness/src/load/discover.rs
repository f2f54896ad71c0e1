//! Tells which folders are problems.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Root;
use super::cases::{self, Role};
use super::listing::{Item, Listing};
use crate::text::name_of;

/// A problem's folder, not yet read any deeper.
pub struct Found {
    pub name: String,
    pub folder: PathBuf,
    pub listing: Result<Listing>,
}

/// How strongly a folder's own contents say that it is a problem.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Evidence {
    None,
    /// Sources alone: an incomplete problem, unless there is a problem below.
    Sources,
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

/// Gives the strongest evidence of any problem that it added.
fn search(root: &Root, folder: &Path, found: &mut Vec<Found>) -> Evidence {
    let listing = Listing::read(folder);
    let mut own = Evidence::Certain;
    // A folder that cannot be read is reported as a problem, since it may be one.
    if let Ok(listing) = &listing {
        own = if root.may_be_problem(folder) { evidence(root, listing) } else { Evidence::None };
        if own < Evidence::Certain {
            let before = found.len();
            let mut below = Evidence::None;
            for item in listing.folders().filter(|item| !is_build_folder(item)) {
                let evidence = search(root, &item.path, found);
                below = if evidence > below { evidence } else { below };
            }
            if below >= own {
                return below;
            }
            found.truncate(before);
        }
    }
    found.push(Found { name: name(root, folder), folder: folder.to_owned(), listing });
    own
}

fn evidence(root: &Root, listing: &Listing) -> Evidence {
    if listing.file("problem.toml").is_some()
        || listing.items.iter().any(|item| cases::role_of(item) == Some(Role::Input))
    {
        Evidence::Certain
    } else if listing.items.iter().any(|item| {
        cases::role_of(item).is_some()
            || (!item.is_folder() && root.languages.of(&item.path).is_some())
    }) {
        Evidence::Sources
    } else {
        Evidence::None
    }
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
