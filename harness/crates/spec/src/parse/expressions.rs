//! Parses expressions and conditions, and checks those that are used as bounds or counts.

use super::SpecParser;
use crate::expression::{Expression, Interval, MAX_BOUND, Operator};
use crate::lex::Token;
use crate::syntax::{Aggregate, Bounds, SpecPlace, SpecResult};

pub(super) const FUNCTIONS: [&str; 8] =
    ["min", "max", "sum", "count", "gcd", "abs", "previous", "prime"];
/// A chain of comparisons repeats its inner operands, so one with more links is refused.
const MAX_COMPARISONS: usize = 16;

impl SpecParser {
    /// Returns the range of an expression. It fails if that is undefined or beyond [`MAX_BOUND`].
    pub(super) fn interval(
        &self,
        expression: &Expression,
        place: SpecPlace,
    ) -> SpecResult<Interval> {
        let interval = expression
            .interval(&self.intervals)
            .filter(|&(low, high)| -MAX_BOUND <= low && high <= MAX_BOUND);
        interval.ok_or_else(|| {
            place.error(
                "this divides by zero, has a negative power, or goes beyond the limit of 10^37",
            )
        })
    }

    /// Parses an expression, and checks that its range is defined and within the limit.
    pub(super) fn bound(&mut self) -> SpecResult<Expression> {
        let (place, expression) = (self.place(), self.sum()?);
        self.interval(&expression, place).map(|_| expression)
    }

    /// Parses `low, high`.
    pub(super) fn bounds(&mut self) -> SpecResult<Bounds> {
        let (place, low) = (self.place(), self.bound()?);
        self.expect_symbol(',')?;
        let high = self.bound()?;
        self.check_bounds(Bounds { low, high }, place)
    }

    /// Returns the bounds, unless no number could ever lie between them.
    pub(super) fn check_bounds(&self, bounds: Bounds, place: SpecPlace) -> SpecResult<Bounds> {
        match (self.interval(&bounds.low, place)?.0, self.interval(&bounds.high, place)?.1) {
            (low, high) if low > high => {
                Err(place.error(format!("nothing is at least {low} and at most {high}")))
            }
            _ => Ok(bounds),
        }
    }

    /// Parses an expression that has one value wherever it is used.
    pub(super) fn constant(&mut self, allowed: std::ops::RangeInclusive<i128>) -> SpecResult<i128> {
        let (place, expression) = (self.place(), self.sum()?);
        match self.interval(&expression, place)? {
            (low, high) if low < high => Err(place.error("this must be a constant")),
            (value, _) if allowed.contains(&value) => Ok(value),
            _ => Err(place.error(format!(
                "this must be from {} to {}",
                allowed.start(),
                allowed.end()
            ))),
        }
    }

    /// Parses a count or a length, and marks the variables in it as counts. An `int` may stand here
    /// too: it is drawn as a `let` just before is.
    pub(super) fn count(&mut self) -> SpecResult<Expression> {
        let place = self.place();
        let count = if *self.peek(0) == Token::Word("int".to_owned())
            && *self.peek(1) == Token::Symbol('(')
        {
            let (mut item, slot) =
                (self.nested(Self::union)?, self.new_slot((i128::MAX, i128::MIN), 0));
            self.bind_integer(slot, &mut item)?;
            item.is_printed = false;
            self.inline_counts.push(item);
            Expression::Variable(slot)
        } else {
            self.bound()?
        };
        self.mark_as_counts(count.slots());
        if self.interval(&count, place)?.1 < 0 {
            Err(place.error("a count cannot be negative"))
        } else {
            Ok(count)
        }
    }

    /// Parses a whole condition: comparisons, joined by `not`, `and` and `or` in that precedence.
    pub(super) fn disjunction(&mut self) -> SpecResult<Expression> {
        let mut either = self.conjunction()?;
        while self.eat_word("or") {
            either = either.or(self.conjunction()?);
        }
        Ok(either)
    }

    fn conjunction(&mut self) -> SpecResult<Expression> {
        let mut both = self.comparison()?;
        while self.eat_word("and") {
            both = both.and(self.comparison()?);
        }
        Ok(both)
    }

    /// Parses `not …`, `prime(…)`, a condition in brackets, or a chain such as `1 <= l < r`.
    fn comparison(&mut self) -> SpecResult<Expression> {
        if self.eat_word("not") {
            return self.nested(Self::comparison).map(Expression::not);
        } else if *self.peek(1) == Token::Symbol('(') && self.eat_word("prime") {
            self.next += 1;
            let inner = self.nested(Self::sum)?;
            return self.expect_symbol(')').map(|()| Expression::IsPrime(Box::new(inner)));
        } else if self.is_condition_in_brackets() {
            self.next += 1;
            let inner = self.nested(Self::disjunction)?;
            return self.expect_symbol(')').map(|()| inner);
        }
        let (mut left, mut links) = (self.sum()?, Vec::new());
        while let Token::Symbol(symbol @ ('<' | '>' | '=' | '!' | '≤' | '≥' | '≠')) = *self.peek(0)
        {
            let place = self.place();
            self.next += 1;
            let or_equal = self.eat_symbol('=') || !symbol.is_ascii();
            let right = self.sum()?;
            let (a, b) = (std::mem::replace(&mut left, right.clone()), right);
            links.push(match (symbol, or_equal) {
                _ if links.len() == MAX_COMPARISONS => {
                    return Err(place.error(format!(
                        "a chain has more than the limit of {MAX_COMPARISONS} comparisons"
                    )));
                }
                ('<', false) => Operator::Less.of(a, b),
                ('>', false) => Operator::Less.of(b, a),
                ('<' | '≤', true) => Operator::Less.of(b, a).not(),
                ('>' | '≥', true) => Operator::Less.of(a, b).not(),
                ('=', true) => Operator::Equal.of(a, b),
                (_, true) => Operator::Equal.of(a, b).not(),
                _ => return Err(place.error("a comparison is written `==` or `!=`")),
            });
        }
        links
            .into_iter()
            .reduce(Expression::and)
            .ok_or_else(|| self.expected("a comparison, such as `<` or `!=`"))
    }

    /// Whether a bracket comes next that holds a comparison, and so is no part of an expression.
    fn is_condition_in_brackets(&self) -> bool {
        let mut depth = 0;
        for ahead in 0.. {
            match self.peek(ahead) {
                Token::Symbol('(') => depth += 1,
                Token::Symbol(')') => depth -= 1,
                Token::Symbol('<' | '>' | '=' | '≤' | '≥' | '≠') => break,
                Token::Word(word) if word == "prime" => break,
                Token::LineEnd | Token::End => return false,
                _ => {}
            }
            if depth <= 0 {
                return false;
            }
        }
        depth > 0
    }

    /// Parses operands that are joined by left-associative operators of equal precedence.
    fn left_associative(
        &mut self,
        operators: &[(char, Operator)],
        operand: fn(&mut Self) -> SpecResult<Expression>,
    ) -> SpecResult<Expression> {
        let mut left = operand(self)?;
        while let Some((_, operator)) =
            operators.iter().find(|(symbol, _)| self.eat_symbol(*symbol))
        {
            left = operator.of(left, operand(self)?);
        }
        Ok(left)
    }

    /// Parses a whole expression, which is a sum of products.
    fn sum(&mut self) -> SpecResult<Expression> {
        self.left_associative(&[('+', Operator::Add), ('-', Operator::Subtract)], |parser| {
            let operators =
                [('*', Operator::Multiply), ('/', Operator::Divide), ('%', Operator::Remainder)];
            parser.left_associative(&operators, Self::power)
        })
    }

    /// Parses a power with any minus signs before it. `^` binds tighter, so `-10^9` is `-(10^9)`.
    fn power(&mut self) -> SpecResult<Expression> {
        if self.eat_symbol('-') {
            return Ok(Operator::Subtract.of(Expression::Number(0), self.nested(Self::power)?));
        }
        let base = self.atom()?;
        Ok(if self.eat_symbol('^') {
            Operator::Power.of(base, self.nested(Self::power)?)
        } else {
            base
        })
    }

    /// Parses a number, a variable, a call, or an expression in brackets.
    fn atom(&mut self) -> SpecResult<Expression> {
        let (token, place, unexpected) =
            (self.peek(0).clone(), self.place(), self.expected("a number or a name"));
        self.eat(&token);
        match token {
            Token::Number(number, 0) => Ok(Expression::Number(number)),
            Token::Number(..) => Err(place.error("only the bounds of `real` may have a fraction")),
            Token::Symbol('(') => {
                self.nested(Self::sum).and_then(|inner| self.expect_symbol(')').map(|()| inner))
            }
            Token::Word(name) if FUNCTIONS.contains(&name.as_str()) && self.eat_symbol('(') => {
                self.call(&name, place)
            }
            Token::Word(name) => self.integer(&name, place),
            Token::Symbol('*') => Err(place.error("a power is written with `^`, as in `10^9`")),
            _ => Err(unexpected),
        }
    }

    /// Parses the arguments of a function, and the bracket that closes them.
    fn call(&mut self, function: &str, place: SpecPlace) -> SpecResult<Expression> {
        let is_of_a_list = *self.peek(1) == Token::Symbol(')')
            && matches!(self.peek(0), Token::Word(word) if self.is_list(word) && !self.is_integer(word));
        let result = match function {
            "sum" => self.aggregate(Aggregate::Sum)?,
            "count" => self.occurrences()?,
            "min" if is_of_a_list => self.aggregate(Aggregate::Min)?,
            "max" if is_of_a_list => self.aggregate(Aggregate::Max)?,
            "abs" => Expression::Absolute(Box::new(self.nested(Self::sum)?)),
            "previous" => {
                let name = self.expect_name()?;
                let first = self.expect_symbol(',').and_then(|()| self.nested(Self::sum))?;
                self.previous(name, first, place)?
            }
            "prime" => {
                return Err(place.error("`prime` is a condition, so it belongs after `where`"));
            }
            _ => {
                let operator = match function {
                    "min" => Operator::Min,
                    "max" => Operator::Max,
                    _ => Operator::Gcd,
                };
                let arguments = self.arguments_of(Self::sum)?.into_iter();
                return arguments
                    .reduce(|a, b| operator.of(a, b))
                    .ok_or_else(|| self.expected("a number"));
            }
        };
        self.expect_symbol(')').map(|()| result)
    }
}
