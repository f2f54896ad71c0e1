//! Turns a stored answer into the JSON that a function's result is compared with.

use harness_model::{Call, ObjectKind, Source};
use harness_statement::{is_json, rewrite_answer};

/// Rewrites an answer, as a statement may give it, in the JSON of the source's results. An answer
/// that cannot be read is left as it is.
pub fn answer_as_json(answer: Vec<u8>, source: &Source) -> Vec<u8> {
    let Ok(text) = str::from_utf8(&answer) else { return answer };
    if !is_json(text) {
        let with_plain_spaces = text.replace('\u{a0}', " ");
        return match rewrite_answer(with_plain_spaces.trim()) {
            Some(json) => json.into_bytes(),
            None => answer,
        };
    }
    if returns_quad_tree(source) {
        // A node is `[isLeaf, val]`. The `val` of an inner node means nothing, and the harness writes
        // it as 1 in results, so the answer must have 1 there too.
        return text.replace(' ', "").replace("[0,0]", "[0,1]").into_bytes();
    }
    answer
}

fn returns_quad_tree(source: &Source) -> bool {
    let Some(Call::Known(target)) = source.call() else { return false };
    target.methods.iter().any(|method| method.result.object() == Some(ObjectKind::QuadTree))
}
