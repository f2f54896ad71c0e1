//! Finds the language that a root's solutions are mostly in, so that a new one starts in it too.

use std::sync::Arc;

use harness_base::text::name_of;
use harness_model::{Language, Role};
use walkdir::{DirEntry, WalkDir};

use crate::packages::role_from_stem;
use crate::root::Root;

/// The search ends after this many solutions, or this many files and folders.
const MOST_SOLUTIONS: usize = 200;
const MOST_ENTRIES: usize = 20_000;
/// These folders hold other people's code.
const OTHERS_FOLDERS: [&str; 4] = ["node_modules", "target", "site-packages", "venv"];

/// Returns `None` for a root with no solution. Of languages that tie, the first in the table wins.
pub fn usual_language(root: &Root) -> Option<&Arc<Language>> {
    let walk = WalkDir::new(&root.problems).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(may_be_users).flatten().take(MOST_ENTRIES);
    let solutions = entries.filter_map(|entry| language_of_solution(root, &entry));
    let used: Vec<&Arc<Language>> = solutions.take(MOST_SOLUTIONS).collect();
    if used.is_empty() {
        return None;
    }
    let count =
        |language: &&Arc<Language>| used.iter().filter(|it| it.name == language.name).count();
    root.config.languages.all().iter().rev().max_by_key(count)
}

fn may_be_users(entry: &DirEntry) -> bool {
    let name = name_of(entry.file_name());
    entry.depth() == 0 || !(name.starts_with('.') || OTHERS_FOLDERS.contains(&name.as_str()))
}

fn language_of_solution<'a>(root: &'a Root, entry: &DirEntry) -> Option<&'a Arc<Language>> {
    let language = root.config.languages.of(entry.path())?;
    let role = role_from_stem(&name_of(entry.path().file_stem()?));
    if entry.file_type().is_file() && role == Role::Solution { Some(language) } else { None }
}
