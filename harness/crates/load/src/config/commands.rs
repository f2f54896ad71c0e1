//! Reads the configuration values that are commands, such as a language's `compile`. The public
//! functions are for `#[serde(deserialize_with)]`.
//!
//! A command is a list of words, or a string that is split as a shell would split it. No shell
//! runs it.

use harness_base::text::{split_words, suggest};
use harness_model::{Language, WordPart};
use serde::Deserializer;
use toml::Value;

use super::values::{self, KeyResult};

/// The words that only a shell gives a meaning to.
const SHELL_OPERATORS: [&str; 6] = ["&&", "||", "|", ";", "<", ">"];
const SUBMIT_PLACEHOLDERS: [&str; 2] = ["file", "url"];

/// A language's command or flags, with placeholders such as `{source}`.
pub fn language_command<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Vec<String>, D::Error> {
    values::convert(value, |value| as_words(value, &Language::PLACEHOLDERS))
}

/// A language's environment variables, each as `NAME=value`.
pub fn variables<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Vec<String>, D::Error> {
    values::convert(value, |value| {
        let variables = as_words(value, &Language::PLACEHOLDERS)?;
        if !variables.iter().all(|variable| variable.contains('=')) {
            return Err("write each as `NAME=value`".to_owned());
        }
        Ok(variables)
    })
}

/// The command that submits a solution, with the placeholders `{file}` and `{url}`.
pub fn submit_command<'de, D: Deserializer<'de>>(value: D) -> KeyResult<Vec<String>, D::Error> {
    values::convert(value, |value| {
        let words = as_words(value, &SUBMIT_PLACEHOLDERS)?;
        if words.is_empty() {
            return Err("it is empty".to_owned());
        }
        Ok(words)
    })
}

/// The words of a command that may use these placeholders.
fn as_words(value: Value, placeholders: &[&str]) -> Result<Vec<String>, String> {
    let words = match value {
        Value::String(line) => split_words(&line).ok_or("a quote is not closed")?,
        list => values::as_strings(list)?,
    };
    for word in &words {
        check_word(word, placeholders)?;
    }
    Ok(words)
}

/// Fails if the word is a shell's operator, or has a placeholder that is not one of these.
fn check_word(word: &str, placeholders: &[&str]) -> Result<(), String> {
    if SHELL_OPERATORS.contains(&word) {
        return Err(format!(
            "`{word}` needs a shell, and commands do not go through one; put them in a script"
        ));
    }
    for part in Language::parts(word) {
        if let WordPart::Placeholder(name) = part
            && !placeholders.contains(&name)
        {
            let suggestion = suggest(name, placeholders.iter().copied());
            return Err(format!("unknown placeholder `{{{name}}}`{suggestion}"));
        }
    }
    Ok(())
}
