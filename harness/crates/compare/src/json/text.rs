//! A JSON value that is read where it lies in its text. Parsed into a tree, it would take about ten
//! times the memory.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::explain::show_start;

/// A longer value is quoted as it was written.
const LONGEST_TIDIED: usize = 4096;

/// One whole value that is known to be valid, with no space around it.
#[derive(Clone, Copy, PartialEq)]
pub struct Json<'a>(pub &'a str);

#[derive(Clone, Copy, PartialEq)]
pub enum JsonKind {
    Array,
    Object,
    String,
    Number,
    /// `true`, `false` or `null`
    Word,
}

impl<'a> Json<'a> {
    pub fn kind(self) -> JsonKind {
        match self.0.as_bytes()[0] {
            b'[' => JsonKind::Array,
            b'{' => JsonKind::Object,
            b'"' => JsonKind::String,
            b't' | b'f' | b'n' => JsonKind::Word,
            _ => JsonKind::Number,
        }
    }

    /// An array's elements.
    pub fn elements(self) -> impl Iterator<Item = Self> {
        let mut at = 1;
        std::iter::from_fn(move || {
            at += self.0.as_bytes()[at..].iter().position(|&byte| byte > b' ' && byte != b',')?;
            let element = (at + 1 < self.0.len()).then(|| self.element_at(at as u32))?;
            at += element.0.len();
            Some(element)
        })
    }

    /// Where an element begins. That takes a quarter of the memory of the element's `Json`.
    pub fn offset_of(self, element: Self) -> u32 {
        (element.0.as_ptr().addr() - self.0.as_ptr().addr()) as u32
    }

    pub fn element_at(self, offset: u32) -> Self {
        let rest = &self.0[offset as usize..];
        let (bytes, mut depth, mut end) = (rest.as_bytes(), 0usize, 0);
        loop {
            match bytes[end] {
                b'"' => end += string_length(&bytes[end..]) - 1,
                b'[' | b'{' => depth += 1,
                b']' | b'}' | b',' | ..=b' ' if depth == 0 => return Self(&rest[..end]),
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            end += 1;
        }
    }

    /// An object's members. Of two with the same key, the later counts.
    pub fn members(self) -> BTreeMap<String, Self> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(self.0).unwrap_or_default();
        members.into_iter().map(|(key, value)| (key, Self(value.get()))).collect()
    }

    /// A string's characters.
    pub fn characters(self) -> Cow<'a, str> {
        let plain = &self.0[1..self.0.len() - 1];
        if plain.contains('\\') {
            serde_json::from_str::<String>(self.0).unwrap_or_default().into()
        } else {
            plain.into()
        }
    }

    /// Shortens it so that it can be quoted in a message.
    pub fn brief(self) -> String {
        let parsed =
            (self.0.len() <= LONGEST_TIDIED).then(|| serde_json::from_str::<Value>(self.0).ok());
        let tidied = parsed.flatten().map(|value| value.to_string());
        show_start(tidied.as_deref().unwrap_or(self.0).as_bytes(), 50)
    }
}

/// With its quotes. A string that is not closed takes all the bytes.
pub fn string_length(bytes: &[u8]) -> usize {
    let mut end = 1;
    while let Some(next) = bytes.get(end..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if bytes[end + next] == b'"' {
            return end + next + 1;
        }
        end += next + 2;
    }
    bytes.len()
}
