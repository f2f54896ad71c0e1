//! The error for a mistake in a spec, and the place in the spec's text that it points to.

use std::fmt;

use crate::interval::Interval;

/// A mistake in a spec. It is shown as `line:column: message`.
#[derive(Clone, Debug, PartialEq)]
pub struct SpecError {
    pub(crate) place: SpecPlace,
    message: String,
}

pub(crate) type SpecResult<T> = Result<T, SpecError>;

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.place.line, self.place.column, self.message)
    }
}

/// A line and a column in a spec's text. Both count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SpecPlace {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl SpecPlace {
    /// Makes an error that points to this place.
    pub(crate) fn error(self, message: impl Into<String>) -> SpecError {
        SpecError { place: self, message: message.into() }
    }

    /// The error for an expression that has no value, or one too large to be a bound.
    pub(crate) fn undefined_error(self) -> SpecError {
        self.error("this divides by zero, has a negative power, or goes beyond the limit of 10^37")
    }

    /// The error for a lower bound that is above its upper bound.
    pub(crate) fn empty_range_error(self, range: Interval) -> SpecError {
        self.error(format!("nothing is at least {} and at most {}", range.low, range.high))
    }
}
