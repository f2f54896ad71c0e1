//! The part of a source that leetgo submits. The rest needs leetgo's own libraries.

const LIBRARIES: [&str; 3] = ["#include \"LC_IO.h\"", "from leetgo_py import", "use leetgo_rs::"];
const ENTRY_POINTS: [&str; 3] = ["int main(", "if __name__", "fn main("];

/// The source with only the user's own lines, each where it was, or `None` if it is not leetgo's.
pub fn marked_part(source: &str) -> Option<String> {
    let is_leetgos = |line: &str| {
        LIBRARIES.iter().any(|start| line.starts_with(start)) || line.contains("j178/leetgo/")
    };
    let has_its_main = source
        .split_once("@lc code=end")
        .is_some_and(|(_, rest)| ENTRY_POINTS.iter().any(|start| rest.contains(start)));
    // With neither, the whole source can be built as it is.
    (has_its_main || source.lines().any(is_leetgos)).then_some(())?;
    between_marks(source).or_else(|| without_leetgos_lines(source))
}

/// For a source whose marks were deleted, in a language that has a driver.
fn without_leetgos_lines(source: &str) -> Option<String> {
    let starts = |line: &str, starts: [&str; 3]| starts.iter().any(|start| line.starts_with(start));
    source.lines().any(|line| starts(line, LIBRARIES)).then_some(())?;
    let is_leetgos = |line: &str| {
        starts(line, LIBRARIES) || ["use anyhow::Result;", "struct Solution;"].contains(&line)
    };
    let own = source.lines().take_while(|line| !starts(line, ENTRY_POINTS));
    Some(own.flat_map(|line| [if is_leetgos(line) { "" } else { line }, "\n"]).collect())
}

fn between_marks(source: &str) -> Option<String> {
    let (before, rest) = source.split_once("@lc code=begin")?;
    let (part, _) = rest.split_once("@lc code=end")?;
    let lines = &part[part.find('\n')?..=part.rfind('\n')?];
    Some("\n".repeat(before.matches('\n').count()) + lines)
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
