//! Decides which lines of the output a diff sets against which lines of the answer.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

/// After this long, the search for the shortest diff settles for a longer one.
const SEARCH_TIME: Duration = Duration::from_secs(1);
/// A diff that sets line N against line N is preferred to the shortest diff, unless it has more than
/// this many times as many changed lines. The value is a rule of thumb.
const MOST_TIMES_LONGER: usize = 2;

/// Some consecutive lines of the answer, and the lines of the output that stand in their place.
pub(super) struct Hunk {
    pub(super) is_changed: bool,
    pub(super) answer_lines: Range<usize>,
    pub(super) output_lines: Range<usize>,
}

/// Divides two lists of lines into hunks, in order.
///
/// Lines are paired by their numbers, unless a missing or an extra line explains much more. The
/// shortest diff is not always the clearest: among many equal lines, it would show a wrong one as a
/// deletion and an insertion far away.
pub(super) fn align(answer: &[&[u8]], output: &[&[u8]]) -> Vec<Hunk> {
    let shortest = shortest_diff(answer, output);
    if answer.len() != output.len() {
        return shortest;
    }
    let by_number = pair_by_number(answer, output);
    if count_changed(&by_number) <= MOST_TIMES_LONGER * count_changed(&shortest) {
        by_number
    } else {
        shortest
    }
}

fn shortest_diff(answer: &[&[u8]], output: &[&[u8]]) -> Vec<Hunk> {
    let deadline = Instant::now() + SEARCH_TIME;
    let operations = capture_diff_slices_deadline(Algorithm::Myers, answer, output, Some(deadline));
    operations
        .iter()
        .map(|operation| Hunk {
            is_changed: operation.tag() != DiffTag::Equal,
            answer_lines: operation.old_range(),
            output_lines: operation.new_range(),
        })
        .collect()
}

/// Sets each line against the line with the same number. Both lists must be equally long.
fn pair_by_number(answer: &[&[u8]], output: &[&[u8]]) -> Vec<Hunk> {
    let mut hunks: Vec<Hunk> = Vec::new();
    for (index, (wanted, got)) in answer.iter().zip(output).enumerate() {
        let is_changed = wanted != got;
        if let Some(last) = hunks.last_mut()
            && last.is_changed == is_changed
        {
            last.answer_lines.end += 1;
            last.output_lines.end += 1;
        } else {
            let line = index..index + 1;
            hunks.push(Hunk { is_changed, answer_lines: line.clone(), output_lines: line });
        }
    }
    hunks
}

/// How many lines are changed, on both sides together.
fn count_changed(hunks: &[Hunk]) -> usize {
    hunks
        .iter()
        .filter(|hunk| hunk.is_changed)
        .map(|hunk| hunk.answer_lines.len() + hunk.output_lines.len())
        .sum()
}
