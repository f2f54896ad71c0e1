//! Puts a mismatch into one sentence.

use harness_base::text::visible;

use super::bytes::{is_continuation, is_space, leading, trailing};
use super::cursor::Excerpt;
use crate::Comparison;

const WORD_BYTES_BEFORE: usize = 20;
const WORD_BYTES_AFTER: usize = 30;

/// Describes a mismatch, as in ``line 1, column 1: expected `4`, got `5` ``.
pub fn difference(output: &Excerpt, answer: &Excerpt, comparison: &Comparison) -> String {
    // If the output has ended early, the number of the missing line helps more than the number of
    // the output's last line.
    let is_line_missing = output.after.is_empty() && answer.place.line > output.place.line;
    let place = if is_line_missing { answer.place } else { output.place };
    let in_word = is_inside_word(output) || is_inside_word(answer);
    let got = if output.before.is_empty() && output.after.is_empty() {
        "no output".to_owned()
    } else {
        describe(output, in_word)
    };
    let mut message = format!(
        "line {}, column {}: expected {}, got {got}",
        place.line,
        place.column,
        describe(answer, in_word)
    );
    match comparison.tolerance {
        Some(tolerance) if super::number::parse_f64(&word(answer).concat()).is_some() => {
            message += &format!(" (tolerance {:e})", tolerance.absolute.max(tolerance.relative));
        }
        _ => {}
    }
    message
}

fn is_inside_word(excerpt: &Excerpt) -> bool {
    word(excerpt).iter().all(|half| !half.is_empty())
}

/// Returns the parts of the word at the excerpt's place that lie before and after that place.
fn word(excerpt: &Excerpt) -> [&[u8]; 2] {
    let in_word = |byte| !is_space(byte);
    let (before, after) = (&excerpt.before, &excerpt.after);
    [&before[before.len() - trailing(before, in_word)..], &after[..leading(after, in_word)]]
}

/// Names what one side has at the mismatch. `in_word` says that the mismatch is inside a word on
/// either side, in which case a word that has just ended is quoted too.
fn describe(excerpt: &Excerpt, in_word: bool) -> String {
    let [head, tail] = word(excerpt);
    if !tail.is_empty() || (in_word && !head.is_empty()) {
        return format!(
            "`{}{}`",
            show_end(head, WORD_BYTES_BEFORE),
            show_start(tail, WORD_BYTES_AFTER)
        );
    }
    match excerpt.after.first() {
        None => "the end of the output".to_owned(),
        Some(b'\n') => "the end of the line".to_owned(),
        Some(b' ') => "a space".to_owned(),
        Some(&other) => format!("`{}`", visible([other])),
    }
}

/// Shortens a line or a token so that it can be quoted in a message.
pub fn brief(bytes: &[u8]) -> String {
    show_start(bytes, WORD_BYTES_BEFORE + WORD_BYTES_AFTER)
}

/// Returns up to `most` bytes from the start, cut between characters and escaped for printing. An
/// ellipsis marks a cut.
pub fn show_start(bytes: &[u8], most: usize) -> String {
    if bytes.len() <= most {
        return visible(bytes);
    }
    let cut = most - trailing(&bytes[..=most], is_continuation).min(3);
    format!("{}…", visible(&bytes[..cut]))
}

/// Returns up to `most` bytes from the end, cut between characters and escaped for printing. An
/// ellipsis marks a cut.
pub fn show_end(bytes: &[u8], most: usize) -> String {
    if bytes.len() <= most {
        return visible(bytes);
    }
    let end = &bytes[bytes.len() - most..];
    format!("…{}", visible(&end[leading(end, is_continuation).min(3)..]))
}
