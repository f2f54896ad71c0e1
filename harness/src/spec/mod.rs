//! `input.spec`: one statement of a problem's input, from which come a generator, a validator
//! and a shrinker. Nothing here does I/O.

mod expression;
mod fit;
mod generate;
mod graph;
mod lex;
mod parse;
mod random;
mod render;
mod shrink;
mod syntax;
#[cfg(test)]
mod tests;
mod validate;

pub use generate::Size;
pub use random::Random;
pub use shrink::{nearer_to_zero, pieces};
pub use syntax::Spec;

/// How an input is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    /// For a function-style solution: every item is a JSON value.
    Arguments,
}

/// An input with its structure: a value for each item of each statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Input(Vec<Value>);

#[derive(Clone, Debug, PartialEq)]
enum Value {
    /// An integer, a decimal without its point, or the index of a word.
    Number(i128),
    /// Also a string, as indices into its alphabet.
    Numbers(Vec<i128>),
    Edges(Vec<graph::Edge>),
    /// An array's elements, a line's items, a block's statements or a repetition's blocks.
    List(Vec<Value>),
    Branch(usize, Vec<Value>),
}
