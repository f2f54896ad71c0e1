//! A generated input, and the styles in which it can be written.

use super::graph::Edge;

/// How an input is written as text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Items are separated by spaces, for a solution that reads its standard input.
    Plain,
    /// Every item is a JSON value on its own line, for a function-style solution.
    Arguments,
}

/// A generated input, kept as a tree so that it can be shrunk. It has one value for each top-level
/// statement of its spec.
#[derive(Clone, Debug, PartialEq)]
pub struct Input(pub(super) Vec<Value>);

/// The data that was generated for one statement or item.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// An integer, a decimal without its point, or the index of a word in a `choice`.
    Number(i128),
    /// A list of integers, or a string as indices into its alphabet.
    Numbers(Vec<i128>),
    Edges(Vec<Edge>),
    /// An array's elements, a line's items, a block's statements or a repetition's blocks.
    List(Vec<Value>),
    /// The index of the branch that an `either` took, and the values of that branch's statements.
    Branch(usize, Vec<Value>),
}
