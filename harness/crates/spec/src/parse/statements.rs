//! Parses blocks and the statements in them.

use super::Parser;
use super::items::ParsedItem;
use super::lex::Token;
use crate::error::{SpecPlace, SpecResult};
use crate::expression::Expression;
use crate::syntax::{DistinctKey, ItemGroup, Repeat, Statement, Until};

/// The words of the language that are neither items nor functions.
pub(super) const KEYWORDS: [&str; 15] = [
    "approximate",
    "repeat",
    "either",
    "or",
    "and",
    "not",
    "let",
    "if",
    "else",
    "where",
    "blank",
    "distinct",
    "as",
    "until",
    "lines",
];

/// What a list of statements belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlockKind {
    WholeSpec,
    /// A block of an `either` or an `if`.
    Branch,
    /// The block of a `repeat`.
    LoopBody,
}

impl Parser {
    /// Parses statements up to and including the `}` of their block, or up to the end of the spec.
    pub(super) fn statements(&mut self, kind: BlockKind) -> SpecResult<Vec<Statement>> {
        let end = if kind == BlockKind::WholeSpec { Token::End } else { Token::Symbol('}') };
        let mut statements = Vec::new();
        loop {
            self.skip_line_ends();
            if self.eat(&end) {
                return Ok(statements);
            }
            if *self.peek() == Token::End {
                return Err(self.expected("`}`"));
            }
            self.add_statement(&mut statements, kind)?;
            // A `where` after a `}` is a condition on the enclosing block.
            if let Some(condition) = self.optional_where()? {
                statements.push(Statement::Where(condition));
            }
            if *self.peek() != Token::LineEnd && *self.peek() != end {
                return Err(self.expected("`,` or the end of the line"));
            }
        }
    }

    /// Parses `{ statements }`.
    fn block(&mut self, kind: BlockKind) -> SpecResult<Vec<Statement>> {
        let place = self.place();
        self.expect_symbol('{')?;
        let statements = self.nested(|parser| parser.statements(kind))?;
        if statements.is_empty() {
            return Err(place.error("the block is empty"));
        }
        Ok(statements)
    }

    /// Parses a block of an `either` or an `if`. Its names end with it.
    fn branch(&mut self) -> SpecResult<Vec<Statement>> {
        let outer_names = self.in_scope.len();
        let statements = self.block(BlockKind::Branch)?;
        self.in_scope.truncate(outer_names);
        Ok(statements)
    }

    /// Parses one statement into a block. A `distinct` adds nothing to the block, because it
    /// belongs to the loop, and a `repeat` may add a line for its count.
    fn add_statement(&mut self, block: &mut Vec<Statement>, kind: BlockKind) -> SpecResult<()> {
        let place = self.place();
        if self.eat_keyword("distinct") {
            if kind != BlockKind::LoopBody {
                return Err(place.error("`distinct` belongs directly in the block of a `repeat`"));
            }
            self.distinct()?;
        } else if self.eat_word("repeat") {
            self.add_repeat(block, place)?;
        } else if self.eat_word("either") {
            block.push(self.either()?);
        } else if self.eat_keyword("if") {
            block.push(self.if_else()?);
        } else if self.eat_keyword("where") {
            block.push(Statement::Where(self.condition(place)?));
        } else if !self.names_an_integer("blank") && self.eat_keyword("blank") {
            block.push(Statement::Blank);
        } else if self.is_at_misplaced_approximate() {
            return Err(place.error("`approximate` must be the first line of the spec"));
        } else if self.eat_word("let") {
            block.push(Statement::Line(self.group(Self::let_item)?));
        } else {
            block.push(Statement::Line(self.group(Self::named_item)?));
        }
        Ok(())
    }

    /// Whether the line holds only `approximate`, and that is not the name of a variable.
    fn is_at_misplaced_approximate(&self) -> bool {
        self.peek().is_word("approximate")
            && *self.peek_ahead(1) == Token::LineEnd
            && !self.names_an_integer("approximate")
    }

    /// Parses one item of a `let` line.
    fn let_item(&mut self) -> SpecResult<ParsedItem> {
        let mut parsed = self.named_item()?;
        if !parsed.item.is_named_integer() {
            return Err(parsed.item.place.error("`let` needs a name, as in `let n = int(1, 9)`"));
        }
        parsed.item.is_printed = false;
        Ok(parsed)
    }

    /// Parses what follows `repeat` into a block. A count such as `int(1, 9)` goes on a line before
    /// the loop, as a `let` would.
    fn add_repeat(&mut self, block: &mut Vec<Statement>, place: SpecPlace) -> SpecResult<()> {
        self.open_loop(place)?;
        let inline_counts = std::mem::take(&mut self.inline_counts);
        if !inline_counts.is_empty() {
            block.push(Statement::Line(ItemGroup { items: inline_counts, condition: None }));
        }
        if self.eat_word("distinct") {
            self.add_distinct_key(DistinctKey::WholeRound);
        }
        let until = if self.eat_word("until") { Some(self.until()?) } else { None };
        let variables_before_body = self.variables.len();
        let body = self.block(BlockKind::LoopBody)?;
        let rounds = self.close_loop()?;
        self.mark_if_counts_cases(&rounds.count, variables_before_body);
        block.push(Statement::Repeat(Repeat { rounds, body, until }));
        Ok(())
    }

    /// Parses what follows `until`.
    fn until(&mut self) -> SpecResult<Until> {
        if self.eat_word("end") {
            Ok(Until::EndOfInput)
        } else if self.peek().is_text() {
            Ok(Until::Sentinel(self.literal()?))
        } else {
            Err(self.expected("`end`, or the last line as a string"))
        }
    }

    /// Marks the count of a `repeat` as the number of test cases, if it is the spec's first count
    /// and the loop's body declares counts of its own.
    fn mark_if_counts_cases(&mut self, count: &Expression, variables_before_body: usize) {
        let Expression::Variable(slot) = *count else { return };
        let (before_body, in_body) = self.variables.split_at(variables_before_body);
        let is_first_count = before_body.iter().filter(|variable| variable.is_count).count() == 1;
        let has_own_counts =
            in_body.iter().any(|variable| variable.is_count && !variable.name.is_empty());
        if is_first_count && has_own_counts {
            self.variables[slot].counts_cases = true;
        }
    }

    /// Parses what follows `either`.
    fn either(&mut self) -> SpecResult<Statement> {
        let mut branches = vec![self.branch()?];
        while self.eat_keyword_on_any_line("or") {
            branches.push(self.branch()?);
        }
        Ok(Statement::Either(branches))
    }

    /// Parses what follows `if`.
    fn if_else(&mut self) -> SpecResult<Statement> {
        let condition = self.condition(self.place())?;
        let then = self.branch()?;
        let otherwise = if !self.eat_keyword_on_any_line("else") {
            Vec::new()
        } else if self.eat_word("if") {
            vec![self.nested(Self::if_else)?]
        } else {
            self.branch()?
        };
        Ok(Statement::If { condition, branches: [then, otherwise] })
    }
}
