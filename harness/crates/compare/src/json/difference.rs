//! Finds where two JSON values first differ, for the message.

use std::fmt;

use harness_base::text::counted;

use super::equality::{find_unpaired, values_match};
use super::rules::JsonRules;
use super::text::{Json, JsonKind};
use crate::shorten::show_start;

/// How much of an object's key a path shows.
const KEY_BYTES: usize = 30;

/// Where and how two values differ. It is shown as in ``at [1].name: expected `3`, got `4` ``.
pub(super) struct Difference {
    /// The way to the value that differs, such as `[1].name`. It is empty for the whole value.
    path: String,
    cause: String,
}

impl Difference {
    /// A difference in the very values that are being compared, and not in a part of them.
    fn new(cause: String) -> Self {
        Self { path: String::new(), cause }
    }

    /// The same difference, as seen from one level up. `step` is such as `[1]` or `.name`.
    fn under(self, step: String) -> Self {
        Self { path: step + &self.path, cause: self.cause }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "at {}: ", self.path)?;
        }
        f.write_str(&self.cause)
    }
}

/// Returns `None` if the values match.
pub(super) fn first_difference(
    output: Json<'_>,
    answer: Json<'_>,
    rules: JsonRules<'_>,
) -> Option<Difference> {
    match (output.kind(), answer.kind()) {
        (JsonKind::Array, JsonKind::Array) if rules.keeps_order() => {
            in_ordered_arrays(output, answer, rules)
        }
        (JsonKind::Array, JsonKind::Array) => in_unordered_arrays(output, answer, rules),
        (JsonKind::Object, JsonKind::Object) => in_objects(output, answer, rules),
        _ if values_match(output, answer, rules) => None,
        _ => Some(wrong_value(output, answer)),
    }
}

/// An element that differs is reported before a difference in length.
fn in_ordered_arrays(
    output: Json<'_>,
    answer: Json<'_>,
    rules: JsonRules<'_>,
) -> Option<Difference> {
    let element_rules = rules.one_level_down();
    for (index, (got, wanted)) in output.elements().zip(answer.elements()).enumerate() {
        if !values_match(got, wanted, element_rules)
            && let Some(difference) = first_difference(got, wanted, element_rules)
        {
            return Some(difference.under(format!("[{index}]")));
        }
    }
    let output_count = output.elements().count();
    let answer_count = answer.elements().count();
    if output_count != answer_count {
        return Some(wrong_length(output_count, answer_count));
    }
    None
}

fn in_unordered_arrays(
    output: Json<'_>,
    answer: Json<'_>,
    rules: JsonRules<'_>,
) -> Option<Difference> {
    let output_count = output.elements().count();
    let answer_count = answer.elements().count();
    if output_count != answer_count {
        return Some(wrong_length(output_count, answer_count));
    }
    let unpaired = find_unpaired(output, answer, output_count, rules.one_level_down());
    // With no unpaired element the arrays match, and there is no difference to return.
    let index = unpaired?;
    let element = output.elements().nth(index)?;
    let cause = format!("the answer has no match for `{}`", element.shortened());
    Some(Difference::new(cause).under(format!("[{index}]")))
}

fn in_objects(output: Json<'_>, answer: Json<'_>, rules: JsonRules<'_>) -> Option<Difference> {
    let output_members = output.members();
    let answer_members = answer.members();
    if !output_members.keys().eq(answer_members.keys()) {
        return Some(wrong_value(output, answer));
    }
    for ((key, &got), &wanted) in output_members.iter().zip(answer_members.values()) {
        if let Some(difference) = first_difference(got, wanted, rules.one_level_down()) {
            let key = show_start(key.as_bytes(), KEY_BYTES);
            return Some(difference.under(format!(".{key}")));
        }
    }
    None
}

fn wrong_value(output: Json<'_>, answer: Json<'_>) -> Difference {
    Difference::new(format!("expected `{}`, got `{}`", answer.shortened(), output.shortened()))
}

fn wrong_length(output_count: usize, answer_count: usize) -> Difference {
    Difference::new(format!("expected {}, got {output_count}", counted(answer_count, "element")))
}
