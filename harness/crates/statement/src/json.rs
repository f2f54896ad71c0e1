//! Finds JSON values in text, and rewrites the near-JSON that statements use.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

/// Whether the text is exactly one JSON value.
pub fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Whether the text holds nothing but JSON values, of which there may be any number.
pub(crate) fn has_only_values(text: &str) -> bool {
    Deserializer::from_str(text).into_iter::<IgnoredAny>().all(|value| value.is_ok())
}

/// The offset just past the JSON value that the text begins with, if it begins with one.
pub(crate) fn end_of_first_value(text: &str) -> Option<usize> {
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Ok(_)) => Some(values.byte_offset()),
        _ => None,
    }
}

/// The text as a JSON string, with its quotes and escapes.
pub(crate) fn json_string(text: &str) -> String {
    Value::from(text).to_string()
}

/// Whether a character may be part of a name such as `max_depth2`.
pub(crate) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Rewrites as JSON the strings in single or curly quotes, and Python's `True`, `False` and `None`.
/// The `#` that ends a level of a tree becomes a string. All else stays as it is.
pub(crate) fn with_json_literals(text: &str) -> String {
    let mut rewritten = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(piece) = first_piece(rest) {
        rewritten += &piece.json;
        rest = &rest[piece.length..];
    }
    rewritten
}

/// A string, a word or a single character at the start of a text.
struct Piece<'t> {
    /// How JSON writes the piece.
    json: Cow<'t, str>,
    /// How many bytes the piece takes in the text.
    length: usize,
}

impl<'t> Piece<'t> {
    fn unchanged(text: &'t str) -> Self {
        Self { json: Cow::Borrowed(text), length: text.len() }
    }
}

/// Returns `None` if the text is empty.
fn first_piece(text: &str) -> Option<Piece<'_>> {
    let first = text.chars().next()?;
    let string = match first {
        '"' => end_of_first_value(text).map(|end| Piece::unchanged(&text[..end])),
        '\'' => quoted_string(text, '\'', '\''),
        '‘' => quoted_string(text, '‘', '’'),
        '“' => quoted_string(text, '“', '”'),
        _ => None,
    };
    if string.is_some() {
        return string;
    }

    let word_length = text.find(|c| !is_name_character(c)).unwrap_or(text.len());
    let length = word_length.max(first.len_utf8());
    let json = match &text[..length] {
        "#" => "\"#\"",
        "True" => "true",
        "False" => "false",
        "None" => "null",
        other => other,
    };
    Some(Piece { json: Cow::Borrowed(json), length })
}

/// The string between these quotes that the text begins with, or `None` if it is never closed.
fn quoted_string(text: &str, opening: char, closing: char) -> Option<Piece<'static>> {
    let (content, after) = text.strip_prefix(opening)?.split_once(closing)?;
    Some(Piece { json: Cow::Owned(json_string(content)), length: text.len() - after.len() })
}
