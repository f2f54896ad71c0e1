//! Steps through the input's text, and builds the error for a violation at the current offset.

use harness_base::text::{clip, visible};

use super::{SpecValidator, ValidationResult, Violation};
use crate::input::Notation;

impl<'a> SpecValidator<'_, 'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub(super) fn skip(&mut self, test: impl Fn(char) -> bool) {
        self.offset = self.text.len() - self.rest().trim_start_matches(test).len();
    }

    pub(super) fn skip_spaces(&mut self, and_line_breaks: bool) {
        self.skip(|c| c.is_whitespace() && (and_line_breaks || c != '\n'));
    }

    /// Moves past `text` if it comes next, and returns whether it did.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.offset += if is_next { text.len() } else { 0 };
        is_next
    }

    /// Returns the next word without moving. In JSON, `,` and `]` also end a word.
    pub(super) fn word(&self, in_json: bool) -> &'a str {
        let rest = self.rest();
        &rest[..rest
            .find(|c: char| c.is_whitespace() || (in_json && (c == ',' || c == ']')))
            .unwrap_or(rest.len())]
    }

    /// Describes what comes next, for an error message.
    pub(super) fn describe_next(&self) -> String {
        match self.word(false) {
            "" if self.rest().trim_start().is_empty() => "the end of the input".to_owned(),
            "" => "the end of the line".to_owned(),
            word => format!("`{}`", clip(&visible(word), 30)),
        }
    }

    /// Fails at the current offset, naming the line of the spec that is being applied.
    pub(super) fn fail<T>(&self, why: impl AsRef<str>) -> ValidationResult<T> {
        let message = format!("{} (input.spec, line {})", why.as_ref(), self.spec_line);
        Err(Violation { offset: self.offset, message })
    }

    pub(super) fn ensure(&self, holds: bool, why: &str) -> ValidationResult<()> {
        if holds { Ok(()) } else { self.fail(why) }
    }

    pub(super) fn expected<T>(&self, what: impl AsRef<str>) -> ValidationResult<T> {
        self.fail(format!("expected {}, found {}", what.as_ref(), self.describe_next()))
    }

    /// Fails if more text follows on this line, unless the whole input is JSON. The line break
    /// itself is left unread.
    pub(super) fn end_line(&mut self) -> ValidationResult<()> {
        self.skip_spaces(false);
        if self.notation == Notation::Json
            || self.rest().is_empty()
            || self.rest().starts_with('\n')
        {
            Ok(())
        } else {
            self.expected("the end of the line")
        }
    }
}
