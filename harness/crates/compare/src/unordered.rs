//! Comparison of lines or tokens in any order. Both are called items here.
//!
//! The sum of the items' 128-bit hashes does not depend on their order, so comparing the sums gives
//! the verdict in constant memory. The items themselves are kept only up to a limit, so that the
//! message can name one. Under a tolerance, close numbers have different hashes, so the items are
//! kept and paired up instead.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::io;

use harness_base::text::{LARGEST_HELD, counted};
use xxhash_rust::xxh3::xxh3_128;

use super::bytes::{is_space, trim_end};
use super::cursor::StreamCursor;
use super::matching::{SortKey, StepBudget, unmatched};
use super::mismatch::Mismatch;
use super::{explain, number};
use crate::{Comparison, DiffLine, Mode, Side, Tolerance};

/// How many bytes each side may use to keep its items, when they are needed only for the message.
const KEPT_FOR_MESSAGE: usize = 4 << 20;

/// The items of one side: a count and a hash of all of them, and the text of as many as fit.
#[derive(Default)]
struct UnorderedItems {
    count: usize,
    hash_sum: u128,
    /// The items that were kept, one after another with no separator.
    text: Vec<u8>,
    /// For each item that was kept, the offset of its end in `text` and its line number.
    ends: Vec<(usize, u64)>,
}

impl UnorderedItems {
    fn read(mut cursor: StreamCursor<'_>, comparison: &Comparison) -> io::Result<Self> {
        let by_line = is_by_line(comparison);
        let separates = |byte| if by_line { byte == b'\n' } else { is_space(byte) };
        let mut items = Self::default();
        let (mut item, mut line, mut blank_lines) = (Vec::new(), 1, 0);
        while cursor.peek()?.is_some() {
            item.clear();
            let mut length = 0;
            let keep = |bytes: &[u8]| {
                length += bytes.len() as u64;
                item.extend_from_slice(if length <= LARGEST_HELD.0 { bytes } else { &[] });
            };
            cursor.take_while(|byte| !separates(byte), keep)?;
            if length > LARGEST_HELD.0 {
                return Err(too_large("one line or token"));
            }
            if comparison.ignore_case {
                item.make_ascii_lowercase();
            }
            match trim_end(&item) {
                // Blank lines count only once something follows them.
                [] => blank_lines += u64::from(by_line),
                item => {
                    for blank in line - std::mem::take(&mut blank_lines)..line {
                        items.push(&[], blank, comparison);
                    }
                    items.push(item, line, comparison);
                }
            }
            if let Some(separator) = cursor.peek()? {
                line += u64::from(separator == b'\n');
                cursor.advance(1);
            }
        }
        Ok(items)
    }

    fn push(&mut self, item: &[u8], line: u64, comparison: &Comparison) {
        let size = self.text.len() + item.len() + size_of_val(&self.ends[..]);
        let room = comparison.tolerance.map_or(KEPT_FOR_MESSAGE, |_| LARGEST_HELD.0 as usize);
        if self.has_kept_all() && size < room {
            self.text.extend_from_slice(item);
            self.ends.push((self.text.len(), line));
        }
        self.count += 1;
        self.hash_sum = self.hash_sum.wrapping_add(xxh3_128(item));
    }

    fn has_kept_all(&self) -> bool {
        self.ends.len() == self.count
    }

    fn get(&self, index: usize) -> &[u8] {
        &self.text
            [index.checked_sub(1).map_or(0, |previous| self.ends[previous].0)..self.ends[index].0]
    }

    /// Returns the index of an item that occurs more often here than on the other side.
    fn find_surplus(&self, other: &Self) -> Option<usize> {
        let mut remaining: HashMap<&[u8], isize> = HashMap::new();
        (0..other.count).for_each(|index| *remaining.entry(other.get(index)).or_default() += 1);
        (0..self.count).find(|&index| {
            let left = remaining.entry(self.get(index)).or_default();
            *left -= 1;
            *left < 0
        })
    }

    /// Returns the index of an item that is left over when the items are paired with those of the
    /// other side. `fit` says whether two items may be paired.
    fn find_unmatched(
        &self,
        other: &Self,
        budget: &StepBudget,
        fit: impl Fn(&[u8], &[u8]) -> bool,
    ) -> Option<usize> {
        let (own, others) = (self.sorted(), other.sorted());
        let fits = |left: usize, right: usize| fit(self.get(own[left]), other.get(others[right]));
        let are_duplicates = |a: usize, b: usize| self.get(own[a]) == self.get(own[b]);
        unmatched(budget, self.count, other.count, fits, are_duplicates).map(|index| own[index])
    }

    /// Returns the items' indices, in an order that puts close numbers together.
    fn sorted(&self) -> Vec<usize> {
        let first_numbers: Vec<Option<f64>> = (0..self.count)
            .map(|index| words(self.get(index)).next().and_then(number::parse_f64))
            .collect();
        let mut indices: Vec<usize> = (0..self.count).collect();
        indices.sort_by(|&a, &b| match first_numbers[a].zip(first_numbers[b]) {
            Some((x, y)) if x != y => x.total_cmp(&y),
            _ => order_by_value(self.get(a), self.get(b)),
        });
        indices
    }
}

fn too_large(what: &str) -> io::Error {
    io::Error::other(format!("`any-order` has a limit of {LARGEST_HELD} on {what}"))
}

fn is_by_line(comparison: &Comparison) -> bool {
    matches!(comparison.mode, Mode::Lines | Mode::LinesOrSpaces)
}

fn words(item: &[u8]) -> impl Iterator<Item = &[u8]> {
    item.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}

/// Orders two items word by word, comparing numbers by their values.
fn order_by_value(a: &[u8], b: &[u8]) -> Ordering {
    fn key(word: &[u8]) -> SortKey<&[u8]> {
        number::parse_f64(word).map_or(SortKey::Text(word), SortKey::Number)
    }
    // No key is NaN, so every pair has an order.
    words(a).map(key).partial_cmp(words(b).map(key)).unwrap_or(Ordering::Equal)
}

/// Whether two items have the same words, apart from numbers that are within the tolerance.
fn are_close(output: &[u8], answer: &[u8], tolerance: Tolerance) -> bool {
    let mut answers = words(answer);
    words(output).all(|got| {
        answers
            .next()
            .is_some_and(|wanted| got == wanted || number::are_close(got, wanted, tolerance))
    }) && answers.next().is_none()
}

/// Returns the index of an item of the output that has no partner, and the same for the answer.
/// Under a tolerance only one side is searched, so at most one index is returned.
fn unpaired(
    output: &UnorderedItems,
    answer: &UnorderedItems,
    tolerance: Option<Tolerance>,
) -> io::Result<(Option<usize>, Option<usize>)> {
    let Some(tolerance) = tolerance else {
        return Ok((output.find_surplus(answer), answer.find_surplus(output)));
    };
    // The longer side is searched, as it is sure to have an item too many.
    let budget = StepBudget::default();
    let found = if output.count >= answer.count {
        (
            output.find_unmatched(answer, &budget, |got, wanted| are_close(got, wanted, tolerance)),
            None,
        )
    } else {
        (
            None,
            answer.find_unmatched(output, &budget, |wanted, got| are_close(got, wanted, tolerance)),
        )
    };
    budget.check().map(|()| found)
}

/// Returns a mismatch unless both streams have the same items, each equally often.
pub fn compare(
    output: StreamCursor<'_>,
    answer: StreamCursor<'_>,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let (output, answer) =
        (UnorderedItems::read(output, comparison)?, UnorderedItems::read(answer, comparison)?);
    if (output.count, output.hash_sum) == (answer.count, answer.hash_sum) {
        return Ok(None);
    }
    let noun = if is_by_line(comparison) { "line" } else { "token" };
    let counts =
        format!("expected {} in any order, got {}", counted(answer.count, noun), output.count);
    if !output.has_kept_all() || !answer.has_kept_all() {
        if comparison.tolerance.is_some() && output.count == answer.count {
            return Err(too_large("each text under a tolerance"));
        }
        return Ok(Some(Mismatch {
            answer_line: None,
            hint: None,
            message: format!("the {noun}s are not the answer's ({counts})"),
            diff: Vec::new(),
        }));
    }

    let (extra, missing) = unpaired(&output, &answer, comparison.tolerance)?;
    let message = match (extra, missing) {
        (Some(index), _) => format!(
            "line {}: the answer has no match for `{}`",
            output.ends[index].1,
            explain::brief(output.get(index))
        ),
        (None, Some(index)) => format!(
            "the output lacks `{}`, from line {} of the answer",
            explain::brief(answer.get(index)),
            answer.ends[index].1
        ),
        (None, None) => return Ok(None),
    };
    let sides = [(Side::Answer, &answer, missing), (Side::Output, &output, extra)];
    let diff = sides.into_iter().filter_map(|(side, items, index)| {
        Some(DiffLine { side, text: explain::brief(items.get(index?)) })
    });
    Ok(Some(Mismatch {
        answer_line: None,
        hint: None,
        message: format!("{message} ({counts})"),
        diff: diff.collect(),
    }))
}
