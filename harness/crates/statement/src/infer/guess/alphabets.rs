//! Guesses the alphabet of a string: the characters that were seen, and often the rest of their
//! class.
//!
//! A *class* is the lower-case letters, the upper-case letters or the digits. The thresholds here
//! are rules of thumb.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Boldness;
use crate::infer::fields::{Fields, Guess};
use crate::infer::formula::FieldId;
use crate::infer::numerals::is_all_digits;

const CLASSES: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];
const NUMBER_OF_DIGITS: usize = 10;

/// A rule for when the characters that were seen of a class are all that the input has: there are
/// at most `most_characters`, and each was seen `sightings_per_character` times on average.
struct CompletenessRule {
    most_characters: usize,
    sightings_per_character: usize,
}
/// The weaker rule, which the boldest guesses ignore.
const PROBABLY_COMPLETE: CompletenessRule =
    CompletenessRule { most_characters: 4, sightings_per_character: 2 };
const SURELY_COMPLETE: CompletenessRule =
    CompletenessRule { most_characters: 7, sightings_per_character: 5 };

/// Among punctuation, up to this many characters of a class are marks, like the `S` and `E` of a
/// maze.
const MOST_MARKS: usize = 2;
/// A part of a class, such as `a-f`, is believed only once its characters were seen this many
/// times.
const FEWEST_SIGHTINGS_OF_A_PART: usize = 20;

/// Gives a string an alphabet, unless it has one, or has choices or a pattern.
pub(super) fn guess_alphabet(fields: &mut Fields, id: FieldId, boldness: Boldness) {
    let facts = &fields[id].facts;
    if !facts.alphabet.is_empty() || !facts.choices.is_empty() || facts.word_pattern.is_some() {
        return;
    }
    let has_grid_options =
        fields.ancestors(id).any(|list| !fields[list].facts.grid_options.is_empty());
    let field = &mut fields[id];

    let mut alphabet: BTreeSet<char> = characters(&field.words).collect();
    // A grid whose border or marks were recognised has no other cells than those that were seen.
    if !has_grid_options {
        widen_classes(&mut alphabet, &field.words, boldness);
    }
    if alphabet.is_empty() {
        alphabet.extend('a'..='z');
    }

    let is_number = |word: &String| is_all_digits(word) && !word.starts_with('0');
    let are_big_numbers = field.facts.exact.is_none()
        && alphabet.len() == NUMBER_OF_DIGITS
        && field.words.iter().all(is_number);
    if are_big_numbers {
        field.facts.has_no_leading_zero = true;
    }
    field.facts.alphabet = alphabet;
    field.guesses.push(Guess::Alphabet);
}

fn characters(words: &[String]) -> impl Iterator<Item = char> {
    words.iter().flat_map(|word| word.chars())
}

/// Adds to the characters of `words` the rest of each class that they seem to be drawn from.
fn widen_classes(alphabet: &mut BTreeSet<char>, words: &[String], boldness: Boldness) {
    let has_punctuation = alphabet.iter().any(|&c| !c.is_alphanumeric() && c != ' ');
    for class in CLASSES {
        let Some(seen) = SeenClass::of(&class, alphabet, words) else { continue };
        let are_marks = has_punctuation && seen.different <= MOST_MARKS;
        if are_marks || seen.is_complete(boldness) {
            continue;
        }
        if !boldness.allows_unseen_values() && seen.fills_its_span() {
            alphabet.extend(seen.span);
        } else {
            alphabet.extend(class);
        }
    }
}

/// What was seen of one class of characters.
struct SeenClass {
    /// From the lowest character to the highest.
    span: RangeInclusive<char>,
    /// How many different characters were seen.
    different: usize,
    /// How many were seen in all, with repeats.
    sightings: usize,
}

impl SeenClass {
    /// Returns `None` if the alphabet of the words has no character of the class.
    fn of(
        class: &RangeInclusive<char>,
        alphabet: &BTreeSet<char>,
        words: &[String],
    ) -> Option<Self> {
        let members: Vec<char> = alphabet.range(class.clone()).copied().collect();
        Some(Self {
            span: *members.first()?..=*members.last()?,
            different: members.len(),
            sightings: characters(words).filter(|c| class.contains(c)).count(),
        })
    }

    /// A few characters that come again and again, as in a grid, are probably all that there are.
    fn is_complete(&self, boldness: Boldness) -> bool {
        self.meets(&SURELY_COMPLETE)
            || (!boldness.allows_unseen_values() && self.meets(&PROBABLY_COMPLETE))
    }

    fn meets(&self, rule: &CompletenessRule) -> bool {
        self.different <= rule.most_characters
            && self.sightings >= rule.sightings_per_character * self.different
    }

    /// Whether many characters were seen, one and a half times each on average, and at most one
    /// between the lowest and the highest is missing.
    fn fills_its_span(&self) -> bool {
        let missing = self.span.clone().count() - self.different;
        self.sightings >= FEWEST_SIGHTINGS_OF_A_PART
            && 2 * self.sightings >= 3 * self.different
            && missing <= 1
    }
}
