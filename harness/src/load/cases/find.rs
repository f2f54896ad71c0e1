//! Walks a problem's folder for its inputs and answers.

use anyhow::Result;

use super::naming::{FoundFile, Naming, part_named_by, read_name};
use crate::load::files::{Item, Listing};
use crate::model::CasePart;

const CASE_FOLDERS: [&str; 6] = ["test", "tests", "testcases", "data", "cases", "samples"];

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
