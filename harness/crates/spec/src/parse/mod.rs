//! Parses a spec's text into its syntax tree, and checks every name and bound on the way.

mod bounds;
mod conditions;
mod cursor;
mod expressions;
mod functions;
mod items;
mod lex;
mod loops;
mod names;
mod numbers;
mod shapes;
mod statements;
mod strings;

use crate::error::SpecResult;
use crate::interval::Interval;
use crate::syntax::{Item, Spec, Variable};
use lex::{PlacedToken, Token, lex};
use loops::OpenLoop;
use names::{Name, VariableFacts};
use statements::BlockKind;

impl Spec {
    /// Parses the text of an `input.spec`. Some contradictions show only when an input is
    /// generated, and [`Self::check_possible`] finds those.
    pub fn parse(text: &str) -> SpecResult<Self> {
        let mut parser = Parser { tokens: lex(text)?, ..Parser::default() };
        let is_approximate = parser.eat_heading("approximate");
        let is_json = parser.eat_heading("json");
        let statements = parser.statements(BlockKind::WholeSpec)?;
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
}

/// Whether a variable with this name would be hard to tell from a word of the language.
pub fn is_reserved(name: &str) -> bool {
    statements::KEYWORDS.contains(&name)
        || items::ITEMS.contains(&name)
        || functions::FUNCTIONS.contains(&name)
}

/// A recursive-descent parser for a spec. The sibling files add methods to it. The first error ends
/// the parse.
#[derive(Default)]
struct Parser {
    tokens: Vec<PlacedToken>,
    /// The index of the first unread token.
    next: usize,
    /// How deeply nested the current block, item or expression is.
    depth: usize,
    /// How many items have been parsed, which is also the next item's id.
    item_count: usize,
    variables: Vec<Variable>,
    /// The widest range that each variable can have, by slot.
    ranges: Vec<Interval>,
    /// What else is known of each variable, by slot.
    facts: Vec<VariableFacts>,
    /// The names that can be used here, with the innermost last.
    in_scope: Vec<Name>,
    /// The loops that are being parsed, with the innermost last.
    loops: Vec<OpenLoop>,
    /// The `int`s that stood in the place of a count, as in `string(int(1, 9), "ab")`. They become
    /// hidden items before the item or the `repeat` that is being parsed.
    inline_counts: Vec<Item>,
}

impl Parser {
    /// Moves past a line that holds only `word`, if that is the next line with anything on it.
    fn eat_heading(&mut self, word: &str) -> bool {
        self.skip_line_ends();
        *self.peek_ahead(1) == Token::LineEnd && self.eat_word(word)
    }
}
