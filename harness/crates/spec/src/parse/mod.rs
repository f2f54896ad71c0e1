//! Parses a spec's text into its syntax tree, and checks every name and bound on the way.

mod cursor;
mod expressions;
mod items;
mod names;
mod shapes;
mod statements;

use super::expression::Interval;
use super::generate::Size;
use super::lex::{Token, lex};
use super::syntax::{Spec, SpecItem, SpecPlace, SpecResult, Variable};
use names::{Name, NameFacts, OpenLoop};

impl Spec {
    pub fn parse(text: &str) -> SpecResult<Self> {
        let mut parser = SpecParser { tokens: lex(text)?, ..SpecParser::default() };
        let [is_approximate, is_json] = ["approximate", "json"].map(|heading| {
            while parser.eat(&Token::LineEnd) {}
            *parser.peek(1) == Token::LineEnd && parser.eat_word(heading)
        });
        let statements = parser.statements(&Token::End)?;
        if statements.is_empty() {
            return Err(parser.place().error("the spec is empty"));
        }
        Ok(Self {
            is_approximate,
            is_json,
            statements,
            variables: parser.variables,
            item_count: parser.item_count,
        })
    }

    /// Generates one small input, because some contradictions in a spec show only then.
    pub fn check_possible(&self) -> SpecResult<()> {
        self.generate(0, Size::UpTo(1)).map(drop)
    }
}

/// Whether a variable with this name would be hard to tell from a word of the language.
pub fn is_reserved(name: &str) -> bool {
    [&statements::KEYWORDS[..], &items::ITEMS, &expressions::FUNCTIONS]
        .iter()
        .any(|words| words.contains(&name))
}

/// A recursive-descent parser for a spec. The sibling files add methods to it.
#[derive(Default)]
struct SpecParser {
    tokens: Vec<(Token, SpecPlace)>,
    /// The index of the first unread token.
    next: usize,
    /// How deeply nested the current block, item or expression is.
    depth: usize,
    /// How many items have been parsed, which is also the next item's id.
    item_count: usize,
    variables: Vec<Variable>,
    /// The widest range that each variable can have, by slot.
    intervals: Vec<Interval>,
    /// What else is known of each variable, by slot.
    facts: Vec<NameFacts>,
    /// The names that can be used here, with the innermost last.
    in_scope: Vec<Name>,
    /// The loops that are being parsed, with the innermost last.
    loops: Vec<OpenLoop>,
    /// The `int`s that stood in the place of a count, and are to go before the item being parsed.
    inline_counts: Vec<SpecItem>,
}

/// Whether `c` is a control character, or whitespace other than the plain space. A spec may not
/// print these, because the validator could take them for separators.
fn is_unprintable(c: char) -> bool {
    c.is_control() || (c.is_whitespace() && c != ' ')
}
