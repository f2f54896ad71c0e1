//! Integer expressions and conditions.
//!
//! They are evaluated on intervals and not on single numbers. The parser knows only the range of
//! each variable, and the validator may not yet know the value of a `let`.

use crate::interval::{Interval, MAX_BOUND};
use crate::prime::is_prime;

/// The index of a variable in the spec's list of variables, and in every table about them.
pub(crate) type Slot = usize;

/// The range of a condition that may or may not hold.
const TRUE_OR_FALSE: Interval = Interval::new(0, 1);

/// An expression such as `n * (n - 1) / 2`. A condition is 1 if it holds, and 0 if not.
#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(i128),
    Variable(Slot),
    Binary(Box<Operation>),
    Absolute(Box<Expression>),
    IsPrime(Box<Expression>),
    If(Box<Conditional>),
}

/// An operator with its two operands.
#[derive(Clone, Debug)]
pub(crate) struct Operation {
    operator: Operator,
    left: Expression,
    right: Expression,
}

/// A choice between two expressions. Only the one that is needed is evaluated, so
/// `b != 0 and a % b == 0` never divides by zero.
#[derive(Clone, Debug)]
pub(crate) struct Conditional {
    condition: Expression,
    then: Expression,
    otherwise: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor, which fits a division that rounds down.
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Less,
    Equal,
}

impl Expression {
    /// Builds the expression that is `then` if the condition holds, and `otherwise` if not.
    pub(crate) fn if_else(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::If(Box::new(Conditional { condition, then, otherwise }))
    }

    pub(crate) fn not(self) -> Self {
        Operator::Equal.of(self, Self::Number(0))
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self::if_else(self, other, Self::Number(0))
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self::if_else(self, Self::Number(1), other)
    }

    /// Whether the whole expression is just this variable.
    pub(crate) fn is_variable(&self, slot: Slot) -> bool {
        matches!(self, Self::Variable(own) if *own == slot)
    }

    /// The variables that the expression uses, from left to right, with repeats.
    pub(crate) fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.collect_slots(&mut slots);
        slots
    }

    fn collect_slots(&self, slots: &mut Vec<Slot>) {
        match self {
            Self::Number(_) => {}
            Self::Variable(slot) => slots.push(*slot),
            Self::Absolute(inner) | Self::IsPrime(inner) => inner.collect_slots(slots),
            Self::Binary(operation) => {
                operation.left.collect_slots(slots);
                operation.right.collect_slots(slots);
            }
            Self::If(conditional) => {
                conditional.condition.collect_slots(slots);
                conditional.then.collect_slots(slots);
                conditional.otherwise.collect_slots(slots);
            }
        }
    }

    /// Returns the range of the expression, given the range of each variable by slot. Returns
    /// `None` on overflow, division by zero or a negative power.
    pub(crate) fn interval(&self, variables: &[Interval]) -> Option<Interval> {
        match self {
            Self::Number(number) => Some(Interval::single(*number)),
            Self::Variable(slot) => Some(variables[*slot]),
            Self::Absolute(inner) => absolute_range(inner.interval(variables)?),
            Self::IsPrime(inner) => primality_range(inner.interval(variables)?),
            Self::If(conditional) => conditional.interval(variables),
            Self::Binary(operation) => {
                let left = operation.left.interval(variables)?;
                let right = operation.right.interval(variables)?;
                operation.operator.apply_to_ranges(left, right)
            }
        }
    }

    /// Like [`Self::interval`], but also returns `None` if the range goes beyond [`MAX_BOUND`].
    pub(crate) fn interval_within_limit(&self, variables: &[Interval]) -> Option<Interval> {
        self.interval(variables).filter(|range| -MAX_BOUND <= range.low && range.high <= MAX_BOUND)
    }
}

/// The range of `abs(x)`, given that of `x`. Returns `None` if `x` can have no value, which happens
/// when an illegal input makes the bounds of a `let` cross.
fn absolute_range(range: Interval) -> Option<Interval> {
    if range.is_empty() {
        return None;
    }
    let smallest = range.nearest_to(0).checked_abs()?;
    Some(Interval::new(smallest, range.magnitude()))
}

/// The range of `prime(x)`, given that of `x`. Returns `None` for a number beyond 64 bits.
fn primality_range(range: Interval) -> Option<Interval> {
    if range.low < range.high {
        return Some(TRUE_OR_FALSE);
    }
    let number = u64::try_from(range.low.max(0)).ok()?;
    Some(Interval::single(i128::from(is_prime(number))))
}

impl Conditional {
    fn interval(&self, variables: &[Interval]) -> Option<Interval> {
        let truth = self.condition.interval(variables)?;
        if truth.low == 1 {
            return self.then.interval(variables);
        }
        if truth.high == 0 {
            return self.otherwise.interval(variables);
        }
        let then = self.then.interval(variables)?;
        let otherwise = self.otherwise.interval(variables)?;
        Some(then.hull(otherwise))
    }
}

impl Operator {
    /// Builds the expression that applies this operator to two operands.
    pub(crate) fn of(self, left: Expression, right: Expression) -> Expression {
        Expression::Binary(Box::new(Operation { operator: self, left, right }))
    }

    /// Returns `None` on overflow, division by zero or a negative power.
    fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => divide_rounding_down(a, b),
            Self::Remainder => {
                let multiple = divide_rounding_down(a, b)?.checked_mul(b)?;
                a.checked_sub(multiple)
            }
            Self::Power => a.checked_pow(u32::try_from(b).ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => gcd(a, b),
            Self::Less => Some(i128::from(a < b)),
            Self::Equal => Some(i128::from(a == b)),
        }
    }

    /// Returns a range that holds every result for operands from these ranges.
    fn apply_to_ranges(self, left: Interval, right: Interval) -> Option<Interval> {
        if left.is_single() && right.is_single() {
            return self.apply(left.low, right.low).map(Interval::single);
        }
        // The extremes of `%`, `gcd` and `==` may lie anywhere in the operands' ranges, so their
        // ranges are only estimated.
        match self {
            Self::Remainder => Some(right.hull(Interval::ZERO)),
            Self::Gcd => Some(Interval::new(0, left.magnitude().max(right.magnitude()))),
            Self::Equal if left.overlaps(right) => Some(TRUE_OR_FALSE),
            Self::Equal => Some(Interval::ZERO),
            _ => self.range_over_corners(left, right),
        }
    }

    /// The range of the results for every pair of the operands' [`corners`]. Returns `None` if one
    /// of them overflows, or if none is defined.
    fn range_over_corners(self, left: Interval, right: Interval) -> Option<Interval> {
        let mut range = Interval::EMPTY;
        for a in corners(left) {
            for b in corners(right) {
                let divides_by_zero = self == Self::Divide && b == 0;
                let is_negative_power = self == Self::Power && b < 0;
                if divides_by_zero || is_negative_power {
                    continue;
                }
                let result = self.apply(a, b)?;
                range = range.hull(Interval::single(result));
            }
        }
        if range.is_empty() { None } else { Some(range) }
    }
}

/// The values of an operand at which a result can be smallest or largest: the ends of its range,
/// -1, 0 and 1, and one below the upper end. That last one is for the exponent of a negative base,
/// where the result's sign depends on whether the exponent is even.
fn corners(range: Interval) -> [i128; 6] {
    let candidates = [range.low, range.high, range.high.saturating_sub(1), -1, 0, 1];
    candidates.map(|value| value.max(range.low).min(range.high))
}

fn divide_rounding_down(a: i128, b: i128) -> Option<i128> {
    let quotient = a.checked_div(b)?;
    // Rust rounds towards zero, which is upwards for a negative quotient.
    let was_rounded_up = a % b != 0 && (a < 0) != (b < 0);
    Some(if was_rounded_up { quotient - 1 } else { quotient })
}

fn gcd(a: i128, b: i128) -> Option<i128> {
    if b == 0 {
        return a.checked_abs();
    }
    gcd(b, a.checked_rem(b)?)
}
