//! Integer expressions. They are evaluated on intervals, because the validator may not yet know the
//! value of a `let`.

/// The smallest and the largest value that a number may have, both included.
pub type Interval = (i128, i128);

/// An expression in a bound or a count, such as `n * (n - 1) / 2`.
#[derive(Clone, Debug)]
pub enum Expression {
    Number(i128),
    /// A variable, given by its slot.
    Variable(usize),
    Binary(Operator, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Power,
    Min,
    Max,
}

impl Operator {
    /// Builds the expression that applies this operator to two operands.
    pub fn of(self, left: Expression, right: Expression) -> Expression {
        Expression::Binary(self, Box::new([left, right]))
    }

    fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => Some(a.checked_div(b)? - i128::from(a % b != 0 && (a < 0) != (b < 0))),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }
}

impl Expression {
    /// Returns the range of the expression, given the range of each variable by slot. Returns
    /// `None` on overflow, division by zero or a negative power.
    pub fn interval(&self, variables: &[Interval]) -> Option<Interval> {
        match self {
            Self::Number(number) => Some((*number, *number)),
            Self::Variable(slot) => Some(variables[*slot]),
            Self::Binary(operator, sides) => {
                let (left, right) = (sides[0].interval(variables)?, sides[1].interval(variables)?);
                if left.0 == left.1 && right.0 == right.1 {
                    return operator.apply(left.0, right.0).map(|value| (value, value));
                }
                // The result is smallest and largest where each operand is at an end of its
                // interval, at -1, 0 or 1, or one below its upper end. That last case is for a
                // negative base, whose sign depends on whether the exponent is even.
                let corners = |(low, high): Interval| {
                    [low, high, high.saturating_sub(1), -1, 0, 1]
                        .map(|value| value.max(low).min(high))
                };
                let is_defined = |&(_, b): &(i128, i128)| {
                    !((*operator == Operator::Divide && b == 0)
                        || (*operator == Operator::Power && b < 0))
                };
                let pairs = corners(left)
                    .into_iter()
                    .flat_map(|a| corners(right).map(|b| (a, b)))
                    .filter(is_defined);
                let values =
                    pairs.map(|(a, b)| operator.apply(a, b)).collect::<Option<Vec<_>>>()?;
                values.iter().copied().min().zip(values.iter().copied().max())
            }
        }
    }

    /// Evaluates the expression. Every variable that it uses must be known, which means that the
    /// variable's interval holds a single value.
    pub fn value(&self, variables: &[Interval]) -> Option<i128> {
        self.interval(variables).map(|(value, _)| value)
    }

    /// Returns the slots of the variables that the expression uses.
    pub fn slots(&self) -> Vec<usize> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Variable(slot) => vec![*slot],
            Self::Binary(_, sides) => sides.iter().flat_map(Self::slots).collect(),
        }
    }
}
