//! Puts a mismatch into one sentence.

use harness_base::text::visible;

use crate::bytes::{count_leading, count_trailing, is_in_word};
use crate::cursor::Excerpt;
use crate::shorten::{show_end, show_start};
use crate::{Comparison, number};

/// Of a long word, this many bytes are quoted before the mismatch and this many from it on.
const WORD_BYTES_BEFORE: usize = 20;
const WORD_BYTES_AFTER: usize = 30;

/// The word at a mismatch, split at the mismatch. Either part may be empty.
struct SplitWord<'a> {
    before: &'a [u8],
    after: &'a [u8],
}

impl<'a> SplitWord<'a> {
    fn at(excerpt: &'a Excerpt) -> Self {
        let start = excerpt.before.len() - count_trailing(&excerpt.before, is_in_word);
        let end = count_leading(&excerpt.after, is_in_word);
        Self { before: &excerpt.before[start..], after: &excerpt.after[..end] }
    }

    /// Whether the mismatch lies inside the word, and not at one of its ends.
    fn has_mismatch_inside(&self) -> bool {
        !self.before.is_empty() && !self.after.is_empty()
    }

    fn is_number(&self) -> bool {
        number::parse_f64(&[self.before, self.after].concat()).is_some()
    }

    fn quoted(&self) -> String {
        let before = show_end(self.before, WORD_BYTES_BEFORE);
        let after = show_start(self.after, WORD_BYTES_AFTER);
        format!("`{before}{after}`")
    }
}

/// Describes a mismatch from the text around it on both sides, as in
/// ``line 1, column 1: expected `4`, got `5` ``.
pub(super) fn describe_mismatch(
    output: &Excerpt,
    answer: &Excerpt,
    comparison: &Comparison,
) -> String {
    // If the output has ended early, the number of the missing line helps more than the number of
    // the output's last line.
    let is_line_missing = output.after.is_empty() && answer.place.line > output.place.line;
    let place = if is_line_missing { answer.place } else { output.place };

    let output_word = SplitWord::at(output);
    let answer_word = SplitWord::at(answer);
    let is_inside_word = output_word.has_mismatch_inside() || answer_word.has_mismatch_inside();
    let expected = describe_side(answer, is_inside_word);
    let got = if output.before.is_empty() && output.after.is_empty() {
        "no output".to_owned()
    } else {
        describe_side(output, is_inside_word)
    };

    let mut message =
        format!("line {}, column {}: expected {expected}, got {got}", place.line, place.column);
    if let Some(tolerance) = comparison.tolerance
        && answer_word.is_number()
    {
        message += &format!(" (tolerance {:e})", tolerance.absolute.max(tolerance.relative));
    }
    message
}

/// Names what one side has at the mismatch.
///
/// `is_inside_word` says that the mismatch is inside a word on either side. A word that has just
/// ended is then quoted too, so that `12` for `123` reads ``got `12` `` and not "got a space".
fn describe_side(excerpt: &Excerpt, is_inside_word: bool) -> String {
    let word = SplitWord::at(excerpt);
    if !word.after.is_empty() || (is_inside_word && !word.before.is_empty()) {
        return word.quoted();
    }
    match excerpt.after.first() {
        None => "the end of the output".to_owned(),
        Some(b'\n') => "the end of the line".to_owned(),
        Some(b' ') => "a space".to_owned(),
        Some(&other) => format!("`{}`", visible([other])),
    }
}
