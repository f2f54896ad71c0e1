//! `problem.toml` and `harness.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::document::{Document, Field};
use super::languages::Languages;
use super::settings::{SHARED_KEYS, Settings};
use crate::model::{Expectation, Limits, Verdict};
use crate::units::{Bytes, parse_factor, parse_size, parse_time_limit};

const PROBLEM_KEYS: [&str; 7] =
    ["title", "url", "function", "input-file", "output-file", "skip", "expect"];
const ROOT_KEYS: [&str; 6] = [
    "time-factor",
    "default-language",
    "compile-time-limit",
    "compile-memory-limit",
    "include",
    "languages",
];

/// One line of `[expect]`.
pub struct Expected {
    pub solution: String,
    pub expectation: Expectation,
    /// `file:line`
    pub place: String,
}

#[derive(Default)]
pub struct ProblemFile {
    pub settings: Settings,
    pub title: Option<String>,
    pub url: Option<String>,
    pub function: Option<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub skip: Option<String>,
    pub expect: Vec<Expected>,
}

pub fn read_problem_file(path: &Path) -> Result<ProblemFile> {
    Document::read(path)?.parse(|table| {
        let mut file = ProblemFile::default();
        for (key, field) in table.known_fields(&[&SHARED_KEYS[..], &PROBLEM_KEYS].concat())? {
            match key {
                "title" => file.title = Some(field.scalar()?.to_owned()),
                "url" => file.url = Some(field.string()?.to_owned()),
                "function" => file.function = Some(field.parsed(method_name)?),
                "input-file" => file.input_file = Some(field.parsed(plain_file_name)?),
                "output-file" => file.output_file = Some(field.parsed(plain_file_name)?),
                "skip" => {
                    file.skip = match field.scalar()? {
                        "false" => None,
                        "true" | "" => Some("no reason given".to_owned()),
                        reason => Some(reason.to_owned()),
                    }
                }
                "expect" => read_expectations(field, "", &mut file.expect)?,
                _ => file.settings.set(key, field)?,
            }
        }
        Ok(file)
    })
}

pub struct RootFile {
    pub settings: Settings,
    pub compile_limits: Limits,
    pub includes: Vec<PathBuf>,
    pub default_language: String,
}

impl Default for RootFile {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            compile_limits: Limits {
                time: Duration::from_secs(120),
                memory: Bytes::from_mb(4096),
                output: None,
            },
            includes: Vec::new(),
            default_language: "rust".to_owned(),
        }
    }
}

pub fn read_root_file(path: &Path, languages: &mut Languages) -> Result<RootFile> {
    Document::read(path)?.parse(|table| {
        let mut file = RootFile::default();
        for (key, field) in table.known_fields(&[&SHARED_KEYS[..], &ROOT_KEYS].concat())? {
            match key {
                "time-factor" => file.settings.time_factor = Some(field.parsed(parse_factor)?),
                "compile-time-limit" => {
                    file.compile_limits.time = field.parsed(parse_time_limit)?
                }
                "compile-memory-limit" => file.compile_limits.memory = field.parsed(parse_size)?,
                "include" => {
                    file.includes = field
                        .list()
                        .into_iter()
                        .map(|folder| include_folder(path, folder))
                        .collect::<Result<_>>()?
                }
                "default-language" => field.string()?.clone_into(&mut file.default_language),
                "languages" => languages.update(field)?,
                _ => file.settings.set(key, field)?,
            }
        }
        Ok(file)
    })
}

/// From the root, or from the home folder after `~/`.
fn include_folder(root_file: &Path, field: Field<'_>) -> Result<PathBuf> {
    let name = field.string()?;
    let at_home = name.strip_prefix("~/").and_then(|below| Some(std::env::home_dir()?.join(below)));
    let folder = at_home.unwrap_or_else(|| root_file.with_file_name(name));
    ensure!(folder.is_dir(), field.error(format!("`{name}` is not a folder")));
    Ok(folder)
}

pub fn plain_file_name(name: &str) -> Result<String, String> {
    match name.strip_prefix("./").unwrap_or(name) {
        plain if !matches!(plain, "" | "." | "..") && !plain.contains(['/', '\0']) => {
            Ok(plain.to_owned())
        }
        _ => Err(format!("`{name}` is not a plain file name, such as `input.txt`")),
    }
}

fn method_name(name: &str) -> Result<String, String> {
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name
        .then(|| name.to_owned())
        .ok_or_else(|| format!("`{name}` is not a method's name, such as `twoSum`"))
}

fn read_expectations(table: Field<'_>, prefix: &str, expected: &mut Vec<Expected>) -> Result<()> {
    let choices = Verdict::OF_SOLUTIONS.map(|verdict| (verdict.name(), verdict));
    for field in table.fields()? {
        let solution = format!("{prefix}{}", field.key);
        // Without quotes, TOML reads `slow.cpp` as the key `cpp` of a table `slow`.
        if field.is_table() {
            read_expectations(field, &format!("{solution}."), expected)?;
            continue;
        }
        let verdicts = field
            .list()
            .iter()
            .map(|verdict| verdict.choice(&choices))
            .collect::<Result<Vec<_>>>()?;
        ensure!(!verdicts.is_empty(), field.error("the list of verdicts is empty"));
        expected.push(Expected {
            solution,
            expectation: Expectation(verdicts),
            place: field.place(),
        });
    }
    Ok(())
}
