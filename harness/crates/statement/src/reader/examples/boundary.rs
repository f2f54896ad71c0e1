//! Tells where a sample in plain text ends. A line such as `Note` may head the next part of the
//! statement, or be one more line of the sample.
//!
//! The main evidence is whether the line is *alike*: written in the style of its example's own
//! headings. Under `Input:`, the line `Note:` is alike, and `note` is not.

use super::heading::{Heading, HeadingKind};
use super::line::Line;

/// How many of the later lines that look like headings are searched for an example's other half.
const MOST_HEADINGS_AHEAD: usize = 100;
/// A line with this many words is a sentence.
const WORDS_OF_A_SENTENCE: usize = 3;
/// So is one with this many letters of a script that may have no spaces, such as Chinese.
const LETTERS_OF_A_SENTENCE: usize = 6;

/// What a line that looks like a heading is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Heading,
    Data,
    /// The text does not show which of the two it is.
    Unclear,
}

/// The input or the answer that lines are being added to.
#[derive(Clone, Copy)]
pub(super) struct OpenBlock<'t> {
    /// The block's own heading.
    pub(super) heading: Heading<'t>,
    /// The heading of its example's input.
    pub(super) input_heading: Heading<'t>,
}

/// A line that looks like a heading, and that lies in an open block.
pub(super) struct Boundary<'a, 't> {
    pub(super) candidate: Heading<'t>,
    pub(super) block: OpenBlock<'t>,
    /// Whether the block has any text so far.
    pub(super) block_has_text: bool,
    /// Whether the example is a function's. Its data is then JSON, which looks like no heading.
    pub(super) is_call: bool,
    /// Whether the statement has had a heading such as `Example 1`.
    pub(super) has_example_headings: bool,
    pub(super) follows_blank_line: bool,
    pub(super) later_lines: &'a [Line<'t>],
}

impl Boundary<'_, '_> {
    pub(super) fn reading(&self) -> Reading {
        let is_in_input = self.block.heading.kind == HeadingKind::Input;
        if self.is_mere_word(self.candidate) {
            let is_only_output = is_in_input
                && self.candidate.kind == HeadingKind::Output
                && self.next_half() != Some(HeadingKind::Output);
            return if is_only_output { Reading::Unclear } else { Reading::Data };
        }
        if self.is_call {
            return Reading::Heading;
        }
        if is_in_input {
            return self.reading_in_input();
        }
        match self.candidate.kind {
            HeadingKind::Output if self.is_alike(self.candidate) => Reading::Heading,
            HeadingKind::Output => Reading::Data,
            HeadingKind::Input => self.reading_of_input_in_answer(),
            HeadingKind::Example | HeadingKind::FollowUp => self.reading_of_example_in_answer(),
            HeadingKind::Prose => self.reading_of_prose_in_answer(),
        }
    }

    /// An input lasts until its `Output`, unless the example has no answer.
    fn reading_in_input(&self) -> Reading {
        let is_alike = self.is_alike(self.candidate);
        if !is_alike && self.next_alike_half() == Some(HeadingKind::Output) {
            return Reading::Data;
        }
        let output_follows = self.next_half() == Some(HeadingKind::Output);
        let is_heading = match self.candidate.kind {
            HeadingKind::Output => true,
            HeadingKind::Input if output_follows => {
                self.is_set_apart() && self.candidate.style.is_marked()
            }
            HeadingKind::Input => is_alike,
            _ => !output_follows && self.is_set_apart(),
        };
        if is_heading { Reading::Heading } else { Reading::Unclear }
    }

    fn reading_of_input_in_answer(&self) -> Reading {
        let style = self.candidate.style;
        let output_follows = self.next_half() == Some(HeadingKind::Output);
        if self.is_alike(self.candidate) {
            let begins_example = output_follows && (self.block_has_text || style.is_marked());
            let is_heading = begins_example || self.is_set_apart();
            return if is_heading { Reading::Heading } else { Reading::Unclear };
        }
        let stands_out = self.is_set_apart() || style.mentions_sample;
        match (output_follows, stands_out) {
            (true, true) => Reading::Heading,
            (false, false) => Reading::Data,
            _ => Reading::Unclear,
        }
    }

    fn reading_of_example_in_answer(&self) -> Reading {
        let next_heading = self.next_line_with_text().and_then(|line| line.heading);
        let input_follows = next_heading.is_some_and(|heading| {
            heading.kind == HeadingKind::Input && !self.is_mere_word(heading)
        });
        let is_alike = self.is_alike(self.candidate);
        if self.is_set_apart() {
            let is_heading = is_alike || input_follows || self.has_example_headings;
            return if is_heading { Reading::Heading } else { Reading::Unclear };
        }
        if input_follows && (is_alike || self.has_example_headings) {
            Reading::Heading
        } else if input_follows || is_alike {
            Reading::Unclear
        } else {
            Reading::Data
        }
    }

    /// A heading such as `Note` is followed by a sentence, and a word of an answer seldom is.
    fn reading_of_prose_in_answer(&self) -> Reading {
        let is_set_apart = self.is_set_apart();
        let is_sure = if self.is_alike(self.candidate) {
            let ends_answer = self.block_has_text && self.sentence_follows();
            ends_answer || (is_set_apart && self.candidate.style.has_colon)
        } else if self.sentence_follows() {
            is_set_apart
        } else if is_set_apart && self.candidate.style.has_colon {
            false
        } else {
            return Reading::Data;
        };
        if is_sure { Reading::Heading } else { Reading::Unclear }
    }

    fn is_alike(&self, heading: Heading<'_>) -> bool {
        heading.is_written_like(self.block.heading)
            || heading.is_written_like(self.block.input_heading)
    }

    /// Whether nothing but its spelling makes a line look like a heading, as with `note`.
    fn is_mere_word(&self, heading: Heading<'_>) -> bool {
        !self.is_alike(heading) && heading.style.is_plain_beside(self.block.heading.style)
    }

    /// Whether the block looks finished: a blank line comes before the candidate, or the block's
    /// text stands on the line of its heading, as in `Output: 3`.
    fn is_set_apart(&self) -> bool {
        self.follows_blank_line || !self.block.heading.rest.is_empty()
    }

    fn sentence_follows(&self) -> bool {
        if !self.candidate.rest.is_empty() {
            return is_sentence(self.candidate.rest);
        }
        self.next_line_with_text().is_some_and(|line| is_sentence(line.text))
    }

    fn next_line_with_text(&self) -> Option<&Line<'_>> {
        self.later_lines.iter().find(|line| !line.is_blank())
    }

    /// Whether the next line that may head a half of an example is an `Input` or an `Output`.
    fn next_half(&self) -> Option<HeadingKind> {
        let next = self.later_halves().find(|&heading| !self.is_mere_word(heading))?;
        Some(next.kind)
    }

    /// Like [`next_half`](Self::next_half), among the lines that are alike.
    fn next_alike_half(&self) -> Option<HeadingKind> {
        let next = self.later_halves().find(|&heading| self.is_alike(heading))?;
        Some(next.kind)
    }

    fn later_halves(&self) -> impl Iterator<Item = Heading<'_>> {
        let headings = self.later_lines.iter().filter_map(|line| line.heading);
        headings.take(MOST_HEADINGS_AHEAD).filter(|heading| heading.kind.is_half())
    }
}

pub(super) fn is_sentence(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let other_letters = text.chars().filter(|c| c.is_alphabetic() && !c.is_ascii());
    words.count() >= WORDS_OF_A_SENTENCE || other_letters.count() >= LETTERS_OF_A_SENTENCE
}
