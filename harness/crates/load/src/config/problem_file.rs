//! `problem.toml`

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;

use anyhow::Result;
use harness_model::{Condition, Expectation, GroupId, Points, Role, Verdict};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::{keys_of, normalise, subtable};
use super::{Settings, Subtask, subtask, values};
use crate::files::TomlFile;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct ProblemFile {
    #[serde(deserialize_with = "values::text")]
    pub title: Option<String>,
    pub url: Option<String>,
    #[serde(deserialize_with = "values::method_name")]
    pub function: Option<String>,
    #[serde(deserialize_with = "values::file_name")]
    pub input_file: Option<String>,
    #[serde(deserialize_with = "values::file_name")]
    pub output_file: Option<String>,
    #[serde(deserialize_with = "skip_reason")]
    pub skip: Option<String>,
    expect: BTreeMap<Spanned<String>, Spanned<toml::Value>>,
    roles: BTreeMap<Spanned<String>, Spanned<String>>,
    #[serde(rename = "subtask")]
    _subtask_tables: IgnoredAny,
    #[serde(skip)]
    pub subtasks: Vec<Subtask>,
    #[serde(skip)]
    pub given_roles: Vec<GivenRole>,
    #[serde(skip)]
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub expectations: Vec<Expected>,
    #[serde(skip)]
    pub settings: Settings,
}

/// One line of `[expect]`.
pub struct Expected {
    pub solution: String,
    pub expectation: Expectation,
    /// `file:line`
    pub place: String,
}

/// One line of `[roles]`.
pub struct GivenRole {
    pub file: String,
    pub role: Role,
    /// `file:line`
    pub place: String,
}

impl ProblemFile {
    pub fn read(path: &Path) -> Result<Self> {
        let file = TomlFile::read(path)?;
        let mut table = file.parse()?;
        normalise(&file, table.get_mut(), &[keys_of::<Settings>(), keys_of::<Self>()].concat())?;
        for key in ["expect", "roles"] {
            subtable(table.get_mut(), key).map(join_dotted_keys);
        }
        let settings = Settings::read(&file, &table)?;
        let warnings = Vec::from_iter(settings.doubt(&file, &table));
        let subtasks = subtask::read(&file, &table)?;
        let mut read = Self { settings, warnings, subtasks, ..file.deserialize_table(table)? };
        for (name, word) in mem::take(&mut read.roles) {
            let role = values::choice(word.get_ref(), &Role::ALL.map(|role| (role.name(), role)));
            read.given_roles.push(GivenRole {
                file: name.into_inner(),
                role: role.map_err(|why| file.error(word.span(), why))?,
                place: file.place(word.span()),
            });
        }
        for (solution, verdicts) in mem::take(&mut read.expect) {
            let span = verdicts.span();
            read.expectations.push(Expected {
                solution: solution.into_inner(),
                place: file.place(span.clone()),
                expectation: expectation(verdicts.into_inner())
                    .map_err(|why| file.error(span, why))?,
            });
        }
        Ok(read)
    }
}

/// Without quotes, TOML reads `slow.cpp` as the key `cpp` of a table `slow`. This undoes that.
fn join_dotted_keys(table: &mut DeTable<'_>) {
    for (key, mut value) in mem::take(table) {
        let DeValue::Table(inner) = value.get_mut() else {
            table.insert(key, value);
            continue;
        };
        join_dotted_keys(inner);
        for (rest, value) in mem::take(inner) {
            table.insert(Spanned::new(rest.span(), format!("{key}.{rest}").into()), value);
        }
    }
}

fn skip_reason<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    Ok(values::text(value)?.and_then(|reason| match reason.as_str() {
        "false" => None,
        "true" | "" => Some("no reason given".to_owned()),
        _ => Some(reason),
    }))
}

fn expectation(value: toml::Value) -> Result<Expectation, String> {
    let choices = Verdict::OF_SOLUTIONS.map(|verdict| (verdict.name(), verdict));
    let words = values::as_texts(value)?;
    if let [number] = &words[..]
        && let Ok(score) = Points::parse(number)
    {
        return Ok(Expectation::anything().and(Condition::Score(GroupId::TOP, score, score)));
    }
    if words.is_empty() {
        return Err("the list of verdicts is empty".to_owned());
    }
    words.iter().map(|word| values::choice(word, &choices)).collect::<Result<Vec<_>, _>>().map(
        |verdicts| {
            if verdicts == [Verdict::Ac] {
                Expectation::default()
            } else {
                Expectation::of(&verdicts)
            }
        },
    )
}
