//! Finds the lengths that the story names and the input does not hold, as the `N` of "a string S of
//! length N" may be.

use std::collections::{HashMap, HashSet};

use super::lex::Lexeme;
use super::sentences::Wording;

/// Writes `|S|` for each such name in the sentences, so that its bounds are those of the length.
pub(super) fn spell_out(wording: &mut Wording) {
    let strings = strings_by_length(wording);
    let bar = Lexeme::Symbol("|");
    for sentence in &mut wording.sentences {
        for lexeme in std::mem::take(&mut sentence.lexemes) {
            if let Lexeme::Word(word) = &lexeme
                && let Some(string) = strings.get(word)
            {
                sentence.lexemes.extend([bar.clone(), Lexeme::Word(string.clone()), bar.clone()]);
            } else {
                sentence.lexemes.push(lexeme);
            }
        }
    }
}

/// The name of each length that the format's blocks lack, with that of its string, which they have.
fn strings_by_length(wording: &Wording) -> HashMap<String, String> {
    let lexemes = wording.blocks.iter().flatten().flatten();
    let in_format: HashSet<&str> = lexemes.filter_map(word_of).collect();
    let mut strings = HashMap::new();
    for [words @ .., next] in wording.story.array_windows::<5>() {
        let (string, length) = match words.each_ref().map(word_of) {
            [Some(string), Some("of"), Some("length"), Some(length)] => (string, length),
            [Some("length"), Some(length), Some("string"), Some(string)] => (string, length),
            _ => continue,
        };
        // A longer word is no name, as in "of length at most 9".
        let is_name = length.len() == 1;
        let begins_formula = matches!(next, Lexeme::Symbol("+" | "-" | "*" | "^" | "_"));
        if is_name && !begins_formula && in_format.contains(string) && !in_format.contains(length) {
            strings.insert(length.to_owned(), string.to_owned());
        }
    }
    strings
}

fn word_of(lexeme: &Lexeme) -> Option<&str> {
    match lexeme {
        Lexeme::Word(word) => Some(word),
        _ => None,
    }
}
