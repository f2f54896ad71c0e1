//! Comparison in order. Identical bytes are skipped a block at a time, and the rules are
//! consulted only where the two streams differ.

use std::io;

use super::cursor::Cursor;
use super::{Mismatch, diff, explain, is_blank, is_space, leading, number, trailing};
use crate::model::{Comparison, Mode, Tolerance};

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    Exact,
    FreeAtLineEnds,
    /// Also, a line break and a space are the same.
    SameWidth,
    FreeWithinLines,
    Free,
}

struct Walk<'a> {
    output: Cursor<'a>,
    answer: Cursor<'a>,
    spacing: Spacing,
    ignore_case: bool,
    tolerance: Option<Tolerance>,
}

pub fn compare<'a>(
    output: Cursor<'a>,
    answer: Cursor<'a>,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let mut walk = Walk::new(output, answer, comparison);
    if walk.reaches_the_end()? {
        return Ok(None);
    }
    let (output, answer) = (walk.output.excerpt()?, walk.answer.excerpt()?);
    let mut message = explain::difference(&output, &answer, comparison);
    if let Some(only) = walk.trivial_difference()? {
        message = format!("{message} ({only})");
    }
    let diff = diff::around(&output, &answer, comparison, |output, answer| {
        are_equal(output, answer, comparison)
    });
    Ok(Some(Mismatch { message, diff }))
}

/// Whether two texts in memory match.
pub fn are_equal(mut output: &[u8], mut answer: &[u8], comparison: &Comparison) -> bool {
    let mut walk = Walk::new(Cursor::new(&mut output), Cursor::new(&mut answer), comparison);
    matches!(walk.reaches_the_end(), Ok(true))
}

impl<'a> Walk<'a> {
    fn new(output: Cursor<'a>, answer: Cursor<'a>, comparison: &Comparison) -> Self {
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

    /// Otherwise it stops at the mismatch.
    fn reaches_the_end(&mut self) -> io::Result<bool> {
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

    /// Goes on from a mismatch under ever looser rules, to learn whether they would pass it.
    fn trivial_difference(&mut self) -> io::Result<Option<&'static str>> {
        let (mut case, mut spacing) = (false, false);
        loop {
            let bytes = self.output.peek()?.zip(self.answer.peek()?);
            if !self.ignore_case && bytes.is_some_and(|(a, b)| a != b && a.eq_ignore_ascii_case(&b))
            {
                (self.ignore_case, case) = (true, true);
            } else if self.spacing != Spacing::Free {
                (self.spacing, spacing) = (Spacing::Free, true);
            } else {
                return Ok(None);
            }
            if self.reaches_the_end()? {
                return Ok(Some(match (spacing, case) {
                    (true, true) => "only whitespace and letter case differ",
                    (true, false) => "only whitespace differs",
                    (false, _) => "only letter case differs",
                }));
            }
        }
    }

    fn skip_close_numbers(&mut self) -> io::Result<bool> {
        let Some(tolerance) = self.tolerance else { return Ok(false) };
        let in_word = |byte| !is_space(byte);
        let (Some((output, output_rest)), Some((answer, answer_rest))) =
            (self.output.run_around(in_word)?, self.answer.run_around(in_word)?)
        else {
            return Ok(false);
        };
        // Otherwise one side is looking back at a word that was settled already.
        let are_in_step = output.len() - output_rest == answer.len() - answer_rest;
        if !are_in_step
            || output_rest + answer_rest == 0
            || !number::are_close(output, answer, tolerance)
        {
            return Ok(false);
        }
        self.output.advance(output_rest);
        self.answer.advance(answer_rest);
        Ok(true)
    }

    /// Moves past whitespace that the rules let differ, and tells whether that settled it.
    fn skip_spacing(&mut self) -> io::Result<bool> {
        if self.spacing == Spacing::SameWidth && self.skip_gaps_of_one_width()? {
            return Ok(true);
        }
        let may_skip = match self.spacing {
            Spacing::Exact => false,
            Spacing::FreeAtLineEnds | Spacing::SameWidth => {
                // Looking before moving keeps a mismatch at the place where it begins.
                let (output, answer) = (self.output.in_reach()?, self.answer.in_reach()?);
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

    /// A gap is as wide as its line breaks and the spaces after the last of them.
    fn skip_gaps_of_one_width(&mut self) -> io::Result<bool> {
        let width = |gap: &[u8]| trailing(gap, is_blank) + memchr::memchr_iter(b'\n', gap).count();
        let gaps = self.output.run_around(is_space)?.zip(self.answer.run_around(is_space)?);
        let are_alike = gaps.is_some_and(|((output, output_rest), (answer, answer_rest))| {
            output_rest + answer_rest > 0 && width(output) == width(answer)
        });
        Ok(are_alike && self.skip_in_both(is_space)?)
    }

    fn skip_in_both(&mut self, test: impl Fn(u8) -> bool) -> io::Result<bool> {
        Ok(self.output.skip_while(&test)? | self.answer.skip_while(&test)?)
    }
}

fn is_between_words(cursor: &mut Cursor<'_>) -> io::Result<bool> {
    Ok(cursor.peek()?.is_none_or(is_space) || cursor.behind().last().copied().is_none_or(is_space))
}

fn common_prefix(a: &[u8], b: &[u8], ignore_case: bool) -> usize {
    // Long blocks go to `memcmp`, which is fast at any optimisation level.
    const BLOCK: usize = 1024;
    let blocks = BLOCK
        * a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    let rest = a[blocks..].iter().zip(&b[blocks..]);
    blocks + rest.take_while(|(a, b)| a == b || (ignore_case && a.eq_ignore_ascii_case(b))).count()
}
