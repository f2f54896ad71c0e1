//! Builds a few lines of diff around a mismatch. The diff is only for display, and never affects
//! the verdict.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};

use super::bytes::{is_space, trim_end};
use super::cursor::{Excerpt, WINDOW};
use super::explain::{show_end, show_start};
use crate::{Comparison, DiffLine, Mode, Side};

const CONTEXT_LINES: usize = 2;
/// More lines are compared than shown, so that the end of the compared part does not appear as a
/// change.
const COMPARED_LINES: usize = 24;
const CHANGED_LINES_PER_SIDE: usize = 3;
const SHOWN_LINES: usize = 8;
const LINE_BYTES: usize = 90;
const BYTES_BEFORE_MISMATCH: usize = 40;

/// A line of an excerpt: the bytes that are compared, and the shortened text that is shown.
struct ExcerptLine {
    bytes: Vec<u8>,
    shown: String,
}

/// Returns the diff for a mismatch. `are_equal` says whether a line of the output matches a line of
/// the answer under the problem's rules.
pub fn around(
    output: &Excerpt,
    answer: &Excerpt,
    comparison: &Comparison,
    are_equal: impl Fn(&[u8], &[u8]) -> bool,
) -> Vec<DiffLine> {
    let is_exact = matches!(comparison.mode, Mode::Exact | Mode::Spaced);
    let (got, wanted) =
        (lines_from(output, answer, is_exact), lines_from(answer, output, is_exact));
    // A line that the rules accept, such as a number within the tolerance, is not a change.
    let key = |(index, line): (usize, &ExcerptLine)| match wanted.get(index) {
        Some(other) if index > 0 && are_equal(&line.bytes, &other.bytes) => other.bytes.clone(),
        _ => line.bytes.clone(),
    };
    let got_keys: Vec<Vec<u8>> = got.iter().enumerate().map(key).collect();
    let wanted_keys: Vec<Vec<u8>> = wanted.iter().map(|line| line.bytes.clone()).collect();
    let mut rows = Vec::new();
    for (tag, old, new) in align(&wanted_keys, &got_keys) {
        let most = if tag == DiffTag::Equal { CONTEXT_LINES } else { CHANGED_LINES_PER_SIDE };
        let is_cut = old.len().max(new.len()) > most;
        let mut show = |side, lines: &[ExcerptLine]| {
            let text = |line: &ExcerptLine| {
                if side == Side::Both { line.shown.clone() } else { mark_spaces(&line.shown) }
            };
            rows.extend(lines.iter().take(most).map(|line| DiffLine { side, text: text(line) }));
        };
        if tag == DiffTag::Equal {
            show(Side::Both, &got[new]);
        } else {
            show(Side::Answer, &wanted[old]);
            show(Side::Output, &got[new]);
        }
        if is_cut && tag != DiffTag::Equal {
            rows.push(DiffLine { side: Side::Both, text: "…".to_owned() });
        }
        if is_cut || rows.len() >= SHOWN_LINES {
            break;
        }
    }
    let mut diff = context(if got.is_empty() { answer } else { output });
    diff.append(&mut rows);
    diff
}

/// A run of lines that are the same or not, with its places in the answer and in the output.
type Change = (DiffTag, Range<usize>, Range<usize>);

/// Lines are paired by their numbers, unless a missing or an extra line explains much more. Among
/// many equal lines, the shortest diff would take a wrong one for a deletion and a far insertion.
fn align(wanted: &[Vec<u8>], got: &[Vec<u8>]) -> Vec<Change> {
    let deadline = Instant::now() + Duration::from_secs(1);
    let shortest = capture_diff_slices_deadline(Algorithm::Myers, wanted, got, Some(deadline));
    let shortest: Vec<Change> = shortest.iter().map(DiffOp::as_tag_tuple).collect();
    let are_same: Vec<bool> = wanted.iter().zip(got).map(|(wanted, got)| wanted == got).collect();
    let mut start = 0;
    let change = |run: &[bool]| {
        let lines = start..start + run.len();
        start = lines.end;
        (if run[0] { DiffTag::Equal } else { DiffTag::Replace }, lines.clone(), lines)
    };
    let in_place: Vec<Change> = are_same.chunk_by(PartialEq::eq).map(change).collect();
    let size = |changes: &[Change]| -> usize {
        changes
            .iter()
            .filter(|(tag, ..)| *tag != DiffTag::Equal)
            .map(|(_, old, new)| old.len() + new.len())
            .sum()
    };
    if wanted.len() == got.len() && size(&in_place) <= 2 * size(&shortest) {
        in_place
    } else {
        shortest
    }
}

/// Returns the whole lines just before the mismatch.
fn context(excerpt: &Excerpt) -> Vec<DiffLine> {
    let mut lines: Vec<&[u8]> = excerpt.before.split(|&byte| byte == b'\n').collect();
    lines.pop();
    // If the excerpt fills the window, its first line may have lost its beginning, and is left out.
    let first = lines
        .len()
        .saturating_sub(CONTEXT_LINES)
        .max(usize::from(excerpt.before.len() + 4 >= WINDOW));
    lines
        .iter()
        .skip(first)
        .map(|line| DiffLine { side: Side::Both, text: show_start(trim_end(line), LINE_BYTES) })
        .collect()
}

/// Returns the line with the mismatch and those after it. `other` is the excerpt of the other side.
fn lines_from(excerpt: &Excerpt, other: &Excerpt, is_exact: bool) -> Vec<ExcerptLine> {
    let head = excerpt.line_head();
    let is_blank = |bytes: &[u8]| bytes.iter().all(|&byte| is_space(byte));
    if excerpt.after.is_empty() && (head.is_empty() || is_blank(other.line_head())) {
        return Vec::new();
    }
    let mut lines: Vec<&[u8]> =
        excerpt.after.split_inclusive(|&byte| byte == b'\n').take(COMPARED_LINES).collect();
    if !is_exact {
        lines.iter_mut().for_each(|line| *line = trim_end(line));
        while lines.pop_if(|line| line.is_empty()).is_some() {}
    }
    let tail = lines.first().copied().unwrap_or_default();
    let head_room = BYTES_BEFORE_MISMATCH.max(LINE_BYTES.saturating_sub(tail.len()));
    let first = ExcerptLine {
        bytes: [head, tail].concat(),
        shown: show_end(head, head_room)
            + &show_start(tail, LINE_BYTES - head.len().min(BYTES_BEFORE_MISMATCH)),
    };
    let rest = lines
        .iter()
        .skip(1)
        .map(|line| ExcerptLine { bytes: line.to_vec(), shown: show_start(line, LINE_BYTES) });
    [first].into_iter().chain(rest).collect()
}

/// Replaces every space with `·`, except a single space between two words.
fn mark_spaces(line: &str) -> String {
    let bytes = line.as_bytes();
    let is_word = |index: Option<usize>| {
        index
            .and_then(|index| bytes.get(index..))
            .is_some_and(|rest| !matches!(rest, [] | [b' ', ..] | b"\\n"))
    };
    let mark = |(index, c): (usize, char)| {
        if c == ' ' && !(is_word(index.checked_sub(1)) && is_word(Some(index + 1))) {
            '·'
        } else {
            c
        }
    };
    line.char_indices().map(mark).collect()
}
