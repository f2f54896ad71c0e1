//! A binary tree with values, written level by level as LeetCode does: `[1,null,2,3]`.
//!
//! The nodes are kept from left to right, each with a rank, and the node of lowest rank in a range
//! is the root of that range. Any part of such a list is a tree again, which makes shrinking easy,
//! and a search tree is one whose list is sorted.

use std::collections::VecDeque;

use super::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TreeNode {
    pub rank: usize,
    pub value: i128,
}

/// The indices of a node's left and right children.
type Children = [Option<usize>; 2];

/// Gives the values, from left to right, a random form. With `is_biased`, chains and balanced trees
/// are common.
pub fn arrange(random: &mut Random, values: Vec<i128>, is_biased: bool) -> Vec<TreeNode> {
    let count = values.len();
    let mut ranks: Vec<usize> = (0..count).collect();
    match if is_biased { random.below(8) } else { 7 } {
        0 => {}
        1 => ranks.reverse(),
        2 => ranks.iter_mut().for_each(|rank| *rank = 64 - (*rank + 1).trailing_zeros() as usize),
        3 => ranks.iter_mut().for_each(|rank| *rank = (2 * *rank).min(2 * (count - *rank) - 1)),
        _ => random.shuffle(&mut ranks),
    }
    ranks.into_iter().zip(values).map(|(rank, value)| TreeNode { rank, value }).collect()
}

/// The values level by level, with `None` for each missing child before the last value.
pub fn by_level(nodes: &[TreeNode]) -> Vec<Option<i128>> {
    let mut children: Vec<Children> = vec![[None; 2]; nodes.len()];
    // The path from the root to the rightmost node so far.
    let mut path: Vec<usize> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        while let Some(below) = path.pop_if(|last| nodes[*last].rank > node.rank) {
            children[index][0] = Some(below);
        }
        path.last().into_iter().for_each(|&parent| children[parent][1] = Some(index));
        path.push(index);
    }
    let (mut values, mut queue) = (Vec::new(), VecDeque::from([path.first().copied()]));
    while let Some(node) = queue.pop_front() {
        values.push(node.map(|node| nodes[node].value));
        queue.extend(node.into_iter().flat_map(|node| children[node]));
    }
    while values.pop_if(|last| last.is_none()).is_some() {}
    values
}

/// The reverse of [`by_level`]. Returns `None` if a value has no parent to hang from.
pub fn from_levels(values: &[Option<i128>]) -> Option<Vec<TreeNode>> {
    let mut nodes: Vec<(i128, Children)> = Vec::new();
    for (place, value) in values.iter().enumerate() {
        let (Some(value), index) = (*value, nodes.len()) else { continue };
        if place > 0 {
            nodes.get_mut((place - 1) / 2)?.1[(place - 1) % 2] = Some(index);
        }
        nodes.push((value, [None; 2]));
    }
    let (mut in_order, mut path) = (Vec::new(), Vec::new());
    let mut next = (!nodes.is_empty()).then_some(0);
    loop {
        path.extend(std::iter::successors(next, |&node| nodes[node].1[0]));
        let Some(rank) = path.pop() else { return Some(in_order) };
        in_order.push(TreeNode { rank, value: nodes[rank].0 });
        next = nodes[rank].1[1];
    }
}
