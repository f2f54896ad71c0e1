//! Builds a few lines of diff around a mismatch. The diff is only for display, and never affects
//! the verdict.
//!
//! An *excerpt* is the text of one side just before and after the mismatch. A *hunk* is a run of
//! lines that are all changed, or all unchanged.

use super::align::{Hunk, align};
use super::comparer::texts_match;
use crate::bytes::{MAX_CONTINUATION_BYTES, is_space, trim_end};
use crate::cursor::{Excerpt, WINDOW};
use crate::shorten::{DIFF_LINE_BYTES, show_end, show_start};
use crate::{Comparison, DiffLine, Mode, Side};

/// How many unchanged lines are shown before the mismatch, and after each change.
const CONTEXT_LINES: usize = 2;
/// How many lines of each side are shown of one change.
const CHANGED_LINES_PER_SIDE: usize = 3;
/// No further hunk is begun once this many lines have been shown from the mismatch on.
const SHOWN_LINES: usize = 8;
/// How many lines of each side are aligned, from the mismatch on. Cutting both sides off here can
/// look like a change, so this is well above [`SHOWN_LINES`], which keeps the cut out of view.
const COMPARED_LINES: usize = 24;
/// Of a line that is too long to show whole, this many bytes before the mismatch are kept.
const BYTES_BEFORE_MISMATCH: usize = 40;

/// A line of an excerpt.
struct Line {
    /// What is compared.
    bytes: Vec<u8>,
    /// What is shown, which is shortened and safe to print.
    shown: String,
}

/// Returns the diff for a mismatch, given the text around it on both sides.
pub(super) fn around_mismatch(
    output: &Excerpt,
    answer: &Excerpt,
    comparison: &Comparison,
) -> Vec<DiffLine> {
    let output_lines = lines_from_mismatch(output, answer, comparison.mode);
    let answer_lines = lines_from_mismatch(answer, output, comparison.mode);
    let hunks = find_hunks(&output_lines, &answer_lines, comparison);

    // The context comes from the output, unless that ended before the line with the mismatch.
    let context_side = if output_lines.is_empty() { answer } else { output };
    let mut diff = lines_before_mismatch(context_side);
    diff.extend(show_hunks(hunks, &output_lines, &answer_lines));
    diff
}

/// Aligns the lines of both sides. A line that the rules accept, such as a number within the
/// tolerance, does not count as a change.
fn find_hunks(output: &[Line], answer: &[Line], comparison: &Comparison) -> Vec<Hunk> {
    let wanted: Vec<&[u8]> = answer.iter().map(|line| line.bytes.as_slice()).collect();
    let mut got: Vec<&[u8]> = output.iter().map(|line| line.bytes.as_slice()).collect();
    // An accepted line is replaced by the answer's, so that `align` sees the two as equal. The first
    // line is skipped, because it is known to have the mismatch.
    for (got_line, &wanted_line) in got.iter_mut().zip(&wanted).skip(1) {
        if texts_match(got_line, wanted_line, comparison) {
            *got_line = wanted_line;
        }
    }
    align(&wanted, &got)
}

/// Shows the hunks in order, until one has to be cut short or enough lines have been shown.
fn show_hunks(hunks: Vec<Hunk>, output: &[Line], answer: &[Line]) -> Vec<DiffLine> {
    let mut diff = Vec::new();
    for hunk in hunks {
        let wanted = &answer[hunk.answer_lines];
        let got = &output[hunk.output_lines];
        let most = if hunk.is_changed { CHANGED_LINES_PER_SIDE } else { CONTEXT_LINES };
        let is_cut = wanted.len() > most || got.len() > most;
        if hunk.is_changed {
            diff.extend(wanted.iter().take(most).map(|line| changed_line(Side::Answer, line)));
            diff.extend(got.iter().take(most).map(|line| changed_line(Side::Output, line)));
            if is_cut {
                diff.push(unchanged_line("…".to_owned()));
            }
        } else {
            diff.extend(got.iter().take(most).map(|line| unchanged_line(line.shown.clone())));
        }
        if is_cut || diff.len() >= SHOWN_LINES {
            break;
        }
    }
    diff
}

fn changed_line(side: Side, line: &Line) -> DiffLine {
    DiffLine { side, text: mark_spaces(&line.shown) }
}

fn unchanged_line(text: String) -> DiffLine {
    DiffLine { side: Side::Both, text }
}

/// Returns the whole lines just before the one with the mismatch.
fn lines_before_mismatch(excerpt: &Excerpt) -> Vec<DiffLine> {
    let mut lines: Vec<&[u8]> = excerpt.before.split(|&byte| byte == b'\n').collect();
    // The last piece is the start of the line with the mismatch.
    lines.pop();
    // An excerpt reaches back at most `WINDOW` bytes, less part of a character. If it is that long,
    // its first line may have lost its beginning, and is left out.
    let longest_character = 1 + MAX_CONTINUATION_BYTES;
    let fills_window = excerpt.before.len() + longest_character >= WINDOW;
    if fills_window && !lines.is_empty() {
        lines.remove(0);
    }
    let first = lines.len().saturating_sub(CONTEXT_LINES);
    lines[first..]
        .iter()
        .map(|line| unchanged_line(show_start(trim_end(line), DIFF_LINE_BYTES)))
        .collect()
}

/// Returns the line with the mismatch and those after it. `other` is the excerpt of the other side.
fn lines_from_mismatch(excerpt: &Excerpt, other: &Excerpt, mode: Mode) -> Vec<Line> {
    let head = excerpt.line_before_place();
    if excerpt.after.is_empty() {
        // This side has ended. If the other has gone on to a new line, then this side's last line
        // is not the one that differs.
        let other_begins_line = other.line_before_place().iter().all(|&byte| is_space(byte));
        if head.is_empty() || other_begins_line {
            return Vec::new();
        }
    }
    let pieces = split_lines(&excerpt.after, mode);
    let tail = pieces.first().copied().unwrap_or_default();
    let mut lines = vec![line_with_mismatch(head, tail)];
    for piece in pieces.iter().skip(1) {
        lines.push(Line { bytes: piece.to_vec(), shown: show_start(piece, DIFF_LINE_BYTES) });
    }
    lines
}

/// The first lines of a text. Where all whitespace counts, each keeps its line break. Otherwise
/// whitespace is dropped from the end of each, and so are empty lines at the end.
fn split_lines(text: &[u8], mode: Mode) -> Vec<&[u8]> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').take(COMPARED_LINES);
    if matches!(mode, Mode::Exact | Mode::Spaced) {
        return lines.collect();
    }
    let mut lines: Vec<&[u8]> = lines.map(trim_end).collect();
    while lines.last().is_some_and(|line| line.is_empty()) {
        lines.pop();
    }
    lines
}

/// Joins the parts of a line before and after the mismatch. A long line is shortened at both ends,
/// so that the mismatch stays in view, and each part may use the room that the other leaves.
fn line_with_mismatch(head: &[u8], tail: &[u8]) -> Line {
    let head_room = DIFF_LINE_BYTES.saturating_sub(tail.len()).max(BYTES_BEFORE_MISMATCH);
    let tail_room = DIFF_LINE_BYTES - head.len().min(BYTES_BEFORE_MISMATCH);
    Line {
        bytes: [head, tail].concat(),
        shown: show_end(head, head_room) + &show_start(tail, tail_room),
    }
}

/// Replaces every space with `·`, except a single space between two words.
fn mark_spaces(line: &str) -> String {
    let mut marked = String::new();
    for (index, character) in line.char_indices() {
        if character == ' ' && !is_lone_space_between_words(line, index) {
            marked.push('·');
        } else {
            marked.push(character);
        }
    }
    marked
}

fn is_lone_space_between_words(line: &str, space_index: usize) -> bool {
    let before = &line[..space_index];
    let after = &line[space_index + 1..];
    let follows_word = !before.is_empty() && !before.ends_with(' ');
    // The line has been escaped, so a line break at its end is the two characters `\n`.
    let is_at_end = after.is_empty() || after == r"\n";
    follows_word && !is_at_end && !after.starts_with(' ')
}
