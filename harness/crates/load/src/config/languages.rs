//! The language table, in which each *row* says how one language is built and run. It starts with
//! the built-in rows, which `harness.toml` may change and add to.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use harness_base::text::{read_small_file, suggest};
use harness_model::Language;
use harness_source::BUILT_IN;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::{keys_of, normalise};
use super::language_row::LanguageRow;
use crate::files::TomlFile;

/// The extensions of languages that judges take, and that have no built-in row.
const EXTENSIONS_WITHOUT_ROW: [&str; 40] = [
    "adb", "clj", "cob", "cr", "dart", "dpr", "erl", "ex", "exs", "f90", "f95", "fs", "groovy",
    "hs", "hx", "jl", "lhs", "lisp", "lua", "ml", "nim", "odin", "pas", "php", "pl", "pp", "py2",
    "py3", "pyw", "r", "raku", "rkt", "scala", "scm", "sml", "sql", "swift", "tcl", "vb", "zig",
];
/// A `.d` file is a source in D only if it has this, since compilers list dependencies in such files.
const MARK_OF_D: &str = "import std";

/// The rows that one file has, by the names of their languages.
pub(super) type LanguageRows = BTreeMap<Spanned<String>, LanguageRow>;

/// The languages that the harness can build and run.
#[derive(Default)]
pub struct Languages {
    rows: Vec<Arc<Language>>,
    /// The built-in rows, as they were before `harness.toml` changed any.
    defaults: Vec<Arc<Language>>,
}

impl Languages {
    /// The table before `harness.toml` changes it.
    pub(super) fn built_in() -> Result<Self> {
        let mut languages = Self::default();
        for built_in in BUILT_IN {
            languages.apply_built_in_file("row.toml", built_in.row)?;
            if cfg!(windows) {
                languages.apply_built_in_file("windows.toml", built_in.windows_row)?;
            }
        }
        for language in &mut languages.rows {
            let language = Arc::make_mut(language);
            language.is_built_in = true;
            // The flags that Windows adds are not the user's.
            language.own_flags.clear();
        }
        languages.defaults = languages.rows.clone();
        Ok(languages)
    }

    /// Every language, with the built-in ones first.
    pub fn all(&self) -> &[Arc<Language>] {
        &self.rows
    }

    /// Finds a language by its name, in any letter case.
    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        let index = self.index_of(name)?;
        Some(&self.rows[index])
    }

    /// The built-in row that a language was made from. For one that the user added, such as `pypy`,
    /// it is the built-in row for the same sources, if there is one.
    pub fn default_for(&self, language: &Language) -> Option<&Language> {
        let shares_extension = |row: &&Arc<Language>| {
            language.extensions.iter().any(|extension| row.has_extension(extension))
        };
        let by_name = self.defaults.iter().find(|row| row.name == language.name);
        let found = by_name.or_else(|| self.defaults.iter().find(shares_extension))?;
        Some(found)
    }

    /// The language of a source. If several rows have its extension, the last one wins.
    pub fn of(&self, source: &Path) -> Option<&Arc<Language>> {
        let extension = source.extension()?;
        self.rows.iter().rfind(|language| {
            language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        })
    }

    /// Whether the file is a source in a well-known language that the table has no row for, as
    /// `main.hs` is by default.
    pub(crate) fn is_unsupported_source(&self, path: &Path) -> bool {
        let Some(extension) = path.extension() else { return false };
        let is_well_known = if extension == "d" {
            read_small_file(path).is_ok_and(|text| text.contains(MARK_OF_D))
        } else {
            EXTENSIONS_WITHOUT_ROW.iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        is_well_known && self.of(path).is_none()
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.rows.iter().position(|language| language.name.eq_ignore_ascii_case(name))
    }

    fn apply_built_in_file(&mut self, name: &str, text: &'static str) -> Result<()> {
        let file = TomlFile::built_in(name, text);
        let mut table = file.parse()?;
        normalise_rows(&file, table.get_mut())?;
        let rows = file.deserialize_table(table)?;
        self.apply_rows(&file, rows)
    }

    /// Applies a file's rows in the order in which they are written.
    pub(super) fn apply_rows(&mut self, file: &TomlFile, rows: LanguageRows) -> Result<()> {
        let mut rows: Vec<_> = rows.into_iter().collect();
        rows.sort_by_key(|(name, _)| name.span().start);
        for (name, row) in rows {
            self.apply_row(name.get_ref(), row).map_err(|cause| file.error(name.span(), cause))?;
        }
        Ok(())
    }

    /// Changes the language of this name as the row says, or adds it if there is none.
    fn apply_row(&mut self, name: &str, row: LanguageRow) -> Result<(), String> {
        let index = self.index_of(name);
        let base = match index {
            Some(index) => Language::clone(&self.rows[index]),
            None => Language { name: name.to_owned(), ..Language::default() },
        };
        let has_flags = row.has_flags();
        let language = row.applied_to(base);

        if language.extensions.is_empty() || language.run.is_empty() {
            let mut cause =
                "a language needs `extensions` and `run`, unless it is built in".to_owned();
            // A new name may be a misspelling of a built-in one, such as `pyhton`.
            if index.is_none() {
                cause += &suggest(name, self.rows.iter().map(|known| known.name.as_str()));
            }
            return Err(cause);
        }
        if has_flags && language.runs_its_source() {
            let cause = "`flags` are for a compiler, and this language has none; set `run` instead";
            return Err(cause.to_owned());
        }
        match index {
            Some(index) => self.rows[index] = Arc::new(language),
            None => self.rows.push(Arc::new(language)),
        }
        Ok(())
    }
}

/// Checks the keys of each row in a table of languages, and spells them with `-`. A row that is not
/// a table is left for serde to refuse.
pub(super) fn normalise_rows(file: &TomlFile, rows: &mut DeTable<'_>) -> Result<()> {
    for (_, row) in rows.iter_mut() {
        if let DeValue::Table(row) = row.get_mut() {
            normalise(file, row, keys_of::<LanguageRow>())?;
        }
    }
    Ok(())
}
