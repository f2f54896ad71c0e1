//! The items whose values have a structure: graphs, trees and grids. Each file holds the algorithms
//! that generate, check and shrink one of them, and knows nothing of an input's text.

pub(crate) mod binary_tree;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod parents;
pub(crate) mod tree_form;
mod union_find;
