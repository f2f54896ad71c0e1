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
const COMPARISONS: [char; 5] = ['≤', '<', '≥', '≦', '≠'];
/// A line that an editor has wrapped has more than this many characters.
const SHORTEST_WRAPPED_LINE: usize = 55;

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
    let ends_in_word = line.strip_suffix(' ').is_some_and(|text| {
        let word = last_token(text);
        text.ends_with(is_asian) || word.len() > 1 && word.bytes().all(|b| b.is_ascii_lowercase())
    });
    let first_word = next.split(' ').next().unwrap_or_default();
    let is_name_next = first_word.starts_with('$') || first_word.chars().count() == 1;
    ends_in_word && (is_name_next || next.contains(['_', '^']) || next.starts_with('('))
        || line.ends_with("} ")
        || next.starts_with([')', ','])
        || next.starts_with(" (")
        || next.strip_prefix(' ').is_some_and(is_prose)
            && !line.ends_with(['.', ':'])
            && is_prose(line)
        || next == "≤"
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
    // A format has `:` or `...` on a line of its own, in place of the lines that it leaves out.
    let is_dots = next.starts_with("..") || next.trim() == ":" && !line.trim().contains(' ');
    let is_stop = next.starts_with(['.', ':']) && !is_dots;
    let is_suffix = next
        .strip_prefix('-')
        .is_some_and(|rest| rest.chars().take_while(char::is_ascii_lowercase).count() > 1);
    let closes_quote = next.starts_with('"') && line.matches('"').count() % 2 == 1;
    line.ends_with([' ', '\u{a0}'])
        || line.ends_with(|c| UNFINISHED.contains(c))
        || line.ends_with(is_asian) && !is_prose(next) && !next.contains(COMPARISONS)
        || next.starts_with([' ', '\u{a0}']) && !next.starts_with("   ")
        || next.starts_with(|c| CONTINUING.contains(c))
        || line.ends_with(',') && !is_prose(line)
        || closes_quote
        || next.starts_with("'s ")
        || is_stop
        || is_suffix
}

/// Whether a long line ends in the middle of its sentence, as in a comment that was wrapped.
pub(in crate::reader) fn is_wrapped(line: &str, next: &str) -> bool {
    let line = line.trim_end();
    let ends_in_word = line.ends_with(|c: char| c.is_ascii_lowercase() || c == ',');
    let next = next.trim_start();
    let starts_sentence = next.starts_with(char::is_uppercase) && last_token(line).len() > 3;
    let is_item = next.starts_with(['-', '*', '•']) || next.contains("<=") && !is_prose(next);
    line.chars().nth(SHORTEST_WRAPPED_LINE).is_some()
        && is_prose(line)
        && (ends_in_word && !starts_sentence && !is_item || next.starts_with('('))
}
