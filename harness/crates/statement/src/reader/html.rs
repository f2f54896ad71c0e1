//! Turns HTML into the pieces that a browser would show of it.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// The elements that have no content and no end tag.
const VOID_ELEMENTS: [&str; 10] =
    ["br", "hr", "img", "meta", "link", "input", "wbr", "col", "source", SOFT_BREAK];
/// The made-up element that stands for a line break within a paragraph of Markdown.
pub(super) const SOFT_BREAK: &str = "soft-break";
/// Elements that are nested deeper than this are taken for plain text.
const DEEPEST_NESTING: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Open(Element),
    Close(Element),
    Text(String),
}

/// What an element means to a statement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Element {
    /// `<h1>` to `<h6>`, with that number.
    Title(u8),
    /// A paragraph or a rule.
    Paragraph,
    ListItem,
    Division,
    /// A `<div>` whose class makes it the section with this heading.
    Section(&'static str),
    /// A `<pre>`.
    Box,
    Blockquote,
    Break,
    SoftBreak,
    Code,
    Formula,
    Subscript,
    Superscript,
    /// A `<q>`, which is shown between quotes.
    Quotation,
    Table,
    Row,
    Cell,
    /// An element that changes at most the look of its text.
    Other,
}

pub(super) fn pieces(html: &str) -> Vec<Piece> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(false);
    let mut reader = PieceReader::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.open(&tag),
            Token::EndTag(tag) => reader.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => reader.add_text(&String::from_utf8_lossy(&text.value)),
            _ => {}
        }
    }
    reader.pieces
}

struct OpenElement {
    name: String,
    element: Element,
}

#[derive(Default)]
struct PieceReader {
    pieces: Vec<Piece>,
    /// The elements that are open, the outermost first.
    open_elements: Vec<OpenElement>,
}

impl PieceReader {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let element = element_of(&name, &attribute(tag, "class"));
        self.pieces.push(Piece::Open(element));
        if !VOID_ELEMENTS.contains(&name.as_str()) && self.open_elements.len() < DEEPEST_NESTING {
            self.open_elements.push(OpenElement { name, element });
        }
    }

    /// Closes the innermost element of this name, and whatever was left open within it.
    fn close(&mut self, name: &str) {
        let Some(depth) = self.open_elements.iter().rposition(|open| open.name == name) else {
            self.pieces.push(Piece::Close(element_of(name, "")));
            return;
        };
        for open in self.open_elements.drain(depth..).rev() {
            self.pieces.push(Piece::Close(open.element));
        }
    }

    fn add_text(&mut self, text: &str) {
        self.pieces.push(Piece::Text(text.to_owned()));
    }
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    match tag.attributes.get(name.as_bytes()) {
        Some(value) => String::from_utf8_lossy(&value.value).into_owned(),
        None => String::new(),
    }
}

fn element_of(name: &str, classes: &str) -> Element {
    for class in classes.split_whitespace() {
        match class {
            "tex-font-style-tt" => return Element::Code,
            "input-specification" => return Element::Section("Input"),
            "output-specification" => return Element::Section("Output"),
            _ => {}
        }
    }
    match name {
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Element::Title(name.as_bytes()[1] - b'0'),
        "p" | "hr" => Element::Paragraph,
        "li" => Element::ListItem,
        "div" => Element::Division,
        "pre" => Element::Box,
        "blockquote" => Element::Blockquote,
        "br" => Element::Break,
        SOFT_BREAK => Element::SoftBreak,
        "code" | "tt" => Element::Code,
        "var" => Element::Formula,
        "sub" => Element::Subscript,
        "sup" => Element::Superscript,
        "q" => Element::Quotation,
        "table" => Element::Table,
        "tr" => Element::Row,
        "td" | "th" => Element::Cell,
        _ => Element::Other,
    }
}
