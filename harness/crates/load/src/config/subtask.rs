//! `[[subtask]]` in `problem.toml`

use anyhow::Result;
use glob::Pattern;
use harness_model::Points;
use serde::{Deserialize, Deserializer};
use toml::de::DeValue;

use super::keys::{keys_of, normalise};
use super::{Settings, values};
use crate::files::{TomlFile, TomlTable};

const MOST_SUBTASKS: usize = 1000;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a table")]
struct SubtaskKeys {
    #[serde(deserialize_with = "values::text")]
    name: Option<String>,
    #[serde(deserialize_with = "values::points")]
    points: Option<Points>,
    #[serde(deserialize_with = "patterns")]
    cases: Option<Vec<Pattern>>,
    #[serde(deserialize_with = "values::is_summed")]
    scoring: Option<bool>,
    #[serde(deserialize_with = "values::texts")]
    needs: Option<Vec<String>>,
}

pub struct Subtask {
    pub name: String,
    pub points: Points,
    /// Never empty.
    pub cases: Vec<Pattern>,
    pub is_summed: bool,
    pub needs: Vec<String>,
    /// `file:line`
    pub place: String,
}

/// Reads the subtasks of a whole file.
pub(super) fn read(file: &TomlFile, table: &TomlTable<'_>) -> Result<Vec<Subtask>> {
    let Some(list) = table.get_ref().get("subtask") else { return Ok(Vec::new()) };
    let not_a_list = || file.error(list.span(), "begin each subtask with `[[subtask]]`");
    let DeValue::Array(elements) = list.get_ref() else { return Err(not_a_list()) };
    if elements.len() > MOST_SUBTASKS {
        return Err(
            file.error(list.span(), format!("there are more than the limit of {MOST_SUBTASKS}"))
        );
    }
    let mut subtasks: Vec<Subtask> = Vec::new();
    for element in elements {
        let (span, mut keys) =
            (element.span(), element.get_ref().as_table().ok_or_else(not_a_list)?.clone());
        for key in keys.keys() {
            let advice = match key.get_ref().replace('_', "-").as_str() {
                "score" => "write `points`",
                name if keys_of::<Settings>().contains(&name) => {
                    "it is for the whole problem, so move it above the first `[[subtask]]`"
                }
                _ => continue,
            };
            return Err(file.error(key.span(), format!("a subtask has no such key; {advice}")));
        }
        normalise(file, &mut keys, keys_of::<SubtaskKeys>())?;
        let SubtaskKeys { name, points, cases, scoring, needs } =
            file.deserialize_table(TomlTable::new(span.clone(), keys))?;
        let (Some(name), Some(points)) = (name.filter(|name| !name.is_empty()), points) else {
            return Err(file.error(span, "a subtask needs a `name` and its `points`"));
        };
        if subtasks.iter().any(|earlier| earlier.name == name) {
            return Err(file.error(span, format!("there is already a subtask named `{name}`")));
        }
        subtasks.push(Subtask {
            cases: cases.map_or_else(
                || Pattern::new(&format!("{}/*", Pattern::escape(&name))).map(|own| vec![own]),
                Ok,
            )?,
            name,
            points,
            is_summed: scoring.unwrap_or_default(),
            needs: needs.unwrap_or_default(),
            place: file.place(span),
        });
    }
    Ok(subtasks)
}

fn patterns<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<Pattern>>, D::Error> {
    values::convert(value, |value| {
        let pattern = |text: &String| {
            Pattern::new(text).map_err(|error| format!("`{text}` is not a pattern: {}", error.msg))
        };
        let patterns: Vec<_> =
            values::as_texts(value)?.iter().map(pattern).collect::<Result<_, _>>()?;
        Some(patterns).filter(|all| !all.is_empty()).ok_or_else(|| "the list is empty".to_owned())
    })
}
