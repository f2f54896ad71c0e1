//! Reads the values of configuration keys, for `#[serde(deserialize_with)]`. A number or a boolean
//! may be written with or without quotes, and a word in any letter case.

use std::path::MAIN_SEPARATOR;
use std::time::Duration;

use harness_base::text::suggest;
use harness_base::units::{Bytes, parse_duration, parse_factor, parse_size, parse_time_limit};
use harness_compare::{Mode, Order, Tolerance};
use harness_model::{Points, Protocol};
use serde::de::{Deserialize, Deserializer, Error};
use toml::Value;

const MOST_GENERATED_CASES: u64 = 100_000;

/// Defines a function for each row, which reads a single value as text and parses it.
macro_rules! parsed_values {
    ($($name:ident: $type:ty = $parse:expr;)*) => {$(
        pub fn $name<'de, D: Deserializer<'de>>(value: D) -> Result<Option<$type>, D::Error> {
            let parse: fn(&str) -> Result<$type, String> = $parse;
            convert(value, |value| parse(&as_text(value)?))
        }
    )*};
}

parsed_values! {
    text: String = |text| Ok(text.to_owned());
    flag: bool = |word| choice(word, &[("true", true), ("false", false)]);
    time_limit: Duration = parse_time_limit;
    seconds: Duration = |number| parse_time_limit(&format!("{number}s"));
    duration: Duration = parse_duration;
    factor: f64 = parse_factor;
    size: Bytes = parse_size;
    size_or_zero: Bytes = |text| if text == "0" { Ok(Bytes(0)) } else { parse_size(text) };
    case_count: u64 = parse_case_count;
    file_name: String = plain_file_name;
    method_name: String = parse_method_name;
    mode: Mode = |word| choice(word, &MODES);
    order: Order = |word| choice(word, &ORDERS);
    protocol: Protocol = |word| choice(word, &PROTOCOLS);
    points: Points = Points::parse_non_negative;
    is_summed: bool = |word| choice(word, &[("min", false), ("sum", true)]);
}

const MODES: [(&str, Mode); 4] = [
    ("lines", Mode::Lines),
    ("tokens", Mode::Tokens),
    ("exact", Mode::Exact),
    ("json", Mode::Json),
];
const ORDERS: [(&str, Order); 4] = [
    ("true", Order::Any),
    ("false", Order::Fixed),
    ("inner", Order::AnyInner),
    ("nested", Order::AnyNested),
];
const PROTOCOLS: [(&str, Protocol); 4] = [
    ("testlib", Protocol::Testlib),
    ("kattis", Protocol::Kattis),
    ("boj", Protocol::Boj),
    ("cph", Protocol::Cph),
];

/// One number, which is both the absolute and the relative error; or a table with either or both.
pub fn tolerance<'de, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<Option<Tolerance>>, D::Error> {
    convert(value, |value| match value {
        Value::Table(errors) if !errors.is_empty() => {
            let mut tolerance = Tolerance::default();
            for (kind, error) in errors {
                let is_absolute = choice(&kind, &[("absolute", true), ("relative", false)])?;
                let field =
                    if is_absolute { &mut tolerance.absolute } else { &mut tolerance.relative };
                *field = parse_tolerance(&as_text(error)?)?.unwrap_or_default().absolute;
            }
            Ok(Some(tolerance))
        }
        single => parse_tolerance(&as_text(single)?),
    })
}

/// A list of strings. One string alone is a list of one.
pub fn strings<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    convert(value, as_strings)
}

/// As [`strings`], for names that may be numbers.
pub fn texts<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    convert(value, as_texts)
}

pub fn as_texts(value: Value) -> Result<Vec<String>, String> {
    match value {
        Value::Array(elements) => elements.into_iter().map(as_text).collect(),
        single => Ok(vec![as_text(single)?]),
    }
}

/// Reads any value and converts it. Serde adds the value's place to an error.
pub fn convert<'de, D: Deserializer<'de>, T>(
    value: D,
    convert: impl FnOnce(Value) -> Result<T, String>,
) -> Result<Option<T>, D::Error> {
    convert(Value::deserialize(value)?).map(Some).map_err(Error::custom)
}

fn as_text(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(flag) => Ok(flag.to_string()),
        other => Err(format!("expected a single value, found {}", other.type_str())),
    }
}

pub fn as_strings(value: Value) -> Result<Vec<String>, String> {
    let string = |value| match value {
        Value::String(text) => Ok(text),
        other => Err(format!("expected a string, found {}", other.type_str())),
    };
    match value {
        Value::Array(elements) => elements.into_iter().map(string).collect(),
        single => Ok(vec![string(single)?]),
    }
}

/// The value that goes with one of some words.
pub fn choice<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let word = word.trim();
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let nearest = suggest(word, choices.iter().map(|&(name, _)| name));
        format!("`{word}` is not a valid value{nearest}")
    })
}

pub fn parse_case_count(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&count| count <= MOST_GENERATED_CASES)
        .ok_or_else(|| format!("`{text}` is not a whole number up to {MOST_GENERATED_CASES}"))
}

pub fn plain_file_name(name: &str) -> Result<String, String> {
    match name.strip_prefix("./").unwrap_or(name) {
        plain
            if !matches!(plain, "" | "." | "..")
                && !plain.contains(['/', MAIN_SEPARATOR, '\0']) =>
        {
            harness_base::disk::check_names(plain.as_ref()).map_err(|error| error.to_string())?;
            Ok(plain.to_owned())
        }
        _ => Err(format!("`{name}` is not a plain file name, such as `input.txt`")),
    }
}

fn parse_method_name(name: &str) -> Result<String, String> {
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name
        .then(|| name.to_owned())
        .ok_or_else(|| format!("`{name}` is not a method's name, such as `twoSum`"))
}

pub fn parse_tolerance(text: &str) -> Result<Option<Tolerance>, String> {
    match text.trim().parse::<f64>() {
        Ok(error) if error.is_finite() && error >= 0.0 => Ok(Some(Tolerance::either(error))),
        _ if text == "false" || text.eq_ignore_ascii_case("none") => Ok(None),
        _ => Err(format!("`{text}` is not a tolerance; write it like `1e-6`")),
    }
}
