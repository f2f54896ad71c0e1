//! Changes to a source, gathered in any order and then made at once.

use std::cmp::Reverse;
use std::ops::Range;

use harness_base::text::span_of;

/// A source, and the changes to make to it.
pub struct Edits<'a> {
    source: &'a str,
    changes: Vec<Change>,
}

struct Change {
    /// The bytes of the source that go.
    span: Range<usize>,
    replacement: String,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, changes: Vec::new() }
    }

    /// Replaces everything from the first of these slices of the source through the last. With no
    /// slices, it does nothing.
    pub fn replace(&mut self, pieces: &[&str], replacement: impl Into<String>) {
        let Some(first) = pieces.first() else { return };
        let last = pieces[pieces.len() - 1];
        let mut span = span_of(first, self.source).start..span_of(last, self.source).end;
        let replacement = replacement.into();
        if replacement.is_empty() && !last.ends_with('\n') {
            span = self.widened_to_whole_lines(span);
        }
        self.changes.push(Change { span, replacement });
    }

    /// If a span has its lines to itself, adds their indentation and their last newline to it, so
    /// that removing it leaves no blank line behind.
    fn widened_to_whole_lines(&self, span: Range<usize>) -> Range<usize> {
        let before = self.source[..span.start].trim_end_matches([' ', '\t']);
        let after = &self.source[span.end..];
        if before.ends_with('\n') && after.starts_with('\n') {
            before.len()..span.end + 1
        } else {
            span
        }
    }

    /// The source with the changes made. A change within a part that another replaces is dropped.
    pub fn apply(mut self) -> String {
        // Of two changes that start together, the longer comes first.
        self.changes.sort_by_key(|change| (change.span.start, Reverse(change.span.end)));
        let mut text = String::new();
        let mut copied_up_to = 0;
        for change in self.changes {
            if change.span.start >= copied_up_to {
                text += &self.source[copied_up_to..change.span.start];
                text += &change.replacement;
                copied_up_to = change.span.end;
            }
        }
        text + &self.source[copied_up_to..]
    }
}
