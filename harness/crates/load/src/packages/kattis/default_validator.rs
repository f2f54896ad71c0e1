//! The Kattis format's default output validator, as settings for the harness's own comparison.

use harness_base::text::suggest;
use harness_compare::{Mode, Order, Tolerance};

use crate::config::Settings;

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_absolute_tolerance",
    "float_relative_tolerance",
    "float_tolerance",
];

/// How the default output validator compares when it is given these arguments. With none, it
/// compares tokens and ignores letter case.
pub fn settings(arguments: &[String]) -> Result<Settings, String> {
    let mut mode = Mode::Tokens;
    let mut ignore_case = true;
    let mut tolerance: Option<Tolerance> = None;

    let mut words = arguments.iter();
    while let Some(flag) = words.next() {
        match flag.to_lowercase().as_str() {
            "case_sensitive" => ignore_case = false,
            "space_change_sensitive" => mode = Mode::Spaced,
            "float_absolute_tolerance" => {
                tolerance.get_or_insert_default().absolute = allowed_error(flag, words.next())?;
            }
            "float_relative_tolerance" => {
                tolerance.get_or_insert_default().relative = allowed_error(flag, words.next())?;
            }
            "float_tolerance" => {
                let error = allowed_error(flag, words.next())?;
                tolerance = Some(Tolerance { absolute: error, relative: error });
            }
            _ => {
                let suggestion = suggest(flag, FLAGS);
                return Err(format!("unknown output validator flag `{flag}`{suggestion}"));
            }
        }
    }
    Ok(Settings {
        mode: Some(mode),
        ignore_case: Some(ignore_case),
        order: Some(Order::Fixed),
        tolerance: Some(tolerance),
        ..Settings::default()
    })
}

/// Parses the word that follows one of the `float_` flags.
fn allowed_error(flag: &str, next_word: Option<&String>) -> Result<f64, String> {
    if let Some(word) = next_word
        && let Ok(error) = word.parse::<f64>()
        && error.is_finite()
        && error >= 0.0
    {
        return Ok(error);
    }
    Err(format!("`{flag}` needs a number after it"))
}
