//! Strings and alphabets as a spec writes them.

use std::collections::BTreeSet;

/// This many consecutive characters, or more, are written as a range such as `a-d`.
const SHORTEST_RANGE: usize = 4;

/// The text in double quotes, with its quotes and backslashes escaped.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// An alphabet in quotes, such as `"a-z01#-"`. Letters come first, so that inputs shrink towards
/// `a`.
pub(crate) fn alphabet_text(alphabet: &BTreeSet<char>) -> String {
    let mut characters: Vec<char> = alphabet.iter().copied().filter(|&c| c != '-').collect();
    characters.sort_by_key(|&c| (CharacterGroup::of(c), c));

    let mut text = String::new();
    for run in characters.chunk_by(|&c, &next| c as u32 + 1 == next as u32) {
        if run.len() >= SHORTEST_RANGE {
            text += &format!("{}-{}", run[0], run[run.len() - 1]);
        } else {
            text.extend(run);
        }
    }
    // A hyphen goes last, where it cannot be taken for a range.
    if alphabet.contains(&'-') {
        text.push('-');
    }
    quoted(&text)
}

/// The groups of an alphabet, in the order in which they are written.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum CharacterGroup {
    Lowercase,
    OtherLetter,
    Digit,
    Symbol,
    Space,
}

impl CharacterGroup {
    fn of(character: char) -> Self {
        if character.is_lowercase() {
            Self::Lowercase
        } else if character.is_alphabetic() {
            Self::OtherLetter
        } else if character.is_numeric() {
            Self::Digit
        } else if character == ' ' {
            Self::Space
        } else {
            Self::Symbol
        }
    }
}
