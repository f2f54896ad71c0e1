//! Turns HTML into the pieces that a browser would show of it.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// The elements that have no content and no end tag.
const VOID_ELEMENTS: [&str; 10] =
    ["br", "hr", "img", "meta", "link", "input", "wbr", "col", "source", SOFT_BREAK];
/// The made-up element that stands for a line break within a paragraph of Markdown.
pub(super) const SOFT_BREAK: &str = "soft-break";
/// The elements whose text is no part of a statement.
const HIDDEN_ELEMENTS: [&str; 11] = [
    "script", "style", "title", "nav", "footer", "button", "noscript", "svg", "select", "textarea",
    "template",
];
/// The classes of the buttons on samples, and of the formulas that are drawn from a source beside them.
const HIDDEN_CLASSES: [&str; 9] = [
    "btn-copy",
    "input-output-copier",
    "katex-html",
    "MathJax_Preview",
    "MathJax",
    "MathJax_Display",
    "MathJax_CHTML",
    "MathJax_SVG",
    "MathJax_MathML",
];
/// The ids of what Codeforces has around a statement.
const HIDDEN_IDS: [&str; 3] = ["header", "sidebar", "footer"];
/// How LaTeX writes a part of MathML: the parent element, the part's place in it, and the text before
/// the part. A `}` follows it.
const MATHML_PARTS: [(&str, usize, &str); 8] = [
    ("msub", 1, "_{"),
    ("msup", 1, "^{"),
    ("msubsup", 1, "_{"),
    ("msubsup", 2, "^{"),
    ("munderover", 1, "_{"),
    ("munderover", 2, "^{"),
    ("mfrac", 0, "\\frac{"),
    ("mfrac", 1, "{"),
];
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
    // Without this, a `<` in a script would begin a tag.
    emitter.naively_switch_states(true);
    let mut reader =
        PieceReader { has_english: html.contains("lang-en"), ..PieceReader::default() };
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
    /// Whether it or an element around it is left out.
    is_hidden: bool,
    /// Whether it is a part of MathML that a `}` must follow.
    is_braced: bool,
    /// How many elements have been opened right within it.
    children: usize,
    /// How many pieces there were once it had been opened.
    start: usize,
}

#[derive(Default)]
struct PieceReader {
    pieces: Vec<Piece>,
    /// The elements that are open, the outermost first.
    open_elements: Vec<OpenElement>,
    /// Whether the page has AtCoder's English statement, so that the Japanese one is left out.
    has_english: bool,
}

impl PieceReader {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let classes = attribute(tag, "class");
        let is_source = name == "script" && attribute(tag, "type").starts_with("math/tex");
        let element = if is_source { Element::Formula } else { element_of(&name, &classes) };
        let is_hidden =
            self.is_in_hidden() || element != Element::Formula && self.hides(tag, &name, &classes);
        let mut is_braced = false;
        if !is_hidden {
            if name == "annotation" || classes.contains("mjx-copytext") {
                self.drop_drawn_formula();
            }
            is_braced = self.open_part_of_mathml();
            self.pieces.push(Piece::Open(element));
        }
        let is_void = VOID_ELEMENTS.contains(&name.as_str()) || tag.self_closing && is_hidden;
        if !is_void && self.open_elements.len() < DEEPEST_NESTING {
            let start = self.pieces.len();
            let open = OpenElement { name, element, is_hidden, is_braced, children: 0, start };
            self.open_elements.push(open);
        }
    }

    fn is_in_hidden(&self) -> bool {
        self.open_elements.last().is_some_and(|parent| parent.is_hidden)
    }

    fn hides(&self, tag: &StartTag<()>, name: &str, classes: &str) -> bool {
        match classes {
            "lang-en" => return false,
            "lang-ja" => return self.has_english,
            _ => {}
        }
        HIDDEN_ELEMENTS.contains(&name)
            || classes.split_whitespace().any(|class| HIDDEN_CLASSES.contains(&class))
            || HIDDEN_IDS.contains(&attribute(tag, "id").as_str())
            || attribute(tag, "style").replace(' ', "").contains("display:none")
    }

    /// Drops what the innermost formula has so far, because its LaTeX source follows.
    fn drop_drawn_formula(&mut self) {
        let mut outwards = self.open_elements.iter().rev();
        if let Some(formula) = outwards.find(|open| open.element == Element::Formula) {
            self.pieces.truncate(formula.start);
        }
    }

    /// Writes what LaTeX has before the element that is being opened. Returns whether there is any.
    fn open_part_of_mathml(&mut self) -> bool {
        let Some(parent) = self.open_elements.last_mut() else { return false };
        let place = parent.children;
        parent.children += 1;
        let part = MATHML_PARTS.iter().find(|part| part.0 == parent.name && part.1 == place);
        let Some((_, _, opening)) = part else { return false };
        self.add_text(opening);
        true
    }

    /// Closes the innermost element of this name, and whatever was left open within it.
    fn close(&mut self, name: &str) {
        let Some(depth) = self.open_elements.iter().rposition(|open| open.name == name) else {
            if !self.is_in_hidden() {
                self.pieces.push(Piece::Close(element_of(name, "")));
            }
            return;
        };
        for open in self.open_elements.drain(depth..).rev().filter(|open| !open.is_hidden) {
            self.pieces.push(Piece::Close(open.element));
            if open.is_braced {
                self.pieces.push(Piece::Text("}".to_owned()));
            }
        }
    }

    fn add_text(&mut self, text: &str) {
        if !self.is_in_hidden() {
            self.pieces.push(Piece::Text(text.to_owned()));
        }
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
        "var" | "math" | "mjx-container" => Element::Formula,
        "sub" => Element::Subscript,
        "sup" => Element::Superscript,
        "q" => Element::Quotation,
        "table" => Element::Table,
        "tr" => Element::Row,
        "td" | "th" => Element::Cell,
        _ => Element::Other,
    }
}
