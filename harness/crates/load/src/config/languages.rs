//! The language table: the built-in rows, as `harness.toml` changes them and adds to them.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use harness_base::text::{split_words, suggest};
use harness_base::units::{Bytes, Factor};
use harness_model::{Language, WordPart};
use serde::{Deserialize, Deserializer};
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use super::keys::{keys_of, normalise};
use super::values;
use crate::files::TomlFile;

/// Languages that judges take, and that have no built-in row.
const WITHOUT_A_ROW: [&str; 22] = [
    "clj", "cr", "dart", "erl", "ex", "f90", "fs", "hs", "jl", "lisp", "lua", "ml", "nim", "pas",
    "php", "pl", "rkt", "scala", "sql", "swift", "vb", "zig",
];

pub(super) type LanguageRows = BTreeMap<Spanned<String>, LanguageRow>;

/// The keys of one language. Those that are left out keep their built-in values.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", expecting = "a table")]
pub(super) struct LanguageRow {
    #[serde(deserialize_with = "values::strings")]
    extensions: Option<Vec<String>>,
    #[serde(deserialize_with = "values::file_name")]
    copy_as: Option<String>,
    #[serde(deserialize_with = "command")]
    compile: Option<Vec<String>>,
    #[serde(deserialize_with = "command")]
    flags: Option<Vec<String>>,
    #[serde(deserialize_with = "command")]
    run: Option<Vec<String>>,
    #[serde(deserialize_with = "variables")]
    env: Option<Vec<String>>,
    #[serde(deserialize_with = "command")]
    debug_flags: Option<Vec<String>>,
    #[serde(deserialize_with = "variables")]
    debug_env: Option<Vec<String>>,
    #[serde(deserialize_with = "values::flag")]
    self_contained: Option<bool>,
    #[serde(deserialize_with = "values::factor")]
    time_factor: Option<f64>,
    #[serde(deserialize_with = "values::duration")]
    extra_time: Option<Duration>,
    #[serde(deserialize_with = "values::size_or_zero")]
    extra_memory: Option<Bytes>,
    #[serde(deserialize_with = "values::strings")]
    out_of_memory: Option<Vec<String>>,
    #[serde(deserialize_with = "values::strings")]
    uncaught: Option<Vec<String>>,
    install: Option<String>,
    template: Option<String>,
}

impl LanguageRow {
    fn over(self, base: Language) -> Language {
        let plain = |extension: &String| extension.trim_start_matches('.').to_lowercase();
        let is_compile_kept = self.compile.is_none() && self.flags.is_none();
        let mut compile = self.compile.unwrap_or(base.compile);
        let place = compile.iter().position(|word| word == "{flags}").unwrap_or(compile.len());
        compile.splice(place..place, self.flags.unwrap_or_default());
        Language {
            name: base.name,
            is_local: false,
            is_built_in: false,
            // What holds of a built-in command need not hold of one that replaces it.
            compile_is_self_contained: self
                .self_contained
                .unwrap_or(base.compile_is_self_contained && is_compile_kept),
            run_is_self_contained: self
                .self_contained
                .unwrap_or(base.run_is_self_contained && self.run.is_none()),
            extensions: self.extensions.unwrap_or(base.extensions).iter().map(plain).collect(),
            copy_as: self.copy_as.or(base.copy_as),
            compile,
            run: self.run.unwrap_or(base.run),
            env: self.env.unwrap_or(base.env),
            debug_flags: self.debug_flags.unwrap_or(base.debug_flags),
            debug_env: self.debug_env.unwrap_or(base.debug_env),
            time_factor: self.time_factor.map(Factor).or(base.time_factor),
            extra_time: self.extra_time.unwrap_or(base.extra_time),
            memory_factor: base.memory_factor,
            added_memory: base.added_memory,
            extra_memory: self.extra_memory.unwrap_or(base.extra_memory),
            out_of_memory: self.out_of_memory.unwrap_or(base.out_of_memory),
            uncaught: self.uncaught.unwrap_or(base.uncaught),
            install: self.install.or(base.install),
            template: self.template.or(base.template),
        }
    }
}

#[derive(Default)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    pub(super) fn built_in() -> Result<Self> {
        let common = TomlFile::built_in("languages.toml", include_str!("languages.toml"));
        let own =
            cfg!(windows).then(|| TomlFile::built_in("windows.toml", include_str!("windows.toml")));
        let mut languages = Self::default();
        for file in [common].into_iter().chain(own) {
            let mut table = file.parse()?;
            Self::normalise_rows(&file, table.get_mut())?;
            languages.update(&file, file.deserialize_table(table)?)?;
        }
        for language in &mut languages.0 {
            Arc::make_mut(language).is_built_in = true;
        }
        Ok(languages)
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.0.iter().find(|language| language.name.eq_ignore_ascii_case(name))
    }

    /// The language of a source. If several rows have its extension, the last one wins.
    pub fn of(&self, source: &Path) -> Option<&Arc<Language>> {
        let extension = source.extension()?;
        self.0.iter().rfind(|language| {
            language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        })
    }

    /// Whether a file is a source, in a language that has no row.
    pub fn lack_a_row_for(&self, source: &Path) -> bool {
        let is_known =
            |own: &OsStr| WITHOUT_A_ROW.iter().any(|known| own.eq_ignore_ascii_case(known));
        source.extension().is_some_and(is_known) && self.of(source).is_none()
    }

    pub(super) fn normalise_rows(file: &TomlFile, rows: &mut DeTable<'_>) -> Result<()> {
        rows.iter_mut().try_for_each(|(_, row)| match row.get_mut() {
            DeValue::Table(row) => normalise(file, row, keys_of::<LanguageRow>()),
            _ => Ok(()),
        })
    }

    /// Applies the rows in the order in which they are written.
    pub(super) fn update(&mut self, file: &TomlFile, rows: LanguageRows) -> Result<()> {
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|(name, _)| name.span().start);
        for (name, row) in rows {
            let (span, name) = (name.span(), name.into_inner());
            let index = self.0.iter().position(|known| known.name.eq_ignore_ascii_case(&name));
            let has_flags = row.flags.is_some();
            let language = row.over(match index {
                Some(index) => Language::clone(&self.0[index]),
                None => Language { name, ..Language::default() },
            });
            if language.extensions.is_empty() || language.run.is_empty() {
                let names = self.0.iter().filter(|_| index.is_none());
                let nearest = suggest(&language.name, names.map(|known| known.name.as_str()));
                let cause = "a language needs `extensions` and `run`, unless it is built in";
                return Err(file.error(span, format!("{cause}{nearest}")));
            }
            if has_flags && language.runs_its_source() {
                return Err(file.error(
                    span,
                    "`flags` are for a compiler, and this language has none; set `run` instead",
                ));
            }
            match index {
                Some(index) => self.0[index] = Arc::new(language),
                None => self.0.push(Arc::new(language)),
            }
        }
        Ok(())
    }
}

fn command<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    values::convert(value, command_words)
}

fn variables<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    values::convert(value, |value| {
        Some(command_words(value)?)
            .filter(|variables| variables.iter().all(|variable| variable.contains('=')))
            .ok_or_else(|| "write each as `NAME=value`".to_owned())
    })
}

fn command_words(value: Value) -> Result<Vec<String>, String> {
    words_with(value, &Language::PLACEHOLDERS)
}

/// A command is a string, which is split as a shell would split it, or a list of words.
pub(super) fn words_with(value: Value, placeholders: &[&str]) -> Result<Vec<String>, String> {
    let words = match value {
        Value::String(line) => split_words(&line).ok_or("a quote is not closed")?,
        list => values::as_strings(list)?,
    };
    for word in &words {
        if matches!(word.as_str(), "&&" | "||" | "|" | ";" | "<" | ">") {
            return Err(format!(
                "`{word}` needs a shell, and commands do not go through one; put them in a script"
            ));
        }
        for part in Language::parts(word) {
            if let WordPart::Placeholder(name) = part
                && !placeholders.contains(&name)
            {
                let nearest = suggest(name, placeholders.iter().copied());
                return Err(format!("unknown placeholder `{{{name}}}`{nearest}"));
            }
        }
    }
    Ok(words)
}
