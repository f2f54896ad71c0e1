//! A JSON value that is read where it lies in its text. Parsed into a tree, it would take about ten
//! times the memory.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::shorten;

/// A value up to this length is quoted in compact form. A longer one is quoted as it was written.
const LONGEST_COMPACTED: usize = 4096;

/// One whole value that is known to be valid, with no space around it. Two are `==` only if they
/// are written alike.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Json<'a> {
    pub(super) text: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum JsonKind {
    Array,
    Object,
    String,
    Number,
    /// `true`, `false` or `null`.
    Keyword,
}

impl<'a> Json<'a> {
    /// The text must be one valid value, with no space around it.
    pub(super) fn new(text: &'a str) -> Self {
        Self { text }
    }

    pub(super) fn kind(self) -> JsonKind {
        match self.text.as_bytes()[0] {
            b'[' => JsonKind::Array,
            b'{' => JsonKind::Object,
            b'"' => JsonKind::String,
            b't' | b'f' | b'n' => JsonKind::Keyword,
            _ => JsonKind::Number,
        }
    }

    /// An array's elements.
    pub(super) fn elements(self) -> impl Iterator<Item = Self> {
        let bytes = self.text.as_bytes();
        let closing_bracket = bytes.len() - 1;
        let mut offset = "[".len();
        std::iter::from_fn(move || {
            // This skips whitespace and the comma.
            offset += bytes[offset..].iter().position(|&byte| byte > b' ' && byte != b',')?;
            if offset >= closing_bracket {
                return None;
            }
            let element = self.element_at(offset as u32);
            offset += element.text.len();
            Some(element)
        })
    }

    /// Where an element of this array begins in the array's text. Sorting stores these 4-byte
    /// offsets in place of the elements, whose `Json`s take 16 bytes each.
    pub(super) fn offset_of(self, element: Self) -> u32 {
        (element.text.as_ptr().addr() - self.text.as_ptr().addr()) as u32
    }

    /// The element of this array that begins at an offset in the array's text.
    pub(super) fn element_at(self, offset: u32) -> Self {
        let rest = &self.text[offset as usize..];
        let bytes = rest.as_bytes();
        let mut depth = 0usize;
        let mut end = 0;
        loop {
            match bytes[end] {
                // Outside all its brackets, the element ends at a bracket, a comma or whitespace.
                b']' | b'}' | b',' | ..=b' ' if depth == 0 => return Self { text: &rest[..end] },
                b'"' => {
                    end += string_length(&bytes[end..]);
                    continue;
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            end += 1;
        }
    }

    /// An object's members, by their keys. Of two with the same key, the later counts.
    pub(super) fn members(self) -> BTreeMap<String, Self> {
        let members: BTreeMap<String, &RawValue> =
            serde_json::from_str(self.text).unwrap_or_default();
        members.into_iter().map(|(key, value)| (key, Self::new(value.get()))).collect()
    }

    /// A string's characters, without its quotes and with its escapes resolved.
    pub(super) fn characters(self) -> Cow<'a, str> {
        let between_quotes = &self.text[1..self.text.len() - 1];
        if between_quotes.contains('\\') {
            serde_json::from_str::<String>(self.text).unwrap_or_default().into()
        } else {
            between_quotes.into()
        }
    }

    /// Whether a number is written with neither a decimal point nor an exponent.
    pub(super) fn is_written_as_integer(self) -> bool {
        !self.text.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E'))
    }

    /// The start of the value, as a message quotes it.
    pub(super) fn shortened(self) -> String {
        if self.text.len() <= LONGEST_COMPACTED
            && let Ok(value) = serde_json::from_str::<Value>(self.text)
        {
            return shorten::shortened(value.to_string().as_bytes());
        }
        shorten::shortened(self.text.as_bytes())
    }
}

/// The length of the string that the bytes begin with, counting both its quotes. A string that is
/// not closed takes all the bytes.
pub(super) fn string_length(bytes: &[u8]) -> usize {
    let mut position = 1;
    while let Some(rest) = bytes.get(position..)
        && let Some(distance) = memchr::memchr2(b'"', b'\\', rest)
    {
        position += distance;
        if bytes[position] == b'"' {
            return position + 1;
        }
        // This skips the backslash, and the byte that it escapes.
        position += 2;
    }
    bytes.len()
}
