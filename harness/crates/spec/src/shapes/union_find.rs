//! A union-find structure, which tracks which vertices of a graph are connected.

/// Disjoint sets of the vertices 1 to n. Each set is named by one of its vertices, its root.
pub(super) struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    /// Puts each vertex in a set of its own.
    pub(super) fn new(vertices: usize) -> Self {
        Self { parents: (0..=vertices).collect() }
    }

    /// Returns the root of the vertex's set, and halves the path to it.
    pub(super) fn find(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            let grandparent = self.parents[self.parents[vertex]];
            self.parents[vertex] = grandparent;
            vertex = grandparent;
        }
        vertex
    }

    /// Joins the sets of `a` and `b` under the root of `b`. Returns false if they were one set
    /// already.
    pub(super) fn join(&mut self, a: usize, b: usize) -> bool {
        let root_of_a = self.find(a);
        let root_of_b = self.find(b);
        self.parents[root_of_a] = root_of_b;
        root_of_a != root_of_b
    }
}
