//! Deserializes a TOML file, so that every error gives its file, line and key.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::text::{display_path, read_small_file};

/// A parsed table, which knows where each of its keys and values was written.
pub type TomlTable<'a> = Spanned<DeTable<'a>>;

/// The text of a TOML file, and the name by which errors call it.
pub struct TomlFile {
    name: String,
    text: Cow<'static, str>,
}

impl TomlFile {
    /// Reads a file from the disk, without parsing it yet.
    pub fn read(path: &Path) -> Result<Self> {
        let name = display_path(path);
        let text = read_small_file(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, text: text.into() })
    }

    /// A file that is compiled into the harness.
    pub fn built_in(name: &str, text: &'static str) -> Self {
        Self { name: name.to_owned(), text: text.into() }
    }

    /// Parses the file into its top-level table.
    pub fn parse(&self) -> Result<TomlTable<'_>> {
        DeTable::parse(&self.text).map_err(|error| self.syntax_error(&error))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or_default();
        let remark = look_alike_remark(self.line_at(span.start));
        anyhow!("{}: {}{remark}", self.place(span), error.message())
    }

    /// The line that has the byte at this offset.
    fn line_at(&self, offset: usize) -> &str {
        let before = self.text.get(..offset).unwrap_or_default();
        let start = match before.rfind('\n') {
            Some(line_break) => line_break + 1,
            None => 0,
        };
        self.text[start..].split('\n').next().unwrap_or_default()
    }

    /// Deserializes the whole file. Keys that `T` does not have are passed over.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        self.deserialize_table(self.parse()?)
    }

    /// Deserializes a table that came from [`parse`](Self::parse).
    pub fn deserialize_table<T: DeserializeOwned>(&self, table: TomlTable<'_>) -> Result<T> {
        T::deserialize(Deserializer::from(table))
            .map_err(|error| self.error(error.span().unwrap_or_default(), error.message()))
    }

    /// The file and the line where a span of bytes begins, as in `problem.toml:3`.
    pub fn place(&self, span: Range<usize>) -> String {
        let start = span.start.min(self.text.len());
        let before = &self.text.as_bytes()[..start];
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        format!("{}:{line}", self.name)
    }

    /// An error about the key or the value that is written at `span`, as in
    /// ``problem.toml:3: `time-limit`: CAUSE``.
    pub fn error(&self, span: Range<usize>, cause: impl Display) -> Error {
        let place = self.place(span.clone());
        if let Ok(table) = self.parse()
            && let Some(key) = key_at(table.get_ref(), span.start)
        {
            return anyhow!("{place}: `{key}`: {cause}");
        }
        anyhow!("{place}: {cause}")
    }
}

/// A clause for the end of a syntax error, which names the first character of the line that is easy
/// to overlook or to take for another. Such characters come from pasting, or from saving in another
/// encoding. The clause is empty if there is none.
fn look_alike_remark(line: &str) -> String {
    for character in line.chars() {
        if let Some(name) = look_alike_name(character) {
            return format!("; the line has {name} (U+{:04X})", u32::from(character));
        }
    }
    String::new()
}

fn look_alike_name(character: char) -> Option<&'static str> {
    match character {
        '\0' => Some("a NUL byte"),
        '\u{a0}' | '\u{202f}' => Some("a no-break space"),
        '\u{200b}' | '\u{feff}' => Some("an invisible character"),
        '‘' | '’' | '“' | '”' => Some("a curly quote"),
        '\u{ff01}'..='\u{ff5e}' => Some("a full-width character"),
        _ if character.is_whitespace() && !character.is_ascii() => Some("an unusual space"),
        _ => None,
    }
}

/// The innermost key that is written at this offset, or whose value is.
fn key_at(table: &DeTable<'_>, offset: usize) -> Option<String> {
    for (key, value) in table.iter() {
        if let Some(inner_key) = key_within(value.get_ref(), offset) {
            return Some(inner_key);
        }
        if key.span().contains(&offset) || value.span().contains(&offset) {
            return Some(key.get_ref().to_string());
        }
    }
    None
}

/// Like [`key_at`], for a value. Only a table and an array of tables have keys.
fn key_within(value: &DeValue<'_>, offset: usize) -> Option<String> {
    match value {
        DeValue::Table(table) => key_at(table, offset),
        DeValue::Array(array) => array
            .iter()
            .filter_map(|element| element.get_ref().as_table())
            .find_map(|table| key_at(table, offset)),
        _ => None,
    }
}

/// Writes a text as a TOML string on one line, in double quotes.
pub fn quote(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}
