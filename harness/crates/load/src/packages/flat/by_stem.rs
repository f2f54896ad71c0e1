//! Sorts a folder's files by the source that each is named after.
//!
//! A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`, `A.in`,
//! `B.cpp` and `B.in`.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};

use harness_base::text::{relative_name, typed_name};
use harness_model::{Missing, Role};

use super::HelperFile;
use super::owners::{OwnedHelper, Owners};
use crate::cases::{self, FoundFile, Naming, STATEMENT_NAMES};
use crate::files::{Item, Listing};
use crate::packages::{cph, roles};
use crate::root::Root;

/// The name under which a problem's statement, such as `A.md`, is read.
const STATEMENT_NAME: &str = "README.md";
/// These files are the whole folder's, even beside a source such as `harness.cpp`.
const FOLDER_WIDE_FILES: [&str; 2] = ["harness.toml", "Cargo.toml"];

/// A folder's files, as they would be shared out if the folder were flat.
#[derive(Default)]
pub struct FilesByStem<'a> {
    /// The files of each would-be problem, by the stem of its sources.
    pub stems: BTreeMap<&'a str, StemFiles<'a>>,
    /// The inputs and answers that are named after no source.
    pub strays: Vec<FoundFile>,
    /// The helpers that are named after no source, such as `gen.py`.
    pub common_helpers: Vec<HelperFile>,
}

/// The files that are named after one stem, such as `A`.
#[derive(Default)]
pub struct StemFiles<'a> {
    /// The sources that have the stem, such as `A.cpp` and `A.py`. There is at least one.
    pub sources: Vec<FlatSource<'a>>,
    pub case_files: Vec<FoundFile>,
    /// The cases that cannot be judged as they are.
    pub unjudged: Vec<Missing>,
    /// Files such as `A.toml`, each under the name that it would have in a problem's own folder.
    pub problem_files: Vec<Item>,
    /// Helpers such as `A_brute.cpp`.
    pub helpers: Vec<HelperFile>,
}

/// A source, with the file in which the editor extension CPH keeps its tests, if there is one.
pub struct FlatSource<'a> {
    pub item: &'a Item,
    pub cph_file: Option<PathBuf>,
}

impl StemFiles<'_> {
    pub fn has_cph_file(&self) -> bool {
        self.sources.iter().any(|source| source.cph_file.is_some())
    }

    pub fn has_cases(&self) -> bool {
        self.has_cph_file() || !self.case_files.is_empty()
    }

    /// Whether there is a statement of this very name, such as `A.md`.
    pub fn has_statement(&self) -> bool {
        self.problem_files.iter().any(|item| item.name == STATEMENT_NAME)
    }

    fn sources_as_helpers(&self, role: Role) -> Vec<HelperFile> {
        self.sources.iter().map(|source| HelperFile { role, item: source.item.clone() }).collect()
    }
}

impl<'a> FilesByStem<'a> {
    /// Sorts the files in a folder's listing, and its inputs and answers.
    pub fn new(root: &Root, listing: &'a Listing, case_files: Vec<FoundFile>) -> Self {
        let mut sorted = Self::default();
        sorted.add_sources(root, listing);
        let stems: Vec<&str> = sorted.stems.keys().copied().collect();
        let owners = Owners::new(&stems);
        for found in case_files {
            sorted.add_case_file(found, &owners);
        }
        sorted.add_problem_files(listing);
        sorted.add_sources_saved_as_text(root, listing);
        sorted.separate_helpers(&owners);
        sorted.give_statement_to_only_problem(listing);
        sorted
    }

    /// Gives each problem those of the `unnamed` files that are named after it, and are a case or an
    /// answer under another name than a layout's, such as `A_input.txt` or `tests/A.exp`.
    pub fn add_cases_under_other_names(&mut self, folder: &Path, unnamed: Vec<Item>) {
        let stems: Vec<&str> = self.stems.keys().copied().collect();
        let owners = Owners::new(&stems);
        let mut unnamed_by_stem: BTreeMap<&str, Vec<Item>> = BTreeMap::new();
        for file in unnamed {
            if let Some(stem) = owners.owner_of_path(&relative_name(&file.path, folder)) {
                unnamed_by_stem.entry(stem).or_default().push(file);
            }
        }
        for (stem, files) in &mut self.stems {
            if files.has_cases()
                && let Some(unnamed) = unnamed_by_stem.get(stem)
            {
                files.unjudged = cases::add_other_cases(folder, &mut files.case_files, unnamed);
            }
        }
    }

    /// Gives the folder's own statement, such as `README.md`, to its problem if it has only one.
    fn give_statement_to_only_problem(&mut self, listing: &Listing) {
        if self.stems.len() == 1
            && let Some(files) = self.stems.values_mut().next()
        {
            let statements = listing.files().filter(|item| item.is_named(&STATEMENT_NAMES));
            files.problem_files.extend(statements.cloned());
        }
    }

    /// Adds every source under its stem, even those that will turn out to be helpers.
    fn add_sources(&mut self, root: &Root, listing: &'a Listing) {
        let cph_files = listing.hidden_folder(cph::FOLDER).map(cph::files_in).unwrap_or_default();
        for item in listing.files().filter(|item| root.is_source_in_any_language(item)) {
            let cph_file = match cph_files.get(&typed_name(&item.name)) {
                Some(candidates) => cph::choose_prob_file(candidates, &item.path).cloned(),
                None => None,
            };
            self.stems.entry(item.stem()).or_default().sources.push(FlatSource { item, cph_file });
        }
    }

    /// Gives an input or an answer to the source that it is named after, or else to the strays.
    fn add_case_file(&mut self, found: FoundFile, owners: &Owners<'a>) {
        // A helper gets no cases by its name: `gen-1.in` was made by `gen.py`, and is no case for
        // it. The exception is a name such as `gen_input0.txt`, which the Neovim plugin competitest
        // gives only to the cases of that very source.
        let is_competitests = found.naming == Naming::Competitest;
        if let Some(stem) = owners.owner_of_case(&found)
            && (is_competitests || roles::from_stem(stem) == Role::Solution)
            && let Some(files) = self.stems.get_mut(stem)
        {
            files.case_files.push(found);
            return;
        }
        // A file of competitest's with no owner is for a source that has gone, and is dropped.
        if !is_competitests {
            self.strays.push(found);
        }
    }

    /// Gives files such as `A.toml` and `A.md` to the sources that have their stem.
    fn add_problem_files(&mut self, listing: &Listing) {
        for item in listing.files() {
            if !item.is_named(&FOLDER_WIDE_FILES)
                && let Some(name) = name_in_own_folder(item)
                && let Some(files) = self.stems.get_mut(item.stem())
            {
                files.problem_files.push(item.clone().read_as(name));
            }
        }
    }

    /// Gives a file such as `A.c.txt` to `A`, so that the user is told that it is not judged.
    fn add_sources_saved_as_text(&mut self, root: &Root, listing: &Listing) {
        for item in listing.files().filter(|item| root.is_source_saved_as_text(item)) {
            if let Some((stem, _)) = item.stem().rsplit_once('.')
                && let Some(files) = self.stems.get_mut(stem)
            {
                files.problem_files.push(item.clone());
            }
        }
    }

    /// Takes out the stems that are helpers, and gives each to its problem or to the whole folder.
    fn separate_helpers(&mut self, owners: &Owners<'a>) {
        let mut helpers_with_owner = Vec::new();
        for (stem, files) in mem::take(&mut self.stems) {
            match StemKind::of(stem, &files, owners) {
                StemKind::Problem => {
                    self.stems.insert(stem, files);
                }
                StemKind::OwnedHelper(OwnedHelper { owner, role }) => {
                    helpers_with_owner.push((owner, files.sources_as_helpers(role)));
                }
                StemKind::CommonHelper(role) => {
                    self.common_helpers.extend(files.sources_as_helpers(role));
                }
            }
        }
        for (owner, helpers) in helpers_with_owner {
            match self.stems.get_mut(owner) {
                Some(files) => files.helpers.extend(helpers),
                // The owner is itself a helper, as `gen.py` is for `gen_brute.py`.
                None => self.common_helpers.extend(helpers),
            }
        }
    }
}

/// The name that a file such as `A.toml` would have if the problem `A` had a folder to itself. It
/// is `None` for any other kind of file.
fn name_in_own_folder(item: &Item) -> Option<&str> {
    if item.has_extension("toml") {
        Some("problem.toml")
    } else if item.has_extension("spec") {
        Some("input.spec")
    } else if item.has_extension("md") {
        Some(STATEMENT_NAME)
    } else if item.has_extension("testcases") {
        // competitest's single file is not read. It is kept so that the user can be told that.
        Some(&item.name)
    } else {
        None
    }
}

/// What the sources with one stem are.
enum StemKind<'a> {
    Problem,
    /// A helper of one problem, such as `A_brute.cpp`.
    OwnedHelper(OwnedHelper<'a>),
    /// A helper with no problem in its name, such as `gen.py`.
    CommonHelper(Role),
}

impl<'a> StemKind<'a> {
    fn of(stem: &str, files: &StemFiles<'_>, owners: &Owners<'a>) -> Self {
        if files.has_cph_file() {
            return Self::Problem;
        }
        // `A_brute.cpp` is a helper even if it has case files, since a brute force may have been
        // run on copies of its problem's cases.
        if let Some(helper) = owners.owner_of_helper(stem) {
            return Self::OwnedHelper(helper);
        }
        if files.has_cases() || files.has_statement() || looks_like_title(stem) {
            return Self::Problem;
        }
        match roles::from_stem(stem) {
            Role::Solution => Self::Problem,
            role => Self::CommonHelper(role),
        }
    }
}

/// Whether a stem has several words and a capital. `Checker_Board` begins with a role's word, but
/// is more likely a problem's title.
fn looks_like_title(stem: &str) -> bool {
    stem.contains(['_', '-']) && stem.contains(char::is_uppercase)
}
