//! Changes to a source, gathered in any order and then made at once.

use std::ops::Range;

use crate::text::span_of;

pub struct Edits<'a> {
    source: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, changes: Vec::new() }
    }

    /// Replaces all from the first of these slices of the source to the last.
    pub fn replace(&mut self, pieces: &[&str], text: impl Into<String>) {
        if let Some((first, last)) = pieces.first().zip(pieces.last()) {
            self.changes.push((
                span_of(first, self.source).start..span_of(last, self.source).end,
                text.into(),
            ));
        }
    }

    /// A change within a part that another replaces is dropped.
    pub fn apply(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, usize::MAX - range.end));
        let (mut text, mut done) = (String::new(), 0);
        for (range, replacement) in self.changes {
            if range.start >= done {
                text.extend([&self.source[done..range.start], &replacement]);
                done = range.end;
            }
        }
        text + &self.source[done..]
    }
}
