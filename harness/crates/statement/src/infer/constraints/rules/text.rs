//! The rules for what a string is made of.

use std::collections::BTreeSet;
use std::mem;
use std::ops::RangeInclusive;

use super::Claim;
use crate::infer::constraints::clauses::Clause;
use crate::infer::fields::Field;
use crate::infer::wording::{Meaning, Term};

/// The characters that each phrase stands for.
const CLASSES: [(Meaning, RangeInclusive<char>); 5] = [
    (Meaning::Lower, 'a'..='z'),
    (Meaning::Upper, 'A'..='Z'),
    (Meaning::Binary, '0'..='1'),
    (Meaning::Printable, ' '..='~'),
    (Meaning::Brackets, '('..=')'),
];

/// An integer is written with no leading zero anyway, but a list of digits is not.
pub(super) fn no_leading_zero(claim: &mut Claim<'_>) -> Option<()> {
    if !claim.clause.take(Meaning::NoLeadingZero) {
        return Some(());
    }
    let strings = claim.strings(|_| false).unwrap_or_default();
    if strings.is_empty() && claim.subjects()?.iter().any(|&id| claim.fields[id].is_list()) {
        return None;
    }
    for id in strings {
        claim.fields[id].facts.has_no_leading_zero = true;
    }
    Some(())
}

/// "Consists of lowercase letters and `.`", "is `rock`, `paper` or `scissors`".
pub(super) fn alphabet(claim: &mut Claim<'_>) -> Option<()> {
    // "The first character is uppercase" says nothing of the others.
    if claim.clause.has(Meaning::Qualifier) && claim.clause.has(Meaning::Character) {
        return None;
    }
    let strings = claim.strings(|field| field.facts.alphabet.is_empty())?;
    let clause = &mut *claim.clause;
    let mut classes = take_ranges(clause);
    let listed = take_listed_texts(clause)?;
    classes.extend(take_classes(clause, &listed, !classes.is_empty()));
    if listed.is_empty() && classes.is_empty() {
        return Some(());
    }
    if clause.take(Meaning::Space) {
        classes.insert(' ');
    }
    for phrase in clause.take_all(|phrase| matches!(phrase.meaning, Meaning::Sign(_))) {
        if let Meaning::Sign(sign) = phrase.meaning {
            classes.insert(sign);
        }
    }
    let is_of_characters = !classes.is_empty() || clause.has(Meaning::Text);
    let is_number =
        clause.has(Meaning::Number) && !clause.has(Meaning::Text) && classes.contains(&'9');
    let is_description = claim.is_description();
    for id in strings {
        let field = &mut claim.fields[id];
        if is_description && (!field.facts.alphabet.is_empty() || !field.facts.choices.is_empty()) {
            continue;
        }
        if are_whole_words(&listed, field, is_of_characters) {
            field.facts.choices.clone_from(&listed);
            continue;
        }
        let mut alphabet = classes.clone();
        alphabet.extend(listed.iter().flat_map(|text| text.chars()));
        if !field.facts.alphabet.is_empty() {
            alphabet = &alphabet & &field.facts.alphabet;
        }
        field.facts.alphabet = alphabet;
        field.facts.has_no_leading_zero |=
            is_number && !field.words.iter().any(|word| word.starts_with('0'));
    }
    Some(())
}

/// Whether the listed texts are all that a string may be, and not the characters that it is made of.
fn are_whole_words(listed: &[String], field: &Field, is_of_characters: bool) -> bool {
    let has_long_word = listed.iter().any(|text| text.chars().count() > 1);
    let may_be_longer = is_of_characters || field.has_upper_bound();
    !listed.is_empty()
        && field.words.iter().all(|word| listed.contains(word))
        && (has_long_word || !may_be_longer)
}

/// Takes "from `a` to `f`", and "digits between 0 and 5", and returns their characters.
fn take_ranges(clause: &mut Clause) -> BTreeSet<char> {
    let has_digits = clause.has(Meaning::Digit);
    let range_of = |ends: &[Term]| match ends {
        [Term::Number(0), Term::Number(_)] if !has_digits => None,
        [Term::Quoted(_), Term::Quoted(_)] | [Term::Number(0), Term::Number(_)] => {
            Some(single_character(&ends[0])?..=single_character(&ends[1])?)
        }
        _ => None,
    };
    let mut characters = BTreeSet::new();
    for phrase in
        clause.take_all(|own| own.meaning == Meaning::Between && range_of(&own.operands).is_some())
    {
        characters.extend(range_of(&phrase.operands).into_iter().flatten());
    }
    clause.values.retain(|value| match value {
        Term::Apply("-", ends) if let Some(range) = range_of(ends) => {
            characters.extend(range);
            false
        }
        Term::Quoted(text) if let Some(range) = quoted_range(text) => {
            characters.extend(range);
            false
        }
        _ => true,
    });
    characters
}

/// The characters of a text such as `a-z`.
fn quoted_range(text: &str) -> Option<RangeInclusive<char>> {
    let (first, last) = text.split_once('-')?;
    let range = first.parse().ok()?..=last.parse().ok()?;
    if range.clone().all(char::is_alphanumeric) { Some(range) } else { None }
}

fn single_character(term: &Term) -> Option<char> {
    match term {
        Term::Quoted(text) => text.parse().ok(),
        Term::Number(digit) => digit.to_string().parse().ok(),
        _ => None,
    }
}

/// Takes the quoted texts, and digits that are listed as in "consists of 0 and 1". A single number
/// is more likely a length.
fn take_listed_texts(clause: &mut Clause) -> Option<Vec<String>> {
    if let [Term::Number(_)] = clause.values[..] {
        return Some(Vec::new());
    }
    let mut texts = Vec::new();
    for value in mem::take(&mut clause.values) {
        let text = match value {
            Term::Quoted(text) => text,
            other => single_character(&other)?.to_string(),
        };
        if !texts.contains(&text) {
            texts.push(text);
        }
    }
    Some(texts)
}

/// Takes the names of classes, and returns their characters. In "the letters `a` and `b`" or "the
/// letters from `a` to `f`", the name adds none.
fn take_classes(clause: &mut Clause, listed: &[String], has_range: bool) -> BTreeSet<char> {
    let is_listed = |class: &RangeInclusive<char>| {
        listed.iter().any(|text| text.chars().any(|character| class.contains(&character)))
    };
    let has_case = clause.has_any(&[Meaning::Lower, Meaning::Upper]);
    let mut classes = Vec::new();
    for (meaning, class) in CLASSES {
        if clause.take(meaning) {
            classes.push(class);
        }
    }
    let letters = ['a'..='z', 'A'..='Z'];
    // In "no two letters are the same", the word only says what must differ.
    let is_unit = clause.has(Meaning::Distinct);
    if !is_unit && clause.take(Meaning::Letter) && !has_case && !letters.iter().any(is_listed) {
        classes.extend(letters);
    }
    if clause.has(Meaning::Digit) && !classes.contains(&('0'..='1')) {
        classes.push('0'..='9');
        clause.phrases.retain(|phrase| phrase.meaning != Meaning::Digit);
    }
    if has_range && classes.len() == 1 {
        return BTreeSet::new();
    }
    classes.into_iter().filter(|class| !is_listed(class)).flatten().collect()
}
