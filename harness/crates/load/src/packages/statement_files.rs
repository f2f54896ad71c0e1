//! Finds the statement of a Kattis or Polygon package. Only inference reads it.

use std::path::PathBuf;

use crate::files::{Item, Listing};

/// The statements in `statement` or `problem_statement`, such as `problem.en.tex`, with English first.
pub fn of_kattis(package: &Listing) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for name in ["statement", "problem_statement"] {
        files.extend(items_in(package.folder(name)).into_iter().filter(is_statement));
    }
    // A name with no language means English.
    files.sort_by_key(|file| !matches!(file.stem(), "problem" | "problem.en"));
    files.into_iter().map(|file| file.path).collect()
}

/// The statement in each language's folder in `statements`, with English first.
pub fn of_polygon(package: &Listing) -> Vec<PathBuf> {
    let mut languages = items_in(package.folder("statements"));
    languages.sort_by_key(|language| !language.is_named(&["english"]));
    let paths = languages.iter().map(|language| language.path.join("problem.tex"));
    paths.filter(|path| path.is_file()).collect()
}

fn is_statement(item: &Item) -> bool {
    let is_text = item.has_extension("tex") || item.has_extension("md");
    item.name.starts_with("problem.") && is_text && item.path.is_file()
}

/// A statement has no bearing on a verdict, so a folder that cannot be listed counts as empty.
fn items_in(folder: Option<&Item>) -> Vec<Item> {
    let listing = folder.and_then(|folder| Listing::read(&folder.path).ok());
    listing.map(|listing| listing.items).unwrap_or_default()
}
