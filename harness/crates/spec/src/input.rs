//! A generated input, and the styles in which it can be written.

use super::binary_tree::TreeNode;
use super::graph::Edge;
use super::syntax::Spec;

/// How an input is written as text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Items are separated by spaces, for a solution that reads its standard input.
    Plain,
    /// Every item is a JSON value on its own line, for a function-style solution.
    Arguments,
}

/// How one item is written, which depends on the style and on the item that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Notation {
    Plain,
    Json,
    /// Plain text with nothing around it, as a part of a `join`.
    Joined,
}

impl Spec {
    pub(super) fn notation(&self, style: Style) -> Notation {
        if self.is_json || style == Style::Arguments { Notation::Json } else { Notation::Plain }
    }
}

/// An input, kept as a tree so that it can be edited. It has one value for each top-level
/// statement of its spec.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input(pub(super) Vec<Value>);

/// The data of one statement or item.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    /// An integer, a decimal without its point, or the index of a word in a `choice`.
    Number(i128),
    /// An integer that sizes other values, and so changes only together with them.
    Count(i128),
    /// A number that follows from others, or zero for what has no data, such as a literal.
    Fixed(i128),
    /// A list of integers, or a string as indices into its alphabet.
    Numbers(Vec<i128>),
    Edges(Vec<Edge>),
    /// The parent of each vertex. Vertices count from 1, and the root's parent is 0.
    Parents(Vec<usize>),
    Nodes(Vec<TreeNode>),
    /// A group's items, a block's statements, a repetition's rounds or a grid's rows.
    List(Vec<Value>),
    /// The index of the branch or the alternative that was taken, and its values.
    Branch(usize, Vec<Value>),
}

impl Value {
    /// The values that this one holds.
    pub fn parts(&self) -> &[Self] {
        if let Self::List(parts) | Self::Branch(_, parts) = self { parts } else { &[] }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        if let Self::List(parts) | Self::Branch(_, parts) = self { parts } else { &mut [] }
    }

    /// Calls `visit` with every value in this one that has no parts, in order.
    pub fn for_each_leaf<'a>(&'a mut self, visit: &mut impl FnMut(&'a mut Self)) {
        match self {
            Self::List(parts) | Self::Branch(_, parts) => {
                parts.iter_mut().for_each(|part| part.for_each_leaf(visit))
            }
            leaf => visit(leaf),
        }
    }
}

/// Every number that can be changed alone, in order: with weights, but without counts or vertices.
pub(super) fn free_numbers(values: &mut [Value]) -> Vec<&mut i128> {
    let mut found = Vec::new();
    for value in values {
        value.for_each_leaf(&mut |leaf| match leaf {
            Value::Number(number) => found.push(number),
            Value::Numbers(numbers) => found.extend(numbers),
            Value::Edges(edges) => found.extend(edges.iter_mut().map(|edge| &mut edge.weight)),
            Value::Nodes(nodes) => found.extend(nodes.iter_mut().map(|node| &mut node.value)),
            _ => {}
        });
    }
    found
}
