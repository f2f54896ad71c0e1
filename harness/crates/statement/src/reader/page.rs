//! Writes a statement as plain lines and tables, in which its examples are found.
//!
//! A *box* is a `<pre>` or a block of code.

use std::ops::Range;

use super::html::{Element, Piece};

/// A line of only this form feed marks where a box on the page ends, and with it an example's input
/// or answer.
pub(crate) const END_OF_BLOCK: &str = "\x0c";

/// The content of a statement, without its markup.
#[derive(Default)]
pub(crate) struct Page {
    /// Everything but the tables.
    pub(crate) text: String,
    pub(crate) outline: Outline,
    pub(crate) tables: Vec<Table>,
}

/// What the markup says of the lines of a page's text. They are numbered from 1, and in order.
#[derive(Default)]
pub(crate) struct Outline {
    /// The lines of each box. The line after them is an [`END_OF_BLOCK`].
    pub(crate) boxes: Vec<Range<usize>>,
    /// The lines of the elements `<h1>` to `<h6>`.
    pub(crate) titles: Vec<usize>,
}

pub(crate) struct Table {
    /// The last line of text before the table.
    pub(crate) caption: String,
    /// The text of each cell, by row. The header is a row like any other.
    pub(crate) rows: Vec<Vec<String>>,
}

impl Page {
    pub(super) fn of(pieces: &[Piece]) -> Self {
        let mut reader = HtmlReader::new();
        for piece in pieces {
            match piece {
                Piece::Open(element) => reader.open(*element),
                Piece::Close(element) => reader.close(*element),
                Piece::Text(text) => reader.add_content(text),
            }
        }
        reader.end_box();
        reader.page
    }
}

/// Builds a page from the tags and the text of its HTML.
struct HtmlReader {
    page: Page,
    /// The number of the last line of the page's text, from 1.
    line: usize,
    /// The first line of the open box.
    box_start: Option<usize>,
    /// Whether the open box has had no text yet.
    is_at_start_of_box: bool,
    is_in_cell: bool,
}

impl HtmlReader {
    fn new() -> Self {
        Self {
            page: Page::default(),
            line: 1,
            box_start: None,
            is_at_start_of_box: false,
            is_in_cell: false,
        }
    }

    /// Handles the start tag of an element.
    fn open(&mut self, element: Element) {
        match element {
            Element::Table => self.start_table(),
            Element::Row => self.start_row(),
            Element::Cell => self.start_cell(),
            _ => {}
        }
        match element {
            Element::Quotation => self.write("\""),
            Element::Superscript => self.write("^"),
            Element::Break => self.write("\n"),
            _ if is_block(element) => self.break_line(),
            _ => {}
        }
        if self.is_in_cell || self.box_start.is_some() {
            return;
        }
        if element == Element::Box {
            self.box_start = Some(self.line);
            self.is_at_start_of_box = true;
        } else if matches!(element, Element::Title(_)) {
            self.page.outline.titles.push(self.line);
        }
    }

    /// Handles the end tag of an element.
    fn close(&mut self, element: Element) {
        if matches!(element, Element::Cell | Element::Table) {
            self.is_in_cell = false;
        }
        match element {
            Element::Quotation => self.write("\""),
            Element::Box if !self.is_in_cell => self.end_box(),
            Element::Division | Element::Section(_) if self.box_start.is_none() => {
                self.write(&format!("\n{END_OF_BLOCK}\n"))
            }
            _ if is_block(element) => self.break_line(),
            _ => {}
        }
    }

    /// Breaks the line at the edge of a block. In a box that adds no blank line, since a page may
    /// have a `<div>` for each line of a sample.
    fn break_line(&mut self) {
        if self.box_start.is_none() || !self.page.text.ends_with('\n') {
            self.write("\n");
        }
    }

    /// Ends the open box, if there is one.
    fn end_box(&mut self) {
        let Some(start) = self.box_start.take() else { return };
        self.is_at_start_of_box = false;
        self.is_in_cell = false;
        // Spaces before the end tag only indent that tag.
        let without_indent = self.page.text.trim_end_matches([' ', '\t']);
        if without_indent.ends_with('\n') {
            self.page.text.truncate(without_indent.len());
        } else {
            self.write("\n");
        }
        self.page.outline.boxes.push(start..self.line);
        self.write(&format!("{END_OF_BLOCK}\n"));
    }

    fn start_table(&mut self) {
        let caption = self.page.text.trim_end().lines().next_back().unwrap_or_default();
        self.page.tables.push(Table { caption: caption.to_owned(), rows: Vec::new() });
    }

    fn start_row(&mut self) {
        if let Some(table) = self.page.tables.last_mut() {
            table.rows.push(Vec::new());
        }
    }

    fn start_cell(&mut self) {
        let Some(table) = self.page.tables.last_mut() else { return };
        self.is_in_cell = true;
        if let Some(row) = table.rows.last_mut() {
            row.push(String::new());
        }
    }

    /// Writes what lies between tags. As in a browser, a line break that opens a box is not shown.
    fn add_content(&mut self, mut text: &str) {
        if self.is_at_start_of_box {
            text = text.strip_prefix('\n').unwrap_or(text);
            self.is_at_start_of_box = false;
        }
        self.write(text);
    }

    /// Appends text to the open cell of a table, or else to the page's text.
    fn write(&mut self, text: &str) {
        if let Some(cell) = self.open_cell() {
            *cell += text;
            return;
        }
        self.page.text += text;
        self.line += text.matches('\n').count();
    }

    fn open_cell(&mut self) -> Option<&mut String> {
        if !self.is_in_cell {
            return None;
        }
        self.page.tables.last_mut()?.rows.last_mut()?.last_mut()
    }
}

/// Whether the element begins and ends with a line break.
fn is_block(element: Element) -> bool {
    matches!(
        element,
        Element::Title(_)
            | Element::Paragraph
            | Element::ListItem
            | Element::Division
            | Element::Section(_)
            | Element::Box
            | Element::Break
            | Element::Table
    )
}
