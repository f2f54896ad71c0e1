//! Turns a statement in Markdown or HTML into lines and tables.

use std::ops::Range;

use html5gum::{Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A line of only this form feed marks where a box on the page ends, and with it an example's input
/// or answer.
pub(crate) const END_OF_BLOCK: &str = "\x0c";

/// The HTML elements that begin and end with a line break.
const BLOCK_ELEMENTS: [&str; 13] =
    ["p", "br", "div", "pre", "li", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "table"];

/// The content of a statement, without its markup.
#[derive(Default)]
pub(crate) struct Page {
    /// Everything but the tables.
    pub(crate) text: String,
    /// The numbers of the lines of `text` that have preformatted text, from 1 and in order.
    preformatted_lines: Vec<usize>,
    pub(crate) tables: Vec<Table>,
}

pub(crate) struct Table {
    /// The last line of text before the table.
    pub(crate) caption: String,
    /// The text of each cell, by row. The header is a row like any other.
    pub(crate) rows: Vec<Vec<String>>,
}

impl Page {
    /// Reads the markup as HTML if it begins with a tag, and else as Markdown.
    pub(crate) fn read(markup: &str) -> Self {
        // HTML is not passed through the Markdown parser, which would take the stars of an example
        // such as `p = "a*b*"` for emphasis.
        let is_html = markup.trim_start().starts_with('<');
        let html = if is_html { markup } else { &markdown_to_html(markup) };

        let mut reader = HtmlReader::new();
        for Ok(token) in Tokenizer::new(html) {
            match token {
                Token::StartTag(tag) => reader.open(&String::from_utf8_lossy(&tag.name)),
                Token::EndTag(tag) => reader.close(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) => reader.add_content(&String::from_utf8_lossy(&text.value)),
                _ => reader.add_content(""),
            }
        }
        reader.page
    }

    /// Whether the line with this number, from 1, lies in a `<pre>` or a block of code.
    pub(crate) fn is_preformatted(&self, line: usize) -> bool {
        self.preformatted_lines.binary_search(&line).is_ok()
    }
}

/// The text of a statement in Markdown or HTML, without its tables.
pub fn plain_text(markup: &str) -> String {
    Page::read(markup).text
}

/// Builds a page from the tags and the text of its HTML.
struct HtmlReader {
    page: Page,
    /// The number of the last line of the page's text, from 1.
    line: usize,
    is_preformatted: bool,
    is_in_cell: bool,
}

impl HtmlReader {
    fn new() -> Self {
        Self { page: Page::default(), line: 1, is_preformatted: false, is_in_cell: false }
    }

    /// Handles the start tag of an element.
    fn open(&mut self, element: &str) {
        match element {
            "pre" => self.is_preformatted = true,
            "table" => self.start_table(),
            "tr" => self.start_row(),
            "td" | "th" => self.start_cell(),
            _ => {}
        }
        match element {
            "q" => self.write("\""),
            "sup" => self.write("^"),
            _ if BLOCK_ELEMENTS.contains(&element) => self.write("\n"),
            _ => {}
        }
    }

    /// Handles the end tag of an element.
    fn close(&mut self, element: &str) {
        match element {
            "pre" => self.is_preformatted = false,
            "td" | "th" | "table" => self.is_in_cell = false,
            _ => {}
        }
        match element {
            "q" => self.write("\""),
            "pre" | "div" => self.write(&format!("\n{END_OF_BLOCK}\n")),
            _ if BLOCK_ELEMENTS.contains(&element) => self.write("\n"),
            _ => {}
        }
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

    /// Writes what lies between tags, and notes its lines if it is preformatted.
    fn add_content(&mut self, text: &str) {
        let first_line = self.line;
        self.write(text);
        if self.is_preformatted && self.open_cell().is_none() {
            self.page.preformatted_lines.extend(first_line..=self.line);
        }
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

/// Converts Markdown to HTML, but keeps a single `*` and any `_` as text. They are more likely part
/// of an example than emphasis.
fn markdown_to_html(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let events = events.map(|(event, range)| keep_emphasis_mark(event, markdown, range));
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Turns the start or end of `*a*`, `_a_` or `__a__` back into its mark. `range` is the part of
/// `markdown` that the event came from.
fn keep_emphasis_mark<'m>(event: Event<'m>, markdown: &'m str, range: Range<usize>) -> Event<'m> {
    match event {
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
            Event::Text(markdown[range][..1].into())
        }
        Event::Start(Tag::Strong) | Event::End(TagEnd::Strong)
            if markdown[range.start..].starts_with('_') =>
        {
            Event::Text("__".into())
        }
        other => other,
    }
}
