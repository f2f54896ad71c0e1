//! When an output counts as equal to its answer.

use std::hash::{Hash, Hasher};

/// The rules by which an output is compared with its answer. By default they are compared line by
/// line, and only whitespace at the ends of lines and of the text may differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Comparison {
    /// What the texts are divided into, and how much their whitespace counts.
    pub mode: Mode,
    /// Whether an ASCII letter matches itself in the other case.
    pub ignore_case: bool,
    /// Whether lines, tokens or JSON elements may come in another order than the answer's.
    pub order: Order,
    /// How far a number may be from the answer's. With `None`, numbers in lines and tokens are
    /// compared as text, so `1.0` does not match `1`.
    pub tolerance: Option<Tolerance>,
    /// What the statement says of other right outputs. This changes only the advice that comes
    /// with a mismatch.
    pub uniqueness: Uniqueness,
}

/// Whether other outputs than the answer are right too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Uniqueness {
    /// The statement does not say.
    #[default]
    Unknown,
    /// The statement gives the elements an order.
    Ordered,
    /// The top-level elements are the results of a series of calls, so they must keep their order.
    /// Only the elements within one result might come in any order.
    Series,
    /// The statement allows several answers, or a random one.
    Several,
}

/// What two texts are divided into, and how much their whitespace counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Mode {
    /// Line by line. Whitespace may differ at the end of a line and at the end of the text, and
    /// under a tolerance also around the words of a line.
    #[default]
    Lines,
    /// As `Lines`, but a line break and a single space are the same.
    LinesOrSpaces,
    /// Word by word. Any run of whitespace equals any other.
    Tokens,
    /// As `Tokens`, but all whitespace must be the same.
    Spaced,
    /// Byte for byte.
    Exact,
    /// As JSON values, however they are spaced and whatever the order of their keys.
    Json,
}

/// Which parts of an output may come in another order than in the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Hash)]
pub enum Order {
    /// Everything must be in the answer's order.
    #[default]
    Fixed,
    /// Lines, tokens or top-level JSON elements may come in any order.
    Any,
    /// The top-level JSON elements keep their places, and the elements of each may come in any order.
    AnyInner,
    /// Elements may come in any order at every level of a JSON value.
    AnyNested,
}

/// How far a number may be from the answer's. It matches when it is within either bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    /// The largest difference.
    pub absolute: f64,
    /// The largest difference, as a share of the answer.
    pub relative: f64,
}

impl Hash for Tolerance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The pattern names every field, so that a new one cannot be left out of the cache's keys.
        let Self { absolute, relative } = self;
        absolute.to_bits().hash(state);
        relative.to_bits().hash(state);
    }
}

impl Tolerance {
    /// Allows this error, whether absolute or relative.
    pub fn either(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }
}
