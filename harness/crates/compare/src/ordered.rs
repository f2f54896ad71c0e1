//! Comparison in order. Identical bytes are skipped a block at a time, and the rules are
//! consulted only where the two streams differ.

use std::io;

use super::bytes::{is_blank, is_space, leading, trailing};
use super::cursor::StreamCursor;
use super::leniency::{Leniency, TOLERANCES};
use super::mismatch::Mismatch;
use super::{diff, explain, number};
use crate::{Comparison, Mode, Tolerance};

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

/// Moves through the output and the answer together for as long as they match.
struct OrderedComparer<'a> {
    output: StreamCursor<'a>,
    answer: StreamCursor<'a>,
    spacing: Spacing,
    ignore_case: bool,
    tolerance: Option<Tolerance>,
}

/// Returns the first mismatch between the two streams, if there is one.
pub fn compare<'a>(
    output: StreamCursor<'a>,
    answer: StreamCursor<'a>,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let mut comparer = OrderedComparer::new(output, answer, comparison);
    if comparer.rest_matches()? {
        return Ok(None);
    }
    let (output, answer) = (comparer.output.excerpt()?, comparer.answer.excerpt()?);
    let mut message = explain::difference(&output, &answer, comparison);
    let allowed = comparer.trivial_difference()?;
    if let Some(allowed) = allowed {
        message = format!("{message} ({})", allowed.remark());
    }
    let hint = allowed.filter(|_| comparison.mode != Mode::Exact).and_then(Leniency::hint);
    let diff = diff::around(&output, &answer, comparison, |output, answer| {
        are_equal(output, answer, comparison)
    });
    Ok(Some(Mismatch { message, diff, hint, answer_line: Some(answer.place.line as usize) }))
}

/// Whether two texts in memory match.
pub fn are_equal(mut output: &[u8], mut answer: &[u8], comparison: &Comparison) -> bool {
    let mut comparer = OrderedComparer::new(
        StreamCursor::new(&mut output),
        StreamCursor::new(&mut answer),
        comparison,
    );
    matches!(comparer.rest_matches(), Ok(true))
}

impl<'a> OrderedComparer<'a> {
    fn new(output: StreamCursor<'a>, answer: StreamCursor<'a>, comparison: &Comparison) -> Self {
        let spacing = match comparison.mode {
            Mode::Exact | Mode::Spaced => Spacing::Exact,
            Mode::Lines if comparison.tolerance.is_some() => Spacing::FreeWithinLines,
            Mode::Lines => Spacing::FreeAtLineEnds,
            Mode::LinesOrSpaces if comparison.tolerance.is_none() => Spacing::SameWidth,
            Mode::LinesOrSpaces | Mode::Tokens | Mode::Json => Spacing::Free,
        };
        Self {
            output,
            answer,
            spacing,
            ignore_case: comparison.ignore_case,
            tolerance: comparison.tolerance,
        }
    }

    /// Whether the rest of the two streams match. If not, both cursors are left at the mismatch.
    fn rest_matches(&mut self) -> io::Result<bool> {
        loop {
            let (output, answer) = (self.output.ahead(1)?, self.answer.ahead(1)?);
            if output.is_empty() && answer.is_empty() {
                return Ok(true);
            }
            let common = common_prefix(output, answer, self.ignore_case);
            self.output.advance(common);
            self.answer.advance(common);
            if common == 0 && !self.skip_close_numbers()? && !self.skip_spacing()? {
                return Ok(false);
            }
        }
    }

    /// Continues from a mismatch with more and more lenient rules. If the rest then matches, it
    /// returns what had to be allowed.
    fn trivial_difference(&mut self) -> io::Result<Option<Leniency>> {
        let mut allowed = Leniency::default();
        loop {
            let bytes = self.output.peek()?.zip(self.answer.peek()?);
            if !self.ignore_case && bytes.is_some_and(|(a, b)| a != b && a.eq_ignore_ascii_case(&b))
            {
                (self.ignore_case, allowed.case) = (true, true);
            } else if let Some(error) =
                self.tolerance_needed()?.filter(|&error| Some(error) > allowed.tolerance)
            {
                (self.tolerance, allowed.tolerance) = (Some(Tolerance::either(error)), Some(error));
            } else if self.spacing != Spacing::Free {
                (self.spacing, allowed.spacing) = (Spacing::Free, true);
            } else {
                return Ok(None);
            }
            if self.rest_matches()? {
                return Ok(Some(allowed));
            }
        }
    }

    /// The least of the usual tolerances that accepts the fraction at the cursors, if one does.
    fn tolerance_needed(&mut self) -> io::Result<Option<f64>> {
        let in_word = |byte| !is_space(byte);
        let words = self.output.run_around(in_word)?.zip(self.answer.run_around(in_word)?);
        let fractions = words.filter(|((output, _), (answer, _))| {
            output != answer && (output.contains(&b'.') || answer.contains(&b'.'))
        });
        Ok(fractions.and_then(|((output, _), (answer, _))| {
            TOLERANCES
                .into_iter()
                .find(|&error| number::are_close(output, answer, Tolerance::either(error)))
        }))
    }

    /// If both cursors are in numbers that are within the tolerance, moves past those numbers.
    /// Returns whether it moved.
    fn skip_close_numbers(&mut self) -> io::Result<bool> {
        let Some(tolerance) = self.tolerance else { return Ok(false) };
        let in_word = |byte| !is_space(byte);
        let (Some((output, output_rest)), Some((answer, answer_rest))) =
            (self.output.run_around(in_word)?, self.answer.run_around(in_word)?)
        else {
            return Ok(false);
        };
        // Both cursors must be equally far into their words. If they are not, one of them is just
        // behind a word that has been compared already.
        let are_aligned = output.len() - output_rest == answer.len() - answer_rest;
        if !are_aligned
            || output_rest + answer_rest == 0
            || !number::are_close(output, answer, tolerance)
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
        let may_skip = match self.spacing {
            Spacing::Exact => false,
            Spacing::FreeAtLineEnds | Spacing::SameWidth => {
                // The decision is made before moving, so that a mismatch is reported where it
                // begins.
                let (output, answer) = (self.output.window_ahead()?, self.answer.window_ahead()?);
                let at_space = |ahead: &[u8]| ahead.first().is_none_or(|&byte| is_space(byte));
                let line_goes_on = |ahead: &[u8]| {
                    ahead.get(leading(ahead, is_blank)).is_some_and(|&byte| byte != b'\n')
                };
                at_space(output)
                    && at_space(answer)
                    && !(line_goes_on(output) && line_goes_on(answer))
            }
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
        let moved = self.skip_in_both(is_blank)?;
        Ok(match (self.output.peek()?, self.answer.peek()?) {
            (Some(b'\n'), Some(b'\n')) => true,
            (None | Some(b'\n'), None | Some(b'\n')) => {
                self.skip_in_both(is_space)?;
                self.output.peek()?.is_none() && self.answer.peek()?.is_none()
            }
            _ => moved && self.spacing == Spacing::FreeWithinLines,
        })
    }

    /// If both cursors are in runs of whitespace of equal width, moves past them and returns true.
    /// The width of a run is its number of line breaks plus the blanks after the last of them.
    fn skip_gaps_of_equal_width(&mut self) -> io::Result<bool> {
        let width = |gap: &[u8]| trailing(gap, is_blank) + memchr::memchr_iter(b'\n', gap).count();
        let gaps = self.output.run_around(is_space)?.zip(self.answer.run_around(is_space)?);
        let are_alike = gaps.is_some_and(|((output, output_rest), (answer, answer_rest))| {
            output_rest + answer_rest > 0 && width(output) == width(answer)
        });
        Ok(are_alike && self.skip_in_both(is_space)?)
    }

    /// Moves both cursors past the bytes that pass the test, and returns whether either moved.
    fn skip_in_both(&mut self, test: impl Fn(u8) -> bool) -> io::Result<bool> {
        Ok(self.output.skip_while(&test)? | self.answer.skip_while(&test)?)
    }
}

fn is_between_words(cursor: &mut StreamCursor<'_>) -> io::Result<bool> {
    Ok(cursor.peek()?.is_none_or(is_space)
        || cursor.window_behind().last().copied().is_none_or(is_space))
}

/// Returns how many bytes at the start of `a` and `b` are the same.
fn common_prefix(a: &[u8], b: &[u8], ignore_case: bool) -> usize {
    // Comparing whole blocks calls `memcmp`, which is fast even in an unoptimised build.
    const BLOCK: usize = 1024;
    let blocks = BLOCK
        * a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    let rest = a[blocks..].iter().zip(&b[blocks..]);
    blocks + rest.take_while(|(a, b)| a == b || (ignore_case && a.eq_ignore_ascii_case(b))).count()
}
