//! Chooses among the problems that a filter matches, for a command that works on one problem.
//!
//! `typed_name` gives the form in which names that look the same are equal, such as one with a
//! space and one with a no-break space.

use harness_base::text::typed_name;

use super::FoundProblem;
use crate::root::Root;

/// Keeps the problems that the filter most likely means. Letter case does not count.
///
/// Those are the ones whose names end with it as a word, or else the ones whose last part begins
/// with it as a word. Of these, the ones below the current folder win. If no name has the filter as
/// such a word, all the problems are kept.
pub fn keep_closest_matches(root: &Root, filter: &str, found: &mut Vec<FoundProblem>) {
    let word = typed_name(filter).to_lowercase();
    if found.iter().any(|problem| ends_with_word(problem, &word)) {
        found.retain(|problem| ends_with_word(problem, &word));
    } else if found.iter().any(|problem| last_part_begins_with_word(problem, &word)) {
        found.retain(|problem| last_part_begins_with_word(problem, &word));
    } else {
        return;
    }
    if let Some(current_folder) = &root.current_subfolder
        && found.iter().any(|problem| problem.folder.starts_with(current_folder))
    {
        found.retain(|problem| problem.folder.starts_with(current_folder));
    }
}

/// For the word `d`, this holds of `codeforces-7-d` and of `abc300/d`, but not of `grid`.
fn ends_with_word(problem: &FoundProblem, word: &str) -> bool {
    let name = typed_name(&problem.name).to_lowercase();
    name.strip_suffix(word).is_some_and(|before| !before.ends_with(char::is_alphanumeric))
}

/// For the word `d`, this holds of `round1/D. Lights`, but not of `round1/dice`.
fn last_part_begins_with_word(problem: &FoundProblem, word: &str) -> bool {
    let name = typed_name(&problem.name).to_lowercase();
    let last_part = name.rsplit('/').next().unwrap_or_default();
    last_part.strip_prefix(word).is_some_and(|after| !after.starts_with(char::is_alphanumeric))
}
