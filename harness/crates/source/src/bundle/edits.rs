//! Changes to a source, gathered in any order and then made at once.

use std::ops::Range;

use harness_base::text::span_of;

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
            let (mut span, text) =
                (span_of(first, self.source).start..span_of(last, self.source).end, text.into());
            // Whole lines that are removed leave no blank line behind.
            let before = self.source[..span.start].trim_end_matches([' ', '\t']);
            if text.is_empty()
                && before.ends_with('\n')
                && self.source[span.end..].starts_with('\n')
                && !last.ends_with('\n')
            {
                span = before.len()..span.end + 1;
            }
            self.changes.push((span, text));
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
