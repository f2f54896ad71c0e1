//! Walks the root for its problems.

use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::text::{display_path, name_of, natural_order, typed_name};

use super::contents::{Certainty, Contents, has_examples, has_own_cases, holds_its_cases};
use super::noise::{Noise, noise};
use crate::files::{Item, Listing};
use crate::packages::{Extent, cph};
use crate::root::Root;

/// A problem that has been found, and not yet read any deeper.
pub struct FoundProblem {
    pub name: String,
    pub folder: PathBuf,
    /// What belongs to it in that folder.
    pub listing: Result<Listing>,
    pub extent: Extent,
    pub warnings: Vec<String>,
    certainty: Certainty,
}

impl FoundProblem {
    /// One of the problems that share a folder, given its name there and its files.
    pub(super) fn part(
        root: &Root,
        folder: &Path,
        (name, listing, extent): (String, Listing, Extent),
    ) -> Self {
        let name = name_of(folder.strip_prefix(&root.problems).unwrap_or(Path::new("")).join(name));
        Self {
            name,
            folder: folder.to_owned(),
            listing: Ok(listing),
            warnings: Vec::new(),
            extent,
            certainty: Certainty::Certain,
        }
    }

    pub(super) fn whole(
        root: &Root,
        folder: &Path,
        listing: Result<Listing>,
        certainty: Certainty,
    ) -> Self {
        let name = match folder.strip_prefix(&root.problems) {
            Ok(below) if !below.as_os_str().is_empty() => name_of(below),
            _ => name_of(folder.file_name().unwrap_or(folder.as_os_str())),
        };
        Self {
            name,
            folder: folder.to_owned(),
            listing,
            warnings: Vec::new(),
            extent: Extent::WholeFolder,
            certainty,
        }
    }

    /// A folder that is taken as one problem, whatever it holds.
    pub fn in_folder(name: &str, folder: &Path) -> Self {
        let (name, listing) = (name.to_owned(), Listing::read(folder));
        Self {
            name,
            folder: folder.to_owned(),
            listing,
            warnings: Vec::new(),
            extent: Extent::WholeFolder,
            certainty: Certainty::Certain,
        }
    }

    pub fn shares_its_folder(&self) -> bool {
        !matches!(self.extent, Extent::WholeFolder)
    }

    /// Whether it shares its folder, and this path is one of its own files or its name there.
    fn is_named_by(&self, path: &Path) -> bool {
        let own_name = self.name.rsplit('/').next().unwrap_or_default();
        let has_file = match &self.extent {
            Extent::WholeFolder => return false,
            Extent::Flat(flat) => {
                let files = self
                    .listing
                    .iter()
                    .flat_map(|listing| &listing.items)
                    .chain(flat.case_files.iter().map(|found| &found.file));
                files.map(|item| &item.path).chain(&flat.cph_files).any(|own| {
                    own == path
                        || (own.parent() == path.parent()
                            && typed_name(&name_of(own)) == typed_name(&name_of(path)))
                })
            }
            Extent::CargoCompete(own) => own.binary.source == path || own.suite == path,
        };
        has_file
            || (path.parent() == Some(&self.folder)
                && path
                    .file_name()
                    .is_some_and(|name| typed_name(&name_of(name)) == typed_name(own_name)))
    }
}

/// The problems that `target` is, holds or lies in, in natural order. Only the folders on the
/// way to it and below it are read.
pub fn problems_at(root: &Root, target: &Path) -> Vec<FoundProblem> {
    let folder = target.parent().filter(|_| target.is_file()).unwrap_or(target);
    let mut found = problems_on_the_way(root, folder, target);
    if !target.is_dir() && found.iter().any(|problem| problem.is_named_by(target)) {
        found.retain(|problem| problem.is_named_by(target));
    }
    if !target.is_dir()
        && found.iter().any(|problem| problem.folder == folder && !problem.shares_its_folder())
    {
        found.retain(|problem| problem.folder == folder);
    }
    // In a subfolder of a flat folder, the subfolder's own problems are the ones that are meant.
    let has_own = found.iter().any(|problem| {
        problem.folder.starts_with(folder)
            || (!problem.shares_its_folder() && folder.starts_with(&problem.folder))
    });
    found.retain(|problem| {
        problem.folder.starts_with(folder)
            || (folder.starts_with(&problem.folder) && !(has_own && problem.shares_its_folder()))
    });
    found
}

/// The problem that this path would be, if problems that share a folder had one each.
pub fn problem_in_shared_folder(root: &Root, path: &Path) -> Option<FoundProblem> {
    let folder = path.parent().filter(|folder| folder.starts_with(&root.problems))?;
    matches!(
        Contents::of(root, folder, &Listing::read_unsorted(folder).ok()?),
        Contents::Several { .. }
    )
    .then_some(())?;
    problems_on_the_way(root, folder, path).into_iter().find(|problem| problem.is_named_by(path))
}

/// Searches from `folder`, or from a folder above it that may be a problem.
fn problems_on_the_way(root: &Root, folder: &Path, target: &Path) -> Vec<FoundProblem> {
    let start = outer_folder(root, folder, target).unwrap_or(folder);
    let mut walk = FolderWalk { root, target, found: Vec::new() };
    walk.search(start, Listing::read(start), Noise::No);
    walk.found
}

pub(super) fn may_lie_in_a_problem(root: &Root, folder: &Path) -> bool {
    outer_folder(root, folder, folder).is_some()
}

/// The highest folder above this one whose problems it may belong to.
fn outer_folder<'a>(root: &Root, folder: &'a Path, target: &Path) -> Option<&'a Path> {
    let may_hold_it = |above: &&Path| match Listing::read_unsorted(above)
        .map(|listing| Contents::of(root, above, &listing))
    {
        Ok(Contents::One(certainty)) => certainty > Certainty::Sources,
        Ok(Contents::Several { used, .. }) => {
            used.iter().any(|used| folder.starts_with(used))
                || target.starts_with(above.join(cph::FOLDER))
        }
        _ => false,
    };
    let way: Vec<&Path> =
        folder.ancestors().skip(1).take_while(|above| above.starts_with(&root.problems)).collect();
    way.into_iter().rev().find(may_hold_it)
}

pub fn has_problems(root: &Root) -> bool {
    problems_at(root, &root.problems)
        .iter()
        .any(|found| found.certainty == Certainty::Certain || found.folder != root.folder)
}

/// The folder of the problem that holds this path, for a message.
pub fn problem_around(root: &Root, path: &Path) -> Option<String> {
    let is_surely_problem = |folder: &&Path| {
        let contents =
            Listing::read_unsorted(folder).map(|listing| Contents::of(root, folder, &listing));
        matches!(contents, Ok(Contents::One(Certainty::Certain)))
    };
    let above = path.ancestors().skip(1).take_while(|above| above.starts_with(&root.problems));
    above.filter(is_surely_problem).last().map(display_path)
}

struct FolderWalk<'a> {
    root: &'a Root,
    target: &'a Path,
    found: Vec<FoundProblem>,
}

impl FolderWalk<'_> {
    /// Adds the problems in and below a folder, and returns the highest certainty among them.
    fn search(&mut self, folder: &Path, listing: Result<Listing>, noise: Noise) -> Certainty {
        let (root, before) = (self.root, self.found.len());
        if root.cancel.is_set() {
            return Certainty::Certain;
        }
        // A folder that cannot be read is reported as a problem, since it may be one.
        let listing = match listing {
            Ok(listing) => listing,
            Err(error) => return self.add(folder, Err(error), Certainty::Certain),
        };
        let own = match Contents::of(root, folder, &listing) {
            Contents::Unreadable(error) => return self.add(folder, Err(error), Certainty::Certain),
            Contents::One(Certainty::Certain) => {
                return self.add(folder, Ok(listing), Certainty::Certain);
            }
            Contents::One(Certainty::Sources)
                if noise != Noise::No && !has_examples(root, &listing) =>
            {
                Certainty::None
            }
            Contents::One(own) => own,
            Contents::Several { problems, used } => {
                self.found.extend(
                    problems.into_iter().map(|part| FoundProblem::part(root, folder, part)),
                );
                let target = self.target;
                let is_wanted =
                    |item: &Item| item.path.starts_with(target) || target.starts_with(&item.path);
                self.search_below(&listing, noise, |item| {
                    is_wanted(item) && !used.contains(&item.path)
                });
                self.found[before..].sort_by(|a, b| natural_order(&a.name, &b.name));
                return Certainty::Certain;
            }
        };
        let below = self.search_below(&listing, noise, |item| {
            own == Certainty::None || !holds_its_cases(root, &listing, item)
        });
        if below < own {
            self.found.truncate(before);
            return self.add(folder, Ok(listing), own);
        }
        if own > Certainty::None && has_own_cases(root, &listing) {
            // Beside problems that are certain, such files are more likely left over.
            if below < Certainty::Certain {
                self.found.insert(before, FoundProblem::whole(root, folder, Ok(listing), own));
                return below;
            }
            let warning = format!(
                "{} has sources and cases, but is not judged, as it holds other problems",
                display_path(folder)
            );
            self.found
                .get_mut(before)
                .into_iter()
                .for_each(|first| first.warnings.push(warning.clone()));
        }
        // This folder is not a problem itself, so a broken link in it may have led to one.
        let lost = listing
            .items
            .iter()
            .filter(|item| noise == Noise::No && item.may_be_broken_folder_link());
        let count = self.found.len();
        lost.for_each(|link| {
            _ = self.add(
                &link.path,
                link.usable_path().map(|_| Listing::default()),
                Certainty::Certain,
            )
        });
        if self.found.len() == count {
            return below;
        }
        self.found[before..].sort_by(|a, b| natural_order(&a.name, &b.name));
        Certainty::Certain
    }

    /// `above` is what the parent itself is.
    fn search_below(
        &mut self,
        parent: &Listing,
        above: Noise,
        is_wanted: impl Fn(&Item) -> bool,
    ) -> Certainty {
        let search = |item: &Item| {
            let listing = Listing::read(&item.path);
            let own = listing.as_ref().map_or(Noise::No, |listing| noise(item, parent, listing));
            self.search(&item.path, listing, if own == Noise::No { above } else { own })
        };
        let folders = parent.folders().filter(|item| above != Noise::Certain && is_wanted(item));
        folders.map(search).max().unwrap_or(Certainty::None)
    }

    fn add(&mut self, folder: &Path, listing: Result<Listing>, certainty: Certainty) -> Certainty {
        self.found.push(FoundProblem::whole(self.root, folder, listing, certainty));
        certainty
    }
}
