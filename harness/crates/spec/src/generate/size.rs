//! How large an input is to be.

use crate::syntax::Spec;

/// How large an input should be. It governs the variables that are used as counts or lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Each count is random, and no larger than this unless its lower bound is.
    UpTo(u64),
    /// Each count is as near to this as its bounds allow.
    Exactly(u64),
    /// Like `Exactly`, but the number of test cases is as near to one as its bounds allow.
    OneCase(u64),
    /// Like `OneCase`, but values are uniform and not biased towards edge cases, which suits
    /// timing.
    Typical(u64),
    /// Like `UpTo`, but all values come from one tiny range, so that many are equal or in line.
    Tiny(u64),
}

impl Size {
    /// Each count is as large as its bounds allow.
    pub const MAX: Self = Self::Exactly(u64::MAX);

    /// The number that caps the counts, whatever the kind of size.
    pub fn number(self) -> u64 {
        match self {
            Self::UpTo(number)
            | Self::Exactly(number)
            | Self::OneCase(number)
            | Self::Typical(number)
            | Self::Tiny(number) => number,
        }
    }
}

impl Spec {
    /// Whether the spec has a count or a length, so that its inputs differ in size.
    pub fn has_counts(&self) -> bool {
        self.variables.iter().any(|variable| variable.is_count)
    }

    /// The size beyond which inputs grow no further. It is at least 1, and fits in 32 bits.
    pub fn largest_size(&self) -> u64 {
        let counts = self.variables.iter().filter(|variable| variable.is_count);
        let largest = counts.map(|count| count.largest).max().unwrap_or(1);
        largest.clamp(1, i128::from(u32::MAX)) as u64
    }
}
