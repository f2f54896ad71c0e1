//! Guesses at smaller forms of an input whose structure is not known. Most guesses are illegal;
//! a validator tells which.

use std::ops::Range;

use crate::spec::{nearer_to_zero, pieces};

/// Counts are looked for among the first words, and on the line before a cut.
const LEADING_COUNTS: usize = 3;
const MOST_LINES: usize = 200;

pub struct Text(Vec<Vec<String>>);

/// A line, and a word in it.
type Position = (usize, usize);

pub enum Edit {
    /// Each with the count that falls by as much, if any.
    Lines(Range<usize>, Option<Position>),
    Words(usize, Range<usize>, Option<Position>),
    Letters(Position, Range<usize>, Option<Position>),
    Number(Position, i128),
}

impl Text {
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

    /// No count, and then each earlier number that is large enough to be the count.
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

    pub fn edits(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for piece in pieces(self.0.len(), self.0.len().saturating_sub(1)) {
            edits.extend(
                self.counts(piece.start, piece.len())
                    .map(|count| Edit::Lines(piece.clone(), count)),
            );
        }
        let lines = || self.0.iter().enumerate().take(MOST_LINES);
        for (line, words) in lines() {
            for piece in pieces(words.len(), words.len().saturating_sub(1)) {
                edits.extend(
                    self.counts(line, piece.len())
                        .map(|count| Edit::Words(line, piece.clone(), count)),
                );
            }
        }
        for (line, word, text) in lines().flat_map(|(line, words)| {
            words.iter().enumerate().take(MOST_LINES).map(move |(word, text)| (line, word, text))
        }) {
            match self.number((line, word)) {
                Some(number) => edits.extend(
                    nearer_to_zero(number).map(|nearer| Edit::Number((line, word), nearer)),
                ),
                None if text.is_ascii() => {
                    for piece in pieces(text.len(), text.len() - 1) {
                        edits.extend(
                            self.counts(line, piece.len())
                                .map(|count| Edit::Letters((line, word), piece.clone(), count)),
                        );
                    }
                }
                None => {}
            }
        }
        edits
    }

    pub fn apply(&self, edit: &Edit) -> Option<Vec<u8>> {
        let mut lines = self.0.clone();
        if let Edit::Lines(piece, Some(count))
        | Edit::Words(_, piece, Some(count))
        | Edit::Letters(_, piece, Some(count)) = edit
        {
            lines[count.0][count.1] = (self.number(*count)? - piece.len() as i128).to_string();
        }
        match edit {
            Edit::Lines(piece, _) => _ = lines.drain(piece.clone()),
            Edit::Words(line, piece, _) => _ = lines[*line].drain(piece.clone()),
            Edit::Letters((line, word), piece, _) => _ = lines[*line][*word].drain(piece.clone()),
            Edit::Number((line, word), number) => lines[*line][*word] = number.to_string(),
        }
        Some(lines.iter().map(|words| words.join(" ") + "\n").collect::<String>().into_bytes())
    }
}
