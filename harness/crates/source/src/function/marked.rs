//! Finds the user's own part of a source that the tool leetgo made. That is the part which leetgo
//! submits, and the rest needs leetgo's own libraries.

/// leetgo puts the user's part between two comments with these marks.
const BEGIN_MARK: &str = "@lc code=begin";
const END_MARK: &str = "@lc code=end";
/// How leetgo's libraries are imported in C++, Python and Rust.
const LIBRARY_IMPORTS: [&str; 3] =
    ["#include \"LC_IO.h\"", "from leetgo_py import", "use leetgo_rs::"];
/// A part of the path by which Go imports them.
const GO_LIBRARY: &str = "j178/leetgo/";
/// How leetgo's entry point begins in C++, Python and Rust.
const ENTRY_POINTS: [&str; 3] = ["int main(", "if __name__", "fn main("];
/// The other lines that leetgo puts before the user's part in Rust.
const RUST_PRELUDE: [&str; 2] = ["use anyhow::Result;", "struct Solution;"];

/// The source with only the user's own lines, each at its old line number. Returns `None` if the
/// source has neither leetgo's entry point nor its libraries, and so can be built as it is.
pub fn marked_part(source: &str) -> Option<String> {
    let has_its_entry_point = match source.split_once(END_MARK) {
        Some((_, after_part)) => ENTRY_POINTS.iter().any(|start| after_part.contains(start)),
        None => false,
    };
    let uses_its_library = |line: &str| imports_library(line) || line.contains(GO_LIBRARY);
    if !has_its_entry_point && !source.lines().any(uses_its_library) {
        return None;
    }
    between_marks(source).or_else(|| without_leetgos_lines(source))
}

fn imports_library(line: &str) -> bool {
    LIBRARY_IMPORTS.iter().any(|start| line.starts_with(start))
}

/// The whole lines between the two marks, after an empty line for each line before them.
fn between_marks(source: &str) -> Option<String> {
    let (before, rest) = source.split_once(BEGIN_MARK)?;
    let (part, _) = rest.split_once(END_MARK)?;
    let lines = &part[part.find('\n')?..=part.rfind('\n')?];
    Some("\n".repeat(before.matches('\n').count()) + lines)
}

/// For a source in C++, Python or Rust whose marks were deleted: all before the entry point, with
/// an empty line in the place of each of leetgo's.
fn without_leetgos_lines(source: &str) -> Option<String> {
    if !source.lines().any(imports_library) {
        return None;
    }
    let mut own = String::new();
    for line in source.lines() {
        if ENTRY_POINTS.iter().any(|start| line.starts_with(start)) {
            break;
        }
        if !imports_library(line) && !RUST_PRELUDE.contains(&line) {
            own += line;
        }
        own.push('\n');
    }
    Some(own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marked_lines_keep_their_numbers() {
        let source = "use a;\n// @lc code=begin x\nmine\n// @lc code=end\nfn main() {}";
        assert_eq!(marked_part(source).unwrap(), "\n\nmine\n");
        assert_eq!(
            marked_part("from leetgo_py import *\nmine\nif __name__:\n x").unwrap(),
            "\nmine\n"
        );
        assert_eq!(marked_part("@lc code=begin @lc code=end"), None);
    }
}
