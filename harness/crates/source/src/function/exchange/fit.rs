//! Checks a value against a declared type, without parsing it into memory.

use harness_model::{ElementType, ValueType};
use serde::de::IgnoredAny;

const SHOWN_CHARACTERS: usize = 20;

pub fn expected(what: &str, at: &str) -> String {
    format!("expected {what} at `{}`", String::from_iter(at.chars().take(SHOWN_CHARACTERS)))
}

/// `text` is compact JSON. It comes back with a decimal point in each real number, which Python needs.
/// Whether an integer is too large is left to the driver.
pub fn fit(text: &str, declared: &ValueType) -> Result<String, String> {
    let may_be_null =
        ["Option", "Integer", "?"].iter().any(|word| declared.spelling.contains(word));
    let (mut out, mut rest, mut depth) = (String::with_capacity(text.len()), text, 0);
    while let Some(first) = rest.bytes().next() {
        let length = match first {
            b'[' if depth < declared.depth => 1,
            b',' | b']' => 1,
            b'"' | b'[' | b'{' => {
                let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
                values.next().and_then(Result::ok).map_or(rest.len(), |_| values.byte_offset())
            }
            _ => rest.bytes().position(|byte| byte == b',' || byte == b']').unwrap_or(rest.len()),
        };
        let piece = &rest[..length];
        out += piece;
        let is_number = first == b'-' || first.is_ascii_digit();
        let is_whole = is_number && !piece.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E'));
        match (piece, &declared.element) {
            ("[", _) => depth += 1,
            ("]", _) => depth -= 1,
            (",", _) => {}
            ("null", _) if may_be_null => {}
            _ if depth < declared.depth => return Err(expected("an array", rest)),
            (_, ElementType::Integer) if !is_whole => return Err(expected("an integer", rest)),
            (_, ElementType::Real | ElementType::Number) if !is_number => {
                return Err(expected("a number", rest));
            }
            (_, ElementType::Real) if is_whole => out += ".0",
            (_, ElementType::Boolean) if !matches!(piece, "true" | "false") => {
                return Err(expected("true or false", rest));
            }
            (_, ElementType::Text | ElementType::Character) if first != b'"' => {
                return Err(expected("a string", rest));
            }
            _ => {}
        }
        rest = &rest[length..];
    }
    Ok(out)
}
