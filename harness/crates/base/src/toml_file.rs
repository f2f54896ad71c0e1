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

pub struct TomlFile {
    name: String,
    text: Cow<'static, str>,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<Self> {
        let name = display_path(path);
        let text = read_small_file(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, text: text.into() })
    }

    pub fn built_in(name: &str, text: &'static str) -> Self {
        Self { name: name.to_owned(), text: text.into() }
    }

    pub fn parse(&self) -> Result<TomlTable<'_>> {
        DeTable::parse(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            anyhow!(
                "{}: {}{}",
                self.place(span.clone()),
                error.message(),
                self.look_alike_at(span.start)
            )
        })
    }

    /// A closing clause that names a character on this line which the eye takes for a space or a
    /// quote. Such characters come from pasting.
    fn look_alike_at(&self, offset: usize) -> String {
        let start =
            self.text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
        let name = |c: char| match c {
            '\u{a0}' | '\u{202f}' => Some(("a no-break space", c)),
            '\u{200b}' | '\u{feff}' => Some(("an invisible character", c)),
            '‘' | '’' | '“' | '”' => Some(("a curly quote", c)),
            '\u{ff01}'..='\u{ff5e}' => Some(("a full-width character", c)),
            _ => (c.is_whitespace() && !c.is_ascii()).then_some(("an unusual space", c)),
        };
        let found = self.text[start..].chars().take_while(|&c| c != '\n').find_map(name);
        found.map_or_else(String::new, |(name, c)| {
            format!("; the line has {name} (U+{:04X})", u32::from(c))
        })
    }

    /// Reads the whole file. Keys that `T` does not have are passed over.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        self.deserialize_table(self.parse()?)
    }

    /// Reads a table that came from [`parse`](Self::parse).
    pub fn deserialize_table<T: DeserializeOwned>(&self, table: TomlTable<'_>) -> Result<T> {
        T::deserialize(Deserializer::from(table))
            .map_err(|error| self.error(error.span().unwrap_or_default(), error.message()))
    }

    /// `file:line`
    pub fn place(&self, span: Range<usize>) -> String {
        let before = &self.text.as_bytes()[..span.start.min(self.text.len())];
        format!("{}:{}", self.name, 1 + memchr::memchr_iter(b'\n', before).count())
    }

    /// An error about the key or the value that is written at `span`.
    pub fn error(&self, span: Range<usize>, cause: impl Display) -> Error {
        let key = self.parse().ok().and_then(|table| key_at(table.get_ref(), span.start));
        let key = key.map_or_else(String::new, |key| format!("`{key}`: "));
        anyhow!("{}: {key}{cause}", self.place(span))
    }
}

/// The innermost key that is written at this offset, or whose value is.
fn key_at(table: &DeTable<'_>, offset: usize) -> Option<String> {
    table.iter().find_map(|(key, value)| {
        let inner = match value.get_ref() {
            DeValue::Table(table) => key_at(table, offset),
            DeValue::Array(array) => {
                array.iter().find_map(|element| key_at(element.get_ref().as_table()?, offset))
            }
            _ => None,
        };
        let is_here = key.span().contains(&offset) || value.span().contains(&offset);
        inner.or_else(|| is_here.then(|| key.get_ref().to_string()))
    })
}

/// A TOML string on one line.
pub fn quote(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}
