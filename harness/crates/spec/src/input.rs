//! An input as a tree of values, which mirrors the statements and the items of its spec.

use crate::shapes::binary_tree::TreeNode;
use crate::shapes::graph::Edge;

/// An input, kept as a tree so that it can be edited. It has a meaning only together with the
/// [`Spec`](crate::Spec) that generated or read it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// One value for each top-level statement of the spec.
    pub(crate) values: Vec<Value>,
}

/// The data of one statement or item.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// An integer, a decimal without its point, or the index of a word in a `choice`.
    Number(i128),
    /// An integer that sizes other values, and so changes only together with them.
    Count(i128),
    /// A number that follows from others, and so cannot be edited.
    Fixed(i128),
    /// A list of integers, or a string as indices into its alphabet.
    Numbers(Vec<i128>),
    Edges(Vec<Edge>),
    /// The parent of each vertex. Vertices count from 1, and the root's parent is 0.
    Parents(Vec<usize>),
    /// The nodes of a binary tree, from left to right.
    Nodes(Vec<TreeNode>),
    /// A group's items, a block's statements, a loop's rounds or a grid's rows.
    List(Vec<Value>),
    /// The branch that an `either` or an `if` took, with a value for each of its statements; or the
    /// alternative that an `or` took, with its one value.
    Branch {
        index: usize,
        values: Vec<Value>,
    },
}

impl Value {
    /// The value of what has no data, such as a literal or a blank line.
    pub(crate) const NOTHING: Self = Self::Fixed(0);

    /// The value of a grid with these rows.
    pub(crate) fn from_rows(rows: Vec<Vec<i128>>) -> Self {
        Self::List(rows.into_iter().map(Self::Numbers).collect())
    }

    /// The values that this one holds.
    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::List(values) | Self::Branch { values, .. } => values,
            _ => &[],
        }
    }

    pub(crate) fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::List(values) | Self::Branch { values, .. } => values,
            _ => &mut [],
        }
    }
}

/// Calls `visit`, in order, with every value in these trees that is not a list or a branch.
pub(crate) fn for_each_leaf<'a>(values: &'a mut [Value], visit: &mut impl FnMut(&'a mut Value)) {
    for value in values {
        match value {
            Value::List(values) | Value::Branch { values, .. } => for_each_leaf(values, visit),
            leaf => visit(leaf),
        }
    }
}

/// Every number that can be changed alone, in order. That includes letters and the weights of
/// edges, but not counts or vertices.
pub(crate) fn free_numbers(values: &mut [Value]) -> Vec<&mut i128> {
    let mut found = Vec::new();
    for_each_leaf(values, &mut |leaf| match leaf {
        Value::Number(number) => found.push(number),
        Value::Numbers(numbers) => found.extend(numbers),
        Value::Edges(edges) => found.extend(edges.iter_mut().map(|edge| &mut edge.weight)),
        Value::Nodes(nodes) => found.extend(nodes.iter_mut().map(|node| &mut node.value)),
        _ => {}
    });
    found
}
