//! Reads graphs, trees and grids, and checks that they have the shape that the spec demands.

use std::collections::HashSet;

use super::lists::DeferredRange;
use super::{ValidationResult, Validator};
use crate::expression::{Expression, Operator};
use crate::generate::MAX_VALUES;
use crate::input::Value;
use crate::interval::Interval;
use crate::notation::{Layout, Notation};
use crate::shapes::binary_tree::{self, TreeNode};
use crate::shapes::graph::{Edge, largest_vertex};
use crate::syntax::{GraphItem, GridItem, IntsItem, ListRules, Numbering, Order, ParentsItem};

/// No vertex may be above this, because checking a graph takes memory for each vertex. No generated
/// graph has more vertices.
const MAX_VERTEX: i128 = MAX_VALUES as i128;
/// An edge is written as this many vertices, and then its weight if it has one.
const ENDS_PER_EDGE: usize = 2;

/// How the edges of one graph are written.
struct EdgeFormat {
    numbering: Numbering,
    /// The numbers that may stand for a vertex.
    labels: Interval,
    /// The range of the weights, or the error in working it out. That error is raised only when a weight is
    /// read, so a graph with no edges never meets it.
    weights: Option<DeferredRange>,
    notation: Notation,
}

impl Validator<'_, '_> {
    pub(super) fn graph(
        &mut self,
        graph: &GraphItem,
        notation: Notation,
    ) -> ValidationResult<Value> {
        let numbering = graph.numbering;
        let last_vertex = self.interval(&graph.vertices)?.high.min(MAX_VERTEX);
        let format = EdgeFormat {
            numbering,
            labels: Interval::new(numbering.label_of(1), numbering.label_of(last_vertex)),
            weights: graph.weight.as_ref().map(|bounds| self.range(bounds)),
            notation,
        };

        let mut edges = Vec::new();
        let mut edge_offsets = Vec::new();
        let read_edge = |validator: &mut Self| {
            edges.push(validator.edge(&format)?);
            edge_offsets.push(validator.offset);
            Ok(())
        };
        if notation == Notation::Json {
            self.read_list(&graph.edges, Layout::JsonArray, read_edge)?;
        } else {
            let read_one = |trial: &mut Self| trial.edge(&format);
            let has_more = |validator: &mut Self, _| validator.can_read(read_one);
            self.read_counted(&graph.edges, "edges", has_more, read_edge)?;
        }

        let vertices = self.vertex_count(graph, &edges)?;
        if let Err(violation) = graph.shape.check(vertices, &edges) {
            if let Some(index) = violation.edge {
                self.offset = edge_offsets[index];
            }
            return Err(self.violation(violation.message));
        }
        Ok(Value::Edges(edges))
    }

    fn edge(&mut self, format: &EdgeFormat) -> ValidationResult<Edge> {
        let length = if format.weights.is_some() { ENDS_PER_EDGE + 1 } else { ENDS_PER_EDGE };
        let length = Expression::Number(length as i128);
        let mut numbers = Vec::new();
        self.skip_whitespace();
        self.read_list(&length, Layout::of_row(format.notation), |validator| {
            let range = match &format.weights {
                Some(weights) if numbers.len() >= ENDS_PER_EDGE => weights.clone()?,
                _ => format.labels,
            };
            numbers.push(validator.integer(range, format.notation)?);
            Ok(())
        })?;
        if format.notation != Notation::Json {
            self.expect_line_end()?;
        }
        Ok(Edge {
            from: format.numbering.vertex_of(numbers[0]) as usize,
            to: format.numbering.vertex_of(numbers[1]) as usize,
            weight: numbers.get(ENDS_PER_EDGE).copied().unwrap_or(0),
        })
    }

    /// The fewest vertices that a graph with these edges can have. The count may be known only now: after
    /// `let n = int(2, 9)`, the input does not print `n`, and `tree(n)` learns it from the number of edges.
    /// So the edges' ends are checked against the count again.
    fn vertex_count(&self, graph: &GraphItem, edges: &[Edge]) -> ValidationResult<usize> {
        let possible = self.interval(&graph.vertices)?;
        let largest = largest_vertex(edges);
        if largest as i128 > possible.high {
            let vertex = graph.numbering.label_of(largest as i128);
            let bound = graph.numbering.label_of(possible.high);
            return Err(self.violation(format!("vertex {vertex} is above the upper bound {bound}")));
        }
        let fewest = possible.low.clamp(0, MAX_VERTEX) as usize;
        Ok(largest.max(fewest))
    }

    pub(super) fn parents(
        &mut self,
        tree: &ParentsItem,
        layout: Layout,
        notation: Notation,
    ) -> ValidationResult<Value> {
        let omitted_roots = if tree.root_mark.is_some() { 0 } else { 1 };
        let count = Operator::Subtract.of(tree.vertices.clone(), Expression::Number(omitted_roots));
        let labels = self.any_ints(&count, layout, notation)?;
        let parents = tree.read_labels(&labels).map_err(|why| self.violation(why))?;
        Ok(Value::Parents(parents))
    }

    pub(super) fn grid(
        &mut self,
        grid: &GridItem,
        layout: Layout,
        notation: Notation,
    ) -> ValidationResult<Value> {
        let mut rows = Vec::new();
        let mut row_offsets = Vec::new();
        self.read_list(&grid.rows, layout, |validator| {
            row_offsets.push(validator.offset);
            rows.push(validator.grid_row(grid, notation)?);
            Ok(())
        })?;

        let range = self.range(&grid.bounds)?;
        let occurrences = match grid.check(&rows, range) {
            Ok(occurrences) => occurrences,
            Err(violation) => {
                if let Some(&offset) = row_offsets.get(violation.row) {
                    self.offset = offset;
                }
                return Err(self.violation(violation.message));
            }
        };
        for (counted, found) in grid.counted.iter().zip(occurrences) {
            let what = format!("cells with {}", grid.describe(counted.value));
            self.check_count(&counted.count, found as i128, &what)?;
        }
        Ok(Value::from_rows(rows))
    }

    fn grid_row(&mut self, grid: &GridItem, notation: Notation) -> ValidationResult<Vec<i128>> {
        let layout = Layout::of_row(notation);
        if grid.alphabet.is_empty() {
            return self.any_ints(&grid.columns, layout, notation);
        }
        if !grid.is_spaced {
            return self.string(&grid.columns, &grid.alphabet, notation);
        }
        // Each cell is a string of one character.
        let mut row = Vec::new();
        self.read_list(&grid.columns, layout, |validator| {
            let cell = validator.string(&Expression::Number(1), &grid.alphabet, notation)?;
            row.extend(cell);
            Ok(())
        })?;
        Ok(row)
    }

    /// Reads a binary tree that is written level by level, as in `[1,null,2,3]`.
    pub(super) fn binary_tree(&mut self, tree: &IntsItem) -> ValidationResult<Value> {
        let range: DeferredRange = self.range(&tree.bounds);
        let mut levels = Vec::new();
        self.read_json_array(|validator| {
            if validator.eat("null") {
                levels.push(None);
            } else {
                levels.push(Some(validator.integer(range.clone()?, Notation::Json)?));
            }
            Ok(())
        })?;
        let Some(nodes) = binary_tree::from_levels(&levels) else {
            return Err(self.violation("a node of the tree has no parent"));
        };
        self.check_count(&tree.count, nodes.len() as i128, "nodes")?;
        self.check_node_values(&nodes, tree.rules)?;
        Ok(Value::Nodes(nodes))
    }

    /// Checks `distinct` and `search` on a tree's nodes, which are listed from left to right.
    fn check_node_values(&self, nodes: &[TreeNode], rules: ListRules) -> ValidationResult<()> {
        if rules.is_distinct {
            let mut seen = HashSet::new();
            for node in nodes {
                if !seen.insert(node.value) {
                    return Err(self.repeated_number(node.value));
                }
            }
        }
        if rules.order == Order::Ascending && !nodes.is_sorted_by_key(|node| node.value) {
            return Err(self.violation("the tree is not a search tree"));
        }
        Ok(())
    }
}
