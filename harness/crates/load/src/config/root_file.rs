//! `harness.toml`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use harness_base::units::Bytes;
use harness_model::Limits;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::keys::{keys_of, normalise, subtable};
use super::languages::{LanguageRows, Languages, words_with};
use super::{Settings, values};
use crate::files::TomlFile;

/// The keys that this file has besides those of [`Settings`].
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct RootKeys {
    #[serde(deserialize_with = "values::factor")]
    time_factor: Option<f64>,
    default_language: Option<String>,
    #[serde(deserialize_with = "values::time_limit")]
    compile_time_limit: Option<Duration>,
    #[serde(deserialize_with = "values::size")]
    compile_memory_limit: Option<Bytes>,
    #[serde(deserialize_with = "values::size")]
    cache_limit: Option<Bytes>,
    include: Option<Spanned<toml::Value>>,
    #[serde(deserialize_with = "submit_command")]
    submit_command: Option<Vec<String>>,
    languages: LanguageRows,
}

fn submit_command<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    values::convert(value, |value| {
        Some(words_with(value, &["file", "url"])?)
            .filter(|words| !words.is_empty())
            .ok_or_else(|| "it is empty".to_owned())
    })
}

/// What holds for all the problems of a root.
pub struct RootFile {
    pub settings: Settings,
    pub compile_limits: Limits,
    pub cache_limit: Bytes,
    /// Folders of C and C++ headers.
    pub includes: Vec<PathBuf>,
    /// The language of new solutions.
    pub default_language: String,
    pub submit_command: Option<Vec<String>>,
    pub languages: Languages,
    pub warnings: Vec<String>,
}

impl RootFile {
    /// Gives the defaults if there is no such file.
    pub fn read(path: &Path) -> Result<Self> {
        let file = match path.symlink_metadata() {
            Ok(_) => TomlFile::read(path)?,
            Err(_) => TomlFile::built_in("harness.toml", ""),
        };
        let mut table = file.parse()?;
        normalise(
            &file,
            table.get_mut(),
            &[keys_of::<Settings>(), keys_of::<RootKeys>()].concat(),
        )?;
        if let Some(rows) = subtable(table.get_mut(), "languages") {
            Languages::normalise_rows(&file, rows)?;
        }
        let settings = Settings::read(&file, &table)?;
        let warnings = Vec::from_iter(settings.doubt(&file, &table));
        let keys: RootKeys = file.deserialize_table(table)?;

        let includes = keys.include.map(|names| {
            let span = names.span();
            include_folders(path, names.into_inner()).map_err(|why| file.error(span, why))
        });
        let mut languages = Languages::built_in()?;
        languages.update(&file, keys.languages)?;
        Ok(Self {
            settings: Settings { time_factor: keys.time_factor, ..settings },
            compile_limits: Limits {
                time: keys.compile_time_limit.unwrap_or(Duration::from_secs(120)),
                memory: keys.compile_memory_limit.unwrap_or(Bytes::from_mb(4096)),
                output: None,
            },
            cache_limit: keys.cache_limit.unwrap_or(Bytes::from_mb(2048)),
            includes: includes.transpose()?.unwrap_or_default(),
            default_language: keys.default_language.unwrap_or_else(|| "rust".to_owned()),
            submit_command: keys.submit_command,
            languages,
            warnings,
        })
    }
}

/// Each name is a path from the root, or from the home folder if it begins with `~/`.
fn include_folders(root_file: &Path, names: toml::Value) -> Result<Vec<PathBuf>, String> {
    let folder = |name: String| {
        let at_home =
            name.strip_prefix("~/").and_then(|below| Some(std::env::home_dir()?.join(below)));
        Some(at_home.unwrap_or_else(|| root_file.with_file_name(&name)))
            .filter(|folder| folder.is_dir())
            .ok_or_else(|| format!("`{name}` is not a folder"))
    };
    values::as_strings(names)?.into_iter().map(folder).collect()
}
