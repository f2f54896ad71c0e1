//! What a shrinker tries, and in what order: pieces of a list to remove, and smaller numbers.

use std::iter::successors;
use std::ops::Range;

/// The most pieces of one length that are tried, so that the edits of a large input stay few.
const MAX_PIECES_PER_LENGTH: usize = 128;

/// A list longer than this is first cut down to short windows, because a reference solution may be
/// too slow for anything longer.
const LONG_LIST: usize = 32;
/// Each length of window is this many times the one before. The list itself is at least this many
/// times as long as any window.
const WINDOW_GROWTH: usize = 4;
const WINDOWS_PER_LENGTH: usize = 8;

/// How many values, from zero on, are tried first in place of a number.
const SMALL_VALUES: i128 = 8;
/// A number is lowered by each amount from this one down to 1, and not only by halved amounts,
/// because only some values may be legal, such as the odd ones.
const LONGEST_SHORT_STEP: i128 = 8;

/// Yields ranges to try in a list of `length` elements. The first ranges have `longest` elements,
/// and that length is then halved again and again, down to single elements.
///
/// ```
/// let ranges: Vec<_> = harness_spec::pieces(3, 2).collect();
/// assert_eq!(ranges, [0..2, 1..3, 0..1, 1..2, 2..3]);
/// ```
pub fn pieces(length: usize, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let piece_lengths = successors(Some(longest), |&previous| match previous {
        0 | 1 => None,
        _ => Some(previous.div_ceil(2)),
    });
    piece_lengths
        .filter(|&piece_length| piece_length > 0)
        .flat_map(move |piece_length| pieces_of_length(length, piece_length))
}

/// Covers a list with pieces of one length. The last piece ends with the list, so it may overlap
/// the one before it.
fn pieces_of_length(length: usize, piece_length: usize) -> impl Iterator<Item = Range<usize>> {
    let last_start = length.saturating_sub(piece_length);
    let starts = (0..last_start).step_by(piece_length).chain([last_start]);
    starts.take(MAX_PIECES_PER_LENGTH).map(move |start| start..start + piece_length)
}

/// Returns ranges to keep of a long list, spread evenly over it. Their lengths rise from `shortest`
/// to a quarter of the list. A short list has none.
pub(super) fn windows(length: usize, shortest: usize) -> Vec<Range<usize>> {
    let mut windows = Vec::new();
    if length <= LONG_LIST {
        return windows;
    }
    let mut window_length = shortest.max(1);
    while window_length <= length / WINDOW_GROWTH {
        let spacing = (length - window_length) / (WINDOWS_PER_LENGTH - 1);
        for index in 0..WINDOWS_PER_LENGTH {
            let start = spacing * index;
            windows.push(start..start + window_length);
        }
        window_length *= WINDOW_GROWTH;
    }
    windows
}

/// Yields simpler values to try in place of `value`: a few small ones, its opposite if it is
/// negative, and then values that are ever smaller steps from it towards zero.
///
/// ```
/// let values: Vec<_> = harness_spec::nearer_to_zero(-4).collect();
/// assert_eq!(values, [0, -1, -2, -3, 4, -2, -3]);
/// ```
pub fn nearer_to_zero(value: i128) -> impl Iterator<Item = i128> {
    let sign = value.signum();
    let magnitude = value.abs();
    let mut values: Vec<i128> =
        (0..magnitude.min(SMALL_VALUES)).map(|small| sign * small).collect();
    if value < 0 {
        values.push(magnitude);
    }
    let mut step = magnitude / 2;
    while step > 0 {
        values.push(value - sign * step);
        step = next_shorter_step(step);
    }
    values.into_iter()
}

/// Halves a long step, and counts down through the short ones.
fn next_shorter_step(step: i128) -> i128 {
    if step > 2 * LONGEST_SHORT_STEP { step / 2 } else { (step - 1).min(LONGEST_SHORT_STEP) }
}
