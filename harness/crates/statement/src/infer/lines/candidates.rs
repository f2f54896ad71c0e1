//! Proposes the parts that could come next in a shape, from the lines that are still unread.
//!
//! Throughout, `readers` has one reader for each input. `round_positions` says which of a reader's
//! values are the round numbers of the enclosing `Rows`, and so is empty at the top of an input.
//!
//! A `Rows` is a part of a shape that repeats a body of lines, and a *round* is one pass through
//! that body.

use super::shape::{LineReader, RowCount, ShapePart, TextLine, WIDEST_TUPLE};
use crate::infer::formula::Formula;

/// `Rows` nest at most this deeply.
const DEEPEST_ROWS: usize = 3;
/// A count is sought among this many of the latest values.
const RECENT_VALUES: usize = 10;
/// A constant number of rows is proposed if at least this many equally wide lines come next.
const FEWEST_CONSTANT_ROWS: usize = 3;
/// At most this many words come before a list on the same line.
const MOST_WORDS_BEFORE_A_LIST: usize = 3;
/// A line of up to this many words is short: it is likelier to be a tuple than anything else.
const WIDEST_SHORT_LINE: usize = WIDEST_TUPLE / 2;

// What a count adds to the size of a shape. The search tries smaller shapes first.
const USUAL: usize = 1;
const LESS_USUAL: usize = 2;
const RARE: usize = 3;

/// A formula that could be a number of rows, or the length of a list.
struct CountCandidate {
    formula: Formula,
    /// How unusual the formula is, from `USUAL` to `RARE`.
    size: usize,
}

/// A way to count the next rows.
pub(super) struct RowsCandidate {
    pub(super) count: RowCount,
    /// What the rows add to the size of a shape, besides their body.
    pub(super) size: usize,
}

/// Each way to count the next rows. `has_sentinel` says whether the inputs end with a sentinel.
pub(super) fn rows(
    readers: &[LineReader<'_>],
    round_positions: &[usize],
    has_sentinel: bool,
) -> Vec<RowsCandidate> {
    if round_positions.len() == DEEPEST_ROWS {
        return Vec::new();
    }
    let mut counts = possible_counts(&readers[0], round_positions);
    counts.retain(|count| !count.formula.has_index());
    let equally_wide = leading_lines_of_one_width(readers[0].rest);
    if equally_wide >= FEWEST_CONSTANT_ROWS {
        counts.push(CountCandidate { formula: Formula::Number(equally_wide as i128), size: USUAL });
    }

    let mut candidates = Vec::new();
    for count in counts {
        if could_count_rows(&count.formula, readers) {
            candidates
                .push(RowsCandidate { count: RowCount::Counted(count.formula), size: count.size });
        }
    }
    if round_positions.is_empty() {
        if has_sentinel {
            candidates.push(RowsCandidate { count: RowCount::UntilSentinel, size: USUAL });
        }
        candidates.push(RowsCandidate { count: RowCount::UntilEnd, size: USUAL });
    }
    candidates
}

/// How many lines at the start have as many words as the first.
fn leading_lines_of_one_width(lines: &[TextLine<'_>]) -> usize {
    let Some(first) = lines.first() else { return 0 };
    lines.iter().take_while(|line| line.words.len() == first.words.len()).count()
}

/// Whether every input has lines enough for this many rows, and some input has any rows.
fn could_count_rows(formula: &Formula, readers: &[LineReader<'_>]) -> bool {
    let mut has_rows = false;
    for reader in readers {
        match reader.count(formula) {
            Some(rows) if rows <= reader.rest.len() => has_rows |= rows > 0,
            _ => return false,
        }
    }
    has_rows
}

/// The parts that the next line could be, judging by the first input that has a line left.
pub(super) fn lines(readers: &[LineReader<'_>], round_positions: &[usize]) -> Vec<ShapePart> {
    let Some(reader) = readers.iter().find(|reader| !reader.rest.is_empty()) else {
        return Vec::new();
    };
    let line = &reader.rest[0];
    let width = line.words.len();
    let has_one_width = readers
        .iter()
        .all(|other| other.rest.first().is_some_and(|next| next.words.len() == width));
    // Within rows, only the first round is in sight, so later lines may still have other widths.
    let is_always_this_wide = has_one_width && round_positions.is_empty();

    // The most words that may come before a list on this line, as the `3` does in `3 7 8 9`.
    let most_fixed = if !is_always_this_wide {
        width.min(MOST_WORDS_BEFORE_A_LIST)
    } else if width > WIDEST_SHORT_LINE {
        1
    } else {
        // A short line that is always equally wide is not a count with its list, as `2 7 9` might
        // be.
        0
    };
    let mut parts = vec![ShapePart::Line { fixed: width, list_length: None }];
    for fixed in 0..=most_fixed {
        for length in list_lengths(reader, readers, round_positions, fixed, has_one_width) {
            parts.push(ShapePart::Line { fixed, list_length: Some(length.formula) });
        }
    }
    let may_be_sentence = width > WIDEST_SHORT_LINE && line.text.contains(char::is_alphabetic);
    if !is_always_this_wide || may_be_sentence {
        parts.push(ShapePart::FreeLine);
    }
    parts
}

/// The formulas for the length of a list that follows `fixed` words on the reader's next line.
/// `has_one_width` says whether that line is equally wide in all inputs.
fn list_lengths(
    reader: &LineReader<'_>,
    all_readers: &[LineReader<'_>],
    round_positions: &[usize],
    fixed: usize,
    has_one_width: bool,
) -> Vec<CountCandidate> {
    let (fixed_words, list) = reader.rest[0].words.split_at(fixed);
    let mut after_fixed = reader.clone();
    after_fixed.remember(fixed_words);

    let mut lengths = possible_counts(&after_fixed, round_positions);
    lengths.retain(|candidate| {
        let formula = &candidate.formula;
        let length = after_fixed.count(formula);
        if fixed == 0 {
            // An empty list has no line, so the next line belongs to something else.
            let is_empty_list = length == Some(0) && formula.field().is_some();
            return length == Some(list.len()) || is_empty_list;
        }
        // A list after other words must take its length from one of them. An unusual formula is
        // allowed only if the line differs in width between inputs.
        let uses_own_line =
            formula.fields().iter().any(|&position| position >= reader.values.len());
        length == Some(list.len())
            && uses_own_line
            && !formula.has_index()
            && (candidate.size == USUAL || !has_one_width)
    });

    // The first input is the smallest, where `n + 1` and `2^n` may well be equal.
    lengths.retain(|length| {
        let line = ShapePart::Line { fixed, list_length: Some(length.formula.clone()) };
        all_readers.iter().all(|other| other.rest.is_empty() || other.clone().read(&line, None))
    });
    // Only the most usual formulas are kept, because with small numbers some odd one always fits. A
    // formula with the round's number stays too, because only later rounds can tell it from the
    // others.
    let smallest_size = lengths.iter().map(|length| length.size).min();
    lengths.retain(|length| Some(length.size) == smallest_size || length.formula.has_index());
    lengths
}

/// The formulas over the reader's latest values that a count could be. With `i` for the number of
/// the innermost round, `n` for a value and `m` for the one after it, they are `i`, `n`, `n - 1`,
/// `n + 1`, `2 * n`, `n * n`, `2^n`, `n - i`, `n - i + 1`, `n + m` and `n * m`.
fn possible_counts(reader: &LineReader<'_>, round_positions: &[usize]) -> Vec<CountCandidate> {
    let mut counts = Vec::new();
    let mut add = |formula: Formula, size: usize| counts.push(CountCandidate { formula, size });

    let round = round_positions.last().copied();
    if let Some(round) = round {
        add(Formula::Index(round), USUAL);
    }
    let positions = recent_positions(reader, round_positions);
    for &position in &positions {
        let n = || Formula::Field(position);
        add(n(), USUAL);
        add(n().plus(-1), USUAL);
        add(n().plus(1), LESS_USUAL);
        add(Formula::Number(2).with("*", n()), LESS_USUAL);
        add(n().with("*", n()), RARE);
        add(Formula::Number(2).with("^", n()), RARE);
        if let Some(round) = round {
            add(n().with("-", Formula::Index(round)), LESS_USUAL);
            add(n().with("-", Formula::Index(round)).plus(1), LESS_USUAL);
        }
        if positions.contains(&(position + 1)) {
            add(n().with("+", Formula::Field(position + 1)), RARE);
            add(n().with("*", Formula::Field(position + 1)), RARE);
        }
    }
    counts
}

/// The positions of the reader's latest words that are integers and not negative, in reading order.
fn recent_positions(reader: &LineReader<'_>, round_positions: &[usize]) -> Vec<usize> {
    let could_count = |position: &usize| {
        !round_positions.contains(position)
            && reader.values[*position].is_some_and(|value| value >= 0)
    };
    let mut positions: Vec<usize> =
        (0..reader.values.len()).rev().filter(could_count).take(RECENT_VALUES).collect();
    positions.reverse();
    positions
}
