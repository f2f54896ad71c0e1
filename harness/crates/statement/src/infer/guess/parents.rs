//! Reads a list of integers as a tree, given as the parent of each vertex.

use crate::infer::fields::{Fields, ParentsOptions, Structure};
use crate::infer::formula::FieldId;

/// Only the first this many vertices of a tree are followed up to the root, because each walk takes
/// linear time. A cycle among the others is caught when the spec validates the samples.
const MOST_CHECKED_VERTICES: usize = 200;

/// The parent of each vertex, with vertices from 0. A root has `None`.
type ParentArray = Vec<Option<usize>>;

/// How a list writes a tree.
#[derive(Clone, Copy)]
struct Notation {
    /// What stands in place of the root's parent. With `None`, the root is the first vertex, and is
    /// left out of the list.
    root_mark: Option<i128>,
    /// The number of the first vertex, which is 0 or 1.
    first_vertex: i128,
}

/// The list as the parents of a tree's vertices, if every one that was seen can be read so.
pub(crate) fn as_parents(fields: &Fields, list: FieldId) -> Option<Structure> {
    let element = fields.element(list)?;
    if !fields[element].is_integer() {
        return None;
    }
    let notation = Notation::of(fields, list, element)?;
    let trees: Vec<ParentArray> =
        fields.number_runs(element).iter().map(|run| notation.read(run)).collect();
    if !trees.iter().all(is_tree) {
        return None;
    }
    let options = ParentsOptions {
        is_ordered: trees.iter().all(has_parents_before_children),
        root_mark: notation.root_mark,
        is_rooted_anywhere: !trees.iter().all(is_rooted_at_first_vertex),
        counts_from_zero: notation.first_vertex == 0,
    };
    let length = fields.length_formula(list);
    let vertices = if notation.root_mark.is_some() { length } else { length.plus(1) };
    Some(Structure::Parents { vertices, options })
}

/// Whether a list has `n - 1` elements, for some earlier number `n`.
pub(super) fn is_one_short_of_a_count(fields: &Fields, list: FieldId) -> bool {
    fields.length_formula(list).plus(1).field().is_some()
}

impl Notation {
    /// Tells the notation from the list's length and its smallest value.
    fn of(fields: &Fields, list: FieldId, element: FieldId) -> Option<Self> {
        let least = fields[element].seen_range()?.least;
        match least {
            0 | 1 if is_one_short_of_a_count(fields, list) => {
                Some(Self { root_mark: None, first_vertex: least })
            }
            -1 => {
                let first_vertex = if fields[element].numbers.contains(&0) { 0 } else { 1 };
                Some(Self { root_mark: Some(-1), first_vertex })
            }
            0 => Some(Self { root_mark: Some(0), first_vertex: 1 }),
            _ => None,
        }
    }

    fn read(self, values: &[i128]) -> ParentArray {
        let mut parents = Vec::new();
        if self.root_mark.is_none() {
            parents.push(None);
        }
        for &value in values {
            if Some(value) == self.root_mark {
                parents.push(None);
            } else {
                parents.push(Some((value - self.first_vertex) as usize));
            }
        }
        parents
    }
}

fn is_tree(parents: &ParentArray) -> bool {
    let roots = parents.iter().filter(|parent| parent.is_none()).count();
    let checked_vertices = parents.len().min(MOST_CHECKED_VERTICES);
    roots == 1 && (0..checked_vertices).all(|vertex| reaches_root(parents, vertex))
}

/// Whether going up from a vertex ends at a root, and not in a cycle or outside the tree.
fn reaches_root(parents: &ParentArray, start: usize) -> bool {
    let mut vertex = start;
    for _ in 0..parents.len() {
        let Some(&parent) = parents.get(vertex) else { return false };
        match parent {
            Some(parent) => vertex = parent,
            None => return true,
        }
    }
    false
}

fn has_parents_before_children(parents: &ParentArray) -> bool {
    parents.iter().enumerate().all(|(vertex, parent)| parent.is_none_or(|parent| parent < vertex))
}

fn is_rooted_at_first_vertex(parents: &ParentArray) -> bool {
    parents.first() == Some(&None)
}
