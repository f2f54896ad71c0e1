//! Walks a problem's folder for its inputs and answers.
//!
//! *competitest* is a Neovim plugin, which names the cases of `A.cpp` like `A_input0.txt`.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use harness_model::CasePart;

use super::names::{NameMeaning, Place, part_named_by, read_name};
use super::path_words::may_hold_data;
use super::themis::{self, TestFolder};
use super::{FoundFile, Naming, is_executable};
use crate::files::{Item, Listing};
use crate::packages::has_settings_file;

/// The names of the folders that may hold cases in any layout, at any depth.
pub const CASE_FOLDERS: [&str; 6] = ["test", "tests", "testcases", "data", "cases", "samples"];

/// The layouts that count only if some case in them has both its halves. A lone `task.inp` is left
/// from a run by hand, and `ans_1.txt` may be the answer to `input_1.txt`.
const TENTATIVE_LAYOUTS: [fn(&FoundFile) -> bool; 2] =
    [|found| found.file.has_extension("inp"), |found| found.naming == Naming::AtcoderTools];

/// Whether this is a folder such as `tests`, which may hold cases in any layout, at any depth.
pub fn is_case_folder(item: &Item) -> bool {
    item.is_folder() && item.is_named(&CASE_FOLDERS)
}

/// Whether inputs are looked for in a folder of this name, such as `tests` or `in`.
pub fn is_case_folder_name(name: &str) -> bool {
    CASE_FOLDERS.iter().chain(&["in", "input"]).any(|known| name.eq_ignore_ascii_case(known))
}

/// Whether [`find_files`] searches this subfolder, as it does `in`, `out` and `tests`.
pub fn is_in_a_layout(subfolder: &Item) -> bool {
    is_case_folder(subfolder) || part_named_by(subfolder).is_some()
}

/// The files that lie where cases may.
pub struct SortedFiles {
    /// The inputs and answers.
    pub found: Vec<FoundFile>,
    /// The data files whose names no layout has.
    pub unnamed: Vec<Item>,
}

/// Finds the inputs and answers in a problem's folder, in its `in` and `out`, and in its folders
/// such as `tests` and `Test01`. `is_program` tells which files to leave alone, whatever their names.
pub fn find_files(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Result<Vec<FoundFile>> {
    Ok(sort_files(listing, is_program)?.found)
}

/// Like [`find_files`], but also returns the other files that it comes across.
pub fn sort_files(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Result<SortedFiles> {
    listing.fail_on_broken_folder_link(|item| item.is_named(&CASE_FOLDERS))?;
    let mut search = FileSearch {
        found: Vec::new(),
        tentative: Vec::new(),
        unnamed: Vec::new(),
        listing,
        is_program,
    };
    search.add_one_level(listing, "", 0)?;

    let case_folders: Vec<&Item> =
        listing.items.iter().filter(|item| is_case_folder(item)).collect();
    for folder in &case_folders {
        // Samples are often numbered like the full tests beside them, so their cases are named
        // `samples/1` and so on.
        let prefix = if case_folders.len() > 1 && folder.is_named(&["samples"]) {
            format!("{}/", folder.name)
        } else {
            String::new()
        };
        search.add_all_levels(&Listing::read_unsorted(&folder.path)?, &prefix, 1)?;
    }
    for folder in themis::test_folders(listing, is_program) {
        search.add_test_folder(&folder);
    }
    search.settle_tentative_files();
    Ok(SortedFiles { found: search.found, unnamed: search.unnamed })
}

/// The problems that lie at any depth in a folder such as `tests`, as the package `tests/sum` does.
/// [`find_files`] leaves their files out. `outer` lists the folder that `case_folder` is in.
pub fn problems_among_cases(
    outer: &Listing,
    case_folder: &Item,
    is_program: &dyn Fn(&Item) -> bool,
) -> Vec<Item> {
    let mut problems = Vec::new();
    // An error here comes up again when the cases are read, and is reported then.
    let mut to_search = vec![Listing::read_unsorted(&case_folder.path).unwrap_or_default()];
    while let Some(listing) = to_search.pop() {
        let Ok(subfolders) = Subfolders::of(&listing, outer, is_program) else { continue };
        problems.extend(subfolders.problems.into_iter().cloned());
        to_search.extend(subfolders.of_cases.into_iter().map(|(_, own)| own));
    }
    problems
}

/// The subfolders at one level of a folder of cases, but for those such as `in` and `out`.
struct Subfolders<'a> {
    of_cases: Vec<(&'a Item, Listing)>,
    problems: Vec<&'a Item>,
}

impl<'a> Subfolders<'a> {
    /// Reads the subfolders in `listing`. `outer` lists the folder whose cases are being looked for.
    fn of(
        listing: &'a Listing,
        outer: &Listing,
        is_program: &dyn Fn(&Item) -> bool,
    ) -> Result<Self> {
        let mut of_cases = Vec::new();
        let mut problems = Vec::new();
        let mut of_themis = HashSet::new();
        for subfolder in listing.folders().filter(|item| part_named_by(item).is_none()) {
            let own = Listing::read_unsorted(&subfolder.path)?;
            if has_settings_file(&own) {
                problems.push(subfolder);
                continue;
            }
            if themis::is_named_problem(subfolder, &own, is_program) {
                of_themis.insert(&subfolder.name);
            }
            of_cases.push((subfolder, own));
        }
        // `tests/SUM` alone holds the outer problem's cases. Beside `tests/MAX` it is a problem,
        // unless it holds the cases of a source `SUM.cpp` in the outer folder.
        if of_themis.len() > 1 {
            let has_source = |name: &str| {
                outer.files().any(|file| file.stem().eq_ignore_ascii_case(name) && is_program(file))
            };
            let is_problem = |(item, _): &mut (&Item, Listing)| {
                of_themis.contains(&item.name) && !has_source(&item.name)
            };
            problems.extend(of_cases.extract_if(.., is_problem).map(|(item, _)| item));
        }
        Ok(Self { of_cases, problems })
    }
}

/// Collects the case files of one problem.
///
/// In its methods, `prefix` is what the names of the cases begin with, such as `large/`. `depth` is
/// 0 for the problem's own folder, 1 for `tests`, and 2 for `tests/large`.
struct FileSearch<'a> {
    found: Vec<FoundFile>,
    /// The files that are in one of the [`TENTATIVE_LAYOUTS`] by their names.
    tentative: Vec<FoundFile>,
    unnamed: Vec<Item>,
    /// What lies in the problem's own folder.
    listing: &'a Listing,
    is_program: &'a dyn Fn(&Item) -> bool,
}

impl FileSearch<'_> {
    /// Adds the files in a folder of cases and in all its subfolders.
    fn add_all_levels(&mut self, listing: &Listing, prefix: &str, depth: usize) -> Result<()> {
        listing.fail_on_broken_folder_link(|_| true)?;
        self.add_one_level(listing, prefix, depth)?;
        for (subfolder, own) in Subfolders::of(listing, self.listing, self.is_program)?.of_cases {
            let prefix = format!("{prefix}{}/", subfolder.name);
            self.add_all_levels(&own, &prefix, depth + 1)?;
        }
        Ok(())
    }

    /// Adds `Test01/SUM.INP` and `Test01/SUM.OUT` as the case `Test01/SUM`. New cases are not put
    /// beside them, as Themis expects one case in each folder.
    fn add_test_folder(&mut self, folder: &TestFolder<'_>) {
        for file in folder.listing.files() {
            if let Some(NameMeaning { case, part, naming: Naming::Stem }) =
                read_name(file, Place::Elsewhere)
            {
                let case = format!("{}/{case}", folder.item.name);
                self.found.push(FoundFile {
                    case,
                    part,
                    naming: Naming::Words,
                    file: file.clone(),
                });
            }
        }
    }

    /// Makes the tentative files of each layout either found or unnamed.
    fn settle_tentative_files(&mut self) {
        for is_in_layout in TENTATIVE_LAYOUTS {
            let files: Vec<FoundFile> =
                self.tentative.extract_if(.., |found| is_in_layout(found)).collect();
            if files.iter().any(|file| completes_a_case(file, self.found.iter().chain(&files))) {
                self.found.extend(files);
            } else {
                self.unnamed.extend(files.into_iter().map(|found| found.file));
            }
        }
    }

    /// Adds the files in one folder, and those in its folders such as `in` and `out`.
    fn add_one_level(&mut self, listing: &Listing, prefix: &str, depth: usize) -> Result<()> {
        for item in &listing.items {
            if !item.is_folder() {
                self.add_if_named_as_case(item, prefix, depth);
            } else if let Some(part) = part_named_by(item) {
                self.add_everything_in(item, part, prefix)?;
            }
        }
        Ok(())
    }

    fn add_if_named_as_case(&mut self, file: &Item, prefix: &str, depth: usize) {
        let place = if depth == 0 { Place::Elsewhere } else { Place::InCaseFolder };
        let Some(NameMeaning { case, part, naming }) = read_name(file, place) else {
            if may_hold_data(file) {
                self.unnamed.push(file.clone());
            }
            return;
        };
        if (self.is_program)(file) {
            return;
        }
        let file = file.clone();
        // A case with no name of its own is named after its folder: `tests/3/input.txt` is `3`.
        let found = if (case == "in" || case == "input")
            && let Some(folder) = prefix.strip_suffix('/')
        {
            // New cases get a folder each only below a folder of cases, as in `tests/4/input.txt`.
            // `samples/input.txt` is no pattern for them, because a new folder beside `samples`
            // would not be searched.
            let naming = if depth > 1 { Naming::Folder } else { Naming::Other };
            FoundFile { case: folder.to_owned(), part, naming, file }
        } else {
            FoundFile { case: format!("{prefix}{case}"), part, naming, file }
        };
        if TENTATIVE_LAYOUTS.iter().any(|is_in_layout| is_in_layout(&found)) {
            self.tentative.push(found);
        } else {
            self.found.push(found);
        }
    }

    /// Adds every file below a folder such as `in` or `out` as that part of a case.
    fn add_everything_in(&mut self, folder: &Item, part: CasePart, prefix: &str) -> Result<()> {
        for item in Listing::read_unsorted(&folder.path)?.items {
            if item.is_folder() {
                self.add_everything_in(&item, part, &format!("{prefix}{}/", item.name))?;
            } else {
                let case = format!("{prefix}{}", item.stem());
                self.found.push(FoundFile { case, part, naming: Naming::Stem, file: item });
            }
        }
        Ok(())
    }
}

/// Whether `all` has the other half of the file's case, and no other file for this half. So `a.inp`
/// completes no case beside `a.in` and `a.out`, nor beside an `a.out` that is a compiled program.
fn completes_a_case<'a>(file: &FoundFile, all: impl Iterator<Item = &'a FoundFile>) -> bool {
    let of_its_case = all.filter(|other| other.case.eq_ignore_ascii_case(&file.case));
    let (same_half, other_half): (Vec<&FoundFile>, Vec<&FoundFile>) =
        of_its_case.partition(|other| other.part == file.part);
    let has_rival = same_half.iter().any(|other| other.file.name != file.file.name);
    !has_rival && other_half.iter().any(|other| !is_executable(&other.file))
}

/// Finds the cases that competitest keeps for a folder's sources in a subfolder, such as
/// `.tests/A_input0.txt` for `A.cpp`. That subfolder may have any name, and may be hidden.
pub fn find_in_subfolders(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Vec<FoundFile> {
    let source_stems: HashSet<&str> =
        listing.files().filter(|item| is_program(item)).map(Item::stem).collect();
    if source_stems.is_empty() {
        return Vec::new();
    }
    let mut found_files = Vec::new();
    for folder in other_subfolders(listing) {
        let Ok(subfolder) = Listing::read_unsorted(folder) else { continue };
        // The cases in a subfolder that has sources are for those sources.
        if subfolder.items.iter().any(is_program) {
            continue;
        }
        for file in subfolder.items {
            let Some(NameMeaning { case, part, naming }) = read_name(&file, Place::Elsewhere)
            else {
                continue;
            };
            let found = FoundFile { case, part, naming, file };
            if found.competitest_source_stem().is_some_and(|stem| source_stems.contains(stem)) {
                found_files.push(found);
            }
        }
    }
    found_files
}

/// The subfolders that [`find_files`] does not search, with the hidden ones last.
fn other_subfolders(listing: &Listing) -> impl Iterator<Item = &Path> {
    let visible =
        listing.folders().filter(|item| !is_in_a_layout(item)).map(|item| item.path.as_path());
    let hidden = listing.hidden_folders.iter().map(|folder| folder.as_path());
    visible.chain(hidden)
}
