//! Picks out of a compiler's words its warnings about the user's own file, a line for each.

use std::path::Path;

use harness_base::text::{clip, name_of, visible_name};

/// The file in which a build keeps them.
pub const FILE: &str = "warnings";
const MOST: usize = 5;
/// Contest code draws these all the time, and they never explain a failure.
const HARMLESS: [&str; 7] = [
    "-Wunused-result",
    "never used",
    "never constructed",
    "unused import",
    "unused macro",
    "unexpected `cfg`",
    "snake case",
];

/// `names` are the paths that the compiler may know `source` by.
pub fn about(source: &Path, names: &[&Path], said: &str) -> Vec<String> {
    let own = name_of(source.file_name().unwrap_or_default());
    // A compiler may shorten a path from its start.
    let position = |place: &str| {
        // The path itself may have these characters, as after a drive's letter.
        let mut splits = place.match_indices([':', '(']).map(|(at, _)| place.split_at(at));
        let is_own = |file: &str| !file.is_empty() && names.iter().any(|name| name.ends_with(file));
        splits.find(|(file, _)| is_own(file)).map(|(_, position)| position.to_owned())
    };
    let lines: Vec<&str> = said.lines().chain([""]).collect();
    let warning = |&[line, next]: &[&str; 2]| match next.trim_start().strip_prefix("--> ") {
        // rustc gives the place on a line of its own.
        Some(place) => Some(format!(
            "{own}{}: {}",
            position(place)?,
            Some(line).filter(|line| line.starts_with("warning"))?
        )),
        None => Some(format!("{own}{}", position(line).filter(|rest| rest.contains(": warning"))?)),
    };
    let warnings = lines
        .array_windows()
        .filter_map(warning)
        .filter(|line| !HARMLESS.iter().any(|kind| line.contains(kind)));
    warnings.take(MOST).map(|line| clip(&visible_name(&line), 200)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_warnings_about_the_source_itself_are_kept() {
        let said = "/p/a.cpp: In function 'f':\n/p/a.cpp:1:9: warning: no return\n    1 | int f() {}\n/p/lib.h:2:1: warning: other\n\
            /p/a.cpp:4:1: warning: ignoring scanf [-Wunused-result]\nwarning: unused variable\n --> a.cpp:3:5\nerror: x\n --> a.cpp:9:9";
        let source = Path::new("/p/a.cpp");
        assert_eq!(
            about(source, &[source], said),
            ["a.cpp:1:9: warning: no return", "a.cpp:3:5: warning: unused variable"]
        );
        let source = Path::new("C:/p (2)/a.cpp");
        assert_eq!(
            about(source, &[source], "C:/p (2)/a.cpp:1:9: warning: w"),
            ["a.cpp:1:9: warning: w"]
        );
    }
}
