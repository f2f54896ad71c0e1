//! The arguments of a function-style case, as people write them.

use harness_base::text::{clip, visible};

use crate::json::{end_of_first_value, is_name_character, with_json_literals};

/// An error quotes at most this much of the value that cannot be read.
const LONGEST_QUOTE: usize = 40;

/// Rewrites `nums = [2, 7], target = 9`, or any other spelling, as one compact JSON value a line.
/// The error says why the text cannot be read.
pub fn to_json_lines(text: &[u8]) -> Result<String, String> {
    let Ok(text) = str::from_utf8(text) else {
        return Err("it is not UTF-8".to_owned());
    };
    let text = text.replace('\u{a0}', " ");
    match read_values(&text) {
        Ok(lines) => Ok(lines),
        // If the rewritten text fails too, the error quotes what the user wrote.
        Err(error) => read_values(&with_json_literals(&text)).map_err(|_| error),
    }
}

/// Reads JSON values, each of which may follow a `name =`, and puts each on a line of its own.
fn read_values(text: &str) -> Result<String, String> {
    let mut lines = String::with_capacity(text.len() + 1);
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if rest.is_empty() {
            return Ok(lines);
        }
        if let Some(value) = after_name_and_equals(rest) {
            rest = value;
        }
        let Some(end) = end_of_first_value(rest) else {
            return Err(unreadable_value(text, rest));
        };
        if push_compact(&rest[..end], &mut lines).is_err() {
            return Err(unreadable_value(text, rest));
        }
        lines.push('\n');
        rest = &rest[end..];
    }
}

/// What follows the `name =` that the text begins with. The name may be empty.
fn after_name_and_equals(text: &str) -> Option<&str> {
    text.trim_start_matches(is_name_character).trim_start().strip_prefix('=')
}

/// The error for the value at the start of `rest`, which is a suffix of `text`.
fn unreadable_value(text: &str, rest: &str) -> String {
    let offset = text.len() - rest.trim_start().len();
    let line = 1 + text[..offset].matches('\n').count();
    let value = rest.trim().lines().next().unwrap_or_default();
    format!("line {line}: `{}` is not a JSON value", clip(&visible(value), LONGEST_QUOTE))
}

/// Appends a JSON value without its whitespace, and with the fewest escapes in its strings. It
/// fails on a string that is not Unicode, such as `"\ud800"`.
fn push_compact(value: &str, out: &mut String) -> serde_json::Result<()> {
    let mut rest = value;
    loop {
        let next_quote = rest.find('"').unwrap_or(rest.len());
        let (before_string, from_string) = rest.split_at(next_quote);
        out.extend(before_string.split_ascii_whitespace());

        let mut strings = serde_json::Deserializer::from_str(from_string).into_iter::<String>();
        let Some(string) = strings.next() else { return Ok(()) };
        *out += &serde_json::to_string(&string?)?;
        rest = &from_string[strings.byte_offset()..];
    }
}

/// The names in `nums = [2, 7], target = 9`.
pub fn argument_names(input: &str) -> Vec<String> {
    let mut names = Vec::new();
    let text = with_json_literals(input);
    let mut rest = text.as_str();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if let Some(value) = after_name_and_equals(rest) {
            names.push(rest.chars().take_while(|&c| is_name_character(c)).collect());
            rest = value;
        }
        let Some(end) = end_of_first_value(rest) else { break };
        rest = &rest[end..];
    }
    names
}

/// Whether an input is written as a statement writes a call: with named arguments, or as the list
/// of calls of a design problem.
pub fn is_call(input: &str) -> bool {
    let input = input.trim_start();
    begins_with_named_argument(input) || begins_with_class_name(input)
}

/// Whether the input begins like `nums = [2, 7]`.
fn begins_with_named_argument(input: &str) -> bool {
    let lacks_name = input.starts_with(|c: char| c.is_ascii_digit() || c == '=');
    !lacks_name && after_name_and_equals(input).is_some()
}

/// Whether the input begins like `["MinStack", "push"]`.
fn begins_with_class_name(input: &str) -> bool {
    let Some(elements) = input.strip_prefix('[') else { return false };
    let Some(name) = elements.trim_start().strip_prefix('"') else { return false };
    name.starts_with(char::is_uppercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_lines() {
        for text in
            ["[2,7]\n9\n\"a, b = é\"", "nums\u{a0}= [2,\n  7], k=9,\ns = \"a, b = \\u00e9\""]
        {
            assert_eq!(to_json_lines(text.as_bytes()).unwrap(), "[2,7]\n9\n\"a, b = é\"\n");
        }
    }

    #[test]
    fn quotes_and_literals_may_be_pythons() {
        let text = r#"a = ['x', '"', "it's True"], b = [True, None], c = “d”"#;
        let lines = "[\"x\",\"\\\"\",\"it's True\"]\n[true,null]\n\"d\"\n";
        assert_eq!(to_json_lines(text.as_bytes()).unwrap(), lines);
    }

    #[test]
    fn a_bad_value_is_named_with_its_line() {
        assert_eq!(
            to_json_lines(b"1\nk = [1,,2]").unwrap_err(),
            "line 2: `[1,,2]` is not a JSON value"
        );
        assert!(to_json_lines(b"k =").is_err());
        assert!(to_json_lines(b"\"\\ud800\"").is_err());
    }
}
