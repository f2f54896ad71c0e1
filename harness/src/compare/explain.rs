//! Puts a mismatch into one sentence.

use super::cursor::Excerpt;
use super::{is_continuation, is_space, leading, trailing};
use crate::model::Comparison;
use crate::text::visible;

const WORD_BYTES_BEFORE: usize = 20;
const WORD_BYTES_AFTER: usize = 30;

/// ``line 1, column 1: expected `4`, got `5` ``
pub fn difference(output: &Excerpt, answer: &Excerpt, comparison: &Comparison) -> String {
    // Where the output has ended, the line that is missing says more than its last one.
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
        Some(tolerance) if super::number::approximate(&word(answer).concat()).is_some() => {
            message += &format!(" (tolerance {:e})", tolerance.absolute.max(tolerance.relative));
        }
        _ => {}
    }
    message
}

fn is_inside_word(excerpt: &Excerpt) -> bool {
    word(excerpt).iter().all(|half| !half.is_empty())
}

/// The halves of the word at the excerpt's place.
fn word(excerpt: &Excerpt) -> [&[u8]; 2] {
    let in_word = |byte| !is_space(byte);
    let (before, after) = (&excerpt.before, &excerpt.after);
    [&before[before.len() - trailing(before, in_word)..], &after[..leading(after, in_word)]]
}

fn describe(excerpt: &Excerpt, in_word: bool) -> String {
    let [head, tail] = word(excerpt);
    if !tail.is_empty() || (in_word && !head.is_empty()) {
        return format!(
            "`{}{}`",
            last_of(head, WORD_BYTES_BEFORE),
            first_of(tail, WORD_BYTES_AFTER)
        );
    }
    match excerpt.after.first() {
        None => "the end of the output".to_owned(),
        Some(b'\n') => "the end of the line".to_owned(),
        Some(b' ') => "a space".to_owned(),
        Some(&other) => format!("`{}`", visible([other])),
    }
}

pub fn brief(bytes: &[u8]) -> String {
    first_of(bytes, WORD_BYTES_BEFORE + WORD_BYTES_AFTER)
}

/// The beginning, made visible and cut between characters.
pub fn first_of(bytes: &[u8], most: usize) -> String {
    if bytes.len() <= most {
        return visible(bytes);
    }
    let cut = most - trailing(&bytes[..=most], is_continuation).min(3);
    format!("{}…", visible(&bytes[..cut]))
}

/// The end, made visible and cut between characters.
pub fn last_of(bytes: &[u8], most: usize) -> String {
    if bytes.len() <= most {
        return visible(bytes);
    }
    let end = &bytes[bytes.len() - most..];
    format!("…{}", visible(&end[leading(end, is_continuation).min(3)..]))
}
