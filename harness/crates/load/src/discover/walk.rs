//! Walks a tree of folders for its problems.
//!
//! A folder that is not certainly a problem is weighed against what is found below it:
//! `contest/template.cpp` does not make `contest` a problem if `contest/a` is one. Inside a problem,
//! only a folder that could be judged by itself is another problem.
//!
//! A folder's *certainty* says how strongly its own contents show that it is a problem. In rising
//! order, it is `None`, `Sources` (sources but no input), `Inputs` (inputs but no sure answer) or
//! `Certain`.

use std::path::Path;

use anyhow::{Error, Result};
use harness_base::text::natural_order;

use super::FoundProblem;
use super::contents::{Contents, SharedFolder};
use super::signs::{self, Certainty};
use crate::cases;
use crate::config::ProblemFile;
use crate::files::{Item, Listing, ToolFilled};
use crate::packages;
use crate::root::Root;

/// The problems in and below `start`, in natural order. `target` is the path that the user asked
/// for. Below a folder that several problems share, only the way to it and what it holds are
/// walked.
pub fn problems_below(root: &Root, start: &Path, target: &Path) -> Vec<FoundProblem> {
    let mut walk = FolderWalk { root, target, found: Vec::new() };
    walk.search(start, Listing::read(start), ToolFilled::No);
    walk.found
}

/// A walk in progress. Each of its `search` methods adds problems to `found`, and returns the
/// highest certainty among them. `tool_filled` says how sure it is that a tool such as Cargo or npm
/// has filled the folder, or one above it.
struct FolderWalk<'a> {
    root: &'a Root,
    target: &'a Path,
    found: Vec<FoundProblem>,
}

/// What a subfolder is to the walk.
#[derive(Clone, Copy, PartialEq)]
enum SubfolderUse {
    /// It is not searched.
    Unwanted,
    /// It is like `tests`, and holds its parent's cases. Only a package or the like is a problem there.
    Cases,
    /// It is searched like any folder.
    Unknown,
}

impl SubfolderUse {
    fn of(subfolder: &Item, holds_parents_files: bool) -> Self {
        if !holds_parents_files {
            Self::Unknown
        } else if cases::is_case_folder(subfolder) {
            Self::Cases
        } else {
            Self::Unwanted
        }
    }
}

impl FolderWalk<'_> {
    /// Adds the problems in and below a folder.
    fn search(
        &mut self,
        folder: &Path,
        listing: Result<Listing>,
        tool_filled: ToolFilled,
    ) -> Certainty {
        if self.root.cancel.is_set() {
            // The search is cancelled. `Certain` keeps the folders above from being taken for
            // problems.
            return Certainty::Certain;
        }
        let listing = match listing {
            Ok(listing) => listing,
            Err(error) => {
                self.add_unreadable(folder, error);
                return Certainty::Certain;
            }
        };
        match Contents::of(self.root, folder, &listing) {
            Contents::Unreadable(error) => self.add_unreadable(folder, error),
            Contents::Several(shared) => {
                self.add_shared_folder(folder, &listing, shared, tool_filled)
            }
            Contents::One(Certainty::Certain) => self.add_certain(folder, listing, tool_filled),
            Contents::One(Certainty::Sources)
                if self.are_sources_from_a_tool(&listing, tool_filled) =>
            {
                return self.search_uncertain(folder, listing, Certainty::None, tool_filled);
            }
            Contents::One(certainty) => {
                return self.search_uncertain(folder, listing, certainty, tool_filled);
            }
        }
        Certainty::Certain
    }

    /// Whether the sources of a folder with no inputs came from a tool, as
    /// `venv/bin/activate_this.py` did. A statement with examples shows that they are the user's.
    fn are_sources_from_a_tool(&self, listing: &Listing, tool_filled: ToolFilled) -> bool {
        tool_filled != ToolFilled::No && !signs::has_statement_examples(self.root, listing)
    }

    /// Adds a folder that certainly is a problem, and the problems inside it.
    fn add_certain(&mut self, folder: &Path, listing: Listing, tool_filled: ToolFilled) {
        let first_index = self.found.len();
        let target = self.target;
        let use_of = |subfolder: &Item| {
            if !is_asked_for(subfolder, target) {
                SubfolderUse::Unwanted
            } else {
                SubfolderUse::of(subfolder, cases::is_in_a_layout(subfolder))
            }
        };
        let is_wanted = |subfolder: &Item| use_of(subfolder) != SubfolderUse::Unwanted;
        if listing.folders().any(is_wanted) && may_hold_problems(&listing) {
            self.search_subfolders(&listing, tool_filled, use_of);
            self.keep_from(first_index, packages::is_problem_of_its_own);
        }
        self.insert(first_index, folder, listing, Certainty::Certain);
    }

    /// Of the whole folders from this index on, keeps only those that `is_problem`. One that was
    /// taken out of a folder of cases is kept too, or its cases would be nobody's.
    fn keep_from(&mut self, first_index: usize, is_problem: fn(&Root, &Path, &Listing) -> bool) {
        for found in self.found.split_off(first_index) {
            let Ok(listing) = &found.listing else { continue };
            if found.shares_its_folder()
                || found.lies_among_cases
                || is_problem(self.root, &found.folder, listing)
            {
                self.found.push(found);
            }
        }
    }

    /// Adds the problems that share a folder, and those in the subfolders that they do not use.
    fn add_shared_folder(
        &mut self,
        folder: &Path,
        listing: &Listing,
        shared: SharedFolder,
        tool_filled: ToolFilled,
    ) {
        let first_index = self.found.len();
        for part in shared.problems {
            self.found.push(FoundProblem::of_folder_part(self.root, folder, part));
        }
        let target = self.target;
        self.search_subfolders(listing, tool_filled, |subfolder| {
            if !is_asked_for(subfolder, target) {
                SubfolderUse::Unwanted
            } else {
                SubfolderUse::of(subfolder, shared.used_subfolders.contains(&subfolder.path))
            }
        });
        self.sort_from(first_index);
    }

    /// Searches below a folder that is not certainly a problem, and then decides whether the
    /// problems are the folder itself, those below it, or both. `own` is the folder's own
    /// certainty.
    fn search_uncertain(
        &mut self,
        folder: &Path,
        listing: Listing,
        own: Certainty,
        tool_filled: ToolFilled,
    ) -> Certainty {
        let root = self.root;
        let first_index = self.found.len();
        let test_folders = cases::test_folders(&listing, &|item| root.is_supported_source(item));
        let below = self.search_subfolders(&listing, tool_filled, |subfolder| {
            let holds_own_cases = own > Certainty::None
                && (signs::holds_parents_cases(root, &listing, subfolder)
                    || test_folders.iter().any(|test| test.item.path == subfolder.path));
            SubfolderUse::of(subfolder, holds_own_cases)
        });

        // The folder is a likelier problem than any below it. With `sum/1.in` and
        // `sum/old/main.cpp`, the only problem is `sum`.
        if own > below {
            self.keep_from(first_index, packages::is_problem_of_its_own);
            self.insert(first_index, folder, listing, own);
            return own;
        }
        // The folder is a problem as well as those below it. With LeetHub's `README.md` and a source
        // in both `sum` and `sum/again`, both are judged. Cases with no source are the folder's own.
        if own > Certainty::None && signs::has_code_and_cases(root, &listing) {
            self.keep_from(first_index, |root, folder, listing| {
                packages::has_solution(root, folder, listing) || packages::has_problem_file(listing)
            });
            self.insert(first_index, folder, listing, own);
            return below;
        }

        // A broken link in a folder that is no problem may have led to a problem, so it is
        // reported.
        if tool_filled == ToolFilled::No
            && listing.items.iter().any(Item::may_be_broken_folder_link)
        {
            self.add_broken_links(&listing);
            self.sort_from(first_index);
            return Certainty::Certain;
        }
        below
    }

    /// Adds the problems in and below each subfolder, as far as its use allows any.
    fn search_subfolders(
        &mut self,
        parent: &Listing,
        parent_tool_filled: ToolFilled,
        use_of: impl Fn(&Item) -> SubfolderUse,
    ) -> Certainty {
        if parent_tool_filled == ToolFilled::Certain {
            return Certainty::None;
        }
        let mut highest = Certainty::None;
        for subfolder in parent.folders() {
            let certainty = match use_of(subfolder) {
                SubfolderUse::Unwanted => continue,
                SubfolderUse::Cases => {
                    self.search_among_cases(parent, subfolder, parent_tool_filled)
                }
                SubfolderUse::Unknown => {
                    self.search_subfolder(parent, subfolder, parent_tool_filled)
                }
            };
            highest = highest.max(certainty);
        }
        highest
    }

    fn search_subfolder(
        &mut self,
        parent: &Listing,
        subfolder: &Item,
        parent_tool_filled: ToolFilled,
    ) -> Certainty {
        let listing = Listing::read(&subfolder.path);
        let tool_filled = match &listing {
            Ok(listing) => ToolFilled::of(subfolder, parent, listing).max(parent_tool_filled),
            Err(_) => parent_tool_filled,
        };
        self.search(&subfolder.path, listing, tool_filled)
    }

    /// Adds the problems that lie in a folder of its parent's cases, as the package `tests/sum` does.
    fn search_among_cases(
        &mut self,
        parent: &Listing,
        case_folder: &Item,
        tool_filled: ToolFilled,
    ) -> Certainty {
        let root = self.root;
        let first_index = self.found.len();
        let is_program = |item: &Item| root.is_supported_source(item);
        let mut highest = Certainty::None;
        for problem in cases::problems_among_cases(parent, case_folder, &is_program) {
            let certainty = self.search(&problem.path, Listing::read(&problem.path), tool_filled);
            highest = highest.max(certainty);
        }
        for found in &mut self.found[first_index..] {
            found.lies_among_cases = true;
        }
        self.sort_from(first_index);
        highest
    }

    /// Adds each broken link whose name could be a folder's, as a problem that cannot be read.
    fn add_broken_links(&mut self, listing: &Listing) {
        for item in &listing.items {
            if item.may_be_broken_folder_link()
                && let Err(why_broken) = item.regular_file_path()
            {
                self.add_unreadable(&item.path, why_broken);
            }
        }
    }

    /// Adds a folder that cannot be read. It may be a problem, so its error is reported as one's.
    fn add_unreadable(&mut self, folder: &Path, error: Error) {
        self.found.push(FoundProblem::of_whole_folder(
            self.root,
            folder,
            Err(error),
            Certainty::Certain,
        ));
    }

    /// Adds a folder's problem before the problems below it, which begin at this index.
    fn insert(&mut self, index: usize, folder: &Path, listing: Listing, certainty: Certainty) {
        let problem = FoundProblem::of_whole_folder(self.root, folder, Ok(listing), certainty);
        self.found.insert(index, problem);
    }

    /// Puts the problems from this index on into natural order.
    fn sort_from(&mut self, first_index: usize) {
        self.found[first_index..].sort_by(|a, b| natural_order(&a.name, &b.name));
    }
}

/// Whether the subfolder is the target, or lies in it or on the way to it.
fn is_asked_for(subfolder: &Item, target: &Path) -> bool {
    subfolder.path.starts_with(target) || target.starts_with(&subfolder.path)
}

/// Whether a problem's subfolders may be further problems. A package's format says what its folders
/// are, and `skip` holds for all that is in a folder.
fn may_hold_problems(listing: &Listing) -> bool {
    !packages::is_package(listing) && !is_skipped(listing)
}

fn is_skipped(listing: &Listing) -> bool {
    let Some(item) = listing.file("problem.toml") else { return false };
    item.regular_file_path().and_then(ProblemFile::read).is_ok_and(|file| file.skip.is_some())
}
