//! The patterns by which `submissions.yaml` names submissions, groups and cases. They have only two
//! special forms: `*`, which does not match a slash, and alternatives such as `{a,b}`.

use glob::{MatchOptions, Pattern};

/// Expanding a pattern's alternatives stops after this many steps, and the pattern then does not
/// match. Each pair of braces multiplies the alternatives, so a short pattern can have millions.
const MOST_EXPANSION_STEPS: usize = 1000;

/// Whether a pattern matches a path, or a folder on the way to it. For example, `accepted` matches
/// `accepted/a.py`.
pub fn matches_path_or_folder(pattern: &str, path: &str) -> bool {
    let mut folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
    folders.any(|folder| matches_whole_path(pattern, folder)) || matches_whole_path(pattern, path)
}

/// Whether a pattern, with some choice among its alternatives, matches all of a path.
pub fn matches_whole_path(pattern: &str, path: &str) -> bool {
    let mut to_try = vec![pattern.to_owned()];
    for _ in 0..MOST_EXPANSION_STEPS {
        let Some(pattern) = to_try.pop() else {
            break;
        };
        if let Some(alternatives) = expand_innermost_braces(&pattern) {
            to_try.extend(alternatives);
        } else if matches_with_stars(&pattern, path) {
            return true;
        }
    }
    false
}

/// The patterns that result from expanding the first pair of braces to close: `a.{c,p{y,l}}` gives
/// `a.{c,py}` and `a.{c,pl}`. Spaces around an alternative are dropped, as BAPCtools drops them.
/// Returns `None` if there is no such pair.
fn expand_innermost_braces(pattern: &str) -> Option<Vec<String>> {
    let (before_closing, after) = pattern.split_once('}')?;
    let (before, choices) = before_closing.rsplit_once('{')?;
    let choices = choices.split(',').map(str::trim);
    Some(choices.map(|choice| format!("{before}{choice}{after}")).collect())
}

/// Matches a pattern in which only `*` is special. A slash at its end is ignored.
fn matches_with_stars(pattern: &str, path: &str) -> bool {
    let literals = pattern.trim_end_matches('/').split('*');
    let escaped: Vec<String> = literals.map(Pattern::escape).collect();
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    Pattern::new(&escaped.join("*")).is_ok_and(|glob| glob.matches_with(path, options))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_a_path_or_a_folder_above_it() {
        for (pattern, path, expected) in [
            ("accepted", "accepted/a.py", true),
            ("accepted/*", "accepted/a.py", true),
            ("*.py", "accepted/a.py", false),
            ("*/a.{cpp,p{y,l}}", "accepted/a.py", true),
            ("secret/*-easy", "secret/1-easy/3", true),
            ("secret/g", "secret/g1/3", false),
            ("secret/[1]", "secret/1", false),
        ] {
            assert_eq!(matches_path_or_folder(pattern, path), expected, "{pattern}");
        }
    }
}
