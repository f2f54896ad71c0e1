//! `problem.toml` and `harness.toml`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::document::{Document, Field};
use super::languages::Languages;
use crate::model::{Comparison, Expectation, Limits, Mode, Tolerance, Verdict};
use crate::units::{Bytes, parse_factor, parse_size, parse_time_limit};

const SHARED_KEYS: [&str; 7] = [
    "time-limit",
    "memory-limit",
    "output-limit",
    "compare",
    "ignore-case",
    "any-order",
    "tolerance",
];
const PROBLEM_KEYS: [&str; 6] = ["title", "url", "input-file", "output-file", "skip", "expect"];
const ROOT_KEYS: [&str; 2] = ["time-factor", "languages"];

/// What one source of settings says. Whatever it leaves open falls to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    pub output_limit: Option<Bytes>,
    pub time_factor: Option<f64>,
    pub mode: Option<Mode>,
    pub ignore_case: Option<bool>,
    pub any_order: Option<bool>,
    /// `Some(None)` turns an inherited tolerance off.
    pub tolerance: Option<Option<Tolerance>>,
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
            any_order: self.any_order.or(weaker.any_order),
            tolerance: self.tolerance.or(weaker.tolerance),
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
                any_order: self.any_order.unwrap_or_default(),
                tolerance: self.tolerance.flatten(),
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
                ])?)
            }
            "ignore-case" => self.ignore_case = Some(field.flag()?),
            "any-order" => self.any_order = Some(field.flag()?),
            _ => self.tolerance = Some(field.parsed(parse_tolerance)?),
        }
        let is_lenient = self.ignore_case == Some(true)
            || self.any_order == Some(true)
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
                "input-file" => file.input_file = Some(file_name(field)?),
                "output-file" => file.output_file = Some(file_name(field)?),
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

pub fn read_root_file(path: &Path, languages: &mut Languages) -> Result<Settings> {
    Document::read(path)?.parse(|table| {
        let mut settings = Settings::default();
        for (key, field) in table.known_fields(&[&SHARED_KEYS[..], &ROOT_KEYS].concat())? {
            match key {
                "time-factor" => settings.time_factor = Some(field.parsed(parse_factor)?),
                "languages" => languages.update(field)?,
                _ => settings.set(key, field)?,
            }
        }
        Ok(settings)
    })
}

fn file_name(field: Field<'_>) -> Result<String> {
    let name = field.string()?;
    let name = name.strip_prefix("./").unwrap_or(name);
    ensure!(
        !matches!(name, "" | "." | "..") && !name.contains(['/', '\0']),
        field.error(format!("`{name}` is not a plain file name, such as `input.txt`"))
    );
    Ok(name.to_owned())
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
