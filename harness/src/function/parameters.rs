//! Reads the names and types of a pasted function's parameters, in any language that declares them
//! in brackets after the function's name.

use super::entry::syntax_of;
use super::marked::marked_part;
use crate::infer::{BaseType, Parameter};
use crate::model::Language;
use crate::text::tokens;

const LISTS: [&str; 5] = ["List", "list", "vector", "Vec", "Array"];
/// The words that name each type, in any of the languages.
const TYPES: [(BaseType, &[&str]); 7] = [
    (BaseType::BinaryTree, &["TreeNode"]),
    (BaseType::LinkedList, &["ListNode"]),
    (BaseType::Text, &["str", "string", "String"]),
    (BaseType::Character, &["char", "Character"]),
    (BaseType::Boolean, &["bool", "boolean", "Boolean"]),
    (BaseType::Real, &["float", "double", "Double", "f64"]),
    (BaseType::Integer, &["int", "long", "Integer", "Long", "i32", "i64", "u32"]),
];

pub fn parameters(language: &Language, source: &str, function: &str) -> Vec<Parameter> {
    let marked = marked_part(source);
    let tokens = tokens(marked.as_deref().unwrap_or(source), syntax_of(language));
    let is_declaration = |index: &usize| {
        tokens[*index] == function
            && matches!(tokens.get(index + 1), Some(&("(" | "=")))
            && !matches!(tokens[index.saturating_sub(1)], "." | "return" | "=" | "(")
    };
    let Some(start) = (0..tokens.len()).find(is_declaration) else { return Vec::new() };
    let mut depth = 0;
    let inside =
        tokens[start..].iter().skip_while(|&&token| token != "(").skip(1).map_while(|&token| {
            depth += i32::from(matches!(token, "(" | "[" | "<"))
                - i32::from(matches!(token, ")" | "]" | ">"));
            (depth >= 0).then_some(if token == "," && depth == 0 { ";" } else { token })
        });
    Vec::from_iter(inside).split(|&token| token == ";").filter_map(parameter).collect()
}

fn parameter(tokens: &[&str]) -> Option<Parameter> {
    let colon = tokens
        .iter()
        .position(|&token| token == ":")
        .filter(|colon| tokens.get(colon + 1) != Some(&":"));
    let is_word = |token: &&&str| token.starts_with(|c: char| c.is_alphabetic() || c == '_');
    let name = tokens[..colon.unwrap_or(tokens.len())]
        .iter()
        .rfind(is_word)
        .filter(|&&name| name != "self")?;
    let types = || tokens.iter().filter(|&token| !std::ptr::eq(token, name));
    Some(Parameter {
        name: (*name).to_owned(),
        depth: types().filter(|token| LISTS.contains(token)).count()
            + tokens.array_windows().filter(|pair| **pair == ["[", "]"]).count(),
        base: TYPES
            .iter()
            .find(|(_, words)| types().any(|token| words.contains(token)))
            .map(|(base, _)| *base),
    })
}
