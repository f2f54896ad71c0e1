//! Parses a spec's text into its syntax tree, and checks every name and bound on the way.

mod cursor;
mod expressions;
mod items;

use super::expression::{Expression, Interval};
use super::generate::Size;
use super::lex::{Token, lex};
use super::syntax::{ItemKind, Spec, SpecItem, SpecPlace, SpecResult, Statement, Variable};

const MAX_VARIABLES: usize = 1000;

impl Spec {
    pub fn parse(text: &str) -> SpecResult<Self> {
        let mut parser = SpecParser {
            tokens: lex(text)?,
            next: 0,
            depth: 0,
            item_count: 0,
            variables: Vec::new(),
            intervals: Vec::new(),
            in_scope: Vec::new(),
        };
        let statements = parser.statements(&Token::End)?;
        if statements.is_empty() {
            return Err(parser.place().error("the spec is empty"));
        }
        Ok(Self { statements, variables: parser.variables, item_count: parser.item_count })
    }

    /// Generates one small input, because some contradictions in a spec show only then.
    pub fn check_possible(&self) -> SpecResult<()> {
        self.generate(0, Size::UpTo(1)).map(drop)
    }
}

/// A recursive-descent parser for a spec. The sibling files add methods to it.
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
    /// The slots of the variables that can be used here, with the innermost last.
    in_scope: Vec<usize>,
}

impl SpecParser {
    /// Parses statements up to and including `end`, where their variables go out of scope.
    fn statements(&mut self, end: &Token) -> SpecResult<Vec<Statement>> {
        let (mut statements, outer) = (Vec::new(), self.in_scope.len());
        loop {
            while self.eat(&Token::LineEnd) {}
            if self.eat(end) {
                self.in_scope.truncate(outer);
                return Ok(statements);
            }
            if *self.peek(0) == Token::End {
                return Err(self.expected("`}`"));
            }
            statements.push(self.statement()?);
            if *self.peek(0) != Token::LineEnd && self.peek(0) != end {
                return Err(self.expected("`,` or the end of the line"));
            }
        }
    }

    fn block(&mut self) -> SpecResult<Vec<Statement>> {
        let place = self.place();
        self.expect_symbol('{')?;
        let body = self.nested(|parser| parser.statements(&Token::Symbol('}')))?;
        if body.is_empty() { Err(place.error("the block is empty")) } else { Ok(body) }
    }

    fn statement(&mut self) -> SpecResult<Statement> {
        let place = self.place();
        if self.eat_word("repeat") {
            let (count, before) = (self.count()?, self.variables.len());
            let body = self.block()?;
            let counts = |variables: &[Variable]| {
                variables.iter().filter(|variable| variable.is_count).count()
            };
            // The spec's first count is the number of test cases if it repeats a block that
            // declares counts of its own.
            if let Expression::Variable(slot) = count
                && counts(&self.variables[..before]) == 1
                && counts(&self.variables[before..]) > 0
            {
                self.variables[slot].counts_cases = true;
            }
            return Ok(Statement::Repeat { count, body, place });
        }
        if self.eat_word("either") {
            let mut branches = vec![self.block()?];
            loop {
                let gap = (0..).take_while(|&ahead| *self.peek(ahead) == Token::LineEnd).count();
                if *self.peek(gap) != Token::Word("or".to_owned()) {
                    return Ok(Statement::Either(branches));
                }
                self.next += gap + 1;
                branches.push(self.block()?);
            }
        }
        let is_printed = !self.eat_word("let");
        let mut items = Vec::new();
        while items.is_empty() || self.eat_symbol(',') {
            let item = self.binding()?;
            if !is_printed && item.slot.is_none() {
                return Err(item.place.error("`let` needs a name, as in `let n = int(1, 9)`"));
            }
            items.push(item);
        }
        Ok(Statement::Line { items, is_printed })
    }

    /// Parses an item, and declares a variable for it if it begins with `name =`.
    fn binding(&mut self) -> SpecResult<SpecItem> {
        let (Token::Word(name), Token::Symbol('=')) = (self.peek(0).clone(), self.peek(1)) else {
            return self.item();
        };
        self.next += 2;
        let item = self.item()?;
        let ItemKind::Int { bounds, total } = &item.kind else {
            return Err(item.place.error("only an `int` can be given a name"));
        };
        if self.variables.len() == MAX_VARIABLES {
            return Err(item
                .place
                .error(format!("there are more names than the limit of {MAX_VARIABLES}")));
        }
        let (low, high) =
            (self.interval(&bounds.low, item.place)?.0, self.interval(&bounds.high, item.place)?.1);
        let largest = total.as_ref().map_or(Ok(high), |total| {
            self.interval(total, item.place).map(|total| total.1.min(high))
        })?;
        self.in_scope.push(self.variables.len());
        self.variables.push(Variable { name, is_count: false, counts_cases: false, largest });
        self.intervals.push((low, high));
        Ok(SpecItem { slot: self.in_scope.last().copied(), ..item })
    }
}

/// Whether `c` is a control character, or whitespace other than the plain space. A spec may not
/// print these, because the validator could take them for separators.
fn is_unprintable(c: char) -> bool {
    c.is_control() || (c.is_whitespace() && c != ' ')
}
