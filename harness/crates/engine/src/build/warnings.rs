//! Picks out of a compiler's messages its warnings about the user's own file, a line for each.

use std::path::Path;

use harness_base::text::{clip, name_of, visible_name};

/// The file in which a build keeps its warnings.
pub const FILE: &str = "warnings";
const MOST_WARNINGS: usize = 5;
/// A warning is cut off after this many characters.
const LONGEST_WARNING: usize = 200;
/// Contest code draws these warnings all the time, and they never explain a failure.
const HARMLESS: [&str; 7] = [
    "-Wunused-result",
    "never used",
    "never constructed",
    "unused import",
    "unused macro",
    "unexpected `cfg`",
    "snake case",
];

/// The first few warnings about `source`, each like `a.cpp:1:9: warning: no return`. `known_paths` are
/// the paths that the compiler may know the source by.
pub fn about(source: &Path, known_paths: &[&Path], messages: &str) -> Vec<String> {
    let file_name = name_of(source.file_name().unwrap_or_default());
    let mut warnings = Vec::new();
    let mut lines = messages.lines().peekable();
    while let Some(line) = lines.next() {
        let next_line = lines.peek().copied().unwrap_or_default();
        let Some(after_name) = warning_after_path(line, next_line, known_paths) else { continue };
        let warning = format!("{file_name}{after_name}");
        if HARMLESS.iter().any(|kind| warning.contains(kind)) {
            continue;
        }
        warnings.push(clip(&visible_name(&warning), LONGEST_WARNING));
        if warnings.len() == MOST_WARNINGS {
            break;
        }
    }
    warnings
}

/// If `line` is a warning about the source, its position and text, as in `:1:9: warning: no return`.
fn warning_after_path(line: &str, next_line: &str, known_paths: &[&Path]) -> Option<String> {
    // rustc gives the place on a line of its own.
    if let Some(place) = next_line.trim_start().strip_prefix("--> ") {
        if !line.starts_with("warning") {
            return None;
        }
        let position = strip_source_path(place, known_paths)?;
        return Some(format!("{position}: {line}"));
    }
    let rest = strip_source_path(line, known_paths)?;
    if rest.contains(": warning") { Some(rest.to_owned()) } else { None }
}

/// What follows the source's path at the start of `text`, such as `:1:9` or `(1,9)`. `None` if the text
/// starts with anything else.
fn strip_source_path<'a>(text: &'a str, known_paths: &[&Path]) -> Option<&'a str> {
    // The path itself may have these characters, as after a drive's letter, so each one is tried.
    for (index, _) in text.match_indices([':', '(']) {
        let (path, rest) = text.split_at(index);
        // A compiler may leave out the first folders of a path.
        if !path.is_empty() && known_paths.iter().any(|known| known.ends_with(path)) {
            return Some(rest);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_warnings_about_the_source_itself_are_kept() {
        let messages = "/p/a.cpp: In function 'f':\n/p/a.cpp:1:9: warning: no return\n    1 | int f() {}\n/p/lib.h:2:1: warning: other\n\
            /p/a.cpp:4:1: warning: ignoring scanf [-Wunused-result]\nwarning: unused variable\n --> a.cpp:3:5\nerror: x\n --> a.cpp:9:9";
        let source = Path::new("/p/a.cpp");
        assert_eq!(
            about(source, &[source], messages),
            ["a.cpp:1:9: warning: no return", "a.cpp:3:5: warning: unused variable"]
        );
        let source = Path::new("C:/p (2)/a.cpp");
        assert_eq!(
            about(source, &[source], "C:/p (2)/a.cpp:1:9: warning: w"),
            ["a.cpp:1:9: warning: w"]
        );
    }
}
