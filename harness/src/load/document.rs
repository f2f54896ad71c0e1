//! Reads values out of a TOML file, so that every error gives its file and line.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::text::{display_path, read_small_file, suggest};

pub struct Document {
    file: String,
    text: Cow<'static, str>,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        let text =
            read_small_file(path).with_context(|| format!("cannot read {}", display_path(path)))?;
        Ok(Self { file: display_path(path), text: text.into() })
    }

    pub fn built_in(file: &str, text: &'static str) -> Self {
        Self { file: file.to_owned(), text: text.into() }
    }

    /// Hands the top-level table to `read`.
    pub fn parse<T>(&self, read: impl FnOnce(Field<'_>) -> Result<T>) -> Result<T> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            anyhow!("{}: {}", self.place(error.span().unwrap_or_default()), error.message())
        })?;
        let value = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        read(Field { document: self, key: "", value: &value })
    }

    fn place(&self, span: Range<usize>) -> String {
        let before = &self.text.as_bytes()[..span.start.min(self.text.len())];
        format!("{}:{}", self.file, 1 + memchr::memchr_iter(b'\n', before).count())
    }
}

/// A key and its value.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    document: &'a Document,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Field<'a> {
    /// `file:line`
    pub fn place(&self) -> String {
        self.document.place(self.value.span())
    }

    pub fn error(&self, cause: impl Display) -> Error {
        anyhow!("{}: `{}`: {cause}", self.place(), self.key)
    }

    fn wrong_type(&self, wanted: &str) -> Error {
        self.error(format!("expected {wanted}, found {}", self.value.get_ref().type_str()))
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn fields(&self) -> Result<Vec<Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.wrong_type("a table"))?;
        Ok(table.iter().map(|(key, value)| Self { key: key.get_ref(), value, ..*self }).collect())
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        self.fields().ok()?.into_iter().find(|field| field.key == key)
    }

    /// The fields of a table that may only have these keys, each with its key as spelled there.
    pub fn known_fields(&self, keys: &[&'static str]) -> Result<Vec<(&'static str, Self)>> {
        let mut known: Vec<(&str, Self)> = Vec::new();
        for field in self.fields()? {
            let spelled = field.key.replace('_', "-");
            let Some(&key) = keys.iter().find(|&&key| key == spelled) else {
                return Err(anyhow!(
                    "{}: unknown key `{}`{}",
                    field.place(),
                    field.key,
                    suggest(&spelled, keys.iter().copied())
                ));
            };
            if let Some((_, first)) = known.iter().find(|(other, _)| *other == key) {
                return Err(field.error(format!("it was already set as `{}`", first.key)));
            }
            known.push((key, field));
        }
        Ok(known)
    }

    pub fn string(&self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.wrong_type("a string"))
    }

    /// A string, a number or a boolean, as text.
    pub fn scalar(&self) -> Result<&'a str> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text),
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str()),
            DeValue::Integer(_) => Err(self.error("write the number in decimal")),
            DeValue::Float(number) => Ok(number.as_str()),
            DeValue::Boolean(flag) => Ok(if *flag { "true" } else { "false" }),
            _ => Err(self.wrong_type("a single value")),
        }
    }

    pub fn parsed<T>(&self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
        parse(self.scalar()?).map_err(|cause| self.error(cause))
    }

    /// One of some words, in any letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.scalar()?.trim();
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            self.error(format!(
                "`{word}` is not a valid value{}",
                suggest(word, choices.iter().map(|&(name, _)| name))
            ))
        })
    }

    pub fn flag(&self) -> Result<bool> {
        self.choice(&[("true", true), ("false", false)])
    }

    /// An array's elements; a single value is a list of one.
    pub fn list(&self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(array) => array.iter().map(|value| Self { value, ..*self }).collect(),
            None => vec![*self],
        }
    }

    pub fn strings(&self) -> Result<Vec<String>> {
        self.list().iter().map(|element| element.string().map(str::to_owned)).collect()
    }
}
