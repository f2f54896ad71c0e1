//! Parses conditions: comparisons and `prime(x)`, joined by `not`, `and` and `or`, which bind in
//! that order.

use super::Parser;
use super::lex::Token;
use crate::error::{SpecPlace, SpecResult};
use crate::expression::{Expression, Operator};
use crate::syntax::Condition;

/// The most comparisons in one chain such as `a < b < c`. A longer chain is an error, because each
/// inner operand is copied into two comparisons.
const MAX_COMPARISONS: usize = 16;

/// The sign between the two sides of a comparison.
#[derive(Clone, Copy)]
enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    NotEqual,
    /// A lone `=` or `!`.
    Misspelt,
}

impl Relation {
    /// Builds the comparison out of `<`, `==` and `not`. `place` is that of the sign.
    fn between(
        self,
        left: Expression,
        right: Expression,
        place: SpecPlace,
    ) -> SpecResult<Expression> {
        match self {
            Self::Less => Ok(Operator::Less.of(left, right)),
            Self::AtMost => Ok(Operator::Less.of(right, left).not()),
            Self::Greater => Ok(Operator::Less.of(right, left)),
            Self::AtLeast => Ok(Operator::Less.of(left, right).not()),
            Self::Equal => Ok(Operator::Equal.of(left, right)),
            Self::NotEqual => Ok(Operator::Equal.of(left, right).not()),
            Self::Misspelt => Err(place.error("a comparison is written `==` or `!=`")),
        }
    }
}

impl Parser {
    /// Parses `where condition`, if that comes next.
    pub(super) fn optional_where(&mut self) -> SpecResult<Option<Condition>> {
        let place = self.place();
        if !self.eat_word("where") {
            return Ok(None);
        }
        Ok(Some(self.condition(place)?))
    }

    /// Parses a whole condition. If it cannot be met, the error will point to `place`.
    pub(super) fn condition(&mut self, place: SpecPlace) -> SpecResult<Condition> {
        Ok(Condition { expression: self.disjunction()?, place })
    }

    /// Parses `a or b or …`.
    fn disjunction(&mut self) -> SpecResult<Expression> {
        let mut either = self.conjunction()?;
        while self.eat_word("or") {
            either = either.or(self.conjunction()?);
        }
        Ok(either)
    }

    /// Parses `a and b and …`.
    fn conjunction(&mut self) -> SpecResult<Expression> {
        let mut both = self.simple_condition()?;
        while self.eat_word("and") {
            both = both.and(self.simple_condition()?);
        }
        Ok(both)
    }

    /// Parses `not …`, `prime(…)`, a condition in brackets, or a chain of comparisons.
    fn simple_condition(&mut self) -> SpecResult<Expression> {
        if self.eat_word("not") {
            let negated = self.nested(Self::simple_condition)?;
            return Ok(negated.not());
        }
        if self.is_at_call_of("prime") {
            self.advance();
            let number = self.in_brackets(|parser| parser.nested(Self::expression))?;
            return Ok(Expression::IsPrime(Box::new(number)));
        }
        if self.is_at_condition_in_brackets() {
            return self.in_brackets(|parser| parser.nested(Self::disjunction));
        }
        self.comparison_chain()
    }

    /// Tells `(a < b or c < d)` from `(a + b) < c`, by looking for a comparison or `prime` before
    /// the opening bracket is closed.
    fn is_at_condition_in_brackets(&self) -> bool {
        if !self.peek().is_symbol('(') {
            return false;
        }
        let mut open_brackets = 1;
        let mut distance = 1;
        while open_brackets > 0 {
            match self.peek_ahead(distance) {
                Token::Symbol('(') => open_brackets += 1,
                Token::Symbol(')') => open_brackets -= 1,
                Token::Symbol('<' | '>' | '=' | '≤' | '≥' | '≠') => return true,
                Token::Word(word) if word == "prime" => return true,
                Token::LineEnd | Token::End => return false,
                _ => {}
            }
            distance += 1;
        }
        false
    }

    /// Parses one comparison or a chain of them. `1 <= l < r` means `1 <= l and l < r`.
    fn comparison_chain(&mut self) -> SpecResult<Expression> {
        let mut comparisons = Vec::new();
        let mut left = self.expression()?;
        loop {
            let place = self.place();
            let Some(relation) = self.eat_relation() else { break };
            let right = self.expression()?;
            if comparisons.len() == MAX_COMPARISONS {
                return Err(place.error(format!(
                    "a chain has more than the limit of {MAX_COMPARISONS} comparisons"
                )));
            }
            comparisons.push(relation.between(left, right.clone(), place)?);
            left = right;
        }
        let chain = comparisons.into_iter().reduce(Expression::and);
        chain.ok_or_else(|| self.expected("a comparison, such as `<` or `!=`"))
    }

    /// Moves past the sign of a comparison, if one comes next. A sign such as `<=` is two tokens.
    fn eat_relation(&mut self) -> Option<Relation> {
        let Token::Symbol(symbol) = *self.peek() else { return None };
        let has_equals_sign = self.peek_ahead(1).is_symbol('=');
        let relation = match symbol {
            '<' if has_equals_sign => Relation::AtMost,
            '>' if has_equals_sign => Relation::AtLeast,
            '=' if has_equals_sign => Relation::Equal,
            '!' if has_equals_sign => Relation::NotEqual,
            '<' => Relation::Less,
            '>' => Relation::Greater,
            '≤' => Relation::AtMost,
            '≥' => Relation::AtLeast,
            '≠' => Relation::NotEqual,
            '=' | '!' => Relation::Misspelt,
            _ => return None,
        };
        self.advance();
        self.eat_symbol('=');
        Some(relation)
    }
}
