//! Finds the first mismatch between two streams. Identical bytes are skipped a block at a time,
//! and the rules are consulted only where the two streams differ.
//!
//! A *word* is a run of bytes between whitespace, and a *blank* is any whitespace but a line break.

use std::io::{self, Read};

use super::leniency::{Leniency, USUAL_TOLERANCES};
use crate::bytes::{count_leading, count_trailing, is_blank, is_in_word, is_space};
use crate::cursor::StreamCursor;
use crate::{Comparison, Mode, Numbers, Tolerance, number};

/// Which differences in whitespace are allowed.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// All whitespace must be the same.
    Exact,
    /// Whitespace may differ at the end of a line and at the end of the text.
    FreeAtLineEnds,
    /// Like `FreeAtLineEnds`, and a line break also counts as one space.
    SameWidth,
    /// Like `FreeAtLineEnds`, and the whitespace around the words of a line may differ too.
    FreeWithinLines,
    /// Any run of whitespace equals any other.
    Free,
}

impl Spacing {
    /// The spacing that these rules allow. A tolerance also frees the whitespace between words.
    fn of(comparison: &Comparison) -> Self {
        match comparison.mode {
            Mode::Exact | Mode::Spaced => Self::Exact,
            Mode::Lines if comparison.tolerance.is_some() => Self::FreeWithinLines,
            Mode::Lines => Self::FreeAtLineEnds,
            Mode::LinesOrSpaces if comparison.tolerance.is_none() => Self::SameWidth,
            Mode::LinesOrSpaces | Mode::Tokens | Mode::TokensOrFigure | Mode::Json => Self::Free,
        }
    }
}

/// Whether two texts in memory match.
pub(super) fn texts_match(mut output: &[u8], mut answer: &[u8], comparison: &Comparison) -> bool {
    let mut comparer = Comparer::new(&mut output, &mut answer, comparison);
    matches!(comparer.rest_matches(), Ok(true))
}

/// Moves through the output and the answer together for as long as they match.
pub(super) struct Comparer<'a> {
    pub(super) output: StreamCursor<'a>,
    pub(super) answer: StreamCursor<'a>,
    spacing: Spacing,
    ignore_case: bool,
    tolerance: Option<Tolerance>,
    numbers: Numbers,
}

impl<'a> Comparer<'a> {
    pub(super) fn new(
        output: &'a mut dyn Read,
        answer: &'a mut dyn Read,
        comparison: &Comparison,
    ) -> Self {
        Self {
            output: StreamCursor::new(output),
            answer: StreamCursor::new(answer),
            spacing: Spacing::of(comparison),
            ignore_case: comparison.ignore_case,
            tolerance: comparison.tolerance,
            numbers: comparison.numbers,
        }
    }

    /// Whether the rest of the two streams match. If not, both cursors are left at the mismatch.
    pub(super) fn rest_matches(&mut self) -> io::Result<bool> {
        loop {
            let output = self.output.ahead(1)?;
            let answer = self.answer.ahead(1)?;
            if output.is_empty() && answer.is_empty() {
                return Ok(true);
            }
            let common = common_prefix_length(output, answer, self.ignore_case);
            if common > 0 {
                self.output.advance(common);
                self.answer.advance(common);
                continue;
            }
            let is_allowed = self.skip_close_numbers()? || self.skip_spacing()?;
            if !is_allowed {
                return Ok(false);
            }
        }
    }

    /// Continues from a mismatch with more and more lenient rules. If the rest then matches, it
    /// returns what had to be allowed.
    pub(super) fn leniency_needed(&mut self) -> io::Result<Option<Leniency>> {
        let mut allowed = Leniency::default();
        loop {
            if self.next_bytes_differ_in_case()? && !self.ignore_case {
                self.ignore_case = true;
                allowed.case = true;
            } else if let Some(error) = self.tolerance_needed()?
                && allowed.tolerance.is_none_or(|so_far| error > so_far)
            {
                self.tolerance = Some(Tolerance::either(error));
                allowed.tolerance = Some(error);
            } else if self.spacing != Spacing::Free {
                self.spacing = Spacing::Free;
                allowed.spacing = true;
            } else {
                return Ok(None);
            }
            if self.rest_matches()? {
                return Ok(Some(allowed));
            }
        }
    }

    /// Whether the cursors are at the same letter, one in upper case and the other in lower.
    fn next_bytes_differ_in_case(&mut self) -> io::Result<bool> {
        let (Some(got), Some(wanted)) = (self.output.peek()?, self.answer.peek()?) else {
            return Ok(false);
        };
        Ok(got != wanted && got.eq_ignore_ascii_case(&wanted))
    }

    /// The least of the usual tolerances that accepts the numbers at the cursors, if one does. At
    /// least one of the two numbers must have a decimal point: two integers that differ are a wrong
    /// answer, not a rounding error.
    fn tolerance_needed(&mut self) -> io::Result<Option<f64>> {
        let output = self.output.run_around(is_in_word)?;
        let answer = self.answer.run_around(is_in_word)?;
        let (Some(output), Some(answer)) = (output, answer) else {
            return Ok(None);
        };
        let has_point = output.bytes.contains(&b'.') || answer.bytes.contains(&b'.');
        if !has_point || output.bytes == answer.bytes {
            return Ok(None);
        }
        Ok(USUAL_TOLERANCES
            .into_iter()
            .find(|&error| number::are_close(output.bytes, answer.bytes, Tolerance::either(error))))
    }

    /// If both cursors are in numbers that are within the tolerance, moves past those numbers.
    /// Returns whether it moved.
    fn skip_close_numbers(&mut self) -> io::Result<bool> {
        let Some(tolerance) = self.tolerance else {
            return Ok(false);
        };
        let output = self.output.run_around(is_in_word)?;
        let answer = self.answer.run_around(is_in_word)?;
        let (Some(output), Some(answer)) = (output, answer) else {
            return Ok(false);
        };
        // Both cursors must be equally far into their words. If they are not, one of them is just
        // behind a word that has been compared already.
        if output.behind != answer.behind {
            return Ok(false);
        }
        let output_rest = output.ahead;
        let answer_rest = answer.ahead;
        let have_both_ended = output_rest == 0 && answer_rest == 0;
        if have_both_ended
            || !number::words_match(output.bytes, answer.bytes, tolerance, self.numbers)
        {
            return Ok(false);
        }
        self.output.advance(output_rest);
        self.answer.advance(answer_rest);
        Ok(true)
    }

    /// Moves past whitespace that the rules allow to differ, and returns whether the comparison can
    /// go on from there.
    fn skip_spacing(&mut self) -> io::Result<bool> {
        if self.spacing == Spacing::SameWidth && self.skip_gaps_of_equal_width()? {
            return Ok(true);
        }
        // The decision is made before moving, so that a mismatch is reported where it begins.
        let may_skip = match self.spacing {
            Spacing::Exact => false,
            Spacing::FreeAtLineEnds | Spacing::SameWidth => self.is_at_trailing_whitespace()?,
            Spacing::FreeWithinLines | Spacing::Free => {
                is_between_words(&mut self.output)? && is_between_words(&mut self.answer)?
            }
        };
        if !may_skip {
            return Ok(false);
        }
        if self.spacing == Spacing::Free {
            return self.skip_in_both(is_space);
        }
        let has_moved = self.skip_in_both(is_blank)?;
        match (self.output.peek()?, self.answer.peek()?) {
            (Some(b'\n'), Some(b'\n')) => Ok(true),
            // One text has ended, so the other may have nothing but whitespace left.
            (None | Some(b'\n'), None | Some(b'\n')) => {
                self.skip_in_both(is_space)?;
                Ok(self.output.peek()?.is_none() && self.answer.peek()?.is_none())
            }
            // At least one of the lines has another word.
            _ => Ok(has_moved && self.spacing == Spacing::FreeWithinLines),
        }
    }

    /// Whether both cursors are at whitespace or at the end, and at least one of the two lines has
    /// no further word in the bytes that its cursor can see ahead.
    fn is_at_trailing_whitespace(&mut self) -> io::Result<bool> {
        let output = self.output.window_ahead()?;
        let answer = self.answer.window_ahead()?;
        if begins_with_word(output) || begins_with_word(answer) {
            return Ok(false);
        }
        Ok(!first_line_has_word(output) || !first_line_has_word(answer))
    }

    /// If both cursors are in runs of whitespace of equal width, moves past them and returns true.
    fn skip_gaps_of_equal_width(&mut self) -> io::Result<bool> {
        let output = self.output.run_around(is_space)?;
        let answer = self.answer.run_around(is_space)?;
        let (Some(output), Some(answer)) = (output, answer) else {
            return Ok(false);
        };
        let have_both_ended = output.ahead == 0 && answer.ahead == 0;
        if have_both_ended || gap_width(output.bytes) != gap_width(answer.bytes) {
            return Ok(false);
        }
        self.skip_in_both(is_space)
    }

    /// Moves both cursors past the bytes that pass the test, and returns whether either moved.
    fn skip_in_both(&mut self, test: impl Fn(u8) -> bool) -> io::Result<bool> {
        let output_moved = self.output.skip_while(&test)?;
        let answer_moved = self.answer.skip_while(&test)?;
        Ok(output_moved || answer_moved)
    }
}

fn begins_with_word(text: &[u8]) -> bool {
    text.first().is_some_and(|&byte| !is_space(byte))
}

fn first_line_has_word(text: &[u8]) -> bool {
    let blanks = count_leading(text, is_blank);
    text.get(blanks).is_some_and(|&byte| byte != b'\n')
}

/// The width of a run of whitespace: its line breaks, and the blanks after the last of them. Blanks
/// before a line break end a line, and do not count. So `" "` and `" \n"` both have the width 1.
fn gap_width(gap: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', gap).count() + count_trailing(gap, is_blank)
}

/// Whether the cursor has whitespace, or an end of the stream, on at least one side.
fn is_between_words(cursor: &mut StreamCursor<'_>) -> io::Result<bool> {
    if cursor.peek()?.is_none_or(is_space) {
        return Ok(true);
    }
    let previous = cursor.window_behind().last().copied();
    Ok(previous.is_none_or(is_space))
}

/// Returns how many bytes at the start of `a` and `b` are the same.
fn common_prefix_length(a: &[u8], b: &[u8], ignore_case: bool) -> usize {
    // Comparing whole blocks calls `memcmp`, which is fast even in an unoptimised build.
    const BLOCK: usize = 1024;
    let block_pairs = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK));
    let equal_blocks = block_pairs.take_while(|(a, b)| a == b).count();
    let start = equal_blocks * BLOCK;

    let byte_pairs = a[start..].iter().zip(&b[start..]);
    let equal_bytes = byte_pairs
        .take_while(|(a, b)| a == b || (ignore_case && a.eq_ignore_ascii_case(b)))
        .count();
    start + equal_bytes
}
