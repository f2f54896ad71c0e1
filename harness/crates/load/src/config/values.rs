//! Reads the values of configuration keys. A number or a boolean may be written with or without
//! quotes, and a word in any letter case.
//!
//! The functions that take a deserializer are for `#[serde(deserialize_with)]`. Every error is a
//! message for the user, to which the caller adds the file, the line and the key.

use std::path::{MAIN_SEPARATOR, Path};
use std::time::Duration;

use harness_base::disk::check_names;
use harness_base::text::suggest;
use harness_base::units::{Bytes, parse_duration, parse_factor, parse_size, parse_time_limit};
use harness_compare::{Mode, Order, Tolerance};
use harness_model::{Points, Protocol};
use harness_model::{SITES, Site};
use serde::de::{Deserialize, Deserializer, Error};
use toml::{Table, Value};

/// Asking a generator for more cases is an error. The limit is a rule of thumb.
const MOST_GENERATED_CASES: u64 = 100_000;

const FLAGS: [(&str, bool); 2] = [("true", true), ("false", false)];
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
const PROTOCOLS: [(&str, Protocol); 5] = [
    ("testlib", Protocol::Testlib),
    ("kattis", Protocol::Kattis),
    ("boj", Protocol::Boj),
    ("cph", Protocol::Cph),
    ("cms", Protocol::Cms),
];

/// The result of reading a key's value. It holds an `Option` because the key's field is one, which
/// stays `None` if the key is left out.
pub type KeyResult<T, E> = Result<Option<T>, E>;

/// A string, or a number or a boolean as text.
pub fn text<'de, D: Deserializer<'de>>(value: D) -> KeyResult<String, D::Error> {
    convert(value, as_text)
}

/// A list of strings. One string alone is a list of one.
pub fn strings<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Vec<String>, D::Error> {
    convert(value, as_strings)
}

/// Like [`strings`], for names that may be written as numbers, as in `needs = [1, 2]`.
pub fn texts<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Vec<String>, D::Error> {
    convert(value, as_texts)
}

/// `true` or `false`.
pub fn flag<'de, D: Deserializer<'de>>(value: D) -> KeyResult<bool, D::Error> {
    one_of(value, &FLAGS)
}

/// The value of `compare`.
pub fn mode<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Mode, D::Error> {
    one_of(value, &MODES)
}

/// The value of `site`.
pub fn site<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Option<&'static Site>, D::Error> {
    let mut choices: Vec<_> = SITES.iter().map(|&site| (site.name, Some(site))).collect();
    choices.push(("none", None));
    one_of(value, &choices)
}

/// The value of `any-order`.
pub fn order<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Order, D::Error> {
    one_of(value, &ORDERS)
}

/// The value of `checker-protocol`.
pub fn protocol<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Protocol, D::Error> {
    one_of(value, &PROTOCOLS)
}

/// A time limit such as `"500ms"`, or a number of seconds.
pub fn time_limit<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Duration, D::Error> {
    parse_with(value, parse_time_limit)
}

/// A time limit that is a number of seconds, and has no unit.
pub fn seconds<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Duration, D::Error> {
    parse_with(value, |number| parse_time_limit(&format!("{number}s")))
}

/// A length of time that is not itself a limit, such as that of `extra-time`.
pub fn duration<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Duration, D::Error> {
    parse_with(value, parse_duration)
}

/// A number that time limits are multiplied by.
pub fn factor<'de, D: Deserializer<'de>>(value: D) -> KeyResult<f64, D::Error> {
    parse_with(value, parse_factor)
}

/// A size such as `"1GB"`, or a number of MB. Zero is an error.
pub fn size<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Bytes, D::Error> {
    parse_with(value, parse_size)
}

/// Like [`size`], but `0` is allowed.
pub fn size_or_zero<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Bytes, D::Error> {
    parse_with(value, |text| if text == "0" { Ok(Bytes(0)) } else { parse_size(text) })
}

/// How many cases to generate.
pub fn case_count<'de, D: Deserializer<'de>>(value: D) -> KeyResult<u64, D::Error> {
    parse_with(value, parse_case_count)
}

/// A file's name with no folder, such as `input.txt`.
pub fn file_name<'de, D: Deserializer<'de>>(value: D) -> KeyResult<String, D::Error> {
    parse_with(value, plain_file_name)
}

/// A method's name, such as `twoSum`.
pub fn method_name<'de, D: Deserializer<'de>>(value: D) -> KeyResult<String, D::Error> {
    parse_with(value, parse_method_name)
}

/// A number of points that is not negative.
pub fn points<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Points, D::Error> {
    parse_with(value, Points::parse_non_negative)
}

/// One number, which is both the absolute and the relative error, or a table with either or both.
/// The inner `None` stands for `"none"`.
pub fn tolerance<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Option<Tolerance>, D::Error> {
    convert(value, |value| match value {
        Value::Table(errors) if !errors.is_empty() => Ok(Some(tolerance_from_table(errors)?)),
        single => parse_tolerance(&as_text(single)?),
    })
}

/// Reads a table such as `{ absolute = 1e-6, relative = 1e-9 }`. An error that is left out, or is
/// `"none"`, is 0.
fn tolerance_from_table(errors: Table) -> Result<Tolerance, String> {
    #[derive(Clone, Copy)]
    enum Kind {
        Absolute,
        Relative,
    }

    let mut tolerance = Tolerance::default();
    for (key, value) in errors {
        let kind = choice(&key, &[("absolute", Kind::Absolute), ("relative", Kind::Relative)])?;
        let parsed = parse_tolerance(&as_text(value)?)?.unwrap_or_default();
        match kind {
            Kind::Absolute => tolerance.absolute = parsed.absolute,
            Kind::Relative => tolerance.relative = parsed.relative,
        }
    }
    Ok(tolerance)
}

/// Reads a word that must be one of `choices`, and gives the value that goes with it.
pub fn one_of<'de, D: Deserializer<'de>, T: Copy>(
    value: D,
    choices: &[(&str, T)],
) -> KeyResult<T, D::Error> {
    parse_with(value, |word| choice(word, choices))
}

/// Reads a single value as text, and parses that.
fn parse_with<'de, D: Deserializer<'de>, T>(
    value: D,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> KeyResult<T, D::Error> {
    convert(value, |value| parse(&as_text(value)?))
}

/// Reads a value of any kind, and converts it. Serde adds the value's place to an error.
pub fn convert<'de, D: Deserializer<'de>, T>(
    value: D,
    conversion: impl FnOnce(Value) -> Result<T, String>,
) -> KeyResult<T, D::Error> {
    let value = Value::deserialize(value)?;
    let converted = conversion(value).map_err(Error::custom)?;
    Ok(Some(converted))
}

/// The texts of a list of strings, numbers or booleans. A single value is a list of one.
pub fn as_texts(value: Value) -> Result<Vec<String>, String> {
    as_list(value).into_iter().map(as_text).collect()
}

/// The strings of a list. A single string is a list of one.
pub fn as_strings(value: Value) -> Result<Vec<String>, String> {
    as_list(value).into_iter().map(as_string).collect()
}

fn as_list(value: Value) -> Vec<Value> {
    match value {
        Value::Array(elements) => elements,
        single => vec![single],
    }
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

fn as_string(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        other => Err(format!("expected a string, found {}", other.type_str())),
    }
}

/// The value that goes with a word in `choices`. The error for any other word suggests the nearest.
pub fn choice<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let word = word.trim();
    for &(name, value) in choices {
        if name.eq_ignore_ascii_case(word) {
            return Ok(value);
        }
    }
    let suggestion = suggest(word, choices.iter().map(|&(name, _)| name));
    Err(format!("`{word}` is not a valid value{suggestion}"))
}

/// Reads how many cases to generate, which is at most 100,000. The error is for the user.
pub fn parse_case_count(text: &str) -> Result<u64, String> {
    match text.parse() {
        Ok(count) if count <= MOST_GENERATED_CASES => Ok(count),
        _ => Err(format!("`{text}` is not a whole number up to {MOST_GENERATED_CASES}")),
    }
}

/// Checks that a file's name has no folder in it, and that this system allows it. A leading `./` is
/// dropped.
pub fn plain_file_name(written: &str) -> Result<String, String> {
    let name = written.strip_prefix("./").unwrap_or(written);
    if matches!(name, "" | "." | "..") || name.contains(['/', MAIN_SEPARATOR, '\0']) {
        return Err(format!("`{written}` is not a plain file name, such as `input.txt`"));
    }
    check_names(Path::new(name)).map_err(|error| error.to_string())?;
    Ok(name.to_owned())
}

fn parse_method_name(name: &str) -> Result<String, String> {
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Err(format!("`{name}` is not a method's name, such as `twoSum`"));
    }
    Ok(name.to_owned())
}

/// Reads a value of `compare`, such as `tokens`. The error is for the user.
pub fn parse_mode(word: &str) -> Result<Mode, String> {
    choice(word, &MODES)
}

/// Reads a number such as `1e-6` as both the absolute and the relative error. The words `none` and
/// `false` give `None`. The error is for the user.
pub fn parse_tolerance(text: &str) -> Result<Option<Tolerance>, String> {
    if text == "false" || text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    match text.trim().parse::<f64>() {
        Ok(error) if error.is_finite() && error >= 0.0 => Ok(Some(Tolerance::either(error))),
        _ => Err(format!("`{text}` is not a tolerance; write it like `1e-6`")),
    }
}
