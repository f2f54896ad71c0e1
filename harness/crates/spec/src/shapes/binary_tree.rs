//! A binary tree with values, written level by level as LeetCode does: `[1,null,2,3]`.
//!
//! The nodes are kept from left to right, each with a rank, and the node of lowest rank in a range
//! is the root of that range. (This is a Cartesian tree.) Any part of such a list is a tree again,
//! which makes shrinking easy, and a search tree is one whose list is sorted.

use std::collections::VecDeque;

use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TreeNode {
    rank: usize,
    pub(crate) value: i128,
}

/// The indices of a node's children.
#[derive(Clone, Copy, Default)]
struct Children {
    left: Option<usize>,
    right: Option<usize>,
}

/// The outline of a random binary tree.
#[derive(Clone, Copy)]
pub(crate) enum BinaryTreeForm {
    /// A chain of right children.
    RightChain,
    /// A chain of left children.
    LeftChain,
    Balanced,
    /// A chain that turns right and left by turns.
    Zigzag,
    Any,
}

impl BinaryTreeForm {
    /// Chooses a form at random. The odds decide what a seed generates, so they must never change.
    pub(crate) fn choose(random: &mut Random) -> Self {
        match random.below(8) {
            0 => Self::RightChain,
            1 => Self::LeftChain,
            2 => Self::Balanced,
            3 => Self::Zigzag,
            _ => Self::Any,
        }
    }

    /// Makes a tree of this form that has these values from left to right.
    pub(crate) fn arrange(self, random: &mut Random, values: Vec<i128>) -> Vec<TreeNode> {
        let ranks = self.ranks(random, values.len());
        ranks.into_iter().zip(values).map(|(rank, value)| TreeNode { rank, value }).collect()
    }

    fn ranks(self, random: &mut Random, count: usize) -> Vec<usize> {
        let indices = 0..count;
        match self {
            Self::RightChain => indices.collect(),
            Self::LeftChain => indices.rev().collect(),
            Self::Balanced => indices.map(balanced_rank).collect(),
            Self::Zigzag => indices.map(|index| zigzag_rank(index, count)).collect(),
            Self::Any => {
                let mut ranks: Vec<usize> = indices.collect();
                random.shuffle(&mut ranks);
                ranks
            }
        }
    }
}

/// In a perfect tree, the k-th node from the left is as high above the leaves as k has trailing
/// zero bits.
fn balanced_rank(index: usize) -> usize {
    let height = (index + 1).trailing_zeros();
    (u64::BITS - height) as usize
}

/// Ranks the nodes from both ends inwards. Five nodes get the ranks 0, 2, 4, 3, 1.
fn zigzag_rank(index: usize, count: usize) -> usize {
    let from_the_left = 2 * index;
    let from_the_right = 2 * (count - index) - 1;
    from_the_left.min(from_the_right)
}

/// The values level by level, with `None` for each missing child before the last value.
pub(crate) fn to_levels(nodes: &[TreeNode]) -> Vec<Option<i128>> {
    let mut children = vec![Children::default(); nodes.len()];
    // The path from the root to the rightmost node so far.
    let mut right_spine: Vec<usize> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        while let Some(below) = right_spine.pop_if(|last| nodes[*last].rank > node.rank) {
            children[index].left = Some(below);
        }
        if let Some(&parent) = right_spine.last() {
            children[parent].right = Some(index);
        }
        right_spine.push(index);
    }

    let root = right_spine.first().copied();
    let mut queue = VecDeque::from([root]);
    let mut levels = Vec::new();
    while let Some(child) = queue.pop_front() {
        let Some(index) = child else {
            levels.push(None);
            continue;
        };
        levels.push(Some(nodes[index].value));
        queue.push_back(children[index].left);
        queue.push_back(children[index].right);
    }
    while levels.last() == Some(&None) {
        levels.pop();
    }
    levels
}

/// A node while a tree is read level by level.
struct LinkedNode {
    value: i128,
    children: Children,
}

/// The reverse of [`to_levels`]. Returns `None` if a value has no parent to hang from.
pub(crate) fn from_levels(levels: &[Option<i128>]) -> Option<Vec<TreeNode>> {
    let mut nodes: Vec<LinkedNode> = Vec::new();
    for (position, &entry) in levels.iter().enumerate() {
        let Some(value) = entry else { continue };
        let index = nodes.len();
        // After the root, the entries come in pairs: the two children of each node in turn.
        if position > 0 {
            let parent = nodes.get_mut((position - 1) / 2)?;
            if position % 2 == 1 {
                parent.children.left = Some(index);
            } else {
                parent.children.right = Some(index);
            }
        }
        nodes.push(LinkedNode { value, children: Children::default() });
    }
    Some(left_to_right(&nodes))
}

/// Walks a tree in order. The nodes are given level by level, so a node's index serves as its rank.
fn left_to_right(nodes: &[LinkedNode]) -> Vec<TreeNode> {
    let mut in_order = Vec::with_capacity(nodes.len());
    let mut unvisited_ancestors = Vec::new();
    let mut next = if nodes.is_empty() { None } else { Some(0) };
    loop {
        while let Some(index) = next {
            unvisited_ancestors.push(index);
            next = nodes[index].children.left;
        }
        let Some(index) = unvisited_ancestors.pop() else { return in_order };
        in_order.push(TreeNode { rank: index, value: nodes[index].value });
        next = nodes[index].children.right;
    }
}
