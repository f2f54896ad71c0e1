//! Generates, checks and shrinks trees and graphs on the vertices 1 to n.

use std::collections::HashSet;
use std::ops::Range;

use super::tree_form::TreeForm;
use super::union_find::UnionFind;
use crate::random::Random;
use crate::syntax::GraphShape;

/// An edge between two vertices. Its weight is 0 in a graph without weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) weight: i128,
}

/// An edge without its weight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    from: usize,
    to: usize,
}

/// A way in which a list of edges breaks its shape.
pub(crate) struct GraphViolation {
    /// The index of the edge to blame, if a single one is to blame.
    pub(crate) edge: Option<usize>,
    pub(crate) message: &'static str,
}

/// What becomes of a removed vertex's edges.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Removal {
    /// The vertex is merged into a neighbour, which takes over its edges. A tree stays a tree.
    Merge,
    DropEdges,
}

/// The largest vertex that an edge touches, or 0 if there are no edges.
pub(crate) fn largest_vertex(edges: &[Edge]) -> usize {
    edges.iter().map(|edge| edge.from.max(edge.to)).max().unwrap_or(0)
}

impl GraphShape {
    fn is_forest(self) -> bool {
        self.is_acyclic && !self.is_directed
    }

    /// Whether both `u → v` and `v → u` may be edges.
    fn allows_directed_cycles(self) -> bool {
        self.is_directed && !self.is_acyclic
    }

    /// Whether a graph of this shape can have this many vertices and edges.
    pub(crate) fn is_possible(self, vertices: usize, edges: usize) -> bool {
        let fewest = if self.is_connected { vertices.saturating_sub(1) } else { 0 };
        fewest <= edges && edges <= self.most_edges(vertices)
    }

    fn most_edges(self, vertices: usize) -> usize {
        let other_vertices = vertices.saturating_sub(1);
        if self.is_forest() {
            return other_vertices;
        }
        let mut pairs = vertices * other_vertices;
        if !self.allows_directed_cycles() {
            pairs /= 2;
        }
        if self.has_loops {
            pairs += vertices;
        }
        if self.has_parallel_edges && pairs > 0 { usize::MAX } else { pairs }
    }

    /// Returns a key that is equal for two edges exactly when one repeats the other.
    fn edge_key(self, from: usize, to: usize) -> Pair {
        if self.is_directed {
            Pair { from, to }
        } else {
            Pair { from: from.min(to), to: from.max(to) }
        }
    }

    /// Puts the smaller end of each edge first, if the shape demands that.
    pub(crate) fn order_ends(self, edges: &mut [Edge]) {
        if !self.is_ordered {
            return;
        }
        for edge in edges {
            if edge.from > edge.to {
                std::mem::swap(&mut edge.from, &mut edge.to);
            }
        }
    }

    /// Generates `count` edges with no weights. [`Self::is_possible`] must hold for that count.
    ///
    /// The graph grows from a spanning tree of the given form if it must be connected or a forest,
    /// or if the form is a path or a star.
    pub(crate) fn generate(
        self,
        random: &mut Random,
        vertices: usize,
        count: usize,
        form: TreeForm,
    ) -> Vec<Edge> {
        let mut pairs = Vec::new();
        let is_extreme = matches!(form, TreeForm::Path | TreeForm::OrderedPath | TreeForm::Star);
        if self.is_connected || self.is_forest() || is_extreme {
            pairs = spanning_tree(random, vertices, form);
        }
        if pairs.len() > count {
            random.shuffle(&mut pairs);
            pairs.truncate(count);
        } else if pairs.len() < count {
            self.add_pairs(random, &mut pairs, vertices, count);
        }

        // One graph in three keeps the order in which its vertices and edges were made.
        if form != TreeForm::OrderedPath && !random.one_in(3) {
            self.scramble(random, &mut pairs, vertices);
        }
        let mut edges: Vec<Edge> =
            pairs.iter().map(|pair| Edge { from: pair.from, to: pair.to, weight: 0 }).collect();
        self.order_ends(&mut edges);
        edges
    }

    /// Whether a pair may become an edge. Before the graph is scrambled, an edge leads from a lower
    /// to a higher vertex, unless the shape allows loops or directed cycles.
    fn allows(self, pair: Pair) -> bool {
        if pair.from == pair.to {
            return self.has_loops;
        }
        pair.from < pair.to || self.allows_directed_cycles()
    }

    /// Adds random pairs until there are `count`.
    fn add_pairs(self, random: &mut Random, pairs: &mut Vec<Pair>, vertices: usize, count: usize) {
        let mut taken: HashSet<Pair> = pairs.iter().copied().collect();
        // A graph with more than half of all possible edges picks from a list of the free pairs.
        // Drawing pairs at random would take too long to find the last of them.
        let is_dense = !self.has_parallel_edges && count > self.most_edges(vertices) / 2;
        if is_dense {
            let mut free = self.free_pairs(vertices, &taken);
            random.shuffle(&mut free);
            free.truncate(count - pairs.len());
            pairs.extend(free);
        }
        while pairs.len() < count {
            let from = 1 + random.index(vertices);
            let to = 1 + random.index(vertices);
            let pair = Pair { from, to };
            if self.allows(pair) && (self.has_parallel_edges || taken.insert(pair)) {
                pairs.push(pair);
            }
        }
    }

    /// Every pair that is allowed and not yet taken.
    fn free_pairs(self, vertices: usize, taken: &HashSet<Pair>) -> Vec<Pair> {
        let mut free = Vec::new();
        for from in 1..=vertices {
            for to in 1..=vertices {
                let pair = Pair { from, to };
                if self.allows(pair) && !taken.contains(&pair) {
                    free.push(pair);
                }
            }
        }
        free
    }

    /// Renames the vertices, shuffles the edges, and turns about half of the undirected ones round.
    fn scramble(self, random: &mut Random, pairs: &mut [Pair], vertices: usize) {
        let mut names: Vec<usize> = (0..=vertices).collect();
        random.shuffle(&mut names[1..]);
        random.shuffle(pairs);
        for pair in pairs {
            if !self.is_directed && random.one_in(2) {
                std::mem::swap(&mut pair.from, &mut pair.to);
            }
            pair.from = names[pair.from];
            pair.to = names[pair.to];
        }
    }

    /// Fails with the first way in which the edges break this shape.
    pub(crate) fn check(self, vertices: usize, edges: &[Edge]) -> Result<(), GraphViolation> {
        let mut components = UnionFind::new(vertices);
        let mut component_count = vertices;
        let mut seen = HashSet::new();
        // In a forest, a repeated edge is reported as a cycle.
        let looks_for_repeats = !self.has_parallel_edges && !self.is_forest();
        for (index, edge) in edges.iter().enumerate() {
            let blame = |message| GraphViolation { edge: Some(index), message };
            if edge.from == edge.to && !self.has_loops {
                return Err(blame("the edge is a loop"));
            }
            if edge.from > edge.to && self.is_ordered {
                return Err(blame("the larger end of the edge comes first"));
            }
            if looks_for_repeats && !seen.insert(self.edge_key(edge.from, edge.to)) {
                return Err(blame("the edge is there twice"));
            }
            if components.join(edge.from, edge.to) {
                component_count -= 1;
            } else if self.is_forest() {
                return Err(blame("the edge closes a cycle"));
            }
        }
        if self.is_connected && component_count > 1 {
            return Err(GraphViolation { edge: None, message: "the graph is not connected" });
        }
        if self.is_acyclic && self.is_directed && has_directed_cycle(vertices, edges) {
            return Err(GraphViolation { edge: None, message: "the graph has a cycle" });
        }
        Ok(())
    }

    /// Returns the edges that are left when the vertices in `removed` are taken out and the others
    /// are renumbered.
    pub(crate) fn remove_vertices(
        self,
        vertices: usize,
        edges: &[Edge],
        removed: Range<usize>,
        removal: Removal,
    ) -> Vec<Edge> {
        // The root of a vertex's set is the vertex that stands for it from here on.
        let mut merged = UnionFind::new(vertices);
        if removal == Removal::Merge {
            merge_into_neighbours(&mut merged, edges, &removed);
        }
        let mut seen = HashSet::new();
        let mut kept = Vec::new();
        for edge in edges {
            let from = merged.find(edge.from);
            let to = merged.find(edge.to);
            let has_lost_an_end = removed.contains(&from) || removed.contains(&to);
            let has_become_a_loop = from == to && edge.from != edge.to;
            if has_lost_an_end || has_become_a_loop {
                continue;
            }
            if self.has_parallel_edges || seen.insert(self.edge_key(from, to)) {
                kept.push(Edge {
                    from: renumbered(from, &removed),
                    to: renumbered(to, &removed),
                    weight: edge.weight,
                });
            }
        }
        kept
    }
}

/// Draws a parent for each vertex after the first, and returns the edges from parent to child.
fn spanning_tree(random: &mut Random, vertices: usize, form: TreeForm) -> Vec<Pair> {
    let mut pairs = Vec::with_capacity(vertices.saturating_sub(1));
    for vertex in 2..=vertices {
        pairs.push(Pair { from: form.draw_parent(random, vertex), to: vertex });
    }
    pairs
}

/// Puts each removed vertex that has an edge into the set of a neighbour.
fn merge_into_neighbours(merged: &mut UnionFind, edges: &[Edge], removed: &Range<usize>) {
    for edge in edges {
        let from = merged.find(edge.from);
        let to = merged.find(edge.to);
        if removed.contains(&from) {
            merged.join(from, to);
        } else if removed.contains(&to) {
            merged.join(to, from);
        }
    }
}

/// The number that a vertex has once the gap left by the removed ones is closed.
fn renumbered(vertex: usize, removed: &Range<usize>) -> usize {
    if vertex >= removed.end { vertex - removed.len() } else { vertex }
}

/// Whether a directed graph has a cycle, which is when a topological sort leaves vertices over.
fn has_directed_cycle(vertices: usize, edges: &[Edge]) -> bool {
    let mut successors = vec![Vec::new(); vertices + 1];
    let mut in_degree = vec![0; vertices + 1];
    for edge in edges {
        successors[edge.from].push(edge.to);
        in_degree[edge.to] += 1;
    }
    let mut sources: Vec<usize> = (1..=vertices).filter(|&vertex| in_degree[vertex] == 0).collect();
    while let Some(source) = sources.pop() {
        for &next in &successors[source] {
            in_degree[next] -= 1;
            if in_degree[next] == 0 {
                sources.push(next);
            }
        }
    }
    in_degree.iter().any(|&degree| degree > 0)
}
