//! Generates, checks and shrinks a tree that is given as the parent of each vertex.
//!
//! Vertices count from 1, so the parent of vertex `v` is at index `v - 1`.

use std::ops::Range;

use super::tree_form::TreeForm;
use crate::random::Random;
use crate::syntax::ParentsItem;

/// What is stored as the parent of the root.
const NO_PARENT: usize = 0;

impl ParentsItem {
    /// Generates the parents of a tree of this form, which has at least one vertex.
    pub(crate) fn generate(
        &self,
        random: &mut Random,
        vertices: usize,
        form: TreeForm,
    ) -> Vec<usize> {
        // The tree is built with every parent smaller than its child. Where the spec does not
        // demand that, two trees in three have their vertices renamed.
        let mut names: Vec<usize> = (0..=vertices).collect();
        if !self.is_ordered && form != TreeForm::OrderedPath && !random.one_in(3) {
            let first_renamed = if self.is_root_anywhere { 1 } else { 2 };
            random.shuffle(&mut names[first_renamed..]);
        }
        let mut parents = vec![NO_PARENT; vertices];
        for vertex in 2..=vertices {
            let parent = form.draw_parent(random, vertex);
            parents[names[vertex] - 1] = names[parent];
        }
        parents
    }

    /// The numbers that stand for the tree in an input's text. The root has one only if the item
    /// has a root mark.
    pub(crate) fn labels(&self, parents: &[usize]) -> impl Iterator<Item = i128> {
        parents.iter().filter_map(|&parent| match parent {
            NO_PARENT => self.root_mark,
            _ => Some(self.numbering.label_of(parent as i128)),
        })
    }

    /// The reverse of [`Self::labels`]. The error is the rule that the numbers break.
    pub(crate) fn read_labels(&self, labels: &[i128]) -> Result<Vec<usize>, String> {
        let mut parents = Vec::with_capacity(labels.len() + 1);
        if self.root_mark.is_none() {
            parents.push(NO_PARENT);
        }
        let vertices = parents.len() + labels.len();
        for &label in labels {
            let child = parents.len() + 1;
            parents.push(self.read_parent(label, child, vertices)?);
        }

        let roots = parents.iter().filter(|&&parent| parent == NO_PARENT).count();
        if roots != 1 {
            return Err("the tree does not have exactly one root".to_owned());
        }
        if parents[0] != NO_PARENT && !self.is_root_anywhere {
            return Err("the root is not the first vertex".to_owned());
        }
        if has_cycle(&parents) {
            return Err("the parents form a cycle".to_owned());
        }
        Ok(parents)
    }

    /// The vertex that `label` names as the parent of `child`.
    fn read_parent(&self, label: i128, child: usize, vertices: usize) -> Result<usize, String> {
        if self.root_mark == Some(label) {
            return Ok(NO_PARENT);
        }
        match usize::try_from(self.numbering.vertex_of(label)) {
            Ok(parent) if self.is_ordered && parent >= child => {
                Err(format!("the parent {label} is not smaller than its child"))
            }
            Ok(parent) if (1..=vertices).contains(&parent) => Ok(parent),
            _ => Err(format!("there is no vertex {label}")),
        }
    }
}

/// Walks from each vertex towards the root, until it meets a vertex that some walk has visited. A
/// walk that meets itself has found a cycle.
fn has_cycle(parents: &[usize]) -> bool {
    const UNVISITED: usize = 0;
    // For each vertex, the start of the walk that first visited it.
    let mut visited_from = vec![UNVISITED; parents.len() + 1];
    for start in 1..=parents.len() {
        let mut vertex = start;
        while vertex != NO_PARENT && visited_from[vertex] == UNVISITED {
            visited_from[vertex] = start;
            vertex = parents[vertex - 1];
        }
        if visited_from[vertex] == start {
            return true;
        }
    }
    false
}

/// Removes the vertices at these indices, and renumbers the others. A child goes to its nearest
/// ancestor that is left. The first vertex with none becomes the root, and the parent of the rest.
pub(crate) fn remove_vertices(parents: &mut Vec<usize>, removed: Range<usize>) {
    skip_removed_ancestors(parents, &removed);
    parents.drain(removed.clone());
    let mut root = None;
    for (index, parent) in parents.iter_mut().enumerate() {
        if *parent == NO_PARENT {
            match root {
                None => root = Some(index + 1),
                Some(root) => *parent = root,
            }
        } else if *parent > removed.end {
            *parent -= removed.len();
        }
    }
}

/// Replaces each parent with the nearest ancestor whose index is not in `removed`.
fn skip_removed_ancestors(parents: &mut [usize], removed: &Range<usize>) {
    let mut path = Vec::new();
    for index in 0..parents.len() {
        path.push(index);
        let mut ancestor = parents[index];
        while ancestor != NO_PARENT && removed.contains(&(ancestor - 1)) {
            path.push(ancestor - 1);
            ancestor = parents[ancestor - 1];
        }
        // Updating the whole path keeps later walks short.
        for on_path in path.drain(..) {
            parents[on_path] = ancestor;
        }
    }
}
