//! When an output counts as equal to its answer.

use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub order: Order,
    pub tolerance: Option<Tolerance>,
    /// This changes only the advice that comes with a mismatch.
    pub uniqueness: Uniqueness,
}

/// Whether other outputs than the answer are right too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Uniqueness {
    #[default]
    Unknown,
    /// The statement gives the elements an order.
    Ordered,
    /// The elements are the results of a series of calls, so only the order within each may be free.
    Series,
    /// The statement allows several answers, or a random one.
    Several,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Mode {
    #[default]
    Lines,
    /// As `Lines`, but a line break and a single space are the same.
    LinesOrSpaces,
    Tokens,
    /// As `Tokens`, but all whitespace must be the same.
    Spaced,
    Exact,
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Hash)]
pub enum Order {
    #[default]
    Fixed,
    /// Lines, tokens or top-level JSON elements may come in any order.
    Any,
    /// The top-level JSON elements keep their places, and the elements of each may come in any order.
    AnyInner,
    /// Elements may come in any order at every level of a JSON value.
    AnyNested,
}

/// A number matches when it is within either of these.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// As a share of the answer.
    pub relative: f64,
}

impl Hash for Tolerance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { absolute, relative } = self;
        (absolute.to_bits(), relative.to_bits()).hash(state);
    }
}

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }
}
