//! When an output counts as equal to its answer.

use std::fmt;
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
    /// Whether `order` was read from the statement, and not set by the user.
    pub is_order_stated: bool,
    /// How far a number may be from the answer's. With `None`, numbers in lines and tokens are
    /// compared as text, so `1.0` does not match `1`.
    pub tolerance: Option<Tolerance>,
    /// Which of the answer's numbers the tolerance is for.
    pub numbers: Numbers,
    /// What is known of other right outputs. Here this changes only the advice that comes with a
    /// mismatch.
    pub uniqueness: Uniqueness,
}

/// What is known of the numbers in an answer, which decides where its tolerance applies.
///
/// In lines and tokens, two numbers that are written as integers must be equal, except under `AsSet`.
///
/// In JSON, an output whose value is whole must always equal an answer that is written as an integer. Except
/// under `AsSet`, the tolerance is widened by what the answer itself may have lost to rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Numbers {
    /// A setting gave the tolerance, which then applies as it is to every number.
    #[default]
    AsSet,
    /// Nothing is known, so a number that the answer writes as an integer is compared exactly.
    Unknown,
    /// They are real numbers, even if one is written as `2`.
    Real,
    /// They should be whole, so even `2.0` is compared exactly.
    Whole,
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
    /// Several answers are right, or a random one, so a mismatch does not show that an output is wrong.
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
    /// As `Tokens`, or as `Lines` if the answer has leading or repeated spaces, as a drawn figure does.
    TokensOrFigure,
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

/// It is shown as in `a relative error of 1e-6`.
impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { absolute, relative } = *self;
        if relative == 0.0 {
            write!(f, "an error of {absolute:e}")
        } else if absolute == 0.0 {
            write!(f, "a relative error of {relative:e}")
        } else if absolute == relative {
            write!(f, "an absolute or relative error of {absolute:e}")
        } else {
            write!(f, "an error of {absolute:e} or a relative one of {relative:e}")
        }
    }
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
    /// The tolerance of a comparison as JSON, if nothing gives one. It is the error that LeetCode's
    /// statements usually allow.
    pub const FOR_JSON: Self = Self { absolute: 1e-5, relative: 0.0 };

    /// Allows this error, whether absolute or relative.
    pub fn either(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }
}
