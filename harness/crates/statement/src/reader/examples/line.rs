//! The lines of a statement, each with what its markup says of it.

use super::heading::{Heading, HeadingKind};
use crate::reader::page::{END_OF_BLOCK, Outline};

/// One line of a statement's text.
pub(super) struct Line<'t> {
    /// The line's number, from 1.
    pub(super) number: usize,
    pub(super) text: &'t str,
    /// The heading that it looks like. In a sample it may be data all the same.
    pub(super) heading: Option<Heading<'t>>,
    /// Whether the markup makes it a title, as `## Note` does.
    pub(super) is_title: bool,
    pub(super) is_in_box: bool,
    /// If a box begins here, how many lines that has.
    pub(super) box_length: Option<usize>,
}

impl Line<'_> {
    /// Whether it has no text. The mark for the end of a box has none.
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether it is the mark for the end of a box or of a `<div>`.
    pub(super) fn ends_block(&self) -> bool {
        !self.is_in_box && self.text == END_OF_BLOCK
    }

    pub(super) fn looks_like(&self, kind: HeadingKind) -> bool {
        self.heading.is_some_and(|heading| heading.kind == kind)
    }
}

/// Splits a text into lines. Plain text has an empty `outline`.
pub(super) fn lines_of<'t>(text: &'t str, outline: &Outline) -> Vec<Line<'t>> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        lines.push(Line {
            number,
            text,
            heading: Heading::parse(text),
            is_title: outline.titles.binary_search(&number).is_ok(),
            is_in_box: false,
            box_length: None,
        });
    }
    for numbers in &outline.boxes {
        let from_box = &mut lines[numbers.start - 1..];
        from_box[0].box_length = Some(numbers.len());
        for line in &mut from_box[..numbers.len()] {
            line.is_in_box = true;
        }
    }
    lines
}

/// Whether a box comes before any further text.
pub(super) fn begin_with_box(lines: &[Line<'_>]) -> bool {
    let next = lines.iter().find(|line| line.box_length.is_some() || !line.is_blank());
    next.is_some_and(|line| line.box_length.is_some())
}
