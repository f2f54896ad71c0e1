//! Reads the `[[subtask]]` tables of `problem.toml`.

use std::ops::Range;

use anyhow::Result;
use glob::Pattern;
use harness_model::Points;
use serde::{Deserialize, Deserializer};
use toml::de::{DeTable, DeValue};

use super::Settings;
use super::keys::{keys_of, normalise};
use super::values::{self, KeyResult};
use crate::files::{TomlFile, TomlTable};

/// A `problem.toml` with more subtasks is an error. The limit is a rule of thumb.
const MOST_SUBTASKS: usize = 1000;

/// One `[[subtask]]`, with the defaults for what it leaves out.
pub struct Subtask {
    pub name: String,
    pub points: Points,
    /// The patterns for the names of its cases, such as `small/*`. There is at least one.
    pub cases: Vec<Pattern>,
    /// Whether each case earns its own part of the points. If not, the worst case decides.
    pub is_summed: bool,
    /// The subtasks that must be passed in full for this one to score.
    pub needs: Vec<String>,
    /// Where its table begins, as in `problem.toml:3`.
    pub place: String,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a table")]
struct SubtaskKeys {
    #[serde(deserialize_with = "values::text")]
    name: Option<String>,
    #[serde(deserialize_with = "values::points")]
    points: Option<Points>,
    #[serde(deserialize_with = "patterns")]
    cases: Option<Vec<Pattern>>,
    #[serde(deserialize_with = "scoring")]
    scoring: Option<Scoring>,
    #[serde(deserialize_with = "values::texts")]
    needs: Option<Vec<String>>,
}

/// The values of the key `scoring`.
#[derive(Clone, Copy, PartialEq)]
enum Scoring {
    Min,
    Sum,
}

/// Reads the subtasks from a file's top-level table, in the order in which they are written.
pub(super) fn read_all(file: &TomlFile, table: &TomlTable<'_>) -> Result<Vec<Subtask>> {
    let Some(list) = table.get_ref().get("subtask") else { return Ok(Vec::new()) };
    let not_a_list_of_tables = || file.error(list.span(), "begin each subtask with `[[subtask]]`");
    let DeValue::Array(elements) = list.get_ref() else { return Err(not_a_list_of_tables()) };
    if elements.len() > MOST_SUBTASKS {
        let cause = format!("there are more than the limit of {MOST_SUBTASKS}");
        return Err(file.error(list.span(), cause));
    }
    let mut subtasks: Vec<Subtask> = Vec::new();
    for element in elements {
        let own_table = element.get_ref().as_table().ok_or_else(not_a_list_of_tables)?;
        let subtask = read_one(file, own_table.clone(), element.span())?;
        if subtasks.iter().any(|earlier| earlier.name == subtask.name) {
            let cause = format!("there is already a subtask named `{}`", subtask.name);
            return Err(file.error(element.span(), cause));
        }
        subtasks.push(subtask);
    }
    Ok(subtasks)
}

/// Reads the subtask whose table is written at `span`.
fn read_one(file: &TomlFile, mut table: DeTable<'_>, span: Range<usize>) -> Result<Subtask> {
    check_for_common_mistakes(file, &table)?;
    normalise(file, &mut table, keys_of::<SubtaskKeys>())?;
    let keys: SubtaskKeys = file.deserialize_table(TomlTable::new(span.clone(), table))?;

    let incomplete = || file.error(span.clone(), "a subtask needs a `name` and its `points`");
    let name = keys.name.filter(|name| !name.is_empty()).ok_or_else(incomplete)?;
    let points = keys.points.ok_or_else(incomplete)?;
    let cases = match keys.cases {
        Some(patterns) => patterns,
        // By default, the cases of the subtask `small` are `small/*`.
        None => vec![Pattern::new(&format!("{}/*", Pattern::escape(&name)))?],
    };
    Ok(Subtask {
        name,
        points,
        cases,
        is_summed: keys.scoring == Some(Scoring::Sum),
        needs: keys.needs.unwrap_or_default(),
        place: file.place(span),
    })
}

/// Fails at an unknown key for which there is better advice than the nearest spelling.
fn check_for_common_mistakes(file: &TomlFile, table: &DeTable<'_>) -> Result<()> {
    for key in table.keys() {
        let name = key.get_ref().replace('_', "-");
        let advice = if name == "score" {
            "write `points`"
        } else if keys_of::<Settings>().contains(&name.as_str()) {
            // TOML gives a key that is added at the end of the file to the last table.
            "it is for the whole problem, so move it above the first `[[subtask]]`"
        } else {
            continue;
        };
        return Err(file.error(key.span(), format!("a subtask has no such key; {advice}")));
    }
    Ok(())
}

/// Reads the key `cases`, which is one pattern or a list of at least one.
fn patterns<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Vec<Pattern>, D::Error> {
    values::convert(value, |value| {
        let texts = values::as_texts(value)?;
        if texts.is_empty() {
            return Err("the list is empty".to_owned());
        }
        texts.iter().map(|text| parse_pattern(text)).collect()
    })
}

fn parse_pattern(text: &str) -> Result<Pattern, String> {
    Pattern::new(text).map_err(|error| format!("`{text}` is not a pattern: {}", error.msg))
}

fn scoring<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Scoring, D::Error> {
    values::one_of(value, &[("min", Scoring::Min), ("sum", Scoring::Sum)])
}
