//! Tells a user who has no cases which files looked like some.

use super::find::{CASE_FOLDERS, is_case_folder};
use super::naming::part_named_by;
use crate::files::{Item, Listing};

const WORDS: [&str; 14] = [
    "in", "input", "inputs", "out", "output", "outputs", "ans", "answer", "expected", "sample",
    "example", "test", "testcase", "case",
];
const MOST_NAMED: usize = 4;

/// Why each kind of such files is no case.
pub fn look_alikes(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Vec<String> {
    let has_word = |item: &Item| {
        let name = item.name.to_lowercase();
        name.split(|c: char| !c.is_alphabetic())
            .any(|word| WORDS.contains(&word) || WORDS.contains(&word.trim_end_matches('s')))
    };
    let is_data = |item: &Item| {
        !item.name.contains('.')
            || ["txt", "dat", "inp", "json", "yml"].iter().any(|ending| item.has_extension(ending))
    };
    let describe = |is_it: &dyn Fn(&Item) -> bool, why: &str| {
        let mut names: Vec<&str> = listing
            .items
            .iter()
            .filter(|item| is_it(item))
            .map(|item| item.name.as_str())
            .collect();
        if names.len() > MOST_NAMED {
            names.splice(MOST_NAMED.., ["…"]);
        }
        (!names.is_empty()).then(|| format!("not used: {} ({why})", names.join(", ")))
    };
    let folders = CASE_FOLDERS.join(", ");
    let kinds = [
        describe(
            &|item| item.has_extension("testcases"),
            "competitest's single file is not read; have it write one file for each case",
        ),
        describe(
            &|item| {
                item.is_folder()
                    && has_word(item)
                    && !is_case_folder(item)
                    && part_named_by(item).is_none()
            },
            &format!("a folder of cases is named one of {folders}"),
        ),
        describe(
            &|item| is_case_folder(item),
            "no file there is named as an input is, such as 1.in",
        ),
        describe(
            &|item| !item.is_folder() && is_data(item) && has_word(item) && !is_program(item),
            "no layout has such a name",
        ),
    ];
    kinds.into_iter().flatten().collect()
}
