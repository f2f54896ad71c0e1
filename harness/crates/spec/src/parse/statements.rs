//! Parses blocks, lines, and the conditions on them.

use super::SpecParser;
use crate::expression::Expression;
use crate::lex::Token;
use crate::syntax::{
    ItemGroup, RepeatEnd, RoundKey, SpecCondition, SpecItem, SpecPlace, SpecResult, Statement,
    Variable,
};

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

impl SpecParser {
    /// Parses statements up to and including `end`.
    pub(super) fn statements(&mut self, end: &Token) -> SpecResult<Vec<Statement>> {
        self.statements_of(end, false)
    }

    fn statements_of(&mut self, end: &Token, is_loop: bool) -> SpecResult<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            while self.eat(&Token::LineEnd) {}
            if self.eat(end) {
                return Ok(statements);
            }
            if *self.peek(0) == Token::End {
                return Err(self.expected("`}`"));
            }
            let place = self.place();
            if !self.eat_keyword("distinct") {
                self.statement(&mut statements)?;
            } else if is_loop {
                self.distinct()?;
            } else {
                return Err(place.error("`distinct` belongs directly in the block of a `repeat`"));
            }
            if let Some(condition) = self.optional_condition()? {
                statements.push(Statement::Where(condition));
            }
            if *self.peek(0) != Token::LineEnd && self.peek(0) != end {
                return Err(self.expected("`,` or the end of the line"));
            }
        }
    }

    /// A loop's names are left in scope, for the loop to take care of.
    fn block(&mut self, is_loop: bool) -> SpecResult<Vec<Statement>> {
        let (place, outer) = (self.place(), self.in_scope.len());
        self.expect_symbol('{')?;
        let body = self.nested(|parser| parser.statements_of(&Token::Symbol('}'), is_loop))?;
        if !is_loop {
            self.in_scope.truncate(outer);
        }
        if body.is_empty() { Err(place.error("the block is empty")) } else { Ok(body) }
    }

    fn statement(&mut self, statements: &mut Vec<Statement>) -> SpecResult<()> {
        let place = self.place();
        let statement = if self.eat_word("repeat") {
            self.open_loop(place)?;
            let items = std::mem::take(&mut self.inline_counts);
            statements.extend(
                (!items.is_empty())
                    .then_some(Statement::Line(ItemGroup { items, condition: None })),
            );
            self.repeat()?
        } else if self.eat_word("either") {
            let mut branches = vec![self.block(false)?];
            while self.eat_on_any_line("or") {
                branches.push(self.block(false)?);
            }
            Statement::Either(branches)
        } else if self.eat_keyword("if") {
            self.if_else()?
        } else if self.eat_keyword("where") {
            Statement::Where(self.condition(place)?)
        } else if !self.is_integer("blank") && self.eat_keyword("blank") {
            Statement::Blank
        } else if *self.peek(1) == Token::LineEnd
            && !self.is_integer("approximate")
            && self.eat_word("approximate")
        {
            return Err(place.error("`approximate` must be the first line of the spec"));
        } else {
            let is_printed = !self.eat_word("let");
            Statement::Line(self.group(|parser, items| {
                parser.binding(items)?;
                let Some(item) = items.last_mut() else { return Ok(false) };
                if !is_printed && !item.is_named_integer() {
                    return Err(item.place.error("`let` needs a name, as in `let n = int(1, 9)`"));
                }
                item.is_printed = is_printed;
                Ok(parser.eat_symbol(','))
            })?)
        };
        statements.push(statement);
        Ok(())
    }

    /// Parses what follows the count of a `repeat`.
    fn repeat(&mut self) -> SpecResult<Statement> {
        if self.eat_word("distinct") {
            self.add_key(RoundKey::Everything);
        }
        let end = match self.eat_word("until") {
            true if self.eat_word("end") => Some(RepeatEnd::EndOfInput),
            true if matches!(self.peek(0), Token::Text(_)) => {
                Some(RepeatEnd::Sentinel(self.literal()?))
            }
            true => return Err(self.expected("`end`, or the last line as a string")),
            false => None,
        };
        let before = self.variables.len();
        let (body, rounds) = (self.block(true)?, self.close_loop()?);
        let is_named_count = |variable: &Variable| variable.is_count && !variable.name.is_empty();
        // The spec's first count is the number of test cases if it repeats a block that declares
        // counts of its own.
        if let Expression::Variable(slot) = rounds.count
            && self.variables[..before].iter().filter(|variable| variable.is_count).count() == 1
            && self.variables[before..].iter().any(is_named_count)
        {
            self.variables[slot].counts_cases = true;
        }
        Ok(Statement::Repeat { rounds, body, end })
    }

    /// Parses what follows `if`.
    fn if_else(&mut self) -> SpecResult<Statement> {
        let (condition, then) = (self.condition(self.place())?, self.block(false)?);
        let otherwise = match self.eat_on_any_line("else") {
            true if self.eat_word("if") => vec![self.nested(Self::if_else)?],
            true => self.block(false)?,
            false => Vec::new(),
        };
        Ok(Statement::If(condition, [then, otherwise]))
    }

    /// Parses what follows `distinct`: the values that must differ between rounds, or nothing if
    /// whole rounds must.
    pub(super) fn distinct(&mut self) -> SpecResult<()> {
        let key = match self.eat_symbol('(') {
            true => RoundKey::Values(self.arguments_of(Self::bound)?),
            false => RoundKey::Everything,
        };
        self.add_key(key);
        Ok(())
    }

    /// Parses items for as long as `next` says that another follows, and then their condition.
    pub(super) fn group(
        &mut self,
        mut next: impl FnMut(&mut Self, &mut Vec<SpecItem>) -> SpecResult<bool>,
    ) -> SpecResult<ItemGroup> {
        let mut items = Vec::new();
        while next(self, &mut items)? {}
        Ok(ItemGroup { items, condition: self.optional_condition()? })
    }

    /// Parses an item, and declares a variable for it if it begins with `name =`. The item is added
    /// to `items` after its inline counts.
    pub(super) fn binding(&mut self, items: &mut Vec<SpecItem>) -> SpecResult<()> {
        let name = match (self.peek(0).clone(), self.peek(1)) {
            (Token::Word(name), Token::Symbol('=')) => Some(name),
            _ => None,
        };
        self.next += if name.is_some() { 2 } else { 0 };
        let outer = std::mem::take(&mut self.inline_counts);
        let mut item = self.union()?;
        name.map_or(Ok(()), |name| self.declare(name, &mut item))?;
        items.extend(std::mem::replace(&mut self.inline_counts, outer));
        items.push(item);
        Ok(())
    }

    fn optional_condition(&mut self) -> SpecResult<Option<SpecCondition>> {
        let place = self.place();
        self.eat_word("where").then(|| self.condition(place)).transpose()
    }

    fn condition(&mut self, place: SpecPlace) -> SpecResult<SpecCondition> {
        Ok(SpecCondition { holds: self.disjunction()?, place })
    }
}
