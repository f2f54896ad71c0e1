//! Guesses at smaller forms of an input whose structure is not known. Most guesses are illegal;
//! a validator tells which.
//!
//! A cut may also lower a number that seems to count what is cut. So one guess for `3\n5 6 7` is
//! `2\n5 6`, and another is `3\n5 6`.

use std::ops::Range;

use harness_spec::{nearer_to_zero, pieces};

/// A number that counts what is cut is looked for among this many words at the start of a line.
const LEADING_COUNTS: usize = 3;
/// Only the first so many lines are edited within, and only the first so many words of each.
const MOST_EDITED_LINES: usize = 200;
const MOST_EDITED_WORDS: usize = 200;

/// A text, as the words of each line.
pub struct WordGrid {
    lines: Vec<Vec<String>>,
}

/// Where a word is. Both numbers count from 0.
#[derive(Clone, Copy)]
pub struct Position {
    line: usize,
    word: usize,
}

/// One way to make a text smaller.
pub enum TextEdit {
    /// Removes a range of items. The number at `count`, if any, is lowered by as many.
    Cut { items: Items, range: Range<usize>, count: Option<Position> },
    /// Gives a number a value that is nearer to zero.
    SetNumber { at: Position, value: i128 },
}

/// What a cut removes some of.
#[derive(Clone, Copy)]
pub enum Items {
    Lines,
    WordsOf { line: usize },
    LettersOf { word: Position },
}

impl WordGrid {
    pub fn new(text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(text);
        let words_of = |line: &str| line.split_whitespace().map(str::to_owned).collect();
        Self { lines: text.lines().map(words_of).collect() }
    }

    /// The edits to try: cuts of lines, then cuts of words, and then changes within single words.
    pub fn edits(&self) -> Vec<TextEdit> {
        let mut edits = Vec::new();
        self.add_cuts(&mut edits, Items::Lines, self.lines.len());
        for (line, words) in self.lines.iter().enumerate().take(MOST_EDITED_LINES) {
            self.add_cuts(&mut edits, Items::WordsOf { line }, words.len());
        }
        for (line, words) in self.lines.iter().enumerate().take(MOST_EDITED_LINES) {
            for word in 0..words.len().min(MOST_EDITED_WORDS) {
                self.add_edits_of_word(&mut edits, Position { line, word });
            }
        }
        edits
    }

    /// Adds smaller values for a number, or cuts of letters for any other ASCII word.
    fn add_edits_of_word(&self, edits: &mut Vec<TextEdit>, at: Position) {
        let text = &self.lines[at.line][at.word];
        if let Some(number) = self.number_at(at) {
            edits.extend(nearer_to_zero(number).map(|value| TextEdit::SetNumber { at, value }));
        } else if text.is_ascii() {
            self.add_cuts(edits, Items::LettersOf { word: at }, text.len());
        }
    }

    /// Adds cuts of these items, of which there are `length`, the longest cuts first. None removes them
    /// all. Each range is offered with each number that may count it, and then with no count.
    fn add_cuts(&self, edits: &mut Vec<TextEdit>, items: Items, length: usize) {
        let all_but_one = length.saturating_sub(1);
        for range in pieces(length, all_but_one) {
            let line = match items {
                Items::Lines => range.start,
                Items::WordsOf { line } => line,
                Items::LettersOf { word } => word.line,
            };
            for count in self.possible_counts(line, range.len()) {
                edits.push(TextEdit::Cut { items, range: range.clone(), count: Some(count) });
            }
            edits.push(TextEdit::Cut { items, range, count: None });
        }
    }

    /// The numbers that may count a cut of `removed` items which begins in this line. Such a number is at
    /// least `removed`, and is near the start of the first line, of the line before, or of this one.
    fn possible_counts(&self, line_of_cut: usize, removed: usize) -> Vec<Position> {
        let mut lines = vec![0, line_of_cut.saturating_sub(1), line_of_cut];
        lines.dedup();
        let mut counts = Vec::new();
        for line in lines {
            for word in 0..self.lines[line].len().min(LEADING_COUNTS) {
                let at = Position { line, word };
                if self.number_at(at).is_some_and(|number| number >= removed as i128) {
                    counts.push(at);
                }
            }
        }
        counts
    }

    /// The word's value, if it is an integer that fits in 64 bits.
    fn number_at(&self, at: Position) -> Option<i128> {
        let number: i64 = self.lines[at.line][at.word].parse().ok()?;
        Some(i128::from(number))
    }

    /// The text after an edit, with one space between words. It is `None` if the edit's count is no number.
    pub fn apply(&self, edit: &TextEdit) -> Option<Vec<u8>> {
        let mut lines = self.lines.clone();
        match edit {
            TextEdit::SetNumber { at, value } => lines[at.line][at.word] = value.to_string(),
            TextEdit::Cut { items, range, count } => {
                // The count is lowered first, because the cut may move it.
                if let Some(at) = *count {
                    let lowered = self.number_at(at)? - range.len() as i128;
                    lines[at.line][at.word] = lowered.to_string();
                }
                remove(&mut lines, *items, range.clone());
            }
        }
        let text: String = lines.iter().map(|words| words.join(" ") + "\n").collect();
        Some(text.into_bytes())
    }
}

fn remove(lines: &mut Vec<Vec<String>>, items: Items, range: Range<usize>) {
    match items {
        Items::Lines => {
            lines.drain(range);
        }
        Items::WordsOf { line } => {
            lines[line].drain(range);
        }
        Items::LettersOf { word: at } => {
            lines[at.line][at.word].drain(range);
        }
    }
}
