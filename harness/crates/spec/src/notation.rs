//! The ways in which an input is written as text. The renderer and the validator both follow them.

use crate::syntax::{ItemKind, Spec};

/// How a whole input is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Items are separated by spaces, for a solution that reads its standard input.
    Plain,
    /// Every item is a JSON value on its own line, for a function-style solution.
    Arguments,
}

/// How one item is written, which depends on the style and on the item that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Notation {
    Plain,
    Json,
    /// Plain text with nothing around it, as a part of a `join`.
    Joined,
}

impl Spec {
    /// The notation of the items that stand directly on the spec's lines.
    pub(crate) fn notation(&self, style: Style) -> Notation {
        if self.is_json || style == Style::Arguments { Notation::Json } else { Notation::Plain }
    }
}

impl Notation {
    /// The notation of an item that stands among items of this notation.
    pub(crate) fn for_item(self, kind: &ItemKind) -> Self {
        if kind.is_always_json() { Self::Json } else { self }
    }

    /// Returns a string as it appears in the input, which in JSON is quoted.
    pub(crate) fn spell_string(self, string: String) -> String {
        if self == Self::Json { serde_json::Value::from(string).to_string() } else { string }
    }

    /// Returns a literal or a choice as it appears in the input. In JSON it is quoted, unless it is
    /// a JSON value already, such as `true` or `7`.
    pub(crate) fn spell_word(self, word: &str) -> String {
        if self == Self::Json && is_json_value(word) {
            return word.to_owned();
        }
        self.spell_string(word.to_owned())
    }
}

fn is_json_value(text: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// How the elements of a list are laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    JsonArray,
    /// Each element has a line of its own.
    Lines,
    /// The elements share a line.
    Spaces,
}

impl Layout {
    /// The layout of an item's elements: its numbers, its edges or its rows.
    pub(crate) fn of_item(kind: &ItemKind, notation: Notation) -> Self {
        match notation {
            Notation::Json => Self::JsonArray,
            _ if kind.has_own_lines() => Self::Lines,
            _ => Self::Spaces,
        }
    }

    /// The layout within one row of a grid, or within one edge of a graph.
    pub(crate) fn of_row(notation: Notation) -> Self {
        if notation == Notation::Json { Self::JsonArray } else { Self::Spaces }
    }
}

/// Whether the first line of `text` that is not blank has the same words as `line`.
pub(crate) fn first_line_is(text: &str, line: &str) -> bool {
    let first_line = text.trim_start().lines().next();
    first_line.is_some_and(|first| first.split_whitespace().eq(line.split_whitespace()))
}
