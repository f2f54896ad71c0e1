//! Reads single numbers, words and strings, in each notation.

use harness_base::text::visible;

use super::{SpecValidator, ValidationResult};
use crate::expression::{Expression, Interval};
use crate::input::Notation;
use crate::render;

impl<'a, 't> SpecValidator<'a, 't> {
    /// Reads a number with up to `digits` decimals, and checks its bounds. The bounds and the
    /// result are scaled to integers. `name` is put before the number in an error.
    pub(super) fn number(
        &mut self,
        name: &str,
        bounds: Interval,
        digits: u32,
        notation: Notation,
    ) -> ValidationResult<i128> {
        let word = self.number_word(bounds, (0, digits), notation);
        self.number_in(word, name, bounds, digits)
    }

    /// The text of the next number. In a `join`, nothing need follow a number, so it ends after as
    /// many digits as its bounds or its width allow.
    pub(super) fn number_word(
        &mut self,
        (low, high): Interval,
        (width, digits): (usize, u32),
        notation: Notation,
    ) -> &'t str {
        if notation != Notation::Joined {
            self.skip_spaces(notation == Notation::Json);
            return self.word(notation == Notation::Json);
        }
        let rest = self.rest();
        let end_of_digits = |start: usize, most: usize| {
            start + rest[start..].bytes().take(most).take_while(u8::is_ascii_digit).count()
        };
        let sign = usize::from(rest.starts_with('-'));
        let largest = if sign == 1 { low } else { high }.unsigned_abs() / 10u128.pow(digits);
        let whole = end_of_digits(
            sign,
            (1 + largest.checked_ilog10().unwrap_or(0) as usize).max(width.saturating_sub(sign)),
        );
        let has_fraction = digits > 0 && rest[whole..].starts_with('.');
        &rest[..if has_fraction { end_of_digits(whole + 1, digits as usize) } else { whole }]
    }

    /// Like [`Self::number`], for the word that comes next.
    pub(super) fn number_in(
        &mut self,
        word: &str,
        name: &str,
        (low, high): Interval,
        digits: u32,
    ) -> ValidationResult<i128> {
        let value = match word.split_once('.') {
            _ if digits == 0 => word.parse().ok(),
            Some((whole, fraction)) if fraction.len() <= digits as usize => {
                format!("{whole}{fraction:0<width$}", width = digits as usize).parse().ok()
            }
            _ => word.parse::<i128>().ok().and_then(|whole| whole.checked_mul(10i128.pow(digits))),
        };
        let Some(value) = value else {
            return self.expected(if digits == 0 {
                "an integer".to_owned()
            } else {
                format!("a number with up to {digits} decimals")
            });
        };
        if value < low || value > high {
            let (side, bound) =
                if value < low { ("below the lower", low) } else { ("above the upper", high) };
            let bound = if digits == 0 {
                bound.to_string()
            } else {
                (bound as f64 / 10f64.powi(digits as i32)).to_string()
            };
            return self.fail(format!("{name}{word} is {side} bound {bound}"));
        }
        self.offset += word.len();
        Ok(value)
    }

    /// Reads the longest of the words that comes next, since one may begin another, as `go` begins
    /// `go left`. Returns its index.
    pub(super) fn one_of(
        &mut self,
        words: &[String],
        notation: Notation,
    ) -> ValidationResult<usize> {
        let (start, mut longest) = (self.offset, None);
        for (index, word) in words.iter().enumerate().rev() {
            self.offset = start;
            if self.eat(&render::word(word, notation))
                && (notation == Notation::Joined
                    || self.word(notation == Notation::Json).is_empty())
                && longest.is_none_or(|(end, _)| self.offset >= end)
            {
                longest = Some((self.offset, index));
            }
        }
        self.offset = longest.map_or(start, |(end, _)| end);
        longest.map_or_else(
            || self.expected(format!("`{}`", visible(words.join("` or `")))),
            |(_, index)| Ok(index),
        )
    }

    /// The JSON string that comes next, and the number of bytes that it spans.
    fn quoted(&self) -> ValidationResult<(String, usize)> {
        let mut strings = serde_json::Deserializer::from_str(self.rest()).into_iter::<String>();
        let Some(Ok(text)) = strings.next() else { return self.expected("a quoted string") };
        Ok((text, strings.byte_offset()))
    }

    /// Reads a string, checks its characters and its length, and returns its characters' indices.
    pub(super) fn text(
        &mut self,
        length: &Expression,
        alphabet: &[char],
        notation: Notation,
    ) -> ValidationResult<Vec<i128>> {
        let most = usize::try_from(self.interval(length)?.1).unwrap_or(usize::MAX);
        let run = |goes_on: &dyn Fn(&char) -> bool| {
            self.rest().chars().take_while(goes_on).take(most).collect()
        };
        let with_size = |text: String| (text.len(), text);
        let (size, text) = match notation {
            Notation::Json => self.quoted().map(|(text, size)| (size, text))?,
            Notation::Joined => with_size(run(&|c| alphabet.contains(c))),
            Notation::Plain if most == 0 || alphabet.contains(&' ') => {
                with_size(run(&|&c| c != '\n'))
            }
            Notation::Plain => with_size(self.word(false).to_owned()),
        };
        let index = |character: char| match alphabet.iter().position(|&known| known == character) {
            Some(index) => Ok(index as i128),
            None => {
                self.fail(format!("`{}` is not in the alphabet", visible(character.to_string())))
            }
        };
        let indices: Vec<i128> = text.chars().map(index).collect::<ValidationResult<_>>()?;
        self.check_count(length, indices.len() as i128, "characters")?;
        self.offset += size;
        Ok(indices)
    }

    /// Has `read` read text that is joined without spaces. In JSON, that is all of one string.
    pub(super) fn joined<T>(
        &mut self,
        notation: Notation,
        read: impl FnOnce(&mut SpecValidator<'a, '_>) -> ValidationResult<T>,
    ) -> ValidationResult<T> {
        if notation != Notation::Json {
            let read = read(self)?;
            let has_ended = notation == Notation::Joined || self.word(false).is_empty();
            return if has_ended {
                Ok(read)
            } else {
                self.expected("a space or the end of the line")
            };
        }
        let (text, size) = self.quoted()?;
        let mut inner = SpecValidator {
            text: &text,
            offset: 0,
            bindings: self.bindings.clone(),
            round_offsets: None,
            ..*self
        };
        let read = read(&mut inner).and_then(|read| {
            if inner.rest().is_empty() { Ok(read) } else { inner.expected("the end of the string") }
        });
        (self.bindings, self.steps_left) = (inner.bindings, inner.steps_left);
        let read =
            read.map_err(|violation| super::Violation { offset: self.offset, ..violation })?;
        self.offset += size;
        Ok(read)
    }
}
