//! Reads an input's text by its spec, and checks it on the way. Line breaks matter, but the amount
//! of space between items does not.

mod counts;
mod cursor;
mod items;
mod shapes;
mod statements;
mod words;

use super::bindings::Bindings;
use super::expression::{Expression, Interval};
use super::generate::MAX_VALUES;
use super::input::{Input, Notation, Style, Value};
use super::syntax::{Bounds, Spec};

/// A way in which an input breaks its spec.
#[derive(Clone, Default)]
struct Violation {
    /// The byte offset in the input at which it was found.
    offset: usize,
    message: String,
}

type ValidationResult<T> = Result<T, Violation>;

impl Spec {
    /// Checks that a text is a legal input. The error gives the input's line and the rule that it
    /// breaks.
    pub fn validate(&self, text: &str, style: Style) -> Result<(), String> {
        SpecValidator::new(self, text, style).input().map(drop)
    }

    /// Like [`Self::validate`], but also returns the input's values, so that it can be edited.
    pub fn read(&self, text: &str, style: Style) -> Result<Input, String> {
        SpecValidator { keeps_rounds: true, ..SpecValidator::new(self, text, style) }
            .input()
            .map(Input)
    }

    /// The offsets at which each round of an outermost `repeat` begins, and at which the last ends.
    pub(super) fn round_offsets(&self, text: &str) -> Option<Vec<usize>> {
        let mut validator = SpecValidator {
            round_offsets: Some(Vec::new()),
            ..SpecValidator::new(self, text, Style::Plain)
        };
        validator.input().ok().and(validator.round_offsets)
    }
}

/// Reads an input's text from start to end, following the statements of a spec. The sibling files
/// add methods to it.
struct SpecValidator<'a, 't> {
    spec: &'a Spec,
    text: &'t str,
    /// The byte offset of the first unread character.
    offset: usize,
    /// The notation of the items on the spec's lines. An `array` is JSON whatever this is.
    notation: Notation,
    bindings: Bindings<'a>,
    /// Without this, the values of a loop's rounds are dropped, which saves most of the memory.
    keeps_rounds: bool,
    round_offsets: Option<Vec<usize>>,
    /// A list whose length is unknown leaves this many words for the rest of its line.
    words_to_leave: usize,
    /// The line of the spec that is being applied, which errors name.
    spec_line: usize,
    /// How much more work is allowed. The branches of an `either` are tried one after another, so
    /// nested ones could otherwise take exponential time.
    steps_left: usize,
}

impl<'a, 't> SpecValidator<'a, 't> {
    fn new(spec: &'a Spec, text: &'t str, style: Style) -> Self {
        Self {
            spec,
            text,
            offset: 0,
            notation: spec.notation(style),
            bindings: Bindings::new(spec),
            keeps_rounds: false,
            round_offsets: None,
            words_to_leave: 0,
            spec_line: 0,
            steps_left: MAX_VALUES.saturating_add(text.len().saturating_mul(16)),
        }
    }

    fn input(&mut self) -> Result<Vec<Value>, String> {
        let read = self.block(&self.spec.statements).and_then(|values| {
            self.skip(char::is_whitespace);
            if self.rest().is_empty() {
                return Ok(values);
            }
            let message = format!("expected the end of the input, found {}", self.describe_next());
            Err(Violation { offset: self.offset, message })
        });
        read.map_err(|Violation { offset, message }| {
            format!("line {}: {message}", 1 + self.text[..offset].matches('\n').count())
        })
    }

    fn take_step(&mut self) -> ValidationResult<()> {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.ensure(self.steps_left > 0, "checking takes more than the limit of steps")
    }

    fn interval(&self, expression: &Expression) -> ValidationResult<Interval> {
        self.bindings
            .interval(expression)
            .map_or_else(|| self.fail("the spec's expression has no value here"), Ok)
    }

    /// Returns the widest range that the bounds can have, given what is known of the variables.
    fn bounds(&self, bounds: &Bounds) -> ValidationResult<Interval> {
        Ok((self.interval(&bounds.low)?.0, self.interval(&bounds.high)?.1))
    }

    /// Whether `read` would succeed here and take some text. Nothing is changed.
    fn can_read<T>(&mut self, read: impl FnOnce(&mut Self) -> ValidationResult<T>) -> bool {
        let before = (self.offset, self.bindings.clone());
        let can = read(self).is_ok() && self.offset > before.0;
        (self.offset, self.bindings) = before;
        can
    }

    /// Reads the first of some branches that fits, and returns its index with what it read. If none
    /// fits, the one that read furthest probably was meant, so its error is reported.
    fn first_that_fits<B, T>(
        &mut self,
        branches: &[B],
        read: impl Fn(&mut Self, &B) -> ValidationResult<T>,
    ) -> ValidationResult<(usize, T)> {
        let mut furthest = Violation::default();
        for (index, branch) in branches.iter().enumerate() {
            let before = (self.offset, self.bindings.clone());
            match self.take_step().and_then(|()| read(self, branch)) {
                Ok(read) => return Ok((index, read)),
                Err(violation) if violation.offset >= furthest.offset => furthest = violation,
                Err(_) => {}
            }
            (self.offset, self.bindings) = before;
        }
        Err(furthest)
    }
}
