//! Parses the arguments of graphs, trees and grids.

use super::Parser;
use crate::error::{SpecPlace, SpecResult};
use crate::expression::{Expression, Operator};
use crate::interval::MAX_BOUND;
use crate::syntax::{
    Bounds, CountedValue, GraphItem, GraphShape, GridItem, Numbering, ParentsItem,
};

const GRAPH_OPTIONS: [&str; 8] =
    ["connected", "directed", "acyclic", "weight=", "loops", "multi", "ordered", "from="];
const PARENTS_OPTIONS: [&str; 5] = ["ordered", "root=", "anywhere", "from=", "lines"];
const GRID_OPTIONS: [&str; 6] =
    ["exactly", "border=", "diagonal=", "symmetric", "distinct", "spaced"];

impl Parser {
    /// Parses the arguments of `tree`.
    pub(super) fn tree(&mut self) -> SpecResult<GraphItem> {
        let vertices = self.count()?;
        let edges = Operator::Subtract.of(vertices.clone(), Expression::Number(1));
        let mut tree = self.graph_options(vertices, edges)?;
        tree.shape.is_connected = true;
        tree.shape.is_acyclic = true;
        drop_options_that_make_cycles(&mut tree.shape);
        Ok(tree)
    }

    /// Parses the arguments of `graph`.
    pub(super) fn graph(&mut self) -> SpecResult<GraphItem> {
        let vertices = self.count()?;
        self.expect_symbol(',')?;
        let edges = self.count()?;
        let mut graph = self.graph_options(vertices, edges)?;
        // Ordered edges all lead from a lower to a higher vertex, so they form no directed cycle.
        // Such a graph is written just like an ordered, undirected one that may have cycles.
        if graph.shape.is_ordered && graph.shape.is_directed {
            graph.shape.is_directed = false;
            graph.shape.is_acyclic = false;
        }
        drop_options_that_make_cycles(&mut graph.shape);
        Ok(graph)
    }

    /// Parses the options of a graph or a tree that has these counts.
    fn graph_options(&mut self, vertices: Expression, edges: Expression) -> SpecResult<GraphItem> {
        let mut shape = GraphShape::default();
        let mut numbering = Numbering::FromOne;
        let mut weight = None;
        while let Some(option) = self.next_option(&GRAPH_OPTIONS)? {
            match option {
                "connected" => shape.is_connected = true,
                "directed" => shape.is_directed = true,
                "acyclic" => shape.is_acyclic = true,
                "weight=" => weight = Some(self.int_bounds("a weight")?),
                "loops" => shape.has_loops = true,
                "multi" => shape.has_parallel_edges = true,
                "ordered" => shape.is_ordered = true,
                "from=" => numbering = self.numbering()?,
                _ => unreachable!("`{option}` is not an option"),
            }
        }
        Ok(GraphItem { vertices, edges, shape, numbering, weight })
    }

    /// Parses the 0 or 1 after `from =`.
    fn numbering(&mut self) -> SpecResult<Numbering> {
        let first_label = self.constant(0..=1)?;
        Ok(if first_label == 0 { Numbering::FromZero } else { Numbering::FromOne })
    }

    /// Parses `int(low, high)`, with no options. The error calls it `what`.
    fn int_bounds(&mut self, what: &str) -> SpecResult<Bounds> {
        self.expect_one_of(what, &["int"])?;
        self.in_brackets(Self::bounds)
    }

    /// Parses the arguments of `parents`.
    pub(super) fn parents(&mut self, place: SpecPlace) -> SpecResult<ParentsItem> {
        let mut tree = ParentsItem {
            vertices: self.count()?,
            is_ordered: false,
            root_mark: None,
            is_root_anywhere: false,
            numbering: Numbering::FromOne,
            has_lines: false,
        };
        while let Some(option) = self.next_option(&PARENTS_OPTIONS)? {
            match option {
                "ordered" => tree.is_ordered = true,
                "root=" => tree.root_mark = Some(self.constant(-MAX_BOUND..=0)?),
                "anywhere" => tree.is_root_anywhere = true,
                "from=" => tree.numbering = self.numbering()?,
                "lines" => tree.has_lines = true,
                _ => unreachable!("`{option}` is not an option"),
            }
        }
        if tree.is_root_anywhere && tree.root_mark.is_none() {
            return Err(place.error("`anywhere` needs a `root`, such as `root = 0`"));
        }
        if tree.numbering == Numbering::FromZero && tree.root_mark == Some(0) {
            return Err(place.error("0 is a vertex, so it cannot mark the root"));
        }
        Ok(tree)
    }

    /// Parses the arguments of `grid`.
    pub(super) fn grid(&mut self, place: SpecPlace) -> SpecResult<GridItem> {
        let mut grid = self.grid_without_options()?;
        while let Some(option) = self.next_option(&GRID_OPTIONS)? {
            match option {
                "exactly" => self.in_brackets(|parser| parser.exactly(&mut grid, place))?,
                "border=" => grid.border = Some(self.cell(&mut grid.alphabet)?),
                "diagonal=" => grid.diagonal = Some(self.cell(&mut grid.alphabet)?),
                "symmetric" => grid.is_symmetric = true,
                "distinct" => grid.is_distinct = true,
                "spaced" => grid.is_spaced = true,
                _ => unreachable!("`{option}` is not an option"),
            }
        }
        let exclusive_options = [!grid.counted.is_empty(), grid.is_symmetric, grid.is_distinct];
        if exclusive_options.iter().filter(|&&is_given| is_given).count() > 1 {
            let message = "a grid can have only one of `exactly`, `symmetric` and `distinct`";
            return Err(place.error(message));
        }
        if grid.alphabet.contains(&' ') {
            return Err(place.error("a grid cannot hold a space; use `string` in a `repeat`"));
        }
        Ok(grid)
    }

    /// Parses `rows, columns, "alphabet"` or `rows, columns, int(low, high)`.
    fn grid_without_options(&mut self) -> SpecResult<GridItem> {
        let rows = self.count()?;
        self.expect_symbol(',')?;
        let columns = self.count()?;
        self.expect_symbol(',')?;
        let mut alphabet = Vec::new();
        let bounds = if self.peek().is_text() {
            alphabet = self.alphabet()?;
            let last_index = alphabet.len() as i128 - 1;
            Bounds { low: Expression::Number(0), high: Expression::Number(last_index) }
        } else {
            self.int_bounds("an alphabet or an `int`")?
        };
        Ok(GridItem {
            rows,
            columns,
            alphabet,
            bounds,
            counted: Vec::new(),
            border: None,
            diagonal: None,
            is_symmetric: false,
            is_distinct: false,
            is_spaced: false,
        })
    }

    /// Parses the arguments of `exactly`, and adds them to the grid that begins at `place`.
    fn exactly(&mut self, grid: &mut GridItem, place: SpecPlace) -> SpecResult<()> {
        let value = self.cell(&mut grid.alphabet)?;
        if grid.is_counted(value) {
            return Err(place.error(format!("{} is counted twice", grid.describe(value))));
        }
        self.expect_symbol(',')?;
        let count = self.count()?;
        grid.counted.push(CountedValue { value, count });
        Ok(())
    }

    /// Parses the value of a cell: a number if the alphabet is empty, and otherwise a character,
    /// whose index is returned. A character that the alphabet lacks is added to it.
    fn cell(&mut self, alphabet: &mut Vec<char>) -> SpecResult<i128> {
        if alphabet.is_empty() {
            return self.any_constant();
        }
        let character = self.character()?;
        if let Some(index) = alphabet.iter().position(|&known| known == character) {
            return Ok(index as i128);
        }
        alphabet.push(character);
        Ok(alphabet.len() as i128 - 1)
    }
}

/// A loop is a cycle, and so is a repeated undirected edge. `acyclic` therefore overrides `loops`
/// and, in an undirected graph, `multi`.
fn drop_options_that_make_cycles(shape: &mut GraphShape) {
    if !shape.is_acyclic {
        return;
    }
    shape.has_loops = false;
    if !shape.is_directed {
        shape.has_parallel_edges = false;
    }
}
