//! Parses arithmetic. From loosest to tightest, the operators are `+ -`, `* / %`, a leading minus,
//! and `^`.

use super::Parser;
use super::functions::FUNCTIONS;
use super::lex::Token;
use crate::error::SpecResult;
use crate::expression::{Expression, Operator};

impl Parser {
    /// Parses a whole expression, which is a sum of products.
    pub(super) fn expression(&mut self) -> SpecResult<Expression> {
        let mut sum = self.product()?;
        loop {
            let operator = match self.peek() {
                Token::Symbol('+') => Operator::Add,
                Token::Symbol('-') => Operator::Subtract,
                _ => return Ok(sum),
            };
            self.advance();
            sum = operator.of(sum, self.product()?);
        }
    }

    fn product(&mut self) -> SpecResult<Expression> {
        let mut product = self.signed_power()?;
        loop {
            let operator = match self.peek() {
                Token::Symbol('*') => Operator::Multiply,
                Token::Symbol('/') => Operator::Divide,
                Token::Symbol('%') => Operator::Remainder,
                _ => return Ok(product),
            };
            self.advance();
            product = operator.of(product, self.signed_power()?);
        }
    }

    /// Parses a power with any minus signs before it. `^` binds tighter, so `-10^9` is `-(10^9)`.
    fn signed_power(&mut self) -> SpecResult<Expression> {
        if self.eat_symbol('-') {
            let negated = self.nested(Self::signed_power)?;
            return Ok(Operator::Subtract.of(Expression::Number(0), negated));
        }
        let base = self.atom()?;
        if !self.eat_symbol('^') {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed_power)?;
        Ok(Operator::Power.of(base, exponent))
    }

    /// Parses a number, a variable, a call, or an expression in brackets.
    fn atom(&mut self) -> SpecResult<Expression> {
        let place = self.place();
        match self.peek().clone() {
            Token::Number { digits, decimals: 0 } => {
                self.advance();
                Ok(Expression::Number(digits))
            }
            Token::Number { .. } => {
                Err(place.error("only the bounds of `real` may have a fraction"))
            }
            Token::Symbol('(') => self.in_brackets(|parser| parser.nested(Self::expression)),
            Token::Word(name) => {
                self.advance();
                if FUNCTIONS.contains(&name.as_str()) && self.peek().is_symbol('(') {
                    return self.in_brackets(|parser| parser.function_arguments(&name, place));
                }
                Ok(Expression::Variable(self.look_up_integer(&name, place)?))
            }
            // This is the second star of `10**9`.
            Token::Symbol('*') => Err(place.error("a power is written with `^`, as in `10^9`")),
            _ => Err(self.expected("a number or a name")),
        }
    }
}
