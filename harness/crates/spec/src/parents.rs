//! Generates, checks and shrinks a tree that is given as the parent of each vertex.
//!
//! The parent of vertex `v` is at index `v - 1`, and the root's parent is 0.

use std::ops::Range;

use super::graph::TreeForm;
use super::random::Random;
use super::syntax::ParentsShape;

impl ParentsShape {
    pub fn generate(self, random: &mut Random, vertices: usize, is_biased: bool) -> Vec<usize> {
        let form = TreeForm::draw(random, is_biased);
        let mut names: Vec<usize> = (0..=vertices).collect();
        if !self.is_ordered && random.below(3) > 0 {
            random.shuffle(&mut names[if self.is_root_anywhere { 1 } else { 2 }..]);
        }
        let mut parents = vec![0; vertices];
        for vertex in 2..=vertices {
            parents[names[vertex] - 1] = names[form.parent(random, vertex)];
        }
        parents
    }

    /// The numbers that stand for the tree in an input.
    pub fn numbers(self, parents: &[usize]) -> impl Iterator<Item = i128> {
        parents.iter().filter_map(move |&parent| match parent {
            0 => self.root_mark,
            _ => Some(parent as i128 - i128::from(self.counts_from_zero)),
        })
    }

    /// The tree that these numbers stand for, or else the rule that they break.
    pub fn read(self, numbers: &[i128]) -> Result<Vec<usize>, String> {
        let mut parents = Vec::from_iter(self.root_mark.is_none().then_some(0));
        let vertices = parents.len() + numbers.len();
        for &number in numbers {
            let (parent, vertex) = (number + i128::from(self.counts_from_zero), parents.len() + 1);
            parents.push(match usize::try_from(parent) {
                _ if Some(number) == self.root_mark => 0,
                Ok(parent) if self.is_ordered && parent >= vertex => {
                    return Err(format!("the parent {number} is not smaller than its child"));
                }
                Ok(parent) if (1..=vertices).contains(&parent) => parent,
                _ => return Err(format!("there is no vertex {number}")),
            });
        }
        if parents.iter().filter(|&&parent| parent == 0).count() != 1 {
            return Err("the tree does not have exactly one root".to_owned());
        } else if parents[0] != 0 && !self.is_root_anywhere {
            return Err("the root is not the first vertex".to_owned());
        }
        // Each walk towards the root marks its vertices. One that meets its own mark is a cycle.
        let mut marks = vec![0; vertices + 1];
        for start in 1..=vertices {
            let mut vertex = start;
            while vertex != 0 && marks[vertex] == 0 {
                (marks[vertex], vertex) = (start, parents[vertex - 1]);
            }
            if marks[vertex] == start {
                return Err("the parents form a cycle".to_owned());
            }
        }
        Ok(parents)
    }
}

/// Removes the vertices at these indices, and renumbers the others. A child goes to its nearest
/// ancestor that is left, and the first vertex with none becomes the root.
pub fn remove_from_tree(parents: &mut Vec<usize>, removed: Range<usize>) {
    let is_removed = |vertex: usize| vertex > 0 && removed.contains(&(vertex - 1));
    for index in 0..parents.len() {
        let mut path = vec![index];
        let mut ancestor = parents[index];
        while is_removed(ancestor) {
            path.push(ancestor - 1);
            ancestor = parents[ancestor - 1];
        }
        path.into_iter().for_each(|index| parents[index] = ancestor);
    }
    parents.drain(removed.clone());
    let mut root = 0;
    for (vertex, parent) in (1..).zip(parents) {
        match *parent {
            0 if root == 0 => root = vertex,
            0 => *parent = root,
            _ if *parent > removed.end => *parent -= removed.len(),
            _ => {}
        }
    }
}
