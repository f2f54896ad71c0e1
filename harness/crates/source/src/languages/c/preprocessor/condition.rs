//! Evaluates the condition of an `#if` as the judge's preprocessor would, where that can be known.
//!
//! A value is an `Option<bool>`, which is `None` if it is not known.

use crate::languages::c::GRAMMAR;
use crate::outline::Outline;

/// An operand with more tokens than this counts as unknown, which bounds the recursion.
const LONGEST_OPERAND: usize = 200;

/// Tells whether the macro of this name is defined.
type IsDefined<'a> = &'a dyn Fn(&str) -> Option<bool>;

/// The value of a condition that is made of macros' names, `defined`, `0`, `1`, `!`, `&&`, `||` and
/// brackets. Anything else in it, such as a comparison, is unknown.
pub fn evaluate(condition: &str, is_defined: IsDefined<'_>) -> Option<bool> {
    evaluate_or(&Outline::leaves(condition, &GRAMMAR).tokens, is_defined)
}

/// The value of `a || b || …`, which is true if any part is, whatever is unknown of the others.
fn evaluate_or(tokens: &[&str], is_defined: IsDefined<'_>) -> Option<bool> {
    let mut whole = Some(false);
    for part in split_at(tokens, "||") {
        match evaluate_and(part, is_defined) {
            Some(true) => return Some(true),
            Some(false) => {}
            None => whole = None,
        }
    }
    whole
}

/// The value of `a && b && …`, which is false if any part is, whatever is unknown of the others.
fn evaluate_and(tokens: &[&str], is_defined: IsDefined<'_>) -> Option<bool> {
    let mut whole = Some(true);
    for part in split_at(tokens, "&&") {
        match evaluate_operand(part, is_defined) {
            Some(false) => return Some(false),
            Some(true) => {}
            None => whole = None,
        }
    }
    whole
}

fn evaluate_operand(tokens: &[&str], is_defined: IsDefined<'_>) -> Option<bool> {
    if tokens.len() > LONGEST_OPERAND {
        return None;
    }
    match tokens {
        ["!" | "not", rest @ ..] => evaluate_operand(rest, is_defined).map(|value| !value),
        ["0" | "false"] => Some(false),
        ["1" | "true"] => Some(true),
        ["defined", "(", name, ")"] | ["defined", name] | [name] => is_defined(name),
        ["(", inner @ .., ")"] => evaluate_or(inner, is_defined),
        _ => None,
    }
}

/// Splits tokens at an operator such as `||`, outside brackets.
fn split_at<'t, 'a>(tokens: &'t [&'a str], operator: &str) -> Vec<&'t [&'a str]> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "(" => depth += 1,
            ")" => depth -= 1,
            _ => {}
        }
        if depth == 0 && token == operator {
            parts.push(&tokens[start..index]);
            start = index + 1;
        }
    }
    parts.push(&tokens[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_certain_is_decided() {
        let is_defined = |name: &str| match name {
            "LOCAL" => Some(false),
            "ONLINE_JUDGE" => Some(true),
            _ => None,
        };
        for (condition, expected) in [
            ("defined(LOCAL) && X > 1", Some(false)),
            ("defined LOCAL || X", None),
            ("!(defined(ONLINE_JUDGE) || X) // why", Some(false)),
            ("(1) && !LOCAL", Some(true)),
            ("(X) == (0)", None),
        ] {
            assert_eq!(evaluate(condition, &is_defined), expected, "{condition}");
        }
    }
}
