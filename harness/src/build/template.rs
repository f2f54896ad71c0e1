//! Fills in a command's placeholders. A value stays within its word, whatever it holds.

use std::ffi::{OsStr, OsString};

use crate::model::Language;

pub fn fill(words: &[String], values: &[(&str, &OsStr)]) -> Vec<OsString> {
    let value = |name| {
        values.iter().find(|&&(known, _)| known == name).map_or(OsStr::new(""), |&(_, value)| value)
    };
    words
        .iter()
        .map(|word| {
            Language::parts(word)
                .into_iter()
                .map(|part| part.map_or_else(value, OsStr::new))
                .collect()
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_not_read_again() {
        let words = ["-o{binary}", "{source}", "{x} {} {A}"].map(String::from);
        let values = [("source", OsStr::new("a {binary}; $b")), ("binary", OsStr::new("out"))];
        assert_eq!(fill(&words, &values), ["-oout", "a {binary}; $b", "{x} {} {A}"]);
    }
}
