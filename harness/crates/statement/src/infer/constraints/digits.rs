//! Finds the values that look like integers in the samples, but are strings of digits, and the reverse.

use super::Draft;
use super::clauses::{self, Mood};
use crate::infer::fields::{FieldKind, Fields};
use crate::infer::format::NamedFields;
use crate::infer::formula::{FieldId, Formula};
use crate::infer::wording::{Chain, Meaning, Sentence, Term};

/// A spec's integers have up to 37 digits. A number that may have more than this many is a string.
const MOST_DIGITS_OF_AN_INTEGER: i128 = 30;
const LARGEST_DIGIT: i128 = 9;

/// Makes strings of the integers that a sentence calls so, or gives a length or characters.
pub(super) fn find_strings(
    sentence: &Sentence,
    topic: &[FieldId],
    all_sentences: &[Sentence],
    draft: &mut Draft<'_>,
) {
    let named = &draft.named;
    if named.fields.is_json {
        return;
    }
    let mut strings = Vec::new();
    for clause in clauses::split(&sentence.pieces, &named.names) {
        let is_about_text = clause.has_any(&[Meaning::Text, Meaning::Character, Meaning::Digit])
            || clause.has_any(&[Meaning::Length, Meaning::OfLength]);
        if clause.mood != Mood::Claim || !is_about_text {
            continue;
        }
        if clause.subjects.is_empty() && topic.len() == 1 {
            strings.push(topic[0]);
        }
        for mention in clause.subjects.iter().flat_map(Term::mentions) {
            strings.extend(named.names.places(mention, &named.fields).unwrap_or_default());
        }
    }
    for chain in sentence.chains() {
        // The bars of `1 <= |S|` mean a length, as a magnitude would need no lower bound.
        let has_positive_start =
            matches!(chain.groups[0][0], Term::Number(1..)) && !sentence.has(Meaning::Number);
        for mention in chain.mentions().filter(|mention| mention.has_bars && has_positive_start) {
            strings.extend(named.names.places(mention, &named.fields).unwrap_or_default());
        }
    }
    strings.retain(|&id| {
        named.fields[id].kind == FieldKind::Integer
            && named.fields[id].numbers.iter().all(|&number| number >= 0)
            && !named.fields.is_count(id)
            && !is_compared_as_number(id, all_sentences, named)
    });
    for id in strings {
        draft.attempt(|named| {
            named.fields.make_text(id);
            Some(())
        });
    }
}

fn is_compared_as_number(id: FieldId, sentences: &[Sentence], named: &NamedFields) -> bool {
    let mentions = sentences.iter().flat_map(Sentence::chains).flat_map(Chain::mentions);
    let mut places = mentions
        .filter(|mention| !mention.has_bars)
        .filter_map(|mention| named.names.places(mention, &named.fields));
    places.any(|ids| ids.contains(&id))
}

/// Makes integers of the values that a chain such as `0 <= a < 2^64` bounds. The samples alone made
/// them strings, because they have so many digits.
pub(super) fn find_wide_integers(chain: &Chain, named: &mut NamedFields) {
    let constants = chain.terms().filter_map(|term| named.names.latest_formula(term)?.constant());
    if constants.max().is_none_or(|largest| largest <= i128::from(i64::MAX)) {
        return;
    }
    for mention in chain.mentions().filter(|mention| !mention.has_bars && !mention.is_length) {
        for id in named.names.places(mention, &named.fields).unwrap_or_default() {
            let field = &mut named.fields[id];
            let numbers: Option<Vec<i128>> =
                field.words.iter().map(|word| word.parse().ok()).collect();
            if field.kind == FieldKind::Text
                && let Some(numbers) = numbers
            {
                field.kind = FieldKind::Integer;
                field.numbers = numbers.into();
                field.words = [].into();
            }
        }
    }
}

/// Applies `low <= x <= high` if `x` is a row of digits with no spaces, or a number too large for an
/// integer. Returns `None` if it is neither.
pub(super) fn bound(low: i128, id: FieldId, high: &Term, fields: &mut Fields) -> Option<()> {
    if !(0..=LARGEST_DIGIT).contains(&low) {
        return None;
    }
    let digit = |number: i128| char::from_digit(number as u32, 10);
    let is_text = fields[id].kind == FieldKind::Text;
    match high {
        &Term::Number(high @ 0..=LARGEST_DIGIT) if is_text => {
            fields[id].facts.alphabet = (digit(low)?..=digit(high)?).collect();
        }
        Term::Apply("^", power) if low <= 1 => {
            let [Term::Number(10), Term::Number(digits)] = power[..] else { return None };
            if !is_text && digits <= MOST_DIGITS_OF_AN_INTEGER {
                return None;
            }
            fields.make_text(id);
            let facts = &mut fields[id].facts;
            facts.alphabet = ('0'..='9').collect();
            facts.has_no_leading_zero = true;
            facts.lower_bounds.push(Formula::Number(1));
            facts.upper_bounds.push(Formula::Number(digits));
        }
        _ => return None,
    }
    Some(())
}
