//! Reads the rows of a list as the edges of graphs, and tells what holds of all those graphs.

use std::collections::HashSet;

use harness_spec::{Spec, Style};

use crate::infer::fields::{FieldKind, Fields, Spread};
use crate::infer::formula::{FieldId, Formula};

/// A graph whose size is not in the input has at most this many vertices. It is a rule of thumb.
const MOST_CONSTANT_VERTICES: i128 = 100;

/// The columns of a list that hold the two ends of each edge.
#[derive(Clone, Copy)]
pub(super) struct EdgeColumns {
    pub(super) from: FieldId,
    pub(super) to: FieldId,
}

impl EdgeColumns {
    /// Returns `None` unless the rows are two integers and perhaps a weight. Rows that end with a
    /// sentinel or with the input are never edges.
    pub(super) fn of(fields: &Fields, list: FieldId) -> Option<Self> {
        let row = &fields[fields.element(list)?];
        let is_uncounted = matches!(fields[list].kind, FieldKind::List(Spread::Until(_)));
        let is_row_of_integers = row.kind == FieldKind::Tuple
            && row.children.iter().all(|&column| fields[column].is_integer());
        if is_uncounted || !is_row_of_integers {
            return None;
        }
        match row.children[..] {
            [from, to] | [from, to, _] => Some(Self { from, to }),
            _ => None,
        }
    }
}

/// An edge of a sample. Its vertices are numbered from 1, even if the input counts from 0.
#[derive(Clone, Copy)]
struct Edge {
    from: i128,
    to: i128,
}

struct Graph {
    vertex_count: i128,
    edges: Vec<Edge>,
}

impl Graph {
    /// The graph as an input: a line `n m`, and then a line for each edge.
    fn text(&self) -> String {
        let mut text = format!("{} {}\n", self.vertex_count, self.edges.len());
        for edge in &self.edges {
            text += &format!("{} {}\n", edge.from, edge.to);
        }
        text
    }
}

/// The graphs that one list holds in all inputs.
pub(super) struct SeenGraphs {
    pub(super) columns: EdgeColumns,
    /// The formula for the number of vertices.
    pub(super) vertices: Formula,
    pub(super) counts_from_zero: bool,
    graphs: Vec<Graph>,
}

impl SeenGraphs {
    /// Takes the vertices from the bounds of the ends, as in `1 <= u, v <= n` or `0 <= u, v < n`.
    pub(super) fn from_bounds(fields: &Fields, list: FieldId) -> Option<Self> {
        let columns = EdgeColumns::of(fields, list)?;
        let from = &fields[columns.from].facts;
        let to = &fields[columns.to].facts;
        let first_vertex =
            from.lower_bounds.first().or(from.implied_lower_bound.as_ref())?.constant()?;
        let last_vertex = to.upper_bounds.first().or(to.implied_upper_bound.as_ref())?;
        if !(0..=1).contains(&first_vertex) {
            return None;
        }
        // Two numbers with a constant bound are usually a point, whose coordinates may be equal.
        if let Some(last) = last_vertex.constant()
            && (last > MOST_CONSTANT_VERTICES
                || !fields.are_said_to_differ(columns.from, columns.to))
        {
            return None;
        }
        let vertices = last_vertex.clone().plus(1 - first_vertex);
        Self::read(fields, list, columns, vertices, first_vertex == 0)
    }

    /// Takes the number of vertices to be the earlier number that suits the edges best.
    pub(super) fn from_values(fields: &Fields, list: FieldId) -> Option<Self> {
        let columns = EdgeColumns::of(fields, list)?;
        let counts_from_zero =
            fields[columns.from].numbers.contains(&0) || fields[columns.to].numbers.contains(&0);
        let length = fields[list].facts.exact.as_ref();

        let mut vertex_counts: Vec<Formula> =
            fields.size_candidates(list).into_iter().map(Formula::Field).collect();
        // A function may be given the edges of a tree and no `n`. The number of vertices is then
        // the length of the list, for which `Formula::Field(list)` stands, plus one.
        if fields.is_json && length.is_none() {
            vertex_counts.push(Formula::Field(list).plus(1));
        }
        vertex_counts
            .into_iter()
            .filter_map(|vertices| Self::read(fields, list, columns, vertices, counts_from_zero))
            .min_by_key(|seen| Unlikeliness {
                also_counts_edges: Some(&seen.vertices) == length,
                is_no_counted_tree: !seen.are_trees_with_stated_size(),
                vertex_count: seen.vertex_count(),
            })
    }

    /// Reads the rows as graphs that have `vertices` vertices. Returns `None` if some end is not
    /// one of those vertices.
    fn read(
        fields: &Fields,
        list: FieldId,
        columns: EdgeColumns,
        vertices: Formula,
        counts_from_zero: bool,
    ) -> Option<Self> {
        let shift = if counts_from_zero { 1 } else { 0 };
        let ends = fields[columns.from].numbers.iter().zip(fields[columns.to].numbers.iter());
        let all_edges: Vec<Edge> =
            ends.map(|(from, to)| Edge { from: from + shift, to: to + shift }).collect();

        let vertex_counts = fields.values_at(&vertices, list)?;
        let edge_lists = fields.runs(columns.from, &all_edges);
        let mut graphs = Vec::new();
        for (vertex_count, edges) in vertex_counts.into_iter().zip(edge_lists) {
            graphs.push(Graph { vertex_count, edges: edges.to_vec() });
        }
        let seen = Self { columns, vertices, counts_from_zero, graphs };
        // These options allow any edge at all, so only the range of the ends is checked.
        seen.all_fit("directed, loops, multi").then_some(seen)
    }

    /// Whether a spec's `graph` with these options accepts every graph. The validator of specs is
    /// asked, so that the options are not defined a second time here. `10^7` only stands for any
    /// size.
    fn all_fit(&self, options: &str) -> bool {
        let text = format!("n = int(0, 10^7), m = int(0, 10^7)\ngraph(n, m, {options})");
        let Ok(spec) = Spec::parse(&text) else { return false };
        self.graphs.iter().all(|graph| spec.validate(&graph.text(), Style::Plain).is_ok())
    }

    pub(super) fn are_trees(&self) -> bool {
        self.all_fit("connected, acyclic")
    }

    /// Whether all graphs are trees, and their number of vertices is a bare field such as `n`.
    fn are_trees_with_stated_size(&self) -> bool {
        self.vertices.field().is_some() && self.are_trees()
    }

    pub(super) fn are_connected(&self) -> bool {
        self.all_fit("connected, directed, loops, multi")
    }

    pub(super) fn have_no_directed_cycle(&self) -> bool {
        self.all_fit("directed, acyclic, multi")
    }

    /// Whether some graph joins two vertices twice, in the same or in opposite directions.
    pub(super) fn have_parallel_or_opposite_edges(&self) -> bool {
        !self.all_fit("loops")
    }

    /// Whether some graph has the same edge twice, in the same direction.
    pub(super) fn have_repeated_edges(&self) -> bool {
        !self.all_fit("directed, loops")
    }

    pub(super) fn have_loops(&self) -> bool {
        self.edges().any(|edge| edge.from == edge.to)
    }

    /// Whether no edge names its larger end first.
    pub(super) fn have_ascending_edges(&self) -> bool {
        self.edges().all(|edge| edge.from <= edge.to)
    }

    /// Whether no two edges lead to one vertex, as when each leads from a parent to its child.
    pub(super) fn have_one_parent_at_most(&self) -> bool {
        self.graphs.iter().all(|graph| {
            let children: HashSet<i128> = graph.edges.iter().map(|edge| edge.to).collect();
            children.len() == graph.edges.len()
        })
    }

    /// The number of edges in all graphs together.
    pub(super) fn edge_count(&self) -> usize {
        self.edges().count()
    }

    /// The number of vertices in all graphs together.
    pub(super) fn vertex_count(&self) -> i128 {
        self.graphs.iter().map(|graph| graph.vertex_count).sum()
    }

    /// How many of those vertices are the end of some edge.
    pub(super) fn touched_vertex_count(&self) -> i128 {
        let mut count = 0;
        for graph in &self.graphs {
            let ends: HashSet<i128> =
                graph.edges.iter().flat_map(|edge| [edge.from, edge.to]).collect();
            count += ends.len() as i128;
        }
        count
    }

    fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.graphs.iter().flat_map(|graph| &graph.edges)
    }
}

/// What speaks against a formula being the number of vertices, the weightiest point first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Unlikeliness {
    /// Whether the same formula is also the number of rows.
    also_counts_edges: bool,
    /// It is false if the formula is a number in the input, and makes every graph a tree.
    is_no_counted_tree: bool,
    /// The fewer vertices there are, the more closely they bound the ends.
    vertex_count: i128,
}
