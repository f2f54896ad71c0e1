//! Expressions, and the bounds and counts that they stand for.

use super::{Parsed, Parser};
use crate::spec::expression::{Expression, Interval, Operator};
use crate::spec::lex::Token;
use crate::spec::syntax::{Bounds, Place};
use crate::text::suggest;

/// Bounds stay this far inside 128 bits, so that sums and differences of values cannot overflow.
const LARGEST_BOUND: i128 = 10i128.pow(37);

impl Parser {
    pub(super) fn interval(&self, expression: &Expression, place: Place) -> Parsed<Interval> {
        let interval = expression
            .interval(&self.intervals)
            .filter(|&(low, high)| -LARGEST_BOUND <= low && high <= LARGEST_BOUND);
        interval.ok_or_else(|| {
            place.error(
                "this divides by zero, has a negative power, or goes beyond the limit of 10^37",
            )
        })
    }

    pub(super) fn bound(&mut self) -> Parsed<Expression> {
        let (place, expression) = (self.place(), self.sum()?);
        self.interval(&expression, place).map(|_| expression)
    }

    pub(super) fn bounds(&mut self) -> Parsed<Bounds> {
        let (place, low) = (self.place(), self.bound()?);
        self.sign(',')?;
        let high = self.bound()?;
        self.checked(Bounds { low, high }, place)
    }

    pub(super) fn checked(&self, bounds: Bounds, place: Place) -> Parsed<Bounds> {
        match (self.interval(&bounds.low, place)?.0, self.interval(&bounds.high, place)?.1) {
            (low, high) if low > high => {
                Err(place.error(format!("nothing is at least {low} and at most {high}")))
            }
            _ => Ok(bounds),
        }
    }

    pub(super) fn count(&mut self) -> Parsed<Expression> {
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
            Token::Sign('*') => Err(place.error("a power is written with `^`, as in `10^9`")),
            _ => Err(unexpected),
        }
    }
}
