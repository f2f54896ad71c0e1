//! Reads and checks a single number: an `int`, a `real`, or the value of an expression.
//!
//! A number with decimals is handled as an integer without its point, and so are its bounds: with
//! two decimals, `1.5` is 150.

use std::fmt::{self, Display};

use super::{ValidationResult, Validator, Violation};
use crate::expression::Expression;
use crate::input::Value;
use crate::interval::Interval;
use crate::notation::Notation;
use crate::syntax::{IntItem, Item, NumberFormat};

/// What an error shows before a number: `n = ` if its variable is `n`, and nothing if it has none.
#[derive(Clone, Copy)]
struct Label<'a> {
    name: Option<&'a str>,
}

const NO_LABEL: Label<'_> = Label { name: None };

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => write!(f, "{name} = "),
            None => Ok(()),
        }
    }
}

impl<'t> Validator<'_, 't> {
    /// Reads an `int` item, checks all its options, and binds its variable.
    pub(super) fn int(
        &mut self,
        item: &Item,
        int: &IntItem,
        notation: Notation,
    ) -> ValidationResult<Value> {
        let spec = self.spec;
        let label = Label { name: item.slot.map(|slot| spec.variables[slot].name.as_str()) };
        let range = self.range(&int.bounds)?;
        let word = self.find_number(range, int.format, notation);
        let number = self.accept_number(word, label, range, int.format.decimals)?;
        let width = int.format.width;
        if width > 0 && word != format!("{number:0width$}") {
            let message = format!("{label}{word} is not padded to {width} characters");
            return Err(self.violation(message));
        }
        self.check_step(int, number)?;
        self.bindings.bind_integer(item, number);
        self.check_total(item, int, format_args!("{label}{number}"))?;
        Ok(self.bindings.int_value(item, number))
    }

    /// Checks that a number is a whole number of steps above its lower bound. That is left
    /// unchecked while the bound or the step depends on an unknown `let`.
    pub(super) fn check_step(&self, int: &IntItem, number: i128) -> ValidationResult<()> {
        let Some(step) = &int.step else { return Ok(()) };
        let starts = self.interval(&int.bounds.low)?;
        let steps = self.interval(step)?;
        if !starts.is_single() || !steps.is_single() {
            return Ok(());
        }
        let start = starts.low;
        let step = steps.low;
        if step > 0 && (number - start) % step != 0 {
            let message = format!("{number} is not reached from {start} in steps of {step}");
            return Err(self.violation(message));
        }
        Ok(())
    }

    /// Checks that the sum of an item's values so far is within its `total`. `latest` describes the
    /// last of them in an error.
    pub(super) fn check_total(
        &self,
        item: &Item,
        int: &IntItem,
        latest: impl Display,
    ) -> ValidationResult<()> {
        let Some(total) = &int.total else { return Ok(()) };
        let most = self.interval(total)?.high;
        let sum = self.bindings.total(item);
        if sum > most {
            return Err(self.violation(format!("{latest} takes the total to {sum}, above {most}")));
        }
        Ok(())
    }

    /// Reads the value of an item that is an expression, such as `n - 1`, and binds its variable.
    pub(super) fn computed(
        &mut self,
        item: &Item,
        expression: &Expression,
        notation: Notation,
    ) -> ValidationResult<Value> {
        let range = self.interval(expression)?;
        let word = self.find_number(range, NumberFormat::INTEGER, notation);
        if range.is_single() && word.parse() != Ok(range.low) {
            return Err(self.expected(range.low.to_string()));
        }
        let number = self.accept_number(word, NO_LABEL, range, 0)?;
        // If the expression uses one `let` that is still unknown, the number reveals its value: `2
        // * n` read as 4 makes `n` 2. With several unknowns, none can be solved for.
        let unknown = self.bindings.unknown_slots(expression);
        let has_several_unknowns = unknown.iter().any(|&slot| slot != unknown[0]);
        if !has_several_unknowns {
            self.check_count(expression, number, "as a value")?;
        }
        self.bindings.bind_integer(item, number);
        Ok(Value::Fixed(number))
    }

    /// Reads an integer that lies in a range.
    pub(super) fn integer(
        &mut self,
        range: Interval,
        notation: Notation,
    ) -> ValidationResult<i128> {
        self.number(range, NumberFormat::INTEGER, notation)
    }

    /// Reads a number that lies in a range, and has no more decimals than its format.
    pub(super) fn number(
        &mut self,
        range: Interval,
        format: NumberFormat,
        notation: Notation,
    ) -> ValidationResult<i128> {
        let word = self.find_number(range, format, notation);
        self.accept_number(word, NO_LABEL, range, format.decimals)
    }

    /// Moves to the start of the next number, and returns its text.
    fn find_number(
        &mut self,
        range: Interval,
        format: NumberFormat,
        notation: Notation,
    ) -> &'t str {
        match notation {
            Notation::Joined => return joined_number(self.rest(), range, format),
            Notation::Json => self.skip_whitespace(),
            Notation::Plain => self.skip_spaces(),
        }
        self.peek_word(notation)
    }

    /// Checks that `word`, which comes next, is a number in a range, and moves past it.
    fn accept_number(
        &mut self,
        word: &str,
        label: Label<'_>,
        range: Interval,
        decimals: u32,
    ) -> ValidationResult<i128> {
        let Some(number) = parse_scaled(word, decimals) else {
            return Err(self.expected_a_number(decimals));
        };
        if number < range.low {
            let bound = show_scaled(range.low, decimals);
            return Err(self.violation(format!("{label}{word} is below the lower bound {bound}")));
        }
        if number > range.high {
            let bound = show_scaled(range.high, decimals);
            return Err(self.violation(format!("{label}{word} is above the upper bound {bound}")));
        }
        self.offset += word.len();
        Ok(number)
    }

    fn expected_a_number(&self, decimals: u32) -> Violation {
        if decimals == 0 {
            self.expected("an integer")
        } else {
            self.expected(format!("a number with up to {decimals} decimals"))
        }
    }
}

/// The number at the start of `text`, inside a `join`. More digits may follow it there, so it ends
/// after as many as its range or its width allows.
fn joined_number(text: &str, range: Interval, format: NumberFormat) -> &str {
    let is_negative = text.starts_with('-');
    let sign_length = if is_negative { 1 } else { 0 };
    let furthest_bound = if is_negative { range.low } else { range.high };
    let largest_whole_part = furthest_bound.unsigned_abs() / 10u128.pow(format.decimals);
    let digits_of_bound = 1 + largest_whole_part.checked_ilog10().unwrap_or(0) as usize;
    let digits_of_width = format.width.saturating_sub(sign_length);

    let mut end = sign_length;
    end += leading_digits(&text[end..], digits_of_bound.max(digits_of_width));
    if format.decimals > 0 && text[end..].starts_with('.') {
        end += 1;
        end += leading_digits(&text[end..], format.decimals as usize);
    }
    &text[..end]
}

/// How many digits `text` begins with, up to `most`.
fn leading_digits(text: &str, most: usize) -> usize {
    text.bytes().take(most).take_while(u8::is_ascii_digit).count()
}

/// Parses a number with up to this many decimals, and scales it to an integer.
fn parse_scaled(word: &str, decimals: u32) -> Option<i128> {
    if decimals == 0 {
        return word.parse().ok();
    }
    let Some((whole, fraction)) = word.split_once('.') else {
        let whole: i128 = word.parse().ok()?;
        return whole.checked_mul(10i128.pow(decimals));
    };
    let width = decimals as usize;
    if fraction.len() > width {
        return None;
    }
    format!("{whole}{fraction:0<width$}").parse().ok()
}

/// Shows a scaled number in a message: 150 with two decimals is `1.5`.
fn show_scaled(number: i128, decimals: u32) -> String {
    if decimals == 0 {
        return number.to_string();
    }
    let unscaled = number as f64 / 10f64.powi(decimals as i32);
    unscaled.to_string()
}
