//! Turns a statement in Markdown or HTML into lines and tables.

use html5gum::{Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::examples::END_OF_BLOCK;

const BLOCKS: [&str; 13] =
    ["p", "br", "div", "pre", "li", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "table"];

#[derive(Default)]
pub struct Page {
    /// Everything but the tables.
    pub text: String,
    /// The numbers of the lines on which preformatted text begins or goes on.
    pub preformatted: Vec<usize>,
    pub tables: Vec<Table>,
}

pub struct Table {
    /// The last line before it.
    pub caption: String,
    pub rows: Vec<Vec<String>>,
}

impl Page {
    pub fn read(markup: &str) -> Self {
        // Read as Markdown, an example such as `p = "a*b*"` in HTML would lose its stars.
        let html = if markup.trim_start().starts_with('<') { markup } else { &to_html(markup) };
        let (mut page, mut line) = (Self::default(), 1);
        let (mut is_preformatted, mut is_in_cell) = (false, false);
        for Ok(token) in Tokenizer::new(html) {
            let (name, opens) = match &token {
                Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), true),
                Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false),
                _ => Default::default(),
            };
            let text = match (&token, &*name) {
                (Token::String(text), _) => String::from_utf8_lossy(&text.value),
                (_, "q") => "\"".into(),
                (_, "sup") if opens => "^".into(),
                (_, "pre" | "div") if !opens => format!("\n{END_OF_BLOCK}\n").into(),
                (_, name) if BLOCKS.contains(&name) => "\n".into(),
                _ => "".into(),
            };
            let rows = page.tables.last_mut().map(|table| &mut table.rows);
            match (&*name, rows) {
                ("pre", _) => is_preformatted = opens,
                ("table", _) if opens => {
                    let caption = page.text.trim_end().lines().next_back().unwrap_or_default();
                    page.tables.push(Table { caption: caption.to_owned(), rows: Vec::new() });
                }
                ("tr", Some(rows)) if opens => rows.push(Vec::new()),
                ("td" | "th" | "table", Some(rows)) => {
                    is_in_cell = opens;
                    rows.last_mut()
                        .filter(|_| opens)
                        .into_iter()
                        .for_each(|row| row.push(String::new()));
                }
                _ => {}
            }
            match page.tables.last_mut().and_then(|table| table.rows.last_mut()?.last_mut()) {
                Some(cell) if is_in_cell => *cell += &text,
                _ => {
                    let next = line + text.matches('\n').count();
                    page.preformatted
                        .extend((line..=next).filter(|_| is_preformatted && name.is_empty()));
                    (line, page.text) = (next, page.text + &text);
                }
            }
        }
        page
    }
}

/// The text of a statement, without its tables.
pub fn plain_text(markup: &str) -> String {
    Page::read(markup).text
}

/// A single `*`, and any `_`, is more likely part of an example than emphasis, and so is kept.
fn to_html(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let events = events.map(|(event, range)| match event {
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
            Event::Text(markdown[range][..1].into())
        }
        Event::Start(Tag::Strong) | Event::End(TagEnd::Strong)
            if markdown[range.clone()].starts_with('_') =>
        {
            Event::Text("__".into())
        }
        event => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
