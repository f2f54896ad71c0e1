//! Steps through the input's text, and builds the error for a violation at the current offset.

use harness_base::text::{clip, visible};

use super::{ValidationResult, Validator, Violation};
use crate::notation::Notation;

/// An error message quotes at most this many characters of a word.
const MAX_QUOTED_CHARACTERS: usize = 30;

impl<'t> Validator<'_, 't> {
    /// The text that is still unread.
    pub(super) fn rest(&self) -> &'t str {
        &self.text[self.offset..]
    }

    /// Moves forward until only `rest` is unread. It must be an ending of the text.
    pub(super) fn skip_to(&mut self, rest: &str) {
        self.offset = self.text.len() - rest.len();
    }

    pub(super) fn skip_while(&mut self, is_skipped: impl Fn(char) -> bool) {
        self.skip_to(self.rest().trim_start_matches(is_skipped));
    }

    /// Skips spaces and line breaks.
    pub(super) fn skip_whitespace(&mut self) {
        self.skip_while(char::is_whitespace);
    }

    /// Skips whitespace, but stays on the current line.
    pub(super) fn skip_spaces(&mut self) {
        self.skip_while(|c| c.is_whitespace() && c != '\n');
    }

    /// Whether only whitespace is left.
    pub(super) fn is_at_end_of_input(&self) -> bool {
        self.rest().trim_start().is_empty()
    }

    /// Moves past `text` if it comes next, and returns whether it did.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        if is_next {
            self.offset += text.len();
        }
        is_next
    }

    /// Moves past `text`, which must come next.
    pub(super) fn expect(&mut self, text: &str) -> ValidationResult<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(format!("`{text}`"))) }
    }

    /// Returns the text up to the next whitespace, without moving. In JSON, `,` and `]` also end a
    /// word.
    pub(super) fn peek_word(&self, notation: Notation) -> &'t str {
        let is_json = notation == Notation::Json;
        let ends_word = |c: char| c.is_whitespace() || (is_json && (c == ',' || c == ']'));
        let rest = self.rest();
        let end = rest.find(ends_word).unwrap_or(rest.len());
        &rest[..end]
    }

    /// Whether a word may end here. Among the parts of a `join`, one may end anywhere.
    pub(super) fn is_at_word_end(&self, notation: Notation) -> bool {
        notation == Notation::Joined || self.peek_word(notation).is_empty()
    }

    /// Fails if more text follows on this line, unless the whole input is JSON. The line break
    /// itself is left unread.
    pub(super) fn expect_line_end(&mut self) -> ValidationResult<()> {
        self.skip_spaces();
        let is_at_line_end = self.rest().is_empty() || self.rest().starts_with('\n');
        if is_at_line_end || self.notation == Notation::Json {
            return Ok(());
        }
        Err(self.expected("the end of the line"))
    }

    /// Describes what comes next, for an error message.
    pub(super) fn describe_next(&self) -> String {
        let word = self.peek_word(Notation::Plain);
        if !word.is_empty() {
            format!("`{}`", clip(&visible(word), MAX_QUOTED_CHARACTERS))
        } else if self.is_at_end_of_input() {
            "the end of the input".to_owned()
        } else {
            "the end of the line".to_owned()
        }
    }

    /// The violation of a rule at the current offset. It names the line of the spec that is being
    /// applied.
    pub(super) fn violation(&self, why: impl AsRef<str>) -> Violation {
        let message = format!("{} (input.spec, line {})", why.as_ref(), self.spec_line);
        Violation { offset: self.offset, message }
    }

    /// The violation for when something other than `what` comes next.
    pub(super) fn expected(&self, what: impl AsRef<str>) -> Violation {
        self.violation(format!("expected {}, found {}", what.as_ref(), self.describe_next()))
    }
}
