//! Guesses whether a string has a narrower form than any word over an alphabet: one of a few words,
//! or a pattern such as `12:30`.
//!
//! The thresholds here are rules of thumb.

use std::collections::BTreeSet;

use super::word_patterns::common_pattern;
use crate::infer::fields::Fields;
use crate::infer::formula::FieldId;

/// A string may be a choice among at most this many words.
const MOST_CHOICES: usize = 8;
/// It must have been seen this many times for each of those words, and this many times in all.
const SIGHTINGS_PER_CHOICE: usize = 2;
const FEWEST_SIGHTINGS: usize = 4;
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
        fields[id].note_guess("the form of the word");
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
    let sightings_needed = (SIGHTINGS_PER_CHOICE * words.len()).max(FEWEST_SIGHTINGS);
    if field.has_upper_bound() || words.len() > MOST_CHOICES || field.words.len() < sightings_needed
    {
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
    word.len() > 1 && word.chars().all(|c| c.is_alphabetic() || c == '_')
}
