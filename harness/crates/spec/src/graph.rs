//! Generates, checks and shrinks trees and graphs on the vertices 1 to n.

use std::collections::HashSet;

use super::random::Random;
use super::syntax::GraphShape;

/// An edge between two vertices. Its weight is 0 in a graph without weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub weight: i128,
}

/// A union-find structure that tracks which vertices are connected. It holds each vertex's parent.
struct UnionFind(Vec<usize>);

impl UnionFind {
    fn new(vertices: usize) -> Self {
        Self((0..=vertices).collect())
    }

    fn find(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Joins the sets of `a` and `b` under the root of `b`. Returns false if they were one set
    /// already.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a] = b;
        a != b
    }
}

/// The form of a random tree: a path (0 and 1), a star (2), a binary tree (3), a deep tree (4) or
/// any tree.
#[derive(Clone, Copy)]
pub struct TreeForm(u64);

impl TreeForm {
    /// With `is_biased`, the special forms are common.
    pub fn draw(random: &mut Random, is_biased: bool) -> Self {
        Self(if is_biased { random.below(8) } else { 7 })
    }

    /// Draws a parent that is smaller than `vertex`, which is at least 2.
    pub fn parent(self, random: &mut Random, vertex: usize) -> usize {
        match self.0 {
            0 | 1 => vertex - 1,
            2 => 1,
            3 => vertex / 2,
            4 => vertex.saturating_sub(1 + random.index(3)).max(1),
            _ => 1 + random.index(vertex - 1),
        }
    }
}

impl GraphShape {
    /// Puts the smaller end of each edge first, if the shape demands that.
    pub fn order_ends(self, edges: &mut [Edge]) {
        for edge in edges.iter_mut().filter(|edge| self.is_ordered && edge.from > edge.to) {
            (edge.from, edge.to) = (edge.to, edge.from);
        }
    }
    fn is_forest(self) -> bool {
        self.is_acyclic && !self.is_directed
    }

    /// Returns the fewest and the most edges that a graph of this shape can have.
    pub fn edge_range(self, vertices: usize) -> (usize, usize) {
        let tree = vertices.saturating_sub(1);
        let pairs = vertices * tree / if self.is_directed && !self.is_acyclic { 1 } else { 2 }
            + if self.has_loops { vertices } else { 0 };
        let most = match pairs {
            _ if self.is_forest() => tree,
            1.. if self.has_parallel_edges => usize::MAX,
            _ => pairs,
        };
        (if self.is_connected { tree } else { 0 }, most)
    }

    /// Returns a key that is equal for two edges exactly when one repeats the other.
    fn edge_key(self, from: usize, to: usize) -> (usize, usize) {
        if self.is_directed { (from, to) } else { (from.min(to), from.max(to)) }
    }

    /// Generates `count` edges, which must be within [`Self::edge_range`]. With `is_biased`,
    /// special forms such as paths and stars are common.
    pub fn generate(
        self,
        random: &mut Random,
        vertices: usize,
        count: usize,
        is_biased: bool,
    ) -> Vec<Edge> {
        // Until the vertices are renamed at the end, an edge leads from a lower to a higher number,
        // unless the shape allows loops or directed cycles.
        let form = TreeForm::draw(random, is_biased);
        let mut pairs: Vec<(usize, usize)> = Vec::new();
        if self.is_connected || self.is_forest() || form.0 < 3 {
            pairs = (2..=vertices).map(|vertex| (form.parent(random, vertex), vertex)).collect();
        }
        if pairs.len() > count {
            random.shuffle(&mut pairs);
            pairs.truncate(count);
        }
        let may_go_back = self.is_directed && !self.is_acyclic;
        let is_allowed = |&(from, to): &(usize, usize)| {
            from < to || (from == to && self.has_loops) || (from > to && may_go_back)
        };
        if pairs.len() < count {
            let mut taken: HashSet<(usize, usize)> = pairs.iter().copied().collect();
            // Drawing at random would take too long to find the last free pairs of a dense graph.
            if !self.has_parallel_edges && count > self.edge_range(vertices).1 / 2 {
                let mut free: Vec<_> = (1..=vertices)
                    .flat_map(|from| (1..=vertices).map(move |to| (from, to)))
                    .filter(|pair| is_allowed(pair) && !taken.contains(pair))
                    .collect();
                random.shuffle(&mut free);
                pairs.extend(free.into_iter().take(count - pairs.len()));
            }
            while pairs.len() < count {
                let pair = (1 + random.index(vertices), 1 + random.index(vertices));
                pairs.extend(Some(pair).filter(|pair| {
                    is_allowed(pair) && (self.has_parallel_edges || taken.insert(*pair))
                }));
            }
        }

        let mut names: Vec<usize> = (0..=vertices).collect();
        let is_scrambled = random.below(3) > 0;
        if is_scrambled {
            random.shuffle(&mut names[1..]);
            random.shuffle(&mut pairs);
        }
        let edge = |(from, to): (usize, usize)| {
            let (from, to) = if is_scrambled && !self.is_directed && random.below(2) == 0 {
                (to, from)
            } else {
                (from, to)
            };
            Edge { from: names[from], to: names[to], weight: 0 }
        };
        let mut edges: Vec<Edge> = pairs.into_iter().map(edge).collect();
        self.order_ends(&mut edges);
        edges
    }

    /// Returns the first way in which the edges break this shape: the index of the edge to blame,
    /// if a single one is, and a message.
    pub fn find_violation(
        self,
        vertices: usize,
        edges: &[Edge],
    ) -> Option<(Option<usize>, &'static str)> {
        let (mut components, mut seen, mut joins) = (UnionFind::new(vertices), HashSet::new(), 0);
        for (index, &Edge { from, to, .. }) in edges.iter().enumerate() {
            let is_join = components.join(from, to);
            joins += usize::from(is_join);
            if from == to && !self.has_loops {
                return Some((Some(index), "the edge is a loop"));
            } else if from > to && self.is_ordered {
                return Some((Some(index), "the larger end of the edge comes first"));
            } else if !self.has_parallel_edges
                && !self.is_forest()
                && !seen.insert(self.edge_key(from, to))
            {
                return Some((Some(index), "the edge is there twice"));
            } else if self.is_forest() && !is_join {
                return Some((Some(index), "the edge closes a cycle"));
            }
        }
        if self.is_connected && joins + 1 < vertices {
            return Some((None, "the graph is not connected"));
        }
        (self.is_acyclic && self.is_directed && has_cycle(vertices, edges))
            .then_some((None, "the graph has a cycle"))
    }

    /// Returns the edges that are left when the vertices in `removed` are taken out and the others
    /// are renumbered. With `merges`, each removed vertex is merged into a neighbour, so that a
    /// tree stays a tree; otherwise its edges are dropped.
    pub fn remove_vertices(
        self,
        vertices: usize,
        edges: &[Edge],
        removed: std::ops::Range<usize>,
        merges: bool,
    ) -> Vec<Edge> {
        let mut components = UnionFind::new(vertices);
        for edge in edges.iter().filter(|_| merges) {
            let (from, to) = (components.find(edge.from), components.find(edge.to));
            if removed.contains(&from) {
                components.join(from, to);
            } else if removed.contains(&to) {
                components.join(to, from);
            }
        }
        let mut seen = HashSet::new();
        let kept = |edge: &Edge| {
            let (from, to) = (components.find(edge.from), components.find(edge.to));
            let is_kept = !removed.contains(&from)
                && !removed.contains(&to)
                && (from != to || edge.from == edge.to)
                && (self.has_parallel_edges || seen.insert(self.edge_key(from, to)));
            let renamed =
                |vertex| if vertex >= removed.end { vertex - removed.len() } else { vertex };
            is_kept.then(|| Edge { from: renamed(from), to: renamed(to), weight: edge.weight })
        };
        edges.iter().filter_map(kept).collect()
    }
}

/// Whether a directed graph has a cycle, which is when a topological sort leaves vertices over.
fn has_cycle(vertices: usize, edges: &[Edge]) -> bool {
    let (mut successors, mut in_degree) = (vec![Vec::new(); vertices + 1], vec![0; vertices + 1]);
    for edge in edges {
        successors[edge.from].push(edge.to);
        in_degree[edge.to] += 1;
    }
    let mut free: Vec<usize> = (1..=vertices).filter(|&vertex| in_degree[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &next in &successors[vertex] {
            in_degree[next] -= 1;
            free.extend((in_degree[next] == 0).then_some(next));
        }
    }
    in_degree.iter().any(|&count| count > 0)
}
