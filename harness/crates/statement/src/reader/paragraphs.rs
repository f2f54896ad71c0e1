//! Writes a statement as paragraphs, with its formulas and its code marked.

use super::copy::{self, is_button, is_prose, is_wrapped};
use super::formulas;
use super::html::{Element, Piece};
use super::sections::is_heading;

/// A list item of plain text begins with one of these.
const BULLETS: [&str; 5] = ["•", "・", "·", "- ", "* "];
/// A sentence with one of these may stand above a block that shows a format.
const FORMAT_WORDS: [&str; 4] = ["format", "following form", "形式", "as follows:"];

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

/// The paragraphs of a text that was typed or copied. It may have the titles and fences of Markdown.
pub(super) fn of_plain_text(text: &str) -> Vec<Paragraph> {
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    let mut is_in_fence = false;
    for line in copy::mended_lines(text) {
        let mut line = line.trim();
        if line.starts_with("```") {
            is_in_fence = !is_in_fence;
            continue;
        }
        // A rule or an underline says nothing.
        if line.len() > 2 && line.chars().all(|c| c == '-' || c == '=') {
            continue;
        }
        for bullet in BULLETS {
            line = line.strip_prefix(bullet).unwrap_or(line);
        }
        let is_in_format = !is_prose(line)
            && !is_heading(line)
            && paragraphs.last().is_some_and(|last| last.kind == Kind::Block || opens_format(last));
        if is_in_fence || is_in_format {
            push_tidied(&mut paragraphs, line, Kind::Block);
        } else if let Some(title) = line.strip_prefix("# ")
            && paragraphs.is_empty()
        {
            push_tidied(&mut paragraphs, title, Kind::Title(1));
        } else {
            push_tidied(&mut paragraphs, line, Kind::Prose);
        }
    }
    paragraphs
}

/// Whether a block follows the paragraph, as one does after "in the following format:".
fn opens_format(paragraph: &Paragraph) -> bool {
    let text = &paragraph.text;
    let names_format = FORMAT_WORDS.iter().any(|word| text.contains(word));
    names_format && text.ends_with([':', '.', '。', '：'])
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
    if text.trim().is_empty() || is_button(text) {
        return;
    }
    let text = copy::with_plain_letters(text).replace('\u{200b}', "");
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
    is_after_soft_break: bool,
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
        if self.is_after_soft_break {
            self.resume("");
        }
        match element {
            Element::Title(level) => self.title_level = Some(level),
            Element::Section(heading) => push_tidied(&mut self.paragraphs, heading, Kind::Prose),
            Element::Box => self.boxes += 1,
            Element::Blockquote => self.blockquotes += 1,
            Element::ListItem => self.list_items += 1,
            Element::SoftBreak if self.list_items == 0 => self.is_after_soft_break = true,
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
        if self.is_after_soft_break && !text.trim().is_empty() {
            self.resume(text);
        }
        // MathJax's source has delimiters of its own.
        let text = if self.formulas > 0 { formulas::without_delimiters(text) } else { text };
        for line in text.split_inclusive('\n') {
            self.text += line;
            if line.ends_with('\n') && self.boxes > 0 && self.formulas == 0 {
                self.end_paragraph();
            }
        }
    }

    /// People write lines in Markdown as they do in plain text, so a line break there ends a paragraph
    /// unless it only wraps a sentence.
    fn resume(&mut self, next: &str) {
        self.is_after_soft_break = false;
        if !is_wrapped(&self.text, next) {
            self.end_paragraph();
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
