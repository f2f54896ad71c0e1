//! Writes a statement as paragraphs, with its formulas and its code marked.

use super::formulas;
use super::html::{Element, Piece};

/// A list item of plain text begins with one of these.
const BULLETS: [&str; 5] = ["•", "・", "·", "- ", "* "];

/// A paragraph, a list item, a title, or one line of a block.
#[derive(Debug)]
pub(super) struct Paragraph {
    pub(super) text: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// The markup makes it a title, of this level.
    Title(u8),
    Prose,
    /// A line of a `<pre>`, a fence or a blockquote.
    Block,
}

pub(super) fn of_plain_text(text: &str) -> Vec<Paragraph> {
    let mut paragraphs = Vec::new();
    for line in text.lines() {
        let mut line = line.trim();
        for bullet in BULLETS {
            line = line.strip_prefix(bullet).unwrap_or(line);
        }
        push_tidied(&mut paragraphs, line, Kind::Prose);
    }
    paragraphs
}

pub(super) fn of_pieces(pieces: &[Piece]) -> Vec<Paragraph> {
    let mut writer = Writer::default();
    for piece in pieces {
        match piece {
            Piece::Open(element) => writer.open(*element),
            Piece::Close(element) => writer.close(*element),
            Piece::Text(text) => writer.add_text(text),
        }
    }
    writer.end_paragraph();
    writer.paragraphs
}

/// Adds a paragraph with single spaces between its words, unless it has none.
fn push_tidied(paragraphs: &mut Vec<Paragraph>, text: &str, kind: Kind) {
    let text = text.replace('\u{200b}', "");
    let words: Vec<&str> = text.split_whitespace().collect();
    if !words.is_empty() {
        paragraphs.push(Paragraph { text: formulas::with_single_dollars(&words.join(" ")), kind });
    }
}

/// Each count is how many elements of that kind are open.
#[derive(Default)]
struct Writer {
    paragraphs: Vec<Paragraph>,
    /// The text of the paragraph that is being written.
    text: String,
    title_level: Option<u8>,
    boxes: usize,
    blockquotes: usize,
    list_items: usize,
    formulas: usize,
    codes: usize,
}

impl Writer {
    fn open(&mut self, element: Element) {
        if breaks_paragraph(element) {
            self.end_paragraph();
        }
        match element {
            Element::Title(level) => self.title_level = Some(level),
            Element::Section(heading) => push_tidied(&mut self.paragraphs, heading, Kind::Prose),
            Element::Box => self.boxes += 1,
            Element::Blockquote => self.blockquotes += 1,
            Element::ListItem => self.list_items += 1,
            Element::SoftBreak if self.list_items == 0 => self.end_paragraph(),
            Element::Code => {
                self.mark_code();
                self.codes += 1;
            }
            Element::Formula => {
                self.mark_formula();
                self.formulas += 1;
            }
            Element::Subscript => self.text += "_{",
            Element::Superscript => self.text += "^{",
            Element::Quotation => self.text += "\"",
            Element::Cell => self.text += " ",
            _ => {}
        }
    }

    fn close(&mut self, element: Element) {
        if breaks_paragraph(element) {
            self.end_paragraph();
        }
        match element {
            Element::Title(_) => self.title_level = None,
            Element::Box => self.boxes = self.boxes.saturating_sub(1),
            Element::Blockquote => self.blockquotes = self.blockquotes.saturating_sub(1),
            Element::ListItem => self.list_items = self.list_items.saturating_sub(1),
            Element::Code if self.codes > 0 => {
                self.codes -= 1;
                self.mark_code();
            }
            Element::Formula if self.formulas > 0 => {
                self.formulas -= 1;
                self.mark_formula();
            }
            Element::Subscript | Element::Superscript => self.text += "}",
            Element::Quotation => self.text += "\"",
            _ => {}
        }
    }

    fn mark_code(&mut self) {
        if self.codes == 0 && self.boxes == 0 && self.formulas == 0 {
            self.text += "`";
        }
    }

    fn mark_formula(&mut self) {
        if self.formulas == 0 {
            self.text += "$";
        }
    }

    /// Only in a box does a line break of the HTML end a line.
    fn add_text(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            self.text += line;
            if line.ends_with('\n') && self.boxes > 0 && self.formulas == 0 {
                self.end_paragraph();
            }
        }
    }

    fn end_paragraph(&mut self) {
        let kind = match self.title_level {
            Some(level) => Kind::Title(level),
            None if self.boxes > 0 || self.blockquotes > 0 => Kind::Block,
            None => Kind::Prose,
        };
        push_tidied(&mut self.paragraphs, &self.text, kind);
        self.text.clear();
    }
}

fn breaks_paragraph(element: Element) -> bool {
    matches!(
        element,
        Element::Title(_)
            | Element::Paragraph
            | Element::ListItem
            | Element::Division
            | Element::Section(_)
            | Element::Box
            | Element::Blockquote
            | Element::Break
            | Element::Table
            | Element::Row
    )
}
