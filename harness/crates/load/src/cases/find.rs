//! Walks a problem's folder for its inputs and answers.

use std::collections::HashSet;

use anyhow::Result;
use harness_model::CasePart;

use super::naming::{FoundFile, Naming, part_named_by, read_name};
use crate::files::{Item, Listing};

pub const CASE_FOLDERS: [&str; 6] = ["test", "tests", "testcases", "data", "cases", "samples"];

/// Whether this is a folder that may hold cases in any layout, at any depth.
pub fn is_case_folder(item: &Item) -> bool {
    item.is_folder() && item.is_named(&CASE_FOLDERS)
}

pub fn is_case_folder_name(name: &str) -> bool {
    CASE_FOLDERS.iter().chain(&["in", "input"]).any(|known| name.eq_ignore_ascii_case(known))
}

/// `is_program` tells which files to leave alone, such as `input.py`.
pub fn find_files(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Result<Vec<FoundFile>> {
    listing.check_folders(|item| item.is_named(&CASE_FOLDERS))?;
    let mut search = FileSearch { found: Vec::new(), is_program };
    search.one_level(listing, "", 0)?;
    let folders: Vec<&Item> = listing.items.iter().filter(|item| is_case_folder(item)).collect();
    for folder in &folders {
        // Samples are often numbered like the full tests beside them.
        let prefix = if folders.len() > 1 && folder.is_named(&["samples"]) {
            format!("{}/", folder.name)
        } else {
            String::new()
        };
        search.all_levels(folder, &prefix, 1)?;
    }
    Ok(search.found)
}

/// The cases of a folder's sources that competitest keeps in a subfolder, which may have any name.
pub fn find_in_subfolders(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Vec<FoundFile> {
    let stems: HashSet<&str> =
        listing.files().filter(|item| is_program(item)).map(Item::stem).collect();
    let visible =
        listing.folders().filter(|item| !is_case_folder(item) && part_named_by(item).is_none());
    let folders = visible.map(|item| &item.path).chain(&listing.hidden_folders);
    let listings = folders
        .filter(|_| !stems.is_empty())
        .filter_map(|folder| Listing::read_unsorted(folder).ok());
    let found = |file: Item| {
        let (case, part, naming) = read_name(&file, false)?;
        Some(FoundFile { case, part, naming, file })
            .filter(|found| found.source_stem().is_some_and(|stem| stems.contains(stem)))
    };
    // A subfolder with sources has cases of its own.
    listings
        .filter(|below| !below.items.iter().any(is_program))
        .flat_map(|below| below.items)
        .filter_map(found)
        .collect()
}

/// In its methods, `prefix` begins the names of the cases, and `depth` counts the folders below the
/// problem's own.
struct FileSearch<'a> {
    found: Vec<FoundFile>,
    is_program: &'a dyn Fn(&Item) -> bool,
}

impl FileSearch<'_> {
    fn all_levels(&mut self, folder: &Item, prefix: &str, depth: usize) -> Result<()> {
        let listing = Listing::read_unsorted(&folder.path)?;
        listing.check_folders(|_| true)?;
        self.one_level(&listing, prefix, depth)?;
        let mut subfolders = listing.folders().filter(|item| part_named_by(item).is_none());
        subfolders.try_for_each(|item| {
            self.all_levels(item, &format!("{prefix}{}/", item.name), depth + 1)
        })
    }

    fn one_level(&mut self, listing: &Listing, prefix: &str, depth: usize) -> Result<()> {
        for item in &listing.items {
            if item.is_folder() {
                if let Some(part) = part_named_by(item) {
                    self.everything_in(item, part, prefix)?;
                }
            } else if let Some((name, part, naming)) =
                read_name(item, depth > 0).filter(|_| !(self.is_program)(item))
            {
                // A case with no name of its own is named after its folder.
                let (case, naming) = match prefix.strip_suffix('/') {
                    Some(folder) if name == "in" || name == "input" => {
                        (folder.to_owned(), if depth > 1 { Naming::Folder } else { Naming::Other })
                    }
                    _ => (format!("{prefix}{name}"), naming),
                };
                self.found.push(FoundFile { case, part, naming, file: item.clone() });
            }
        }
        Ok(())
    }

    fn everything_in(&mut self, folder: &Item, part: CasePart, prefix: &str) -> Result<()> {
        for file in Listing::read_unsorted(&folder.path)?.items {
            if file.is_folder() {
                self.everything_in(&file, part, &format!("{prefix}{}/", file.name))?;
            } else {
                let case = format!("{prefix}{}", file.stem());
                self.found.push(FoundFile { case, part, naming: Naming::Stem, file });
            }
        }
        Ok(())
    }
}
