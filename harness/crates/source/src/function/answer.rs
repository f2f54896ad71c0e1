//! Turns a stored answer into the JSON that a function's result is compared with.

use harness_model::{Call, ObjectKind, Source};
use harness_statement::{is_json, rewrite_answer};

/// The answer in the form of the source's results. One that cannot be read is left as it is.
pub fn answer_as_json(answer: Vec<u8>, source: &Source) -> Vec<u8> {
    let Ok(text) = str::from_utf8(&answer) else { return answer };
    let is_quad_tree = matches!(source.call(), Some(Call::Known(target))
        if target.methods.iter().any(|it| it.result.object() == Some(ObjectKind::QuadTree)));
    let rewritten = match is_json(text) {
        // A node that is no leaf may have either value.
        true if is_quad_tree => Some(text.replace(' ', "").replace("[0,0]", "[0,1]")),
        true => None,
        false => rewrite_answer(text.replace('\u{a0}', " ").trim()),
    };
    rewritten.map_or(answer, String::into_bytes)
}
