//! Reads an answer as a statement writes it, which is not always as JSON.

use serde_json::Value;

use crate::json::{
    end_of_first_value, has_only_values, is_json, is_name_character, json_string,
    with_json_literals,
};

/// The answer for a linked list that has no cycle.
pub const NO_CYCLE: &str = "no cycle";
/// The answer for a linked list with a cycle. The index of the cycle's first node follows it.
pub const CYCLE_AT: &str = "tail connects to node index ";
/// The answer for two linked lists that share no node.
pub const NO_INTERSECTION: &str = "No intersection";
/// The answer for two linked lists that meet. The value of the first shared node follows it.
pub const INTERSECTED_AT: &str = "Intersected at ";

const PHRASES: [&str; 4] = [NO_CYCLE, CYCLE_AT, NO_INTERSECTION, INTERSECTED_AT];

/// What a problem's stored answers look like, which tells how a result is to be written. If the
/// answers differ in form, the form that comes last in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AnswerForm {
    /// No answer has been seen.
    Unknown,
    /// A single value, such as `7` or `"ab"`.
    Scalar,
    /// A JSON array.
    List,
    /// A length and the array that was changed in place, as in `2, nums = [2,4,_]`.
    InPlace,
}

impl AnswerForm {
    /// The form of one answer. The start of the answer is enough to tell it.
    pub fn of(answer: &str) -> Self {
        if InPlaceAnswer::parse(answer).is_some() {
            Self::InPlace
        } else if answer.trim_start().starts_with('[') {
            Self::List
        } else {
            Self::Scalar
        }
    }
}

/// Rewrites an answer as JSON: `True` becomes `true`, `2, nums = [2,4,_]` becomes `[2,4]`, and a
/// phrase such as `no cycle` becomes a string. Returns `None` if the notation is unknown.
pub fn rewrite_answer(text: &str) -> Option<String> {
    if PHRASES.iter().any(|phrase| text.starts_with(phrase)) {
        return Some(json_string(text));
    }
    if let Some(answer) = InPlaceAnswer::parse(text) {
        return answer.to_json();
    }
    let rewritten = with_json_literals(text);
    is_json(&rewritten).then_some(rewritten)
}

/// An answer such as `2, nums = [2,4,_]`, or a sentence that says the same.
struct InPlaceAnswer<'t> {
    /// How many of the list's elements count.
    length: usize,
    /// The list with its brackets, in which `_` stands for an element that does not count.
    list: &'t str,
}

impl<'t> InPlaceAnswer<'t> {
    fn parse(answer: &'t str) -> Option<Self> {
        Self::parse_assignment(answer).or_else(|| Self::parse_sentence(answer))
    }

    /// Reads `Return 2, and the first 2 elements of the array should be: [2,4]`.
    fn parse_sentence(answer: &'t str) -> Option<Self> {
        let (words, list) = answer.split_at(answer.find('[')?);
        let words = words.trim_start().to_lowercase();
        let returned = words.strip_prefix("return").or(words.strip_prefix("返回"))?.trim_start();
        if !returned.contains("first") && !returned.contains('前') {
            return None;
        }
        let length = returned.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some(Self { length, list: list.trim_end().trim_end_matches(['.', '。']) })
    }

    fn parse_assignment(answer: &'t str) -> Option<Self> {
        let (length, assignment) = answer.split_once(',')?;
        let (name, list) = assignment.split_once('=')?;
        let list = list.trim();
        if !name.trim().chars().all(is_name_character) || !list.starts_with('[') {
            return None;
        }
        let length = length.trim().parse().ok()?;
        Some(Self { length, list })
    }

    /// The elements that count, as an array. Returns `None` if they are unreadable or too few.
    fn to_json(&self) -> Option<String> {
        let unclosed = self.list.trim_end_matches([']', '_', ',', ' ', '\n']);
        let array = with_json_literals(&format!("{unclosed}]"));
        let elements: Vec<Value> = serde_json::from_str(&array).ok()?;
        let counted = elements.get(..self.length)?;
        Some(Value::from(counted).to_string())
    }
}

/// Drops the explanation after an answer. A function's result is one value, so the lines after it
/// are prose. Lines that hold only further values are kept, to be reported as a mismatch or an
/// error.
pub(crate) fn without_prose(answer: &str) -> &str {
    let Some(end) = end_of_result(answer) else { return answer };
    let (result, rest) = answer.split_at(end);
    let result_ends_its_line = rest.trim_start_matches([' ', '\t', '.']).starts_with('\n');
    if result_ends_its_line && !has_only_values(rest) { result } else { answer }
}

/// The offset just past the answer's first value, which is JSON or one line in another notation.
fn end_of_result(answer: &str) -> Option<usize> {
    let first_line = answer.lines().next().unwrap_or_default();
    if !is_json(first_line) && rewrite_answer(first_line.trim()).is_some() {
        return Some(first_line.len());
    }
    end_of_first_value(answer)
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
            ("Return 2, and the first 2 values should be: [5,6].", Some("[5,6]")),
            ("返回 1 ，数组的前 1 个字符是：[\"q\"]", Some("[\"q\"]")),
            ("Return 2, because [5,6] is the longest", None),
            ("[1,#,2,3,#]", Some("[1,\"#\",2,3,\"#\"]")),
            ("True", Some("true")),
            ("Intersected at '8'", Some("\"Intersected at '8'\"")),
            ("seven", None),
        ] {
            assert_eq!(rewrite_answer(answer).as_deref(), json, "{answer}");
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
