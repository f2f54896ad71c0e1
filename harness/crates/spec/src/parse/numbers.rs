//! Parses the arguments of the items that are numbers or lists of numbers.

use super::Parser;
use super::lex::Token;
use crate::error::{SpecPlace, SpecResult};
use crate::expression::{Expression, Operator};
use crate::syntax::{
    Bounds, Drift, IntItem, IntsItem, ListRules, NumberFormat, Order, PermutationItem, RealItem,
};

/// The most characters that a number may be padded to.
const MAX_WIDTH: i128 = 100;
/// The most digits that a number may have after its point.
const MAX_DECIMALS: i128 = 18;

/// A bound of a `real` as it is written: `1.25` is the integer 125 with 2 decimals.
struct RealBound {
    without_point: Expression,
    decimals: u32,
}

impl RealBound {
    /// Scales the bound for a number with this many decimals: with 3, `1.25` becomes 1250.
    fn scaled_to(self, decimals: u32, place: SpecPlace) -> SpecResult<Expression> {
        let Some(zeros) = decimals.checked_sub(self.decimals) else {
            return Err(place.error("a bound has more digits than the number may"));
        };
        Ok(Operator::Multiply.of(self.without_point, Expression::Number(10i128.pow(zeros))))
    }
}

impl Parser {
    /// Parses the arguments of `int`.
    pub(super) fn int(&mut self) -> SpecResult<IntItem> {
        let bounds = self.bounds()?;
        let drift = self.drift(&bounds);
        let mut total = None;
        let mut step = None;
        let mut format = NumberFormat::INTEGER;
        while let Some(option) = self.next_option(&["total=", "step=", "width=", "decimals="])? {
            match option {
                "total=" => total = Some(self.checked_expression()?),
                "step=" => step = Some(self.checked_expression()?),
                "width=" if format.decimals == 0 => {
                    format.width = self.constant(1..=MAX_WIDTH)? as usize;
                }
                "decimals=" if format.width == 0 => {
                    format.decimals = self.constant(1..=MAX_DECIMALS)? as u32;
                }
                _ => {
                    let message = "a number cannot have both `width` and `decimals`";
                    return Err(self.place().error(message));
                }
            }
        }
        Ok(IntItem { bounds, total, step, format, drift })
    }

    /// A number rises from round to round if only its lower bound depends on `previous`, and falls
    /// if only its upper bound does.
    fn drift(&self, bounds: &Bounds) -> Option<Drift> {
        let is_pushed_up = self.depends_on_previous(&bounds.low);
        let is_pushed_down = self.depends_on_previous(&bounds.high);
        if is_pushed_up == is_pushed_down {
            None
        } else if is_pushed_up {
            Some(Drift::Up)
        } else {
            Some(Drift::Down)
        }
    }

    /// Parses the arguments of `real`, the only item whose bounds may have a fraction. The bounds
    /// are scaled to integers.
    pub(super) fn real(&mut self, place: SpecPlace) -> SpecResult<RealItem> {
        let low = self.real_bound()?;
        self.expect_symbol(',')?;
        let high = self.real_bound()?;
        self.expect_symbol(',')?;
        let Token::Number { digits: decimals @ 0..=MAX_DECIMALS, decimals: 0 } = *self.peek()
        else {
            return Err(self.expected(&format!("a number of digits from 0 to {MAX_DECIMALS}")));
        };
        self.advance();

        let decimals = decimals as u32;
        let low = low.scaled_to(decimals, place)?;
        let high = high.scaled_to(decimals, place)?;
        let bounds = Bounds { low, high };
        self.check_bounds(&bounds, place)?;
        Ok(RealItem { bounds, format: NumberFormat { width: 0, decimals } })
    }

    /// Parses a number with a fraction, which may have a minus sign, or else an integer expression.
    fn real_bound(&mut self) -> SpecResult<RealBound> {
        let is_negative = self.peek().is_symbol('-');
        let after_sign = if is_negative { self.peek_ahead(1) } else { self.peek() };
        let Token::Number { digits, decimals: decimals @ 1.. } = *after_sign else {
            return Ok(RealBound { without_point: self.checked_expression()?, decimals: 0 });
        };
        self.eat_symbol('-');
        self.advance();
        let signed = if is_negative { -digits } else { digits };
        Ok(RealBound { without_point: Expression::Number(signed), decimals })
    }

    /// Parses the arguments of `ints`. `descending` wins over `sorted`, whichever comes first.
    pub(super) fn ints(&mut self) -> SpecResult<IntsItem> {
        let mut ints = self.count_and_bounds()?;
        while let Some(option) = self.next_option(&["sorted", "descending", "distinct", "lines"])? {
            match option {
                "sorted" if ints.rules.order == Order::Descending => {}
                "sorted" => ints.rules.order = Order::Ascending,
                "descending" => ints.rules.order = Order::Descending,
                "distinct" => ints.rules.is_distinct = true,
                "lines" => ints.has_lines = true,
                _ => unreachable!("`{option}` is not an option"),
            }
        }
        Ok(ints)
    }

    /// Parses the arguments of `binary_tree`. From left to right, the values of a search tree are
    /// distinct and ascending.
    pub(super) fn binary_tree(&mut self) -> SpecResult<IntsItem> {
        let mut values = self.count_and_bounds()?;
        while let Some(option) = self.next_option(&["distinct", "search"])? {
            values.rules.is_distinct = true;
            if option == "search" {
                values.rules.order = Order::Ascending;
            }
        }
        Ok(values)
    }

    /// Parses `count, low, high`, as a list with no options.
    fn count_and_bounds(&mut self) -> SpecResult<IntsItem> {
        let count = self.count()?;
        self.expect_symbol(',')?;
        let bounds = self.bounds()?;
        Ok(IntsItem { count, bounds, rules: ListRules::default(), has_lines: false })
    }

    /// Parses the arguments of `permutation`.
    pub(super) fn permutation(&mut self) -> SpecResult<PermutationItem> {
        let count = self.count()?;
        let mut permutation = PermutationItem { count, smallest: 1, has_lines: false };
        while let Some(option) = self.next_option(&["from=", "lines"])? {
            match option {
                "from=" => permutation.smallest = self.constant(0..=1)?,
                "lines" => permutation.has_lines = true,
                _ => unreachable!("`{option}` is not an option"),
            }
        }
        Ok(permutation)
    }
}
