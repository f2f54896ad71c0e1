//! When an output counts as equal to its answer.

use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub order: Order,
    pub tolerance: Option<Tolerance>,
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
