//! Integer expressions. They are evaluated on intervals, because the validator may not yet know the
//! value of a `let`.

/// The smallest and the largest value that a number may have, both included.
pub type Interval = (i128, i128);

/// Bounds stay this far inside 128 bits, so that sums and differences of values cannot overflow.
pub const MAX_BOUND: i128 = 10i128.pow(37);

/// An expression such as `n * (n - 1) / 2`. A condition is 1 if it holds, and 0 if not.
#[derive(Clone, Debug)]
pub enum Expression {
    Number(i128),
    /// A variable, given by its slot.
    Variable(usize),
    Binary(Operator, Box<[Expression; 2]>),
    Absolute(Box<Expression>),
    IsPrime(Box<Expression>),
    /// A condition, the value if it holds, and the value if it does not. Only the one that is
    /// needed is evaluated, so `b != 0 and a % b == 0` never divides by zero.
    If(Box<[Expression; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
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
            Self::Remainder => a.checked_sub(Self::Divide.apply(a, b)?.checked_mul(b)?),
            Self::Gcd if b == 0 => a.checked_abs(),
            Self::Gcd => self.apply(b, a.checked_rem(b)?),
            Self::Less => Some((a < b).into()),
            Self::Equal => Some((a == b).into()),
        }
    }

    /// The range of the result, where it does not follow from the ends of the operands' ranges.
    fn loose_range(self, left: Interval, right: Interval) -> Option<Interval> {
        match self {
            Self::Remainder => Some((right.0.min(0), right.1.max(0))),
            Self::Gcd => Some((0, magnitude(left).max(magnitude(right)))),
            Self::Equal => Some((0, (left.0 <= right.1 && right.0 <= left.1).into())),
            _ => None,
        }
    }
}

fn magnitude((low, high): Interval) -> i128 {
    low.saturating_abs().max(high.saturating_abs())
}

/// The Miller-Rabin test, which these bases make exact for every 64-bit number.
fn is_prime(number: u64) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let number = u128::from(number);
    if number < 2 || BASES.iter().any(|base| number % base == 0) {
        return BASES.contains(&number);
    }
    let halvings = (number - 1).trailing_zeros();
    let odd = (number - 1) >> halvings;
    BASES.iter().all(|base| {
        let power = (0..64).rev().fold(1, |power, bit| {
            power * power % number * if odd >> bit & 1 == 1 { *base } else { 1 } % number
        });
        let squares = std::iter::successors(Some(power), |power| Some(power * power % number));
        power == 1 || squares.take(halvings as usize).any(|square| square == number - 1)
    })
}

impl Expression {
    pub fn is_variable(&self, slot: usize) -> bool {
        matches!(self, Self::Variable(own) if *own == slot)
    }

    pub fn not(self) -> Self {
        Operator::Equal.of(self, Self::Number(0))
    }

    pub fn and(self, other: Self) -> Self {
        Self::If(Box::new([self, other, Self::Number(0)]))
    }

    pub fn or(self, other: Self) -> Self {
        Self::If(Box::new([self, Self::Number(1), other]))
    }
    /// Returns the range of the expression, given the range of each variable by slot. Returns
    /// `None` on overflow, division by zero or a negative power.
    pub fn interval(&self, variables: &[Interval]) -> Option<Interval> {
        match self {
            Self::Number(number) => Some((*number, *number)),
            Self::Variable(slot) => Some(variables[*slot]),
            Self::Absolute(inner) => {
                let (low, high) = inner.interval(variables)?;
                Some((0.clamp(low, high).checked_abs()?, magnitude((low, high))))
            }
            Self::IsPrime(inner) => match inner.interval(variables)? {
                (low, high) if low < high => Some((0, 1)),
                (value, _) => {
                    let holds = is_prime(value.max(0).try_into().ok()?).into();
                    Some((holds, holds))
                }
            },
            Self::If(parts) => match parts[0].interval(variables)? {
                (1, _) => parts[1].interval(variables),
                (_, 0) => parts[2].interval(variables),
                _ => {
                    let (then, other) =
                        (parts[1].interval(variables)?, parts[2].interval(variables)?);
                    Some((then.0.min(other.0), then.1.max(other.1)))
                }
            },
            Self::Binary(operator, sides) => {
                let (left, right) = (sides[0].interval(variables)?, sides[1].interval(variables)?);
                if left.0 == left.1 && right.0 == right.1 {
                    return operator.apply(left.0, right.0).map(|value| (value, value));
                }
                if let Some(range) = operator.loose_range(left, right) {
                    return Some(range);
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
            Self::Absolute(inner) | Self::IsPrime(inner) => inner.slots(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::slots).collect(),
            Self::If(parts) => parts.iter().flat_map(Self::slots).collect(),
        }
    }
}
