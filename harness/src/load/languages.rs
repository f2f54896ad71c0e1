//! The language table: the built-in rows, as `harness.toml` changes them and adds to them.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::config::plain_file_name;
use super::document::{Document, Field};
use crate::model::Language;
use crate::text::suggest;
use crate::units::{Bytes, parse_duration, parse_factor, parse_size};

const KEYS: [&str; 14] = [
    "extensions",
    "copy-as",
    "compile",
    "run",
    "env",
    "debug-flags",
    "debug-env",
    "time-factor",
    "extra-time",
    "extra-memory",
    "out-of-memory",
    "uncaught",
    "install",
    "template",
];

#[derive(Default)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    pub(super) fn built_in() -> Result<Self> {
        let mut languages = Self::default();
        Document::built_in("languages.toml", include_str!("languages.toml"))
            .parse(|table| languages.update(table))?;
        Ok(languages)
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.0.iter().find(|language| language.name.eq_ignore_ascii_case(name))
    }

    /// A later row takes an extension from an earlier one.
    pub fn of(&self, source: &Path) -> Option<&Arc<Language>> {
        let extension = source.extension()?;
        self.0.iter().rfind(|language| {
            language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        })
    }

    pub(super) fn update(&mut self, table: Field<'_>) -> Result<()> {
        for row in table.fields()? {
            let index =
                self.0.iter().position(|language| language.name.eq_ignore_ascii_case(row.key));
            let mut language = index.map_or_else(
                || Language { name: row.key.to_owned(), ..Language::default() },
                |index| (*self.0[index]).clone(),
            );
            for (key, field) in row.known_fields(&KEYS)? {
                set(&mut language, key, field)?;
            }
            if language.extensions.is_empty() || language.run.is_empty() {
                let nearest = if index.is_none() {
                    suggest(row.key, self.0.iter().map(|language| language.name.as_str()))
                } else {
                    String::new()
                };
                return Err(row.error(format!(
                    "a language needs `extensions` and `run`, unless it is built in{nearest}"
                )));
            }
            match index {
                Some(index) => self.0[index] = Arc::new(language),
                None => self.0.push(Arc::new(language)),
            }
        }
        Ok(())
    }
}

fn set(language: &mut Language, key: &str, field: Field<'_>) -> Result<()> {
    match key {
        "extensions" => {
            language.extensions = field
                .strings()?
                .iter()
                .map(|extension| extension.trim_start_matches('.').to_lowercase())
                .collect()
        }
        "compile" => language.compile = command(field)?,
        "run" => language.run = command(field)?,
        "copy-as" => language.copy_as = Some(field.parsed(plain_file_name)?),
        "env" => language.env = variables(field)?,
        "debug-flags" => language.debug_flags = command(field)?,
        "debug-env" => language.debug_env = variables(field)?,
        "extra-memory" if field.scalar()? == "0" => language.extra_memory = Bytes(0),
        "extra-memory" => language.extra_memory = field.parsed(parse_size)?,
        "template" => language.template = Some(field.string()?.to_owned()),
        "uncaught" => language.uncaught = field.strings()?,
        "time-factor" => language.time_factor = Some(field.parsed(parse_factor)?),
        "extra-time" => language.extra_time = field.parsed(parse_duration)?,
        "out-of-memory" => language.out_of_memory = field.strings()?,
        _ => language.install = Some(field.string()?.to_owned()),
    }
    Ok(())
}

fn variables(field: Field<'_>) -> Result<Vec<String>> {
    let variables = command(field)?;
    ensure!(
        variables.iter().all(|variable| variable.contains('=')),
        field.error("write each as `NAME=value`")
    );
    Ok(variables)
}

/// A string that is split as a shell would split it, or a list of words.
fn command(field: Field<'_>) -> Result<Vec<String>> {
    let words = match field.string() {
        Ok(line) => shlex::split(line).ok_or_else(|| field.error("a quote is not closed"))?,
        Err(_) => field.strings()?,
    };
    for word in &words {
        ensure!(
            !matches!(word.as_str(), "&&" | "||" | "|" | ";" | "<" | ">"),
            field.error(format!(
                "`{word}` needs a shell, and commands do not go through one; put them in a script"
            ))
        );
        for name in Language::parts(word).into_iter().filter_map(Result::err) {
            ensure!(
                Language::PLACEHOLDERS.contains(&name),
                field.error(format!(
                    "unknown placeholder `{{{name}}}`{}",
                    suggest(name, Language::PLACEHOLDERS)
                ))
            );
        }
    }
    Ok(words)
}
