//! Parses expressions, and checks those that are used as bounds or counts.

use super::SpecParser;
use crate::spec::expression::{Expression, Interval, Operator};
use crate::spec::lex::Token;
use crate::spec::syntax::{Bounds, SpecPlace, SpecResult};
use crate::text::suggest;

/// Bounds stay this far inside 128 bits, so that sums and differences of values cannot overflow.
const MAX_BOUND: i128 = 10i128.pow(37);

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

    /// Parses a count or a length, and marks the variables in it as counts.
    pub(super) fn count(&mut self) -> SpecResult<Expression> {
        let (place, count) = (self.place(), self.bound()?);
        count.slots().into_iter().for_each(|slot| self.variables[slot].is_count = true);
        if self.interval(&count, place)?.1 < 0 {
            Err(place.error("a count cannot be negative"))
        } else {
            Ok(count)
        }
    }

    /// Parses operands that are joined by two left-associative operators of equal precedence.
    fn left_associative(
        &mut self,
        operators: [(char, Operator); 2],
        operand: fn(&mut Self) -> SpecResult<Expression>,
    ) -> SpecResult<Expression> {
        let mut left = operand(self)?;
        while let Some((_, operator)) =
            operators.into_iter().find(|&(symbol, _)| self.eat_symbol(symbol))
        {
            left = operator.of(left, operand(self)?);
        }
        Ok(left)
    }

    /// Parses a whole expression, which is a sum of products.
    fn sum(&mut self) -> SpecResult<Expression> {
        self.left_associative([('+', Operator::Add), ('-', Operator::Subtract)], |parser| {
            parser
                .left_associative([('*', Operator::Multiply), ('/', Operator::Divide)], Self::power)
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

    /// Parses a number, a variable, a call of `min` or `max`, or an expression in brackets.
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
            Token::Word(name) if (name == "min" || name == "max") && self.eat_symbol('(') => {
                let mut result = self.nested(Self::sum)?;
                while self.eat_symbol(',') {
                    result = if name == "min" { Operator::Min } else { Operator::Max }
                        .of(result, self.nested(Self::sum)?);
                }
                self.expect_symbol(')').map(|()| result)
            }
            Token::Word(name) => {
                let names = self.in_scope.iter().map(|&slot| self.variables[slot].name.as_str());
                let slot = self.in_scope.iter().rfind(|&&slot| self.variables[slot].name == name);
                slot.map(|&slot| Expression::Variable(slot)).ok_or_else(|| {
                    place.error(format!("`{name}` has no value here{}", suggest(&name, names)))
                })
            }
            Token::Symbol('*') => Err(place.error("a power is written with `^`, as in `10^9`")),
            _ => Err(unexpected),
        }
    }
}
