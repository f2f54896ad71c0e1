//! Guesses at smaller forms of an input whose structure is not known. Most guesses are illegal;
//! a validator tells which.

use std::ops::Range;

use harness_spec::{nearer_to_zero, pieces};

/// A number that counts what is cut is looked for among this many words at the start of three
/// lines: the first line, the line before the cut, and the line of the cut.
const LEADING_COUNTS: usize = 3;
const MOST_LINES: usize = 200;

pub struct WordGrid(Vec<Vec<String>>);

/// A line, and a word in it.
type Position = (usize, usize);

pub enum TextEdit {
    /// The first three remove a range of lines, of a line's words or of a word's letters. The last
    /// field is the position of a number that may count them, which is lowered by as many.
    Lines(Range<usize>, Option<Position>),
    Words(usize, Range<usize>, Option<Position>),
    Letters(Position, Range<usize>, Option<Position>),
    Number(Position, i128),
}

impl WordGrid {
    pub fn new(text: &[u8]) -> Self {
        Self(
            String::from_utf8_lossy(text)
                .lines()
                .map(|line| line.split_whitespace().map(str::to_owned).collect())
                .collect(),
        )
    }

    fn number(&self, (line, word): Position) -> Option<i128> {
        self.0[line][word].parse::<i64>().ok().map(i128::from)
    }

    /// The positions of the numbers that are large enough to be the count of what is cut, and then
    /// `None` for a cut that changes no count.
    fn counts(&self, before: usize, length: usize) -> impl Iterator<Item = Option<Position>> {
        let mut lines = vec![0, before.saturating_sub(1), before];
        lines.dedup();
        let positions = lines.into_iter().flat_map(|line| {
            (0..self.0[line].len().min(LEADING_COUNTS)).map(move |word| (line, word))
        });
        positions
            .filter(move |&at| self.number(at).is_some_and(|count| count >= length as i128))
            .map(Some)
            .chain([None])
    }

    pub fn edits(&self) -> Vec<TextEdit> {
        let mut edits = Vec::new();
        for piece in pieces(self.0.len(), self.0.len().saturating_sub(1)) {
            edits.extend(
                self.counts(piece.start, piece.len())
                    .map(|count| TextEdit::Lines(piece.clone(), count)),
            );
        }
        let lines = || self.0.iter().enumerate().take(MOST_LINES);
        for (line, words) in lines() {
            for piece in pieces(words.len(), words.len().saturating_sub(1)) {
                edits.extend(
                    self.counts(line, piece.len())
                        .map(|count| TextEdit::Words(line, piece.clone(), count)),
                );
            }
        }
        for (line, word, text) in lines().flat_map(|(line, words)| {
            words.iter().enumerate().take(MOST_LINES).map(move |(word, text)| (line, word, text))
        }) {
            match self.number((line, word)) {
                Some(number) => edits.extend(
                    nearer_to_zero(number).map(|nearer| TextEdit::Number((line, word), nearer)),
                ),
                None if text.is_ascii() => {
                    for piece in pieces(text.len(), text.len() - 1) {
                        edits
                            .extend(self.counts(line, piece.len()).map(|count| {
                                TextEdit::Letters((line, word), piece.clone(), count)
                            }));
                    }
                }
                None => {}
            }
        }
        edits
    }

    pub fn apply(&self, edit: &TextEdit) -> Option<Vec<u8>> {
        let mut lines = self.0.clone();
        if let TextEdit::Lines(piece, Some(count))
        | TextEdit::Words(_, piece, Some(count))
        | TextEdit::Letters(_, piece, Some(count)) = edit
        {
            lines[count.0][count.1] = (self.number(*count)? - piece.len() as i128).to_string();
        }
        match edit {
            TextEdit::Lines(piece, _) => _ = lines.drain(piece.clone()),
            TextEdit::Words(line, piece, _) => _ = lines[*line].drain(piece.clone()),
            TextEdit::Letters((line, word), piece, _) => {
                _ = lines[*line][*word].drain(piece.clone())
            }
            TextEdit::Number((line, word), number) => lines[*line][*word] = number.to_string(),
        }
        Some(lines.iter().map(|words| words.join(" ") + "\n").collect::<String>().into_bytes())
    }
}
