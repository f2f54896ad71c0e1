//! Parsers for the values of those flags that no configuration file shares.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use harness_report::{Format, Writer};
use harness_spec::Size;

use crate::commands::run::ShardChoice;

/// The parser of a command's `--format`. It accepts the formats that can go to stdout, and for which
/// `can_write` holds.
pub fn format_parser(can_write: fn(&Writer) -> bool) -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL
        .iter()
        .map(|format| format.writer())
        .filter(|writer| can_write(writer))
        .filter_map(|writer| writer.name);
    PossibleValuesParser::new(names)
        .try_map(|name| Format::named(&name).ok_or("there is no such format"))
}

/// Parses the `--size` of `gen`: a whole number, or `max`.
pub fn parse_input_size(text: &str) -> Result<Size, String> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Size::MAX);
    }
    match text.parse() {
        Ok(largest) => Ok(Size::UpTo(largest)),
        Err(_) => Err(format!("`{text}` is neither a whole number nor `max`")),
    }
}

/// Parses a `--shard` such as `2/4`.
pub fn parse_shard(text: &str) -> Result<ShardChoice, String> {
    if let Some((index, count)) = text.split_once('/')
        && let Ok(index) = index.parse()
        && let Ok(count) = count.parse()
        && (1..=count).contains(&index)
    {
        return Ok(ShardChoice { index, count });
    }
    Err(format!("`{text}` is not a shard; write it like `1/4`, up to `4/4`"))
}
