//! Tells whether the judge's preprocessor takes a branch, where that can be known here.

use harness_base::text::{Syntax, tokens};

/// `is_defined` gives `None` for a macro of which nothing is known, and so does this for a condition.
pub fn evaluate(condition: &str, is_defined: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    any_of(&tokens(condition, Syntax::C), is_defined)
}

/// Splits at an operator such as `||`, outside brackets.
fn split<'t, 'a>(words: &'t [&'a str], sign: &str) -> Vec<&'t [&'a str]> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, &word) in words.iter().enumerate() {
        depth += i32::from(word == "(") - i32::from(word == ")");
        if depth == 0 && index > start && words[index - 1..=index] == [sign, sign] {
            parts.push(&words[start..index - 1]);
            start = index + 1;
        }
    }
    parts.push(&words[start..]);
    parts
}

/// One part with the deciding value decides the whole, whatever is unknown of the others.
fn combine(values: impl Iterator<Item = Option<bool>>, deciding: bool) -> Option<bool> {
    let values = Vec::from_iter(values);
    if values.contains(&Some(deciding)) {
        Some(deciding)
    } else {
        (!values.contains(&None)).then_some(!deciding)
    }
}

fn any_of(words: &[&str], is_defined: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    let all_of = |words| {
        combine(split(words, "&").into_iter().map(|words| single(words, is_defined)), false)
    };
    combine(split(words, "|").into_iter().map(all_of), true)
}

fn single(words: &[&str], is_defined: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    const LONGEST: usize = 200;
    match words {
        _ if words.len() > LONGEST => None,
        ["!" | "not", rest @ ..] => single(rest, is_defined).map(|value| !value),
        ["0" | "false"] => Some(false),
        ["1" | "true"] => Some(true),
        ["defined", "(", name, ")"] | ["defined", name] | [name] => is_defined(name),
        ["(", inner @ .., ")"] => any_of(inner, is_defined),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_certain_is_decided() {
        let known = |name: &str| {
            [("LOCAL", false), ("ONLINE_JUDGE", true)]
                .iter()
                .find(|(known, _)| *known == name)
                .map(|&(_, value)| value)
        };
        for (condition, expected) in [
            ("defined(LOCAL) && X > 1", Some(false)),
            ("defined LOCAL || X", None),
            ("!(defined(ONLINE_JUDGE) || X) // why", Some(false)),
            ("(1) && !LOCAL", Some(true)),
            ("(X) == (0)", None),
        ] {
            assert_eq!(evaluate(condition, &known), expected, "{condition}");
        }
    }
}
