//! Reads an answer as a statement writes it, which is not always as JSON.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::arguments::with_json_literals;

/// The answers that are phrases. A number follows the second and the fourth.
pub const NO_CYCLE: &str = "no cycle";
pub const CYCLE_AT: &str = "tail connects to node index ";
pub const NO_INTERSECTION: &str = "No intersection";
pub const INTERSECTED_AT: &str = "Intersected at ";

/// What the problem's stored answers look like, which tells how a result is to be written. Where
/// they differ, the last of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AnswerForm {
    Unknown,
    Scalar,
    List,
    /// `2, nums = [2,4,_]`
    InPlace,
}

/// `answer` may be only the start of one.
pub fn form_of(answer: &str) -> AnswerForm {
    if in_place_list(answer).is_some() {
        AnswerForm::InPlace
    } else if answer.trim_start().starts_with('[') {
        AnswerForm::List
    } else {
        AnswerForm::Scalar
    }
}

pub fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

pub fn rewrite(text: &str) -> Option<String> {
    if [NO_CYCLE, CYCLE_AT, NO_INTERSECTION, INTERSECTED_AT].iter().any(|it| text.starts_with(it)) {
        return Some(Value::from(text).to_string());
    }
    let Some((length, list)) = in_place_list(text) else {
        return Some(with_json_literals(text)).filter(|text| is_json(text));
    };
    let elements = list.trim_end_matches([']', '_', ',', ' ', '\n']);
    let elements: Vec<Value> =
        serde_json::from_str(&with_json_literals(&format!("{elements}]"))).ok()?;
    Some(Value::from(elements.get(..length)?).to_string())
}

/// The `2` and the `[2,4,_]` of `2, nums = [2,4,_]`.
fn in_place_list(answer: &str) -> Option<(usize, &str)> {
    let (length, rest) = answer.split_once(',')?;
    let (name, list) = rest.split_once('=')?;
    let is_name = name.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_name && list.trim().starts_with('[')).then_some((length.trim().parse().ok()?, list.trim()))
}

/// A function's result is one value, so the lines after it are an explanation. Lines that hold only
/// further values are kept, and are reported as a mismatch or an error.
pub(super) fn without_prose(answer: &str) -> &str {
    let mut values = serde_json::Deserializer::from_str(answer).into_iter::<IgnoredAny>();
    let first_line = answer.lines().next().unwrap_or_default();
    let end = match values.next() {
        _ if !is_json(first_line) && rewrite(first_line.trim()).is_some() => first_line.len(),
        Some(Ok(_)) => values.byte_offset(),
        _ => return answer,
    };
    let (value, rest) = answer.split_at(end);
    let is_on_its_own_line = rest.trim_start_matches([' ', '\t', '.']).starts_with('\n');
    let is_data =
        serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>().all(|it| it.is_ok());
    if is_on_its_own_line && !is_data { value } else { answer }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_notation_becomes_json() {
        for (answer, json) in [
            ("2, nums = [2,4,_,_]", Some("[2,4]")),
            ("0, nums = [_]", Some("[]")),
            ("1, s = ['a','b']", Some("[\"a\"]")),
            ("3, nums = [2,4,_]", None),
            ("[1,#,2,3,#]", Some("[1,\"#\",2,3,\"#\"]")),
            ("True", Some("true")),
            ("Intersected at '8'", Some("\"Intersected at '8'\"")),
            ("seven", None),
        ] {
            assert_eq!(rewrite(answer).as_deref(), json, "{answer}");
        }
    }

    #[test]
    fn prose_after_an_answer_is_dropped_and_data_is_not() {
        assert_eq!(without_prose("[1,\n2]\nExplantion: so"), "[1,\n2]");
        assert_eq!(without_prose("5\nStep\tArray\n1\t[4]"), "5");
        assert_eq!(without_prose("1, a = [2,_]\nSo it is."), "1, a = [2,_]");
        assert_eq!(without_prose("5\n6"), "5\n6");
        assert_eq!(without_prose("5 apples\nand more"), "5 apples\nand more");
    }
}
