//! The arguments of a function-style case, as people write them.

use std::borrow::Cow;

use harness_base::text::{Syntax, clip, tokens, visible};
use serde::de::IgnoredAny;
use serde_json::Value;

/// Rewrites `nums = [2, 7], target = 9`, or any other spelling, as one compact JSON value a line.
pub fn one_per_line(text: &[u8]) -> Result<String, String> {
    let text =
        str::from_utf8(text).map_err(|_| "it is not UTF-8".to_owned())?.replace('\u{a0}', " ");
    read_values(&text).or_else(|why| read_values(&with_json_literals(&text)).map_err(|_| why))
}

fn read_values(text: &str) -> Result<String, String> {
    let mut lines = String::with_capacity(text.len() + 1);
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if rest.is_empty() {
            return Ok(lines);
        }
        let after_name = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        rest = after_name.trim_start().strip_prefix('=').unwrap_or(rest);
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let line = |at: &str| 1 + text[..text.len() - at.len()].matches('\n').count();
        let unreadable = || {
            format!(
                "line {}: `{}` is not a JSON value",
                line(rest.trim_start()),
                clip(&visible(rest.trim().lines().next().unwrap_or_default()), 40)
            )
        };
        values.next().and_then(Result::ok).ok_or_else(unreadable)?;
        compact(&rest[..values.byte_offset()], &mut lines).ok_or_else(unreadable)?;
        lines.push('\n');
        rest = &rest[values.byte_offset()..];
    }
}

/// Rewrites the strings in single or curly quotes, and Python's `True`, `False` and `None`. The `#`
/// that ends a level of a tree becomes a string.
pub(super) fn with_json_literals(text: &str) -> String {
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let inside = &rest[first.len_utf8()..];
        let quoted = |close: char| {
            let (content, after) = inside.split_once(close)?;
            Some((Cow::Owned(Value::from(content).to_string()), rest.len() - after.len()))
        };
        let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
        let piece = match (first, word) {
            ('"', _) => {
                let mut strings =
                    serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
                let end = strings.next().and_then(Result::ok).map(|_| strings.byte_offset());
                end.map(|end| (Cow::Borrowed(&rest[..end]), end))
            }
            ('\'', _) => quoted('\''),
            ('‘', _) => quoted('’'),
            ('“', _) => quoted('”'),
            ('#', _) => Some(("\"#\"".into(), 1)),
            (_, "True" | "False") => Some((word.to_lowercase().into(), word.len())),
            (_, "None") => Some(("null".into(), word.len())),
            _ => None,
        };
        let plain = word.len().max(first.len_utf8());
        let (piece, length) = piece.unwrap_or((Cow::Borrowed(&rest[..plain]), plain));
        out += &piece;
        rest = &rest[length..];
    }
    out
}

/// The names in `nums = [2, 7], target = 9`.
pub fn argument_names(input: &str) -> Vec<String> {
    let words = tokens(input, Syntax::C);
    let named = words.array_windows().filter(|[_, next]| *next == "=");
    named.map(|[name, _]| (*name).to_owned()).collect()
}

/// Whether an input is written as a statement writes a call: with named arguments, or as the list of
/// calls of a design problem.
pub fn is_call(input: &str) -> bool {
    let input = input.trim_start();
    let after_name = input.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let in_list = input.strip_prefix('[').and_then(|rest| rest.trim_start().strip_prefix('"'));
    (after_name.trim_start().starts_with('=')
        && !input.starts_with(|c: char| c.is_ascii_digit() || c == '='))
        || in_list.is_some_and(|name| name.starts_with(char::is_uppercase))
}

/// Drops the whitespace of a valid value, and gives its strings the fewest escapes.
fn compact(mut value: &str, out: &mut String) -> Option<()> {
    loop {
        let (between, string) = value.split_at(value.find('"').unwrap_or(value.len()));
        out.extend(between.split_ascii_whitespace());
        let mut strings = serde_json::Deserializer::from_str(string).into_iter::<String>();
        let Some(text) = strings.next() else { return Some(()) };
        *out += &serde_json::to_string(&text.ok()?).ok()?;
        value = &string[strings.byte_offset()..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_lines() {
        for text in
            ["[2,7]\n9\n\"a, b = é\"", "nums\u{a0}= [2,\n  7], k=9,\ns = \"a, b = \\u00e9\""]
        {
            assert_eq!(one_per_line(text.as_bytes()).unwrap(), "[2,7]\n9\n\"a, b = é\"\n");
        }
    }

    #[test]
    fn quotes_and_literals_may_be_pythons() {
        let text = r#"a = ['x', '"', "it's True"], b = [True, None], c = “d”"#;
        let lines = "[\"x\",\"\\\"\",\"it's True\"]\n[true,null]\n\"d\"\n";
        assert_eq!(one_per_line(text.as_bytes()).unwrap(), lines);
    }

    #[test]
    fn a_bad_value_is_named_with_its_line() {
        assert_eq!(
            one_per_line(b"1\nk = [1,,2]").unwrap_err(),
            "line 2: `[1,,2]` is not a JSON value"
        );
        assert!(one_per_line(b"k =").is_err() && one_per_line(b"\"\\ud800\"").is_err());
    }
}
