//! Reads `harness.toml`, whose settings hold for all the problems of a root.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use harness_base::units::Bytes;
use harness_model::Limits;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::keys::{keys_of, normalise, subtable};
use super::languages::{LanguageRows, Languages, normalise_rows};
use super::{Settings, commands, values};
use crate::files::TomlFile;

const DEFAULT_COMPILE_TIME_LIMIT: Duration = Duration::from_secs(120);
const DEFAULT_COMPILE_MEMORY_LIMIT: Bytes = Bytes::from_mb(4096);
const DEFAULT_CACHE_LIMIT: Bytes = Bytes::from_mb(2048);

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
    include: Option<Spanned<Value>>,
    #[serde(deserialize_with = "commands::submit_command")]
    submit_command: Option<Vec<String>>,
    languages: LanguageRows,
}

/// What a root's `harness.toml` says, with the defaults for what it leaves out.
pub struct RootFile {
    /// The limits and comparison rules for the problems that do not set their own.
    pub(crate) settings: Settings,
    /// The limits on each run of a compiler.
    pub compile_limits: Limits,
    /// The size above which the cache is pruned.
    pub cache_limit: Bytes,
    /// The folders in which C and C++ headers are looked for.
    pub includes: Vec<PathBuf>,
    /// The language of new solutions.
    pub(crate) default_language: Option<String>,
    /// The words of the command that submits a solution, with `{file}` and `{url}` not filled in.
    pub submit_command: Option<Vec<String>>,
    /// The built-in languages, as the file has changed them and added to them.
    pub languages: Languages,
    /// Whether the file has `languages` or `include`.
    pub(crate) changes_builds: bool,
    /// Warnings about values that are allowed, but are most likely slips.
    pub(crate) warnings: Vec<String>,
}

impl RootFile {
    /// Reads the file at `path`, or gives the defaults if there is none. A broken link is an error.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let file = match path.symlink_metadata() {
            Ok(_) => TomlFile::read(path)?,
            Err(_) => TomlFile::built_in("harness.toml", ""),
        };
        let mut table = file.parse()?;
        let known_keys = [keys_of::<Settings>(), keys_of::<RootKeys>()].concat();
        normalise(&file, table.get_mut(), &known_keys)?;
        if let Some(rows) = subtable(table.get_mut(), "languages") {
            normalise_rows(&file, rows)?;
        }
        let settings = Settings::read(&file, &table)?;
        let warnings = settings.warnings_in(&file, &table);
        let keys: RootKeys = file.deserialize_table(table)?;

        let changes_builds = !keys.languages.is_empty() || keys.include.is_some();
        let mut languages = Languages::built_in()?;
        languages.apply_rows(&file, keys.languages)?;
        let mut includes = Vec::new();
        if let Some(names) = keys.include {
            let span = names.span();
            includes = include_folders(path, names.into_inner())
                .map_err(|cause| file.error(span, cause))?;
        }
        Ok(Self {
            settings: Settings { time_factor: keys.time_factor, ..settings },
            compile_limits: Limits {
                time: keys.compile_time_limit.unwrap_or(DEFAULT_COMPILE_TIME_LIMIT),
                memory: keys.compile_memory_limit.unwrap_or(DEFAULT_COMPILE_MEMORY_LIMIT),
                output: None,
            },
            cache_limit: keys.cache_limit.unwrap_or(DEFAULT_CACHE_LIMIT),
            includes,
            default_language: keys.default_language,
            submit_command: keys.submit_command,
            languages,
            changes_builds,
            warnings,
        })
    }
}

/// The folders that the key `include` names. Each must exist.
fn include_folders(root_file: &Path, names: Value) -> Result<Vec<PathBuf>, String> {
    let mut folders = Vec::new();
    for name in values::as_strings(names)? {
        let folder = path_named_in(root_file, &name);
        if !folder.is_dir() {
            return Err(format!("`{name}` is not a folder"));
        }
        folders.push(folder);
    }
    Ok(folders)
}

/// A name in `harness.toml` is a path from that file's folder, or from the home folder if it begins
/// with `~/`.
fn path_named_in(root_file: &Path, name: &str) -> PathBuf {
    if let Some(below_home) = name.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(below_home);
    }
    root_file.with_file_name(name)
}
