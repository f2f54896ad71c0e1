//! Guesses what a string is: one of a few words, numbers with marks between them, or any word over
//! an alphabet.

use std::collections::BTreeSet;

use super::Boldness;
use super::ranges::round_up;
use crate::infer::fields::Fields;
use crate::infer::formula::FieldId;
use crate::infer::write::{alphabet_text, quoted};

const MOST_OPTIONS: usize = 8;
const MOST_PIECES: usize = 12;

pub fn guess_form(fields: &mut Fields, id: FieldId) {
    let is_row = fields[fields[id].parent].is_list()
        && fields.visible(id).iter().any(|&count| {
            fields
                .column(&crate::infer::formula::Formula::Field(count), id)
                .is_some_and(|counts| *counts == *fields[id].numbers)
        });
    let is_json = fields.is_json;
    let field = &mut fields[id];
    if is_row || !field.facts.options.is_empty() || !field.facts.alphabet.is_empty() {
        return;
    }
    let distinct: BTreeSet<&String> = field.words.iter().collect();
    let is_word = |word: &&String| {
        word.len() > 1
            && word.chars().all(|c| c.is_alphabetic() || c == '_')
            && !(is_json && ["true", "false", "null"].contains(&word.as_str()))
    };
    if !field.has_upper_bound()
        && (1..=MOST_OPTIONS).contains(&distinct.len())
        && field.words.len() >= 2 * distinct.len().max(2)
        && distinct.iter().all(is_word)
    {
        field.facts.options = distinct.into_iter().cloned().collect();
        field.guesses.push("only the words that were seen".to_owned());
    } else if let Some(pattern) = pattern(&field.words) {
        field.facts.pattern = Some(pattern);
        field.guesses.push("the form of the word".to_owned());
    }
}

/// Splits a word into runs of digits, runs of letters, and single other characters.
fn pieces(word: &str) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), word);
    while let Some(first) = rest.chars().next() {
        let goes_on = |c: char| {
            (c.is_ascii_digit() && first.is_ascii_digit())
                || (c.is_ascii_alphabetic() && first.is_ascii_alphabetic())
        };
        let (piece, after) =
            rest.split_at(rest.find(|c| !goes_on(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        pieces.push(piece);
        rest = after;
    }
    pieces
}

/// A `join`, if all words are made of the same kinds of pieces, with digits among them.
fn pattern(words: &[String]) -> Option<String> {
    let split: Vec<Vec<&str>> = words.iter().map(|word| pieces(word)).collect();
    let count = split.first()?.len();
    ((2..=MOST_PIECES).contains(&count) && split.iter().all(|pieces| pieces.len() == count))
        .then_some(())?;
    let mut has_digits = false;
    let item = |place: usize| {
        let column: Vec<&str> = split.iter().map(|pieces| pieces[place]).collect();
        let all =
            |test: fn(&char) -> bool| column.iter().all(|piece| piece.chars().all(|c| test(&c)));
        let (shortest, longest) = (
            column.iter().map(|piece| piece.len()).min()?,
            column.iter().map(|piece| piece.len()).max()?,
        );
        if all(char::is_ascii_digit) {
            has_digits = true;
            let numbers: Vec<i128> = column
                .iter()
                .map(|piece| piece.parse::<u32>().ok().map(i128::from))
                .collect::<Option<_>>()?;
            let (least, most) = (*numbers.iter().min()?, *numbers.iter().max()?);
            let is_time = split[0].contains(&":") && (shortest, longest) == (2, 2) && most < 60;
            let is_padded =
                is_time || column.iter().any(|piece| piece.len() > 1 && piece.starts_with('0'));
            let (low, high) = match most {
                ..24 if is_time && place == 0 => (0, 23),
                _ if is_time => (0, 59),
                _ if shortest == longest && !is_padded => {
                    (least.min(10i128.pow(longest as u32 - 1)), most)
                }
                _ => (least.min(1), if is_padded { most } else { round_up(most, 0) }),
            };
            Some(format!(
                "int({low}, {high}{})",
                if is_padded { format!(", width = {shortest}") } else { String::new() }
            ))
        } else if column.iter().all(|piece| *piece == column[0])
            && (column.len() > 1 || !all(char::is_ascii_alphabetic))
        {
            Some(quoted(column[0])).filter(|_| !column[0].contains(char::is_control))
        } else {
            (all(char::is_ascii_alphabetic) || all(char::is_ascii_punctuation)).then_some(())?;
            let length = if shortest == longest {
                longest.to_string()
            } else {
                format!("int(1, {longest})")
            };
            let mut letters: BTreeSet<char> =
                column.iter().flat_map(|piece| piece.chars()).collect();
            fill_gaps(&mut letters);
            Some(format!("string({length}, {})", alphabet_text(&letters)))
        }
    };
    let items: Vec<String> = (0..count).map(item).collect::<Option<_>>()?;
    (has_digits && (words.len() > 1 || split[0].contains(&":")))
        .then(|| format!("join({})", items.join(", ")))
}

/// Adds the letters between the lowest and the highest, if they lie close together.
fn fill_gaps(letters: &mut BTreeSet<char>) {
    if let (Some(&first), Some(&last)) = (letters.first(), letters.last())
        && first.is_ascii_alphabetic()
        && letters.len() > 2
        && (last as usize - first as usize) < 2 * letters.len().min(4)
    {
        letters.extend((first..=last).filter(char::is_ascii_alphabetic));
    }
}

pub fn guess_alphabet(fields: &mut Fields, id: FieldId, boldness: Boldness) {
    let is_in_grid = fields.ancestors(id).any(|list| !fields[list].facts.grid_options.is_empty());
    let is_counted = fields[id].facts.equals.is_some();
    let field = &mut fields[id];
    if !field.facts.alphabet.is_empty()
        || !field.facts.options.is_empty()
        || field.facts.pattern.is_some()
    {
        return;
    }
    let characters = || field.words.iter().flat_map(|word| word.chars());
    let mut alphabet: BTreeSet<char> = characters().collect();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let (distinct, all) = (
            alphabet.range(class.clone()).count(),
            characters().filter(|c| class.contains(c)).count(),
        );
        // A few characters that come again and again, as in a grid, are probably all there are.
        let is_covered = is_in_grid
            || (distinct <= 4 && all >= 2 * distinct && boldness.wider_by < 3)
            || (distinct <= 7 && all >= 5 * distinct);
        let is_a_mark = distinct <= 2 && alphabet.iter().any(|c| !c.is_alphanumeric() && *c != ' ');
        if distinct > 0 && !is_covered && !is_a_mark {
            // A class is taken whole, unless all that was seen of it lies well within it.
            let seen: Vec<char> = alphabet.range(class.clone()).copied().collect();
            let is_part = boldness.wider_by < 3
                && all >= 20
                && 2 * all >= 3 * distinct
                && (seen[0]..=seen[distinct - 1]).count() <= distinct + 1;
            alphabet.extend(if is_part { seen[0]..=seen[distinct - 1] } else { class });
        }
    }
    if alphabet.is_empty() {
        alphabet.extend('a'..='z');
    }
    let is_number =
        |word: &String| !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit());
    field.facts.has_no_leading_zero |=
        !is_counted && alphabet.len() == 10 && field.words.iter().all(is_number);
    field.facts.alphabet = alphabet;
    field.guesses.push("the alphabet".to_owned());
}
