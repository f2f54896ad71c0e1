//! The forms of a random tree, among them the extreme ones that break programs.

use crate::random::Random;

/// In a deep tree, a parent is at most this many vertices before its child.
const DEEP_TREE_REACH: usize = 3;

/// How each vertex of a tree picks its parent among the vertices before it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TreeForm {
    Path,
    /// A path whose vertices and edges stay in their order, which is the worst for a naive union-find.
    OrderedPath,
    Star,
    /// A complete binary tree.
    Binary,
    /// Nearly a path: each parent is one of the last few vertices.
    Deep,
    /// Each parent is uniformly random.
    Any,
}

impl TreeForm {
    /// Chooses a form at random. The odds decide what a seed generates, so they must never change.
    pub(crate) fn choose(random: &mut Random) -> Self {
        match random.below(8) {
            0 | 1 => Self::Path,
            2 => Self::Star,
            3 => Self::Binary,
            4 => Self::Deep,
            _ => Self::Any,
        }
    }

    /// Draws a parent that is smaller than `vertex`, which is at least 2.
    pub(super) fn draw_parent(self, random: &mut Random, vertex: usize) -> usize {
        match self {
            Self::Path | Self::OrderedPath => vertex - 1,
            Self::Star => 1,
            Self::Binary => vertex / 2,
            Self::Deep => {
                let distance = 1 + random.index(DEEP_TREE_REACH);
                vertex.saturating_sub(distance).max(1)
            }
            Self::Any => 1 + random.index(vertex - 1),
        }
    }
}
