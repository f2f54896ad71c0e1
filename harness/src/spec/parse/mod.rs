//! From a spec's text to its syntax, with every name and bound checked.

mod cursor;
mod expressions;
mod items;

use super::Size;
use super::expression::{Expression, Interval};
use super::lex::{Token, lex};
use super::syntax::{Item, Kind, Place, Spec, SpecError, Statement, Variable};

const MOST_VARIABLES: usize = 1000;

type Parsed<T> = Result<T, SpecError>;

impl Spec {
    pub fn parse(text: &str) -> Parsed<Self> {
        let mut parser = Parser {
            tokens: lex(text)?,
            next: 0,
            depth: 0,
            items: 0,
            variables: Vec::new(),
            intervals: Vec::new(),
            in_scope: Vec::new(),
        };
        let statements = parser.statements(&Token::End)?;
        if statements.is_empty() {
            return Err(parser.place().error("the spec is empty"));
        }
        Ok(Self { statements, variables: parser.variables, items: parser.items })
    }

    /// Some contradictions show only in the attempt to generate.
    pub fn check_possible(&self) -> Parsed<()> {
        self.generate(0, Size::UpTo(1)).map(drop)
    }
}

struct Parser {
    tokens: Vec<(Token, Place)>,
    next: usize,
    depth: usize,
    items: usize,
    variables: Vec<Variable>,
    /// By slot: all that each variable may be.
    intervals: Vec<Interval>,
    in_scope: Vec<usize>,
}

impl Parser {
    fn statements(&mut self, end: &Token) -> Parsed<Vec<Statement>> {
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

    fn block(&mut self) -> Parsed<Vec<Statement>> {
        let place = self.place();
        self.sign('{')?;
        let body = self.nested(|parser| parser.statements(&Token::Sign('}')))?;
        if body.is_empty() { Err(place.error("the block is empty")) } else { Ok(body) }
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let place = self.place();
        if self.eat_word("repeat") {
            let (count, before) = (self.count()?, self.variables.len());
            let body = self.block()?;
            let counts = |variables: &[Variable]| {
                variables.iter().filter(|variable| variable.is_count).count()
            };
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
        while items.is_empty() || self.eat_sign(',') {
            let item = self.binding()?;
            if !is_printed && item.slot.is_none() {
                return Err(item.place.error("`let` needs a name, as in `let n = int(1, 9)`"));
            }
            items.push(item);
        }
        Ok(Statement::Line { items, is_printed })
    }

    fn binding(&mut self) -> Parsed<Item> {
        let (Token::Word(name), Token::Sign('=')) = (self.peek(0).clone(), self.peek(1)) else {
            return self.item();
        };
        self.next += 2;
        let item = self.item()?;
        let Kind::Int { bounds, total } = &item.kind else {
            return Err(item.place.error("only an `int` can be given a name"));
        };
        if self.variables.len() == MOST_VARIABLES {
            return Err(item
                .place
                .error(format!("there are more names than the limit of {MOST_VARIABLES}")));
        }
        let (low, high) =
            (self.interval(&bounds.low, item.place)?.0, self.interval(&bounds.high, item.place)?.1);
        let largest = total.as_ref().map_or(Ok(high), |total| {
            self.interval(total, item.place).map(|total| total.1.min(high))
        })?;
        self.in_scope.push(self.variables.len());
        self.variables.push(Variable { name, is_count: false, counts_cases: false, largest });
        self.intervals.push((low, high));
        Ok(Item { slot: self.in_scope.last().copied(), ..item })
    }
}

/// A control character, or a space other than the plain one, which would be read back as a gap.
fn is_unprintable(c: char) -> bool {
    c.is_control() || (c.is_whitespace() && c != ' ')
}
