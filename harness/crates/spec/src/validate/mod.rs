//! Reads an input's text by its spec, and checks it on the way. Line breaks matter, but the amount
//! of space between items does not.
//!
//! The validator does not backtrack: once a branch has been read, it is kept.
//!
//! A *round* is one pass through a `repeat`, or one element of a `list` or an `array`.

mod branches;
mod counts;
mod cursor;
mod hidden;
mod items;
mod lines;
mod lists;
mod loops;
mod numbers;
mod shapes;
mod statements;
mod words;

use crate::bindings::Bindings;
use crate::expression::Expression;
use crate::generate::MAX_VALUES;
use crate::input::{Input, Value};
use crate::interval::Interval;
use crate::notation::{Notation, Style};
use crate::syntax::{Bounds, Spec};

/// The validator refuses an input once it has taken this many steps, and [`STEPS_PER_BYTE`] more
/// for each byte. A step is one statement, round, branch or try at the value of a `let`. The number
/// is the most values that a generated input may have, since a round with no text takes a step too.
const BASE_STEPS: usize = MAX_VALUES;
/// The extra steps for each byte, which let a long input try several branches on each line. It is a
/// rule of thumb.
const STEPS_PER_BYTE: usize = 16;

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
        Validator::new(self, text, style).run()?;
        Ok(())
    }

    /// Like [`Self::validate`], but also returns the input's values, so that it can be edited.
    pub fn read(&self, text: &str, style: Style) -> Result<Input, String> {
        let mut validator = Validator::new(self, text, style);
        validator.keeps_rounds = true;
        let values = validator.run()?;
        Ok(Input { values })
    }

    /// The byte offsets at which each round of an outermost `repeat` begins, and at which the last
    /// ends. Returns `None` if the text is not a legal input in the plain style.
    pub(crate) fn round_offsets(&self, text: &str) -> Option<Vec<usize>> {
        let mut validator = Validator::new(self, text, Style::Plain);
        validator.round_offsets = Some(Vec::new());
        validator.run().ok()?;
        validator.round_offsets
    }
}

/// Reads an input's text from start to end, following the statements of a spec. The sibling files
/// add methods to it.
struct Validator<'a, 't> {
    spec: &'a Spec,
    text: &'t str,
    /// The byte offset of the first unread character.
    offset: usize,
    /// The notation of the items on the spec's lines. An `array` is JSON whatever this is.
    notation: Notation,
    bindings: Bindings<'a>,
    /// Whether the values of a loop's rounds are kept. Dropping them saves most of the memory, when
    /// the input is only to be checked.
    keeps_rounds: bool,
    /// Where the rounds of an outermost `repeat` begin. They are recorded only if this is `Some`.
    round_offsets: Option<Vec<usize>>,
    /// How many words at the end of the current line belong to the items after the list that is
    /// being read. It is 2 in `ints(int(0, 9), 0, 4), 0, "end"`. A list of unknown length stops
    /// before them.
    words_after_list: usize,
    /// The line of the spec that is being applied, which errors name.
    spec_line: usize,
    /// How much more work is allowed. The branches of an `either` are tried one after another, so
    /// nested ones could otherwise take exponential time.
    steps_left: usize,
}

impl<'a, 't> Validator<'a, 't> {
    fn new(spec: &'a Spec, text: &'t str, style: Style) -> Self {
        let steps_for_text = text.len().saturating_mul(STEPS_PER_BYTE);
        Self {
            spec,
            text,
            offset: 0,
            notation: spec.notation(style),
            bindings: Bindings::new(spec),
            keeps_rounds: false,
            round_offsets: None,
            words_after_list: 0,
            spec_line: 0,
            steps_left: BASE_STEPS.saturating_add(steps_for_text),
        }
    }

    /// Reads the whole input. The error begins with the line of the input that it is about.
    fn run(&mut self) -> Result<Vec<Value>, String> {
        self.whole_input().map_err(|violation| {
            let line = 1 + self.text[..violation.offset].matches('\n').count();
            format!("line {line}: {}", violation.message)
        })
    }

    fn whole_input(&mut self) -> ValidationResult<Vec<Value>> {
        let values = self.block(&self.spec.statements)?;
        self.skip_whitespace();
        if !self.rest().is_empty() {
            // No line of the spec is to blame, so the message names none.
            let message = format!("expected the end of the input, found {}", self.describe_next());
            return Err(Violation { offset: self.offset, message });
        }
        Ok(values)
    }

    /// Counts one step of work, and fails if it was the last that is allowed.
    fn take_step(&mut self) -> ValidationResult<()> {
        self.steps_left = self.steps_left.saturating_sub(1);
        if self.steps_left == 0 {
            return Err(self.violation("checking takes more than the limit of steps"));
        }
        Ok(())
    }

    /// The values that an expression may have, given what is known of the variables.
    fn interval(&self, expression: &Expression) -> ValidationResult<Interval> {
        self.bindings.interval(expression).ok_or_else(|| self.undefined_expression())
    }

    /// The widest range that the bounds can have, given what is known of the variables.
    fn range(&self, bounds: &Bounds) -> ValidationResult<Interval> {
        self.bindings.range(bounds).ok_or_else(|| self.undefined_expression())
    }

    fn undefined_expression(&self) -> Violation {
        self.violation("the spec's expression has no value here")
    }
}
