//! From a spec's text to its syntax, with every name and bound checked.

use super::Size;
use super::expression::{Expression, Interval, Operator};
use super::lex::{Token, lex};
use super::syntax::{Bounds, Item, Kind, Place, Shape, Spec, SpecError, Statement, Variable};
use crate::text::suggest;

const DEEPEST_NESTING: usize = 32;
const MOST_VARIABLES: usize = 1000;
const LARGEST_ALPHABET: usize = 20_000;
/// Bounds stay this far inside 128 bits, so that sums and differences of values cannot overflow.
const LARGEST_BOUND: i128 = 10i128.pow(37);
const ITEMS: [&str; 9] =
    ["int", "real", "choice", "string", "ints", "permutation", "tree", "graph", "array"];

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
    fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)].0
    }

    fn place(&self) -> Place {
        self.tokens[self.next].1
    }

    fn eat(&mut self, token: &Token) -> bool {
        let is_next = self.peek(0) == token;
        self.next += usize::from(is_next && *token != Token::End);
        is_next
    }

    fn eat_sign(&mut self, sign: char) -> bool {
        self.eat(&Token::Sign(sign))
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.eat(&Token::Word(word.to_owned()))
    }

    fn expected(&self, what: &str) -> SpecError {
        self.place().error(format!("expected {what}, found {}", self.peek(0).describe()))
    }

    fn sign(&mut self, sign: char) -> Parsed<()> {
        if self.eat_sign(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    /// One of these words.
    fn word(&mut self, what: &str, choices: &[&'static str]) -> Parsed<&'static str> {
        let Token::Word(word) = self.peek(0).clone() else { return Err(self.expected(what)) };
        let unknown = self
            .place()
            .error(format!("`{word}` is not {what}{}", suggest(&word, choices.iter().copied())));
        choices.iter().copied().find(|choice| self.eat_word(choice)).ok_or(unknown)
    }

    fn text(&mut self) -> Parsed<String> {
        match self.peek(0).clone() {
            Token::Text(text) if text.trim().is_empty() && text != " " => {
                Err(self.place().error("the string is empty"))
            }
            Token::Text(text) => {
                self.next += 1;
                Ok(text)
            }
            _ => Err(self.expected("a string")),
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST_NESTING {
            return Err(self
                .place()
                .error(format!("this nests deeper than the limit of {DEEPEST_NESTING}")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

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
            let has_counts = self.variables[before..].iter().any(|variable| variable.is_count);
            if let (Expression::Variable(slot), true) = (
                &count,
                has_counts
                    && self.variables[..before].iter().filter(|variable| variable.is_count).count()
                        == 1,
            ) {
                self.variables[*slot].counts_cases = true;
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

    fn item(&mut self) -> Parsed<Item> {
        let place = self.place();
        let kind = if matches!(self.peek(0), Token::Text(_)) {
            Kind::Literal(self.text()?.trim().to_owned())
        } else {
            let name = self.word("an item", &ITEMS)?;
            self.sign('(')?;
            let kind = self.arguments(name, place)?;
            self.sign(')')?;
            kind
        };
        self.items += 1;
        Ok(Item { id: self.items - 1, place, slot: None, kind })
    }

    fn arguments(&mut self, name: &str, place: Place) -> Parsed<Kind> {
        Ok(match name {
            "int" => {
                let bounds = self.bounds()?;
                let total = self.eat_sign(',').then(|| {
                    self.word("an option", &["total"])
                        .and_then(|_| self.sign('='))
                        .and_then(|()| self.bound())
                });
                Kind::Int { bounds, total: total.transpose()? }
            }
            "real" => self.real(place)?,
            "choice" => {
                let mut words = vec![self.text()?];
                while self.eat_sign(',') {
                    words.push(self.text()?);
                }
                Kind::Choice(words)
            }
            "string" => {
                let length = self.count()?;
                self.sign(',')?;
                let place = self.place();
                Kind::Text {
                    length,
                    alphabet: alphabet(&self.text()?).map_err(|why| place.error(why))?,
                }
            }
            "ints" => {
                let count = self.count()?;
                self.sign(',')?;
                let (bounds, mut options) = (self.bounds()?, Vec::new());
                while self.eat_sign(',') {
                    options.push(self.word("an option", &["sorted", "distinct"])?);
                }
                Kind::Ints {
                    count,
                    bounds,
                    is_sorted: options.contains(&"sorted"),
                    is_distinct: options.contains(&"distinct"),
                }
            }
            "permutation" => Kind::Permutation(self.count()?),
            "array" => {
                let count = self.count()?;
                self.sign(',')?;
                Kind::Array { count, element: Box::new(self.nested(Self::item)?) }
            }
            _ => self.graph(name == "tree")?,
        })
    }

    /// Its bounds alone may have a fraction.
    fn real(&mut self, place: Place) -> Parsed<Kind> {
        let mut ends = Vec::new();
        for _ in 0..2 {
            let sign = usize::from(*self.peek(0) == Token::Sign('-'));
            ends.push(match *self.peek(sign) {
                Token::Number(digits, places @ 1..) => {
                    self.next += sign + 1;
                    (Expression::Number(if sign == 1 { -digits } else { digits }), places)
                }
                _ => (self.bound()?, 0),
            });
            self.sign(',')?;
        }
        let Token::Number(digits @ 0..=18, 0) = *self.peek(0) else {
            return Err(self.expected("a number of digits from 0 to 18"));
        };
        self.next += 1;
        let scaled = |(end, places): (Expression, u32)| {
            let shift = (digits as u32)
                .checked_sub(places)
                .ok_or_else(|| place.error("a bound has more digits than the number may"))?;
            Ok(Operator::Multiply.of(end, Expression::Number(10i128.pow(shift))))
        };
        let (high, low) = (scaled(ends.remove(1))?, scaled(ends.remove(0))?);
        Ok(Kind::Real { bounds: self.checked(Bounds { low, high }, place)?, digits: digits as u32 })
    }

    fn graph(&mut self, is_tree: bool) -> Parsed<Kind> {
        let vertices = self.count()?;
        let edges = if is_tree {
            Operator::Subtract.of(vertices.clone(), Expression::Number(1))
        } else {
            self.sign(',').and_then(|()| self.count())?
        };
        let (mut shape, mut weight) =
            (Shape { is_connected: is_tree, is_acyclic: is_tree, ..Shape::default() }, None);
        while self.eat_sign(',') {
            match self.word(
                "an option",
                &["connected", "directed", "acyclic", "weight", "loops", "multi"],
            )? {
                "connected" => shape.is_connected = true,
                "directed" => shape.is_directed = true,
                "acyclic" => shape.is_acyclic = true,
                "loops" => shape.has_loops = true,
                "multi" => shape.has_repeats = true,
                _ => {
                    self.sign('=')
                        .and_then(|()| self.word("a weight", &["int"]))
                        .and_then(|_| self.sign('('))?;
                    weight = Some(self.bounds()?);
                    self.sign(')')?;
                }
            }
        }
        // Either would be a cycle.
        shape.has_loops &= !shape.is_acyclic;
        shape.has_repeats &= !shape.is_acyclic || shape.is_directed;
        Ok(Kind::Graph { vertices, edges, shape, weight })
    }

    fn interval(&self, expression: &Expression, place: Place) -> Parsed<Interval> {
        let interval = expression
            .interval(&self.intervals)
            .filter(|&(low, high)| -LARGEST_BOUND <= low && high <= LARGEST_BOUND);
        interval.ok_or_else(|| {
            place.error(
                "this divides by zero, has a negative power, or goes beyond the limit of 10^37",
            )
        })
    }

    fn bound(&mut self) -> Parsed<Expression> {
        let (place, expression) = (self.place(), self.sum()?);
        self.interval(&expression, place).map(|_| expression)
    }

    fn bounds(&mut self) -> Parsed<Bounds> {
        let (place, low) = (self.place(), self.bound()?);
        self.sign(',')?;
        let high = self.bound()?;
        self.checked(Bounds { low, high }, place)
    }

    fn checked(&self, bounds: Bounds, place: Place) -> Parsed<Bounds> {
        match (self.interval(&bounds.low, place)?.0, self.interval(&bounds.high, place)?.1) {
            (low, high) if low > high => {
                Err(place.error(format!("nothing is at least {low} and at most {high}")))
            }
            _ => Ok(bounds),
        }
    }

    fn count(&mut self) -> Parsed<Expression> {
        let (place, count) = (self.place(), self.bound()?);
        count.slots().into_iter().for_each(|slot| self.variables[slot].is_count = true);
        if self.interval(&count, place)?.1 < 0 {
            Err(place.error("a count cannot be negative"))
        } else {
            Ok(count)
        }
    }

    fn chain(
        &mut self,
        operators: [(char, Operator); 2],
        operand: fn(&mut Self) -> Parsed<Expression>,
    ) -> Parsed<Expression> {
        let mut left = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|&(sign, _)| self.eat_sign(sign))
        {
            left = operator.of(left, operand(self)?);
        }
        Ok(left)
    }

    fn sum(&mut self) -> Parsed<Expression> {
        self.chain([('+', Operator::Add), ('-', Operator::Subtract)], |parser| {
            parser.chain([('*', Operator::Multiply), ('/', Operator::Divide)], Self::power)
        })
    }

    /// `-10^9` is the negative of the power.
    fn power(&mut self) -> Parsed<Expression> {
        if self.eat_sign('-') {
            return Ok(Operator::Subtract.of(Expression::Number(0), self.nested(Self::power)?));
        }
        let base = self.atom()?;
        Ok(if self.eat_sign('^') {
            Operator::Power.of(base, self.nested(Self::power)?)
        } else {
            base
        })
    }

    fn atom(&mut self) -> Parsed<Expression> {
        let (token, place, unexpected) =
            (self.peek(0).clone(), self.place(), self.expected("a number or a name"));
        self.eat(&token);
        match token {
            Token::Number(number, 0) => Ok(Expression::Number(number)),
            Token::Number(..) => Err(place.error("only the bounds of `real` may have a fraction")),
            Token::Sign('(') => {
                self.nested(Self::sum).and_then(|inner| self.sign(')').map(|()| inner))
            }
            Token::Word(name) if (name == "min" || name == "max") && self.eat_sign('(') => {
                let mut result = self.nested(Self::sum)?;
                while self.eat_sign(',') {
                    result = if name == "min" { Operator::Min } else { Operator::Max }
                        .of(result, self.nested(Self::sum)?);
                }
                self.sign(')').map(|()| result)
            }
            Token::Word(name) => {
                let names = self.in_scope.iter().map(|&slot| self.variables[slot].name.as_str());
                let slot = self.in_scope.iter().rfind(|&&slot| self.variables[slot].name == name);
                slot.map(|&slot| Expression::Variable(slot)).ok_or_else(|| {
                    place.error(format!("`{name}` has no value here{}", suggest(&name, names)))
                })
            }
            _ => Err(unexpected),
        }
    }
}

/// `a-z` is a range; a `-` at either end is itself.
fn alphabet(text: &str) -> Result<Vec<char>, String> {
    let characters: Vec<char> = text.chars().collect();
    let (mut alphabet, mut rest) = (Vec::new(), &characters[..]);
    while let [first, ..] = *rest {
        let (last, length) = if let [_, '-', last, ..] = *rest { (last, 3) } else { (first, 1) };
        if first > last {
            return Err(format!("the range `{first}-{last}` runs backwards"));
        }
        alphabet.extend((first..=last).take(LARGEST_ALPHABET + 1));
        if alphabet.len() > LARGEST_ALPHABET {
            return Err(format!(
                "the alphabet has more than the limit of {LARGEST_ALPHABET} characters"
            ));
        }
        rest = &rest[length..];
    }
    let mut seen = std::collections::HashSet::new();
    alphabet.retain(|&c| seen.insert(c));
    if alphabet.iter().any(|c| c.is_control()) {
        Err("the alphabet has a control character".to_owned())
    } else {
        Ok(alphabet)
    }
}
