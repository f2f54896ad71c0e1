//! Keeps a string to the words or characters that the statement lists, wherever it does so.
//!
//! Statements often give these only in passing: "if the character is `R`, the ball is red".

use std::collections::BTreeSet;

use super::Draft;
use crate::infer::fields::{Field, FieldKind};
use crate::infer::wording::{Lexeme, Wording};

/// How many lexemes may stand between two items of a list, as `,` and `or` do.
const WIDEST_GAP: usize = 2;
/// A list is looked for around only the first few places that have a word.
const MOST_PLACES: usize = 8;

pub(super) fn keep_listed_words(wording: &Wording, draft: &mut Draft<'_>) {
    let text: Vec<&Lexeme> = wording.all_lexemes().collect();
    for id in draft.named.fields.ids() {
        let field = &draft.named.fields[id];
        let is_open = field.facts.alphabet.is_empty() && field.facts.choices.is_empty();
        if field.kind != FieldKind::Text || field.words.is_empty() || !is_open {
            continue;
        }
        let words = listed_words(field, &text, wording);
        let characters = quoted_characters(field, &text);
        // Words that are not in quotes may be a part of a list that was not seen whole.
        let is_quoted = |word: &String| text.contains(&&Lexeme::Quoted(word.clone()));
        let is_guess = words.as_ref().is_some_and(|words| !words.iter().all(is_quoted));
        draft.attempt(|named| {
            if is_guess {
                named.fields[id].note_guess("only the words that were seen");
            }
            let facts = &mut named.fields[id].facts;
            match words {
                Some(words) => facts.choices = words,
                None => facts.alphabet = characters?,
            }
            Some(())
        });
    }
}

/// The words of the samples and the others that are listed with them, if the text has them all.
fn listed_words(field: &Field, text: &[&Lexeme], wording: &Wording) -> Option<Vec<String>> {
    let seen: BTreeSet<&str> = field.words.iter().map(String::as_str).collect();
    if field.has_upper_bound() {
        return None;
    }
    let mut words = BTreeSet::new();
    for word in seen {
        let places: Vec<usize> =
            (0..text.len()).filter(|&at| is_item(text[at], word)).take(MOST_PLACES).collect();
        if places.is_empty() {
            return None;
        }
        let mut list = quoted_with(word, wording);
        let is_only_in_story = list.is_empty();
        for place in places {
            list.extend(quoted_neighbours(text[place..].iter().copied()));
            list.extend(quoted_neighbours(text[..=place].iter().rev().copied()));
        }
        // A word that the story quotes all alone is an example.
        if is_only_in_story && !list.is_empty() && list.iter().all(|item| item == word) {
            return None;
        }
        words.insert(word.to_owned());
        words.extend(list);
    }
    // One word that the story has too, such as a name, is only an example.
    if words.len() > 1 { Some(words.into_iter().collect()) } else { None }
}

/// The quoted words of each sentence about the input that quotes this one.
fn quoted_with(word: &str, wording: &Wording) -> Vec<String> {
    let mut words = Vec::new();
    for sentence in &wording.sentences {
        if !sentence.lexemes.contains(&Lexeme::Quoted(word.to_owned())) {
            continue;
        }
        for lexeme in &sentence.lexemes {
            if let Lexeme::Quoted(other) = lexeme
                && (other.len() > 1) == (word.len() > 1)
            {
                words.push(other.clone());
            }
        }
    }
    words
}

/// Whether a lexeme is this word. A single letter counts only in quotes, as it may be a name.
fn is_item(lexeme: &Lexeme, word: &str) -> bool {
    match lexeme {
        Lexeme::Quoted(text) => text == word,
        Lexeme::Word(text) => text == word && word.len() > 1,
        _ => false,
    }
}

/// The quoted texts of the list that some lexemes begin with.
fn quoted_neighbours<'l>(lexemes: impl Iterator<Item = &'l Lexeme>) -> Vec<String> {
    let mut texts = Vec::new();
    let mut gap = 0;
    for lexeme in lexemes {
        match lexeme {
            Lexeme::Quoted(text) => {
                texts.push(text.clone());
                gap = 0;
            }
            Lexeme::Symbol(",") if gap < WIDEST_GAP => gap += 1,
            Lexeme::Word(word) if gap < WIDEST_GAP && (word == "or" || word == "and") => gap += 1,
            _ => break,
        }
    }
    texts
}

/// The characters of the samples, if the text quotes each of them alone.
fn quoted_characters(field: &Field, text: &[&Lexeme]) -> Option<BTreeSet<char>> {
    let seen: BTreeSet<char> = field.words.iter().flat_map(|word| word.chars()).collect();
    let is_quoted = |character: &char| text.contains(&&Lexeme::Quoted(character.to_string()));
    if seen.iter().all(is_quoted) { Some(seen) } else { None }
}
