//! Finds where Rust's items begin and end among a text's tokens.
//!
//! The bundler goes by tokens and not by the tree's nodes, since a module, a path or an `include!`
//! may lie in a macro, where the tree has nothing but tokens.

use crate::languages::rust::GRAMMAR;
use crate::outline::Outline;

/// The tokens, comments and literals of a text.
pub fn leaves(text: &str) -> Outline<'_> {
    Outline::leaves(text, &GRAMMAR)
}

/// The index of the token that closes the bracket at `open`, or of the last token if none does.
pub fn closing(tokens: &[&str], open: usize) -> usize {
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate().skip(open) {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return index;
        }
    }
    tokens.len() - 1
}

/// The index of the first token of the item whose keyword is at this index, with its attributes
/// and its visibility.
pub fn item_start(tokens: &[&str], keyword: usize) -> usize {
    for index in (0..keyword).rev() {
        if matches!(tokens[index], ";" | "{" | "}") {
            return index + 1;
        }
        // An attribute such as `#![allow(…)]` belongs to the module around the item.
        if tokens[..=index].ends_with(&["#", "!"]) {
            return keyword.min(closing(tokens, index + 1) + 1);
        }
    }
    0
}

/// The index of a macro's name, if its definition begins at this index.
pub fn macro_name_at(tokens: &[&str], at: usize) -> Option<usize> {
    match tokens[at..] {
        ["macro_rules!", _, _, ..] => Some(at + 1),
        // Within another macro, these are two tokens.
        ["macro_rules", "!", _, _, ..] => Some(at + 2),
        _ => None,
    }
}
