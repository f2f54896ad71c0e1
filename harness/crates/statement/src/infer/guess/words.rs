//! Guesses whether a string has a narrower form than any word over an alphabet: one of a few words,
//! or a pattern such as `12:30`.
//!
//! The thresholds here are rules of thumb.

use std::collections::BTreeSet;

use super::word_patterns::common_pattern;
use crate::infer::fields::{Fields, Guess};
use crate::infer::formula::FieldId;

/// A string may be a choice among at most this many words.
const MOST_CHOICES: usize = 8;
/// The samples must have repeated some of those words this many times in all.
const FEWEST_REPEATS: usize = 2;
/// A spec prints a choice of one of these words without quotes in JSON, where it would not be a
/// string.
const JSON_KEYWORDS: [&str; 3] = ["true", "false", "null"];

/// Gives a string a list of choices or a pattern, unless it is the row of a grid or the constraints
/// describe it.
pub(super) fn guess_form(fields: &mut Fields, id: FieldId) {
    let facts = &fields[id].facts;
    if !facts.choices.is_empty() || !facts.alphabet.is_empty() || is_grid_row(fields, id) {
        return;
    }
    if let Some(choices) = likely_choices(fields, id) {
        fields[id].facts.choices = choices;
        fields[id].note_guess("only the words that were seen");
    } else if let Some(pattern) = common_pattern(&fields[id].words) {
        fields[id].facts.word_pattern = Some(pattern);
        fields[id].guesses.push(Guess::Form("the form of the word"));
    }
}

/// Whether a string is the element of a list, and an earlier number gives its length.
fn is_grid_row(fields: &Fields, id: FieldId) -> bool {
    let gives_length = |count| fields.has_values_at(count, id, &fields[id].numbers);
    fields.parent_of(id).is_list()
        && fields.earlier_integers_in_scope(id).into_iter().any(gives_length)
}

/// The different words that were seen, in order, if they are a few keywords that come again and
/// again.
fn likely_choices(fields: &Fields, id: FieldId) -> Option<Vec<String>> {
    let field = &fields[id];
    let words: BTreeSet<&String> = field.words.iter().collect();
    let sightings_needed = words.len() + FEWEST_REPEATS;
    if field.has_upper_bound() || words.len() > MOST_CHOICES || field.words.len() < sightings_needed
    {
        return None;
    }
    // In a set such as `S`, `M` and `XL`, one word of several letters shows that they are words.
    if words.iter().all(|word| word.len() == 1) {
        return None;
    }
    for word in &words {
        let is_json_keyword = fields.is_json && JSON_KEYWORDS.contains(&word.as_str());
        if !looks_like_keyword(word) || is_json_keyword {
            return None;
        }
    }
    Some(words.into_iter().cloned().collect())
}

fn looks_like_keyword(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || c == '_')
}
