//! A range of integers: the bounds of an item, or the values that an expression may have.

/// No bound may be further from zero than this. It lies far enough inside 128 bits that sums and
/// differences of values cannot overflow.
pub(crate) const MAX_BOUND: i128 = 10i128.pow(37);

/// The integers from `low` to `high`, both included. It is empty if `low` is above `high`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub(crate) low: i128,
    pub(crate) high: i128,
}

impl Interval {
    /// An empty interval whose [`Self::hull`] with any other interval is that other one.
    pub(crate) const EMPTY: Self = Self::new(i128::MAX, i128::MIN);
    pub(crate) const ZERO: Self = Self::single(0);
    /// Every number that a bound may have.
    pub(crate) const WIDEST: Self = Self::new(-MAX_BOUND, MAX_BOUND);

    pub(crate) const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    /// The interval that holds only `value`.
    pub(crate) const fn single(value: i128) -> Self {
        Self::new(value, value)
    }

    /// Whether the interval holds exactly one value.
    pub(crate) fn is_single(self) -> bool {
        self.low == self.high
    }

    pub(crate) fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// How many integers a non-empty interval holds.
    pub(crate) fn len(self) -> i128 {
        self.high - self.low + 1
    }

    pub(crate) fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// The smallest interval that holds both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The numbers that are in both intervals.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The number in the interval that is nearest to `value`. Panics if the interval is empty.
    pub(crate) fn nearest_to(self, value: i128) -> i128 {
        value.clamp(self.low, self.high)
    }

    /// The largest absolute value in the interval.
    pub(crate) fn magnitude(self) -> i128 {
        self.low.saturating_abs().max(self.high.saturating_abs())
    }
}
