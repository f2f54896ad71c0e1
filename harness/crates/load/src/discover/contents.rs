//! Tells from one folder's own contents whether it is a problem, or several.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use harness_model::CasePart;

use crate::cases::{self, FoundFile, SavedStatement};
use crate::files::{Item, Listing};
use crate::packages::flat::{self, Split};
use crate::packages::{self, Extent, cargo_compete};
use crate::root::Root;

/// How strongly a folder's own contents say that it is a problem.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    None,
    /// Sources alone: a problem, unless there is one below.
    Sources,
    /// Inputs with no answers, or files with doubtful names, which may be strays in a folder that
    /// holds problems.
    Inputs,
    Certain,
}

pub enum Contents {
    One(Certainty),
    Several {
        /// Each one's name within the folder, and its files.
        problems: Vec<(String, Listing, Extent)>,
        /// The subfolders that hold their files.
        used: Vec<PathBuf>,
    },
    Unreadable(Error),
}

impl Contents {
    pub fn of(root: &Root, folder: &Path, listing: &Listing) -> Self {
        let may_be_problem = root.may_be_problem(folder);
        if may_be_problem && has_problem_file(listing) {
            return Self::One(Certainty::Certain);
        }
        let files = LazyCell::new(|| case_files(root, listing));
        if flat::may_be_flat(root, listing)
            && let Ok(files) = &*files
            && let Split::Flat(problems) = flat::split(root, folder, listing, files)
        {
            let holds_cases =
                |item: &&Item| files.iter().any(|found| found.file.path.starts_with(&item.path));
            let problem = |(name, listing, flat)| (name, listing, Extent::Flat(Box::new(flat)));
            return Self::Several {
                problems: problems.into_iter().map(problem).collect(),
                used: listing.folders().filter(holds_cases).map(|item| item.path.clone()).collect(),
            };
        }
        let is_input_folder = |item: &Item| cases::part_named_by(item) == Some(CasePart::Input);
        if may_be_problem && listing.folders().any(is_input_folder) {
            return Self::One(Certainty::Certain);
        }
        match cargo_compete::split(folder, listing) {
            Some(Ok(problems)) => {
                let problem =
                    |(name, own)| (name, Listing::default(), Extent::CargoCompete(Box::new(own)));
                let used = cargo_compete::OWN_FOLDERS.map(|name| folder.join(name)).into();
                Self::Several { problems: problems.into_iter().map(problem).collect(), used }
            }
            Some(Err(error)) => Self::Unreadable(error),
            None if may_be_problem => Self::One(certainty(root, listing, &files)),
            None => Self::One(Certainty::None),
        }
    }
}

fn case_files(root: &Root, listing: &Listing) -> Result<Vec<FoundFile>> {
    let items = listing
        .items
        .iter()
        .filter(|item| !item.is_folder() || holds_its_cases(root, listing, item));
    cases::find_files(&Listing::of(items.cloned()), &|item| root.is_source(item))
}

fn certainty(root: &Root, listing: &Listing, files: &Result<Vec<FoundFile>>) -> Certainty {
    // Whatever cannot be read is reported when the problem is loaded.
    let Ok(files) = files else { return Certainty::Certain };
    let has_code = listing.files().any(|item| root.is_code(item));
    let files = || files.iter().filter(|found| has_code || !found.is_doubtful());
    let has = |part| {
        files().any(|found| found.part == part && !found.is_scratch_file() && !found.is_doubtful())
    };
    if has(CasePart::Input) && has(CasePart::Answer) {
        Certainty::Certain
    } else if files().any(|found| found.part == CasePart::Input) {
        Certainty::Inputs
    } else if files().any(|found| !found.is_doubtful())
        || listing.files().any(|item| root.is_source(item))
        || listing.folders().any(|item| holds_its_cases(root, listing, item))
        || (has_code && has_examples(root, listing))
    {
        Certainty::Sources
    } else {
        Certainty::None
    }
}

/// Whether a folder that is not certainly a problem has sources, and whole cases for them.
pub fn has_own_cases(root: &Root, listing: &Listing) -> bool {
    let has_pair = |files: Vec<FoundFile>| {
        files.iter().any(|found| {
            found.is_doubtful()
                && files.iter().any(|other| other.case == found.case && other.part != found.part)
        })
    };
    listing.files().any(|item| root.is_code(item))
        && (case_files(root, listing).is_ok_and(has_pair) || has_examples(root, listing))
}

/// Whether the folder's statement has examples.
pub fn has_examples(root: &Root, listing: &Listing) -> bool {
    SavedStatement::find(listing, &|item| root.is_code(item))
        .is_some_and(|statement| statement.cases.is_ok())
}

fn has_problem_file(listing: &Listing) -> bool {
    ["problem.toml", "input.spec"]
        .into_iter()
        .chain(cases::EXAMPLE_FILES.map(|(name, _)| name))
        .any(|name| listing.file(name).is_some())
        || packages::is_package(listing)
        || packages::cms::task_file(listing).is_some()
}

/// Whether a subfolder holds its parent's cases, and is not a problem that happens to be named
/// `test` or `data`.
pub fn holds_its_cases(root: &Root, parent: &Listing, item: &Item) -> bool {
    let has_sources = |listing: &Listing| listing.items.iter().any(|item| root.is_source(item));
    let stands_alone = || {
        Listing::read_unsorted(&item.path)
            .is_ok_and(|own| has_problem_file(&own) || (has_sources(&own) && !has_sources(parent)))
    };
    cases::part_named_by(item).is_some() || (cases::is_case_folder(item) && !stands_alone())
}
