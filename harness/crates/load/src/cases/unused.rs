//! Tells a user whose problem has no cases which files looked like some.

use super::find::{CASE_FOLDERS, is_case_folder};
use super::names::part_named_by;
use crate::files::{Item, Listing};

/// A name suggests cases if it has one of these words, or its plural.
const CASE_WORDS: [&str; 12] = [
    "in", "input", "out", "output", "ans", "answer", "expected", "sample", "example", "test",
    "testcase", "case",
];
/// A file may hold a case's data if it has one of these extensions, or none.
const DATA_EXTENSIONS: [&str; 5] = ["txt", "dat", "inp", "json", "yml"];
/// A note names at most this many files.
const MOST_NAMED: usize = 4;

/// Explains why a folder has no cases. There is one note for each kind of file that looks like a
/// case but is not read, such as `not used: sample1.txt (no layout has such a name)`.
pub fn unused_file_notes(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Vec<String> {
    let mut notes = Notes { listing, notes: Vec::new() };
    notes.add(
        |item| item.has_extension("testcases"),
        "competitest's single file is not read; have it write one file for each case",
    );
    notes.add(
        is_misnamed_case_folder,
        &format!("a folder of cases is named one of {}", CASE_FOLDERS.join(", ")),
    );
    notes.add(is_case_folder, "no file there is named as an input is, such as 1.in");
    notes.add(|item| is_misnamed_case_file(item) && !is_program(item), "no layout has such a name");
    notes.notes
}

/// The notes on one folder's unused files.
struct Notes<'a> {
    listing: &'a Listing,
    notes: Vec<String>,
}

impl Notes<'_> {
    /// Adds a note that names the items of one kind, if the folder has any.
    fn add(&mut self, is_of_kind: impl Fn(&Item) -> bool, reason: &str) {
        let items = self.listing.items.iter().filter(|item| is_of_kind(item));
        let mut names: Vec<&str> = items.map(|item| item.name.as_str()).collect();
        if names.is_empty() {
            return;
        }
        if names.len() > MOST_NAMED {
            names.truncate(MOST_NAMED);
            names.push("…");
        }
        self.notes.push(format!("not used: {} ({reason})", names.join(", ")));
    }
}

/// Whether this is a folder such as `my_tests`, whose name suggests cases but is not searched.
fn is_misnamed_case_folder(item: &Item) -> bool {
    item.is_folder()
        && suggests_cases(&item.name)
        && !is_case_folder(item)
        && part_named_by(item).is_none()
}

/// Whether this is a data file such as `sample1.txt`, whose name suggests a case.
fn is_misnamed_case_file(item: &Item) -> bool {
    let may_be_data = !item.name.contains('.')
        || DATA_EXTENSIONS.iter().any(|extension| item.has_extension(extension));
    !item.is_folder() && may_be_data && suggests_cases(&item.name)
}

fn suggests_cases(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| CASE_WORDS.contains(&word) || CASE_WORDS.contains(&word.trim_end_matches('s')))
}
