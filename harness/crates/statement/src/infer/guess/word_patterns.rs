//! Finds the pattern of words such as `09:41` or `A-12`, and writes it as a spec's `join`.
//!
//! Each word is split into *pieces*: runs of digits, runs of letters, and single other characters.
//! A *column* is the pieces that all words have at one place.
//!
//! The thresholds here are rules of thumb.

use std::collections::BTreeSet;

use super::ranges::round_up;
use crate::infer::numerals::is_all_digits;
use crate::infer::write::{alphabet_text, quoted};

/// A word with more pieces than this gets no pattern.
const MOST_PIECES: usize = 12;
const LAST_HOUR: i128 = 23;
const LAST_MINUTE: i128 = 59;
/// The gaps between letters are filled only if at least this many different letters were seen.
const FEWEST_LETTERS_TO_FILL: usize = 3;
/// They must also span at most twice as many letters as were seen, and at most this many.
const WIDEST_FILLED_SPAN: usize = 8;

/// A `join`, if all words are made of the same kinds of pieces, with a number among them. A single
/// word is enough only if it has a colon, as a time does.
pub(super) fn common_pattern(words: &[String]) -> Option<String> {
    let split_words: Vec<Vec<&str>> = words.iter().map(|word| pieces(word)).collect();
    let first_word = split_words.first()?;
    let piece_count = first_word.len();
    let has_colon = first_word.contains(&":");
    if !(2..=MOST_PIECES).contains(&piece_count)
        || split_words.iter().any(|pieces| pieces.len() != piece_count)
        || (words.len() == 1 && !has_colon)
    {
        return None;
    }

    let mut items = Vec::new();
    let mut has_number = false;
    for place in 0..piece_count {
        let column = Column::at(place, &split_words)?;
        if column.pieces.iter().all(|piece| is_all_digits(piece)) {
            has_number = true;
            items.push(column.number_item(has_colon)?);
        } else {
            items.push(column.text_item()?);
        }
    }
    has_number.then(|| format!("join({})", items.join(", ")))
}

/// `AB-12` gives `AB`, `-` and `12`.
fn pieces(word: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = word;
    while let Some(first) = rest.chars().next() {
        let after = if first.is_ascii_digit() {
            rest.trim_start_matches(|c: char| c.is_ascii_digit())
        } else if first.is_ascii_alphabetic() {
            rest.trim_start_matches(|c: char| c.is_ascii_alphabetic())
        } else {
            &rest[first.len_utf8()..]
        };
        pieces.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    pieces
}

struct Column<'w> {
    /// Which piece of a word this is, from 0.
    place: usize,
    pieces: Vec<&'w str>,
    /// The lengths of the shortest and the longest piece.
    shortest: usize,
    longest: usize,
}

impl<'w> Column<'w> {
    fn at(place: usize, split_words: &[Vec<&'w str>]) -> Option<Self> {
        let pieces: Vec<&str> = split_words.iter().map(|pieces| pieces[place]).collect();
        let shortest = pieces.iter().map(|piece| piece.len()).min()?;
        let longest = pieces.iter().map(|piece| piece.len()).max()?;
        Some(Self { place, pieces, shortest, longest })
    }

    /// The `int` for a column of digits, or `None` if one of its numbers needs more than 32 bits.
    fn number_item(&self, word_has_colon: bool) -> Option<String> {
        let mut numbers = Vec::new();
        for piece in &self.pieces {
            let number: u32 = piece.parse().ok()?;
            numbers.push(i128::from(number));
        }
        let least = *numbers.iter().min()?;
        let most = *numbers.iter().max()?;

        let has_two_digits = self.shortest == 2 && self.longest == 2;
        if word_has_colon && has_two_digits && most <= LAST_MINUTE {
            let is_hour = self.place == 0 && most <= LAST_HOUR;
            let last = if is_hour { LAST_HOUR } else { LAST_MINUTE };
            return Some(format!("int(0, {last}, width = 2)"));
        }
        let is_padded = self.pieces.iter().any(|piece| piece.len() > 1 && piece.starts_with('0'));
        let item = if is_padded {
            format!("int({}, {most}, width = {})", least.min(1), self.shortest)
        } else if self.shortest == self.longest {
            // The numbers keep the one width that they all had.
            let smallest_of_width = 10i128.pow(self.longest as u32 - 1);
            format!("int({}, {most})", least.min(smallest_of_width))
        } else {
            format!("int({}, {})", least.min(1), round_up(most))
        };
        Some(item)
    }

    /// The literal or the `string` for any other column. Returns `None` if its pieces differ in
    /// kind.
    fn text_item(&self) -> Option<String> {
        let first = self.pieces[0];
        let are_letters = self.characters().all(|c| c.is_ascii_alphabetic());
        // A piece that is the same in all words is a literal. Letters need at least two words to
        // show that, because those of one word say nothing about the others.
        let is_literal = self.pieces.iter().all(|&piece| piece == first)
            && (self.pieces.len() > 1 || !are_letters);
        if is_literal {
            return if first.contains(char::is_control) { None } else { Some(quoted(first)) };
        }
        if !are_letters && !self.characters().all(|c| c.is_ascii_punctuation()) {
            return None;
        }
        let length = if self.shortest == self.longest {
            self.longest.to_string()
        } else {
            format!("int(1, {})", self.longest)
        };
        let mut alphabet: BTreeSet<char> = self.characters().collect();
        fill_gaps(&mut alphabet);
        Some(format!("string({length}, {})", alphabet_text(&alphabet)))
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        self.pieces.iter().flat_map(|piece| piece.chars())
    }
}

/// Adds the letters between the lowest and the highest, if they lie close together.
fn fill_gaps(letters: &mut BTreeSet<char>) {
    let Some(&first) = letters.first() else { return };
    let Some(&last) = letters.last() else { return };
    let span = last as usize - first as usize + 1;
    let lie_close = span <= (2 * letters.len()).min(WIDEST_FILLED_SPAN);
    if first.is_ascii_alphabetic() && letters.len() >= FEWEST_LETTERS_TO_FILL && lie_close {
        letters.extend((first..=last).filter(char::is_ascii_alphabetic));
    }
}
