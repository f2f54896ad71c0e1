//! `problem.toml` and `harness.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::document::{Document, Field};
use super::languages::Languages;
use crate::model::{Comparison, Expectation, Limits, Mode, Order, Protocol, Tolerance, Verdict};
use crate::units::{Bytes, parse_factor, parse_size, parse_time_limit};

const SHARED_KEYS: [&str; 10] = [
    "time-limit",
    "memory-limit",
    "output-limit",
    "compare",
    "ignore-case",
    "any-order",
    "tolerance",
    "checker-protocol",
    "generated-cases",
    "helper-time-limit",
];
const PROBLEM_KEYS: [&str; 7] =
    ["title", "url", "function", "input-file", "output-file", "skip", "expect"];
const ROOT_KEYS: [&str; 5] =
    ["time-factor", "default-language", "compile-time-limit", "include", "languages"];
/// As on LeetCode.
const JSON_TOLERANCE: f64 = 1e-5;
const MOST_GENERATED_CASES: u64 = 100_000;

/// What one source of settings says. Whatever it leaves open falls to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    pub output_limit: Option<Bytes>,
    pub time_factor: Option<f64>,
    pub mode: Option<Mode>,
    pub ignore_case: Option<bool>,
    pub order: Option<Order>,
    /// `Some(None)` turns an inherited tolerance off.
    pub tolerance: Option<Option<Tolerance>>,
    pub protocol: Option<Protocol>,
    pub generated_cases: Option<u64>,
    pub helper_time_limit: Option<Duration>,
}

impl Settings {
    pub(super) fn or(self, weaker: Self) -> Self {
        Self {
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            output_limit: self.output_limit.or(weaker.output_limit),
            time_factor: self.time_factor.or(weaker.time_factor),
            mode: self.mode.or(weaker.mode),
            ignore_case: self.ignore_case.or(weaker.ignore_case),
            order: self.order.or(weaker.order),
            tolerance: self.tolerance.or(weaker.tolerance),
            protocol: self.protocol.or(weaker.protocol),
            generated_cases: self.generated_cases.or(weaker.generated_cases),
            helper_time_limit: self.helper_time_limit.or(weaker.helper_time_limit),
        }
    }

    pub(super) fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            time: self.time_limit.unwrap_or(default.time),
            memory: self.memory_limit.unwrap_or(default.memory),
            output: self.output_limit,
        }
    }

    pub(super) fn comparison(&self) -> Comparison {
        match self.mode.unwrap_or_default() {
            Mode::Exact => Comparison { mode: Mode::Exact, ..Comparison::default() },
            mode => Comparison {
                mode,
                ignore_case: self.ignore_case.unwrap_or_default(),
                order: self.order.unwrap_or_default(),
                tolerance: self
                    .tolerance
                    .unwrap_or((mode == Mode::Json).then(|| Tolerance::either(JSON_TOLERANCE))),
            },
        }
    }

    /// Takes one of the keys that both files have.
    fn set(&mut self, key: &str, field: Field<'_>) -> Result<()> {
        match key {
            "time-limit" => self.time_limit = Some(field.parsed(parse_time_limit)?),
            "memory-limit" => self.memory_limit = Some(field.parsed(parse_size)?),
            "output-limit" => self.output_limit = Some(field.parsed(parse_size)?),
            "compare" => {
                self.mode = Some(field.choice(&[
                    ("lines", Mode::Lines),
                    ("tokens", Mode::Tokens),
                    ("exact", Mode::Exact),
                    ("json", Mode::Json),
                ])?)
            }
            "ignore-case" => self.ignore_case = Some(field.flag()?),
            "any-order" => {
                self.order = Some(field.choice(&[
                    ("true", Order::Any),
                    ("false", Order::Fixed),
                    ("nested", Order::AnyNested),
                ])?)
            }
            "checker-protocol" => {
                self.protocol = Some(field.choice(&[
                    ("testlib", Protocol::Testlib),
                    ("kattis", Protocol::Kattis),
                    ("boj", Protocol::Boj),
                ])?)
            }
            "generated-cases" => self.generated_cases = Some(field.parsed(parse_case_count)?),
            "helper-time-limit" => self.helper_time_limit = Some(field.parsed(parse_time_limit)?),
            _ => self.tolerance = Some(field.parsed(parse_tolerance)?),
        }
        let is_lenient = self.ignore_case == Some(true)
            || self.order > Some(Order::Fixed)
            || self.tolerance.flatten().is_some();
        ensure!(
            !(is_lenient && self.mode == Some(Mode::Exact)),
            field.error("`compare = \"exact\"` cannot be combined with `ignore-case`, `any-order` or `tolerance`")
        );
        Ok(())
    }
}

fn parse_tolerance(text: &str) -> Result<Option<Tolerance>, String> {
    match text.trim().parse::<f64>() {
        Ok(error) if error.is_finite() && error >= 0.0 => Ok(Some(Tolerance::either(error))),
        _ if text == "false" || text.eq_ignore_ascii_case("none") => Ok(None),
        _ => Err(format!("`{text}` is not a tolerance; write it like `1e-6`")),
    }
}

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
    pub compile_time: Duration,
    pub includes: Vec<PathBuf>,
    pub default_language: String,
}

impl Default for RootFile {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            compile_time: Duration::from_secs(120),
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
                "compile-time-limit" => file.compile_time = field.parsed(parse_time_limit)?,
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

pub fn parse_case_count(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&count| count <= MOST_GENERATED_CASES)
        .ok_or_else(|| format!("`{text}` is not a whole number up to {MOST_GENERATED_CASES}"))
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
