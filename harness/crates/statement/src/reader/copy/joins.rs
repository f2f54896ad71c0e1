//! Joins the lines of a paragraph.
//!
//! A copy of KaTeX or of MathJax 3 breaks the line before each formula, so that line ends with a space.
//! A copy of MathJax 2 breaks it after each, so the next line begins with a space or a stop.

use super::{ZERO_WIDTH_SPACE, is_asian, is_prose, last_token};
use crate::reader::header::begins_with_limit;
use crate::reader::sections::is_heading;

/// No line of a statement begins with one of the first, or ends with one of the second.
const CONTINUING: &str = "),;]?’”、。≤<≥>=≠+×⋅";
const UNFINISHED: &str = "([、（≤<≥=≠+−×⋅";
/// What is written right after a formula, as in `i-th`.
const SUFFIXES: [&str; 7] = ["-th", "-st", "-nd", "-rd", "-indexed", "-based", "'s "];
const COMPARISONS: [char; 5] = ['≤', '<', '≥', '≦', '≠'];
/// A line that an editor has wrapped has more than this many characters.
const SHORTEST_WRAPPED_LINE: usize = 55;
/// Only this many of its last bytes are looked at.
const LONGEST_WRAPPED_LINE: usize = 200;
const SHORT_WORD: usize = 3;

/// The paragraphs of these lines. A blank line stays, as an empty one.
pub(super) fn joined(lines: Vec<String>) -> Vec<String> {
    let lines: Vec<String> = lines.into_iter().filter(|line| line != ZERO_WIDTH_SPACE).collect();
    let has_split_formulas = lines.array_windows().any(|[line, next]| is_split(line, next));
    let mut paragraphs: Vec<String> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let previous = if index > 0 { lines[index - 1].as_str() } else { "" };
        let is_blank = previous.trim().is_empty() || line.trim().is_empty();
        let is_apart = is_blank
            || is_heading(line)
            || begins_with_limit(line)
            || ends_with_heading(&paragraphs);
        match paragraphs.last_mut() {
            Some(_) if is_apart => paragraphs.push(line.clone()),
            Some(paragraph) if has_split_formulas && is_index(paragraph, line) => {
                *paragraph += &format!("_{{{line}}}");
            }
            Some(paragraph) if has_split_formulas && continues(previous, line) => {
                *paragraph += line
            }
            Some(paragraph) if is_wrapped(previous, line) => *paragraph += &format!(" {line}"),
            _ => paragraphs.push(line.clone()),
        }
    }
    paragraphs
}

/// Whether a line break is one that nobody would type.
fn is_split(line: &str, next: &str) -> bool {
    if line.trim().is_empty() || next.trim().is_empty() || is_heading(line) {
        return false;
    }
    breaks_before_formula(line, next) || breaks_after_formula(line, next) || next == "≤"
}

/// As in `There are␣`, `N trees`.
fn breaks_before_formula(line: &str, next: &str) -> bool {
    let Some(text) = line.strip_suffix(' ') else { return false };
    let word = last_token(text);
    let is_word = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let first_word = next.split(' ').next().unwrap_or_default();
    let is_name = first_word.chars().count() == 1;
    let is_formula_next = is_name || next.starts_with(['$', '(']) || next.contains(['_', '^']);
    text.ends_with('}') || (is_word || text.ends_with(is_asian)) && is_formula_next
}

/// As in `There are n`, `␣trees in the wood`.
fn breaks_after_formula(line: &str, next: &str) -> bool {
    let is_unfinished = is_prose(line) && !line.ends_with(['.', ':']);
    let goes_on = next.strip_prefix(' ').is_some_and(is_prose);
    next.starts_with([')', ',']) || next.starts_with(" (") || is_unfinished && goes_on
}

/// Right under the heading `Output`, the same word begins a sentence, such as `Output n lines`.
fn ends_with_heading(paragraphs: &[String]) -> bool {
    match paragraphs {
        [.., heading, last] if last.strip_suffix(' ') == Some(heading) => false,
        [.., last] => is_heading(last),
        [] => false,
    }
}

/// Whether the line is a subscript, in a copy that has a line for each sign.
fn is_index(paragraph: &str, line: &str) -> bool {
    matches!(line, "i" | "j")
        && paragraph.ends_with(char::is_alphabetic)
        && last_token(paragraph).len() == 1
}

/// Whether `next` goes on from `line`, in a text whose formulas are split.
fn continues(line: &str, next: &str) -> bool {
    // Two bounds, each with a stray space at its end, are two lines.
    let ends_bound = line.contains(COMPARISONS)
        && line.trim_end().ends_with(|c: char| c.is_ascii_digit() || c == '}' || c == '$');
    let starts_bound = next.contains(COMPARISONS) && !next.starts_with([' ', '(']);
    if ends_bound && starts_bound && !next.starts_with(|c| CONTINUING.contains(c)) {
        return false;
    }
    is_unfinished(line) || is_rest_of(line, next)
}

fn is_unfinished(line: &str) -> bool {
    // The items of a list in prose may end with commas too.
    let ends_in_list = line.ends_with(',') && !is_prose(line);
    line.ends_with([' ', '\u{a0}']) || line.ends_with(|c| UNFINISHED.contains(c)) || ends_in_list
}

/// Whether `next` begins as only the rest of a sentence does.
fn is_rest_of(line: &str, next: &str) -> bool {
    let has_space = next.starts_with([' ', '\u{a0}']) && !next.starts_with("   ");
    // A format has `:` or `...` on a line of its own, in place of the lines that it leaves out.
    let is_dots = next.starts_with("..") || next.trim() == ":" && !line.trim().contains(' ');
    let is_stop = next.starts_with(['.', ':']) && !is_dots;
    let is_suffix = SUFFIXES.iter().any(|suffix| next.starts_with(suffix));
    let closes_quote = next.starts_with('"') && line.matches('"').count() % 2 == 1;
    has_space
        || is_stop
        || is_suffix
        || closes_quote
        || next.starts_with(|c| CONTINUING.contains(c))
}

/// Whether a long line ends in the middle of its sentence, as in a comment that was wrapped.
pub(in crate::reader) fn is_wrapped(line: &str, next: &str) -> bool {
    let line = line.trim_end();
    // `line` may be all of a paragraph so far.
    let line = &line[line.floor_char_boundary(line.len().saturating_sub(LONGEST_WRAPPED_LINE))..];
    if line.chars().count() <= SHORTEST_WRAPPED_LINE || !is_prose(line) {
        return false;
    }
    let next = next.trim_start();
    let is_in_brackets = line.rfind('(') > line.rfind(')');
    let ends_in_word = line.ends_with(|c: char| c.is_ascii_lowercase() || c == ',');
    // A capital after a short word such as `of` is more likely a name.
    let starts_sentence =
        next.starts_with(char::is_uppercase) && last_token(line).len() > SHORT_WORD;
    let is_item = next.starts_with(['-', '*', '•']) || next.contains("<=") && !is_prose(next);
    let is_closed_next = is_in_brackets && next.contains(')');
    is_closed_next || next.starts_with('(') || ends_in_word && !starts_sentence && !is_item
}
