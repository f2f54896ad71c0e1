//! Finds a problem's statement in the comments that a source opens with.

use std::ops::Range;

use harness_base::text::read_small_file;
use harness_model::{Language, Source};
use harness_statement::{Form, Statement};

use crate::outline::Outline;

/// A statement has one of these, so a source with none need not be parsed.
const WORDS_OF_A_STATEMENT: [&str; 6] = ["utput", "OUTPUT", "Constraints", "출력", "出力", "输出"];
/// The imports of a source have none of these tokens.
const STARTS_OF_CODE: [&str; 3] = ["=", "{", "def"];
/// What opens and closes a comment of several lines, or a docstring.
const BLOCK_MARKS: [(&str, &str); 3] = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
/// What begins each line of a comment. A longer mark comes before one that it begins with.
const LINE_MARKS: [&str; 6] = ["///", "//!", "//", "#", "--", "*"];

/// The first opening comment of a source that describes an input or has an example. An *opening* comment
/// or docstring comes before the source's first function and assignment.
pub struct StatementComment {
    /// Its text, without the marks of a comment.
    pub text: String,
    /// What that text says.
    pub statement: Statement,
}

impl StatementComment {
    /// Finds it in a source's file. A file that cannot be read has none, since building it reports why.
    pub fn of(source: &Source) -> Option<Self> {
        let code = read_small_file(source.path()?).ok()?;
        Self::find(source.language()?, &code)
    }

    /// Finds it in the text of a source.
    pub fn find(language: &Language, code: &str) -> Option<Self> {
        if !WORDS_OF_A_STATEMENT.iter().any(|word| code.contains(word)) {
            return None;
        }
        let outline = Outline::of(language, code)?;
        for span in opening_comments(&outline) {
            let text = without_marks(&code[span]);
            let statement = Statement::read(&text, Form::Text);
            if statement.describes_input() || !statement.examples.is_empty() {
                return Some(Self { text, statement });
            }
        }
        None
    }
}

/// Where the opening comments lie. Comments of one line each that follow each other count as one.
fn opening_comments(outline: &Outline<'_>) -> Vec<Range<usize>> {
    let first_code = outline.tokens.iter().find(|token| STARTS_OF_CODE.contains(token));
    let code_start = first_code.map(|token| outline.start_of(token));

    let literals = outline.literals.iter().map(|literal| literal.token);
    let mut pieces: Vec<&str> = literals.filter(|token| block_content(token).is_some()).collect();
    pieces.extend(&outline.comments);
    pieces.retain(|piece| code_start.is_none_or(|code| outline.start_of(piece) < code));
    pieces.sort_by_key(|piece| outline.start_of(piece));

    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut follows_line_comment = false;
    for piece in pieces {
        let start = outline.start_of(piece);
        let end = start + piece.len();
        let is_line_comment = block_content(piece).is_none();
        let is_adjacent = |last: &Range<usize>| {
            outline.text.get(last.end..start).is_some_and(|gap| gap.trim().is_empty())
        };
        match spans.last_mut() {
            Some(last) if is_line_comment && follows_line_comment && is_adjacent(last) => {
                last.end = end;
            }
            _ => spans.push(start..end),
        }
        follows_line_comment = is_line_comment;
    }
    spans
}

fn block_content(comment: &str) -> Option<&str> {
    let comment = comment.strip_prefix('r').unwrap_or(comment);
    BLOCK_MARKS
        .iter()
        .find_map(|(opening, closing)| comment.strip_prefix(opening)?.strip_suffix(closing))
}

/// The text of a comment. A mark is removed only if every line has it, since a row of a grid may
/// begin with `*` or `#` too.
fn without_marks(comment: &str) -> String {
    let content = match block_content(comment) {
        Some(content) => content.trim_start_matches(['*', '!']).trim_end_matches('*'),
        None => comment,
    };
    let mut lines: Vec<&str> = content.lines().collect();
    // The first line stands right after the opening mark.
    let with_text = |lines: &[&str]| -> Vec<usize> {
        (1..lines.len()).filter(|&index| !lines[index].trim().is_empty()).collect()
    };
    let later = with_text(&lines);
    let is_on_all =
        |mark: &&&str| later.iter().all(|&at| lines[at].trim_start().starts_with(**mark));
    if let Some(mark) = LINE_MARKS.iter().find(is_on_all) {
        for line in &mut lines {
            *line = line.trim_start().strip_prefix(mark).unwrap_or(line);
        }
    }
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let indent = with_text(&lines).into_iter().map(|at| indent_of(lines[at])).min().unwrap_or(0);
    let mut text = String::new();
    for line in lines {
        text += &line[indent.min(indent_of(line))..];
        text.push('\n');
    }
    text.trim_matches('\n').to_owned() + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_is_removed_only_if_every_line_has_it() {
        let grid = "Input:\n*.\n#.\n";
        assert_eq!(without_marks("/*\n  Input:\n  *.\n  #.\n*/"), grid);
        assert_eq!(without_marks("/**\n * Input:\n * *.\n * #.\n */"), grid);
        assert_eq!(without_marks("// Input:\n// *.\n// #."), grid);
    }
}
