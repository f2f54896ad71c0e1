//! Checks that a text is JSON, and that it is small and shallow enough to compare.
//!
//! Each error here completes a sentence that begins with "the answer" or "the output".

use std::borrow::Cow;

use harness_base::text::LARGEST_HELD;
use serde_json::value::RawValue;

use super::text::string_length;
use crate::bytes::is_space;
use crate::shorten::show_start;

/// A text with more values than this is refused, because pairing close numbers takes many times the
/// memory of their text. Arrays, objects and keys count as values too.
const MAX_VALUES: usize = 5_000_000;
/// A text that is nested deeper than this is refused. Values are compared by recursion, which could
/// otherwise overflow the stack.
const MAX_DEPTH: usize = 128;
/// How much of an invalid string an error quotes.
const QUOTED_STRING_BYTES: usize = 30;

/// Returns a text as one valid JSON value, with no space around it.
///
/// Several values in a row, or none, are wrapped as in `{"values":[1,2]}`. A bare array would not
/// do, because `1 2` would then equal `[1,2]`.
pub(super) fn as_one_value(text: &[u8]) -> Result<Cow<'_, str>, String> {
    if text.len() as u64 > LARGEST_HELD.0 {
        return Err(format!("is larger than the limit of {LARGEST_HELD} for JSON"));
    }
    check_limits_and_escapes(text)?;
    parse_values(text.trim_ascii()).map_err(|error| format!("is not JSON: {error}"))
}

fn parse_values(text: &[u8]) -> serde_json::Result<Cow<'_, str>> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>();
    let first = match values.next() {
        Some(value) => value?.get(),
        None => "",
    };
    let mut rest = String::new();
    for value in values {
        rest.push(',');
        rest.push_str(value?.get());
    }
    let is_one_value = !first.is_empty() && rest.is_empty();
    if is_one_value {
        return Ok(first.into());
    }
    Ok(format!(r#"{{"values":[{first}{rest}]}}"#).into())
}

/// Checks the number of values, their depth, and the escapes in strings. Parsing to a `RawValue`
/// checks none of these.
fn check_limits_and_escapes(text: &[u8]) -> Result<(), String> {
    let mut position = 0;
    let mut value_count = 0;
    let mut depth = 0usize;
    // A word is a number, `true`, `false` or `null`. It is counted at its first byte.
    let mut was_in_word = false;
    while let Some(&byte) = text.get(position) {
        let mut length = 1;
        let mut is_in_word = false;
        match byte {
            b'[' | b'{' => {
                if depth == MAX_DEPTH {
                    return Err(format!("is nested deeper than the limit of {MAX_DEPTH}"));
                }
                depth += 1;
                value_count += 1;
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' => {
                length = string_length(&text[position..]);
                check_escapes(&text[position..position + length])?;
                value_count += 1;
            }
            b',' | b':' => {}
            _ => is_in_word = !is_space(byte),
        }
        if is_in_word && !was_in_word {
            value_count += 1;
        }
        was_in_word = is_in_word;
        position += length;
    }
    if value_count > MAX_VALUES {
        return Err(format!("has more than the limit of {MAX_VALUES} JSON values"));
    }
    Ok(())
}

/// Fails if a string, given with its quotes, has an invalid escape such as a lone `\ud800`.
fn check_escapes(string: &[u8]) -> Result<(), String> {
    if string.contains(&b'\\') && serde_json::from_slice::<String>(string).is_err() {
        let quoted = show_start(string, QUOTED_STRING_BYTES);
        return Err(format!("is not JSON: {quoted} is no valid string"));
    }
    Ok(())
}
