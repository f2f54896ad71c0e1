//! Finds the part of a source that an editor's LeetCode tool submits. The rest is only there for the
//! editor's sake, and may need the tool's own libraries.

use harness_base::text::has_piece;

/// A tool puts the part between two comments with these words.
struct Marks {
    begin: &'static str,
    end: &'static str,
}

const LEETGO_BEGIN: &str = "@lc code=begin";
/// The marks of leetgo, of VS Code's extension and of the plug-in for JetBrains' editors.
const MARKS: [Marks; 3] = [
    Marks { begin: LEETGO_BEGIN, end: "@lc code=end" },
    Marks { begin: "@lc code=start", end: "@lc code=end" },
    Marks { begin: "leetcode submit region begin", end: "leetcode submit region end" },
];

/// How leetgo's libraries are imported in C++, Python and Rust.
const LIBRARY_IMPORTS: [&str; 3] =
    ["#include \"LC_IO.h\"", "from leetgo_py import", "use leetgo_rs::"];
/// How leetgo's entry point begins in those languages.
const ENTRY_POINTS: [&str; 3] = ["int main(", "if __name__", "fn main("];
/// The other lines that leetgo puts before the user's part in Rust.
const RUST_PRELUDE: [&str; 2] = ["use anyhow::Result;", "struct Solution;"];

/// The source with only the lines that are submitted, each at its old line number. Returns `None` if
/// no such tool made the source.
///
/// The tools themselves go by lines and know no syntax, so this does too.
pub fn marked_part(source: &str) -> Option<String> {
    let mut signs = MARKS.iter().map(|marks| marks.begin).chain(LIBRARY_IMPORTS);
    if !signs.any(|sign| has_piece(source, sign)) {
        return None;
    }
    let marked = MARKS.iter().find_map(|marks| between_marks(source, marks));
    marked.or_else(|| without_leetgos_lines(source))
}

/// Whether the program around the marked part is leetgo's, which needs its libraries.
pub fn is_from_leetgo(source: &str) -> bool {
    source.contains(LEETGO_BEGIN) || source.lines().any(imports_library)
}

/// The code from the line after the first mark up to the second, after an empty line for each line
/// before it.
fn between_marks(source: &str, marks: &Marks) -> Option<String> {
    let (before, rest) = source.split_once(marks.begin)?;
    let (part, _) = rest.split_once(marks.end)?;
    // The second mark's comment may follow code on its line, as in `}; // @lc code=end`.
    let code = part[part.find('\n')?..].trim_end_matches([' ', '\t', '/', '*', '#']);
    Some("\n".repeat(before.matches('\n').count()) + code)
}

fn imports_library(line: &str) -> bool {
    LIBRARY_IMPORTS.iter().any(|start| line.starts_with(start))
}

/// For a source of leetgo's whose marks were deleted: all before the entry point, with an empty line
/// in the place of each of leetgo's.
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
        for marks in MARKS {
            let source =
                format!("use a;\n// {} x\nmine\n// {}\nfn main() {{}}", marks.begin, marks.end);
            assert_eq!(marked_part(&source).unwrap(), "\n\nmine\n");
        }
        assert_eq!(
            marked_part("from leetgo_py import *\nmine\nif __name__:\n x").unwrap(),
            "\nmine\n"
        );
        assert_eq!(marked_part("// @lc code=start\n};// @lc code=end").unwrap(), "\n};");
        assert_eq!(marked_part("@lc code=begin @lc code=end"), None);
    }
}
