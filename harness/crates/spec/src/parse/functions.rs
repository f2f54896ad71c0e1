//! Parses the functions that an expression may call, such as `gcd(a, b)` and `sum(a)`.

use super::Parser;
use super::lex::Token;
use super::names::NameKind;
use crate::error::{SpecPlace, SpecResult};
use crate::expression::{Expression, Operator, Slot};
use crate::interval::Interval;
use crate::syntax::{Aggregate, AggregateUse};

pub(super) const FUNCTIONS: [&str; 8] =
    ["min", "max", "sum", "count", "gcd", "abs", "previous", "prime"];

/// The range that the parser assumes for the result of `sum`, `min`, `max`, `count` or `previous`.
/// It does not work out their real ranges, but needs some range to check the bounds that use them.
const ASSUMED_RANGE: Interval = Interval::new(-(10i128.pow(18)), 10i128.pow(18));

impl Parser {
    /// Parses what stands between the brackets of a call that begins at `place`, and returns the
    /// expression for the whole call.
    pub(super) fn function_arguments(
        &mut self,
        function: &str,
        place: SpecPlace,
    ) -> SpecResult<Expression> {
        match function {
            "sum" => self.aggregate_of_list(Aggregate::Sum),
            "count" => self.occurrences(),
            "min" if self.is_at_lone_list() => self.aggregate_of_list(Aggregate::Min),
            "max" if self.is_at_lone_list() => self.aggregate_of_list(Aggregate::Max),
            "min" => self.combined_arguments(Operator::Min),
            "max" => self.combined_arguments(Operator::Max),
            "gcd" => self.combined_arguments(Operator::Gcd),
            "abs" => Ok(Expression::Absolute(Box::new(self.nested(Self::expression)?))),
            "previous" => self.previous(place),
            "prime" => Err(place.error("`prime` is a condition, so it belongs after `where`")),
            _ => unreachable!("`{function}` is not a function"),
        }
    }

    /// Whether the only argument is a name that stands for a list, and not also for an integer.
    fn is_at_lone_list(&self) -> bool {
        let Token::Word(word) = self.peek() else { return false };
        self.peek_ahead(1).is_symbol(')')
            && self.find_name(word, NameKind::List).is_some()
            && !self.names_an_integer(word)
    }

    /// Parses any number of arguments, and combines them from left to right: `min(a, b, c)` is
    /// `min(min(a, b), c)`.
    fn combined_arguments(&mut self, operator: Operator) -> SpecResult<Expression> {
        let arguments = self.arguments(Self::expression)?;
        let combined = arguments.into_iter().reduce(|left, right| operator.of(left, right));
        Ok(combined.expect("a call has at least one argument"))
    }

    /// Parses the name of a list of numbers, and returns the expression that sums it up.
    fn aggregate_of_list(&mut self, aggregate: Aggregate) -> SpecResult<Expression> {
        let place = self.place();
        let list = self.expect_list_name()?;
        if self.is_text(list) {
            return Err(place.error("this is text, so only `count` applies to it"));
        }
        Ok(self.use_aggregate(list, aggregate))
    }

    /// Parses the arguments of `count`: a list and a number, or text and a character.
    fn occurrences(&mut self) -> SpecResult<Expression> {
        let list = self.expect_list_name()?;
        self.expect_symbol(',')?;
        let value = if self.is_text(list) {
            self.nested(|parser| parser.letter_of(list))?
        } else {
            self.nested(Self::any_constant)?
        };
        Ok(self.use_aggregate(list, Aggregate::Count(value)))
    }

    /// Parses a character, and returns its index in the alphabet of a variable that is text.
    fn letter_of(&mut self, text: Slot) -> SpecResult<i128> {
        let place = self.place();
        let character = self.character()?;
        match self.facts[text].alphabet.iter().position(|&known| known == character) {
            Some(index) => Ok(index as i128),
            None => Err(place.error("this character is not in the alphabet")),
        }
    }

    fn expect_list_name(&mut self) -> SpecResult<Slot> {
        if let Token::Word(word) = self.peek()
            && let Some(list) = self.find_name(word, NameKind::List)
        {
            self.advance();
            return Ok(list);
        }
        Err(self.expected("the name of a list, or of a number in a loop above"))
    }

    /// Returns a new variable that will hold an aggregate of a list.
    fn use_aggregate(&mut self, list: Slot, aggregate: Aggregate) -> Expression {
        let result = self.new_variable(ASSUMED_RANGE);
        self.variables[list].aggregates.push(AggregateUse { aggregate, result });
        Expression::Variable(result)
    }

    /// Parses the arguments of `previous(name, first)`. Its value is `first` in the first round of
    /// the innermost loop, and after that the value that `name` had in the round before.
    fn previous(&mut self, place: SpecPlace) -> SpecResult<Expression> {
        let name = self.expect_name()?;
        self.expect_symbol(',')?;
        let first = self.nested(Self::expression)?;

        let last_value = self.new_variable(ASSUMED_RANGE);
        self.facts[last_value].depends_on_previous = true;
        let Some(innermost) = self.loops.last_mut() else {
            return Err(place.error("`previous` needs a loop around it"));
        };
        innermost.remember_last_value(name, last_value, place);
        Ok(Expression::if_else(innermost.is_first_round(), first, Expression::Variable(last_value)))
    }
}
