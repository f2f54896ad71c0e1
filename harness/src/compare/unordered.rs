//! Comparison of lines or tokens in any order.
//!
//! The sum of the items' 128-bit hashes does not depend on their order, so it decides in
//! constant memory, and items are kept only up to a bound, to name one in the message. Numbers
//! under a tolerance cannot be hashed; then the items themselves are matched.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::io;

use xxhash_rust::xxh3::xxh3_128;

use super::cursor::Cursor;
use super::matching::{Effort, unmatched};
use super::{Mismatch, explain, is_space, number, trim_end};
use crate::model::{Comparison, DiffLine, Mode, Side, Tolerance};
use crate::text::{LARGEST_HELD, counted};

/// Bytes of items and their bookkeeping that each side may keep for the message.
const KEPT_FOR_MESSAGE: usize = 4 << 20;

#[derive(Default)]
struct Items {
    count: usize,
    hash_sum: u128,
    text: Vec<u8>,
    /// For each item kept: its end in `text`, and its line.
    ends: Vec<(usize, u64)>,
}

impl Items {
    fn read(mut cursor: Cursor<'_>, comparison: &Comparison) -> io::Result<Self> {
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
        if self.is_whole() && size < room {
            self.text.extend_from_slice(item);
            self.ends.push((self.text.len(), line));
        }
        self.count += 1;
        self.hash_sum = self.hash_sum.wrapping_add(xxh3_128(item));
    }

    fn is_whole(&self) -> bool {
        self.ends.len() == self.count
    }

    fn get(&self, index: usize) -> &[u8] {
        &self.text
            [index.checked_sub(1).map_or(0, |previous| self.ends[previous].0)..self.ends[index].0]
    }

    /// The index of an item that the other side lacks, or has too few of.
    fn surplus_over(&self, other: &Self) -> Option<usize> {
        let mut stock: HashMap<&[u8], isize> = HashMap::new();
        (0..other.count).for_each(|index| *stock.entry(other.get(index)).or_default() += 1);
        (0..self.count).find(|&index| {
            let left = stock.entry(self.get(index)).or_default();
            *left -= 1;
            *left < 0
        })
    }

    /// The index of an item that can be given no partner on the other side.
    fn lone_beside(
        &self,
        other: &Self,
        effort: &Effort,
        fit: impl Fn(&[u8], &[u8]) -> bool,
    ) -> Option<usize> {
        let (own, others) = (self.sorted(), other.sorted());
        let fits = |left: usize, right: usize| fit(self.get(own[left]), other.get(others[right]));
        let are_twins = |a: usize, b: usize| self.get(own[a]) == self.get(own[b]);
        unmatched(effort, self.count, other.count, fits, are_twins).map(|index| own[index])
    }

    /// The indices, in an order that puts close numbers together.
    fn sorted(&self) -> Vec<usize> {
        let first_numbers: Vec<Option<f64>> = (0..self.count)
            .map(|index| words(self.get(index)).next().and_then(number::approximate))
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

fn order_by_value(a: &[u8], b: &[u8]) -> Ordering {
    fn key(word: &[u8]) -> Result<f64, &[u8]> {
        number::approximate(word).ok_or(word)
    }
    // No key is NaN, so every pair has an order.
    words(a).map(key).partial_cmp(words(b).map(key)).unwrap_or(Ordering::Equal)
}

fn are_close(output: &[u8], answer: &[u8], tolerance: Tolerance) -> bool {
    let mut answers = words(answer);
    words(output).all(|got| {
        answers
            .next()
            .is_some_and(|wanted| got == wanted || number::are_close(got, wanted, tolerance))
    }) && answers.next().is_none()
}

/// An item of the output and an item of the answer that have no partner.
fn unpaired(
    output: &Items,
    answer: &Items,
    tolerance: Option<Tolerance>,
) -> io::Result<(Option<usize>, Option<usize>)> {
    let Some(tolerance) = tolerance else {
        return Ok((output.surplus_over(answer), answer.surplus_over(output)));
    };
    // The longer side is searched, as it is sure to have an item too many.
    let effort = Effort::default();
    let found = if output.count >= answer.count {
        (output.lone_beside(answer, &effort, |got, wanted| are_close(got, wanted, tolerance)), None)
    } else {
        (None, answer.lone_beside(output, &effort, |wanted, got| are_close(got, wanted, tolerance)))
    };
    effort.check().map(|()| found)
}

pub fn compare(
    output: Cursor<'_>,
    answer: Cursor<'_>,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let (output, answer) = (Items::read(output, comparison)?, Items::read(answer, comparison)?);
    if (output.count, output.hash_sum) == (answer.count, answer.hash_sum) {
        return Ok(None);
    }
    let noun = if is_by_line(comparison) { "line" } else { "token" };
    let counts =
        format!("expected {} in any order, got {}", counted(answer.count, noun), output.count);
    if !output.is_whole() || !answer.is_whole() {
        if comparison.tolerance.is_some() && output.count == answer.count {
            return Err(too_large("each text under a tolerance"));
        }
        return Ok(Some(Mismatch {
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
    Ok(Some(Mismatch { message: format!("{message} ({counts})"), diff: diff.collect() }))
}
