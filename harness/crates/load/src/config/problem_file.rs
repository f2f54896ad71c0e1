//! Reads `problem.toml`, in which the user configures one problem.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;

use anyhow::Result;
use harness_model::{Condition, Expectation, GroupId, Points, Role, Verdict};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use super::keys::{keys_of, normalise, subtable};
use super::values::{self, KeyResult};
use super::{Settings, Subtask, subtask};
use crate::files::TomlFile;

/// What a `problem.toml` says. The default is what an empty one says.
#[derive(Default)]
pub struct ProblemFile {
    pub title: Option<String>,
    pub url: Option<String>,
    /// The method to call in a function-style solution.
    pub function: Option<String>,
    /// The file in a solution's working folder that has the input, besides its standard input.
    pub input_file: Option<String>,
    /// The file that is judged in place of a solution's standard output.
    pub output_file: Option<String>,
    /// Why the problem is not to be judged, if it is skipped.
    pub skip: Option<String>,
    /// `false` if the examples of the problem's statement are no cases.
    pub examples: Option<bool>,
    /// Whether other outputs than the answer may be right, if the file says.
    pub several_answers: Option<bool>,
    pub settings: Settings,
    pub subtasks: Vec<Subtask>,
    pub configured_roles: Vec<ConfiguredRole>,
    pub expectations: Vec<Expected>,
    /// Warnings about values that are allowed, but are most likely slips.
    pub warnings: Vec<String>,
}

/// One line of `[expect]`, such as `"slow.rs" = "TLE"`.
pub struct Expected {
    pub solution: String,
    pub expectation: Expectation,
    /// Where the line is, as in `problem.toml:3`.
    pub place: String,
}

/// One line of `[roles]`, such as `"judge.py" = "checker"`.
pub struct ConfiguredRole {
    pub file: String,
    pub role: Role,
    /// Where the line is, as in `problem.toml:3`.
    pub place: String,
}

/// A table whose keys are the names of files.
type ByFileName<T> = BTreeMap<Spanned<String>, Spanned<T>>;

/// The keys that this file has besides those of [`Settings`].
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct ProblemKeys {
    #[serde(deserialize_with = "values::text")]
    title: Option<String>,
    url: Option<String>,
    #[serde(deserialize_with = "values::method_name")]
    function: Option<String>,
    #[serde(deserialize_with = "values::file_name")]
    input_file: Option<String>,
    #[serde(deserialize_with = "values::file_name")]
    output_file: Option<String>,
    #[serde(deserialize_with = "skip_reason")]
    skip: Option<String>,
    #[serde(deserialize_with = "values::flag")]
    examples: Option<bool>,
    #[serde(deserialize_with = "values::flag")]
    several_answers: Option<bool>,
    expect: ByFileName<Value>,
    roles: ByFileName<String>,
    /// This field only makes `subtask` a known key. [`subtask::read_all`] reads its tables.
    #[serde(rename = "subtask")]
    _subtasks: IgnoredAny,
}

impl ProblemFile {
    pub fn read(path: &Path) -> Result<Self> {
        let file = TomlFile::read(path)?;
        let mut table = file.parse()?;
        let known_keys = [keys_of::<Settings>(), keys_of::<ProblemKeys>()].concat();
        normalise(&file, table.get_mut(), &known_keys)?;
        for key in ["expect", "roles"] {
            if let Some(by_file_name) = subtable(table.get_mut(), key) {
                join_dotted_keys(by_file_name);
            }
        }
        let settings = Settings::read(&file, &table)?;
        let warnings = settings.warnings_in(&file, &table);
        let subtasks = subtask::read_all(&file, &table)?;
        let keys: ProblemKeys = file.deserialize_table(table)?;
        Ok(Self {
            title: keys.title,
            url: keys.url,
            function: keys.function,
            input_file: keys.input_file,
            output_file: keys.output_file,
            skip: keys.skip,
            examples: keys.examples,
            several_answers: keys.several_answers,
            settings,
            subtasks,
            configured_roles: read_roles(&file, keys.roles)?,
            expectations: read_expectations(&file, keys.expect)?,
            warnings,
        })
    }
}

/// Without quotes, TOML reads `slow.cpp` as the key `cpp` of a table `slow`. This makes it the one
/// key `slow.cpp` again.
fn join_dotted_keys(table: &mut DeTable<'_>) {
    for (key, mut value) in mem::take(table) {
        let DeValue::Table(inner) = value.get_mut() else {
            table.insert(key, value);
            continue;
        };
        join_dotted_keys(inner);
        for (inner_key, inner_value) in mem::take(inner) {
            let joined = format!("{key}.{inner_key}");
            table.insert(Spanned::new(inner_key.span(), joined.into()), inner_value);
        }
    }
}

/// Reads the key `skip`, which is a reason, or else `true` or `false`.
fn skip_reason<'de, D: Deserializer<'de>>(value: D) -> KeyResult<String, D::Error> {
    let written = values::text(value)?;
    match written.as_deref() {
        Some("false") => Ok(None),
        Some("true" | "") => Ok(Some("no reason given".to_owned())),
        _ => Ok(written),
    }
}

fn read_roles(file: &TomlFile, lines: ByFileName<String>) -> Result<Vec<ConfiguredRole>> {
    let choices = Role::ASSIGNABLE.map(|role| (role.name(), role));
    let mut configured_roles = Vec::new();
    for (name, word) in lines {
        let role = values::choice(word.get_ref(), &choices)
            .map_err(|cause| file.error(word.span(), cause))?;
        configured_roles.push(ConfiguredRole {
            file: name.into_inner(),
            role,
            place: file.place(word.span()),
        });
    }
    Ok(configured_roles)
}

fn read_expectations(file: &TomlFile, lines: ByFileName<Value>) -> Result<Vec<Expected>> {
    let mut expectations = Vec::new();
    for (solution, value) in lines {
        let span = value.span();
        let place = file.place(span.clone());
        let expectation =
            as_expectation(value.into_inner()).map_err(|cause| file.error(span, cause))?;
        expectations.push(Expected { solution: solution.into_inner(), expectation, place });
    }
    Ok(expectations)
}

/// Reads a value of `[expect]`: a verdict such as `"TLE"`, a list of verdicts, or an exact score.
fn as_expectation(value: Value) -> Result<Expectation, String> {
    let words = values::as_texts(value)?;
    if words.is_empty() {
        return Err("the list of verdicts is empty".to_owned());
    }
    if let [number] = &words[..]
        && let Ok(score) = Points::parse(number)
    {
        return Ok(Expectation::anything().and(Condition::Score(GroupId::TOP, score, score)));
    }
    let choices = Verdict::OF_SOLUTIONS.map(|verdict| (verdict.name(), verdict));
    let mut verdicts = Vec::new();
    for word in &words {
        verdicts.push(values::choice(word, &choices)?);
    }
    // The default expectation is that every case passes.
    if verdicts == [Verdict::Ac] {
        return Ok(Expectation::default());
    }
    Ok(Expectation::of(&verdicts).with_right_answers_if_slow())
}
