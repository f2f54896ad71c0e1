//! Checks a value against a declared type, without parsing it into memory.

use harness_model::{ElementType, ValueType};
use serde::de::IgnoredAny;

use super::unfit::expected;

/// A type with one of these in its spelling, such as `Optional[int]` or `int?`, can hold `null`.
const NULLABLE_SPELLINGS: [&str; 3] = ["Option", "Integer", "?"];

/// Checks that the compact JSON in `text` has the declared type, and returns it with `.0` after each
/// whole number that is declared real, so that Python reads a float. Whether an integer is too large
/// is left to the driver.
pub fn fit_to_type(text: &str, declared: &ValueType) -> Result<String, String> {
    let may_be_null = NULLABLE_SPELLINGS.iter().any(|word| declared.spelling.contains(word));
    let mut fitted = String::with_capacity(text.len());
    let mut rest = text;
    let mut depth = 0;
    while !rest.is_empty() {
        let wants_array = depth < declared.depth;
        let piece = first_piece(rest, wants_array);
        fitted += piece;
        match piece {
            "[" => depth += 1,
            "]" => depth -= 1,
            "," => {}
            "null" if may_be_null => {}
            _ if wants_array => return Err(expected("an array", rest)),
            _ => {
                check_element(piece, &declared.element).map_err(|what| expected(what, rest))?;
                if matches!(declared.element, ElementType::Real) && is_integer(piece) {
                    fitted += ".0";
                }
            }
        }
        rest = &rest[piece.len()..];
    }
    Ok(fitted)
}

/// Checks that `text` is an integer within `depth` arrays, and returns it.
pub fn fit_to_integers(text: &str, depth: usize) -> Result<String, String> {
    fit_to_type(text, &ValueType { element: ElementType::Integer, depth, spelling: String::new() })
}

/// The bracket, the comma or the whole element that `text` begins with. An array counts as one
/// element, unless `enters_array` is set.
fn first_piece(text: &str, enters_array: bool) -> &str {
    let length = match text.as_bytes()[0] {
        b'[' if enters_array => 1,
        b',' | b']' => 1,
        b'"' | b'[' | b'{' => first_value_length(text),
        _ => text.bytes().position(|byte| byte == b',' || byte == b']').unwrap_or(text.len()),
    };
    &text[..length]
}

/// The length of the JSON value that `text` begins with, or of all the text if there is none.
fn first_value_length(text: &str) -> usize {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Ok(_)) => values.byte_offset(),
        _ => text.len(),
    }
}

/// The error is what the element should have been, such as `an integer`.
fn check_element(element: &str, declared: &ElementType) -> Result<(), &'static str> {
    match declared {
        ElementType::Integer if !is_integer(element) => Err("an integer"),
        ElementType::Real | ElementType::Number if !is_number(element) => Err("a number"),
        ElementType::Boolean if !matches!(element, "true" | "false") => Err("true or false"),
        ElementType::Text | ElementType::Character if !element.starts_with('"') => Err("a string"),
        _ => Ok(()),
    }
}

fn is_number(element: &str) -> bool {
    matches!(element.as_bytes(), [b'-' | b'0'..=b'9', ..])
}

fn is_integer(element: &str) -> bool {
    is_number(element) && !element.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E'))
}
