//! Steps through the text, and words what is wrong at that place.

use super::{Checked, Reader};
use crate::text::{clip, visible};

impl<'a> Reader<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn skip(&mut self, test: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(test).len();
    }

    /// Within JSON a line break is just a space.
    pub(super) fn skip_spaces(&mut self, in_json: bool) {
        self.skip(|c| c.is_whitespace() && (in_json || c != '\n'));
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    pub(super) fn word(&self, in_json: bool) -> &'a str {
        let rest = self.rest();
        &rest[..rest
            .find(|c: char| c.is_whitespace() || (in_json && (c == ',' || c == ']')))
            .unwrap_or(rest.len())]
    }

    pub(super) fn found(&self) -> String {
        match self.word(false) {
            "" if self.rest().trim_start().is_empty() => "the end of the input".to_owned(),
            "" => "the end of the line".to_owned(),
            word => format!("`{}`", clip(&visible(word), 30)),
        }
    }

    pub(super) fn fail<T>(&self, why: impl AsRef<str>) -> Checked<T> {
        Err((self.at, format!("{} (input.spec, line {})", why.as_ref(), self.rule)))
    }

    pub(super) fn expected<T>(&self, what: impl AsRef<str>) -> Checked<T> {
        self.fail(format!("expected {}, found {}", what.as_ref(), self.found()))
    }

    pub(super) fn end_line(&mut self) -> Checked<()> {
        self.skip_spaces(false);
        if self.is_json || self.rest().is_empty() || self.rest().starts_with('\n') {
            Ok(())
        } else {
            self.expected("the end of the line")
        }
    }
}
