//! Parses the arguments of graphs, trees and grids.

use super::SpecParser;
use crate::expression::{Expression, MAX_BOUND, Operator};
use crate::lex::Token;
use crate::syntax::{Bounds, GraphShape, GridItem, ItemKind, ParentsShape, SpecPlace, SpecResult};

impl SpecParser {
    /// Parses the arguments of `graph` or `tree`.
    pub(super) fn graph(&mut self, is_tree: bool) -> SpecResult<ItemKind> {
        let vertices = self.count()?;
        let edges = if is_tree {
            Operator::Subtract.of(vertices.clone(), Expression::Number(1))
        } else {
            self.expect_symbol(',').and_then(|()| self.count())?
        };
        let mut shape =
            GraphShape { is_connected: is_tree, is_acyclic: is_tree, ..GraphShape::default() };
        let mut weight = None;
        let options =
            ["connected", "directed", "acyclic", "weight=", "loops", "multi", "ordered", "from="];
        while let Some(option) = self.option(&options)? {
            match option {
                "connected" => shape.is_connected = true,
                "directed" => shape.is_directed = true,
                "acyclic" => shape.is_acyclic = true,
                "loops" => shape.has_loops = true,
                "multi" => shape.has_parallel_edges = true,
                "ordered" => shape.is_ordered = true,
                "from" => shape.counts_from_zero = self.constant(0..=1)? == 0,
                _ => weight = Some(self.int_bounds("a weight")?),
            }
        }
        // Ordered edges all lead one way, so their direction adds nothing, and rules out cycles.
        if shape.is_ordered && shape.is_directed && !is_tree {
            (shape.is_directed, shape.is_acyclic) = (false, false);
        }
        // A loop is a cycle, and so is a repeated undirected edge, so `acyclic` overrides `loops`
        // and, in an undirected graph, `multi`.
        shape.has_loops &= !shape.is_acyclic;
        shape.has_parallel_edges &= !shape.is_acyclic || shape.is_directed;
        Ok(ItemKind::Graph { vertices, edges, shape, weight })
    }

    /// Parses `int(low, high)`. The error calls it `what`.
    fn int_bounds(&mut self, what: &str) -> SpecResult<Bounds> {
        self.expect_word(what, &["int"]).and_then(|_| self.expect_symbol('('))?;
        let bounds = self.bounds()?;
        self.expect_symbol(')').map(|()| bounds)
    }

    pub(super) fn parents(&mut self, place: SpecPlace) -> SpecResult<ItemKind> {
        let (vertices, mut shape) = (self.count()?, ParentsShape::default());
        while let Some(option) = self.option(&["ordered", "root=", "anywhere", "from=", "lines"])? {
            match option {
                "ordered" => shape.is_ordered = true,
                "root" => shape.root_mark = Some(self.constant(-MAX_BOUND..=0)?),
                "anywhere" => shape.is_root_anywhere = true,
                "from" => shape.counts_from_zero = self.constant(0..=1)? == 0,
                _ => shape.has_lines = true,
            }
        }
        match shape.root_mark {
            None if shape.is_root_anywhere => {
                Err(place.error("`anywhere` needs a `root`, such as `root = 0`"))
            }
            Some(0) if shape.counts_from_zero => {
                Err(place.error("0 is a vertex, so it cannot mark the root"))
            }
            _ => Ok(ItemKind::Parents { vertices, shape }),
        }
    }

    pub(super) fn grid(&mut self, place: SpecPlace) -> SpecResult<GridItem> {
        let rows = self.count()?;
        let columns = self.expect_symbol(',').and_then(|()| self.count())?;
        self.expect_symbol(',')?;
        let (alphabet, bounds) = if matches!(self.peek(0), Token::Text(_)) {
            let alphabet = self.alphabet()?;
            let [low, high] = [0, alphabet.len() as i128 - 1].map(Expression::Number);
            (alphabet, Bounds { low, high })
        } else {
            (Vec::new(), self.int_bounds("an alphabet or an `int`")?)
        };
        let mut grid = GridItem {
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
        };
        while let Some(option) =
            self.option(&["exactly", "border=", "diagonal=", "symmetric", "distinct", "spaced"])?
        {
            match option {
                "exactly" => {
                    let value =
                        self.expect_symbol('(').and_then(|()| self.cell(&mut grid.alphabet))?;
                    if grid.is_counted(value) {
                        return Err(
                            place.error(format!("{} is counted twice", grid.describe(value)))
                        );
                    }
                    grid.counted
                        .push((value, self.expect_symbol(',').and_then(|()| self.count())?));
                    self.expect_symbol(')')?;
                }
                "border" => grid.border = Some(self.cell(&mut grid.alphabet)?),
                "diagonal" => grid.diagonal = Some(self.cell(&mut grid.alphabet)?),
                "symmetric" => grid.is_symmetric = true,
                "distinct" => grid.is_distinct = true,
                _ => grid.is_spaced = true,
            }
        }
        if [grid.is_symmetric, grid.is_distinct, !grid.counted.is_empty()]
            .iter()
            .filter(|&&has| has)
            .count()
            > 1
        {
            Err(place.error("a grid can have only one of `exactly`, `symmetric` and `distinct`"))
        } else if grid.alphabet.contains(&' ') {
            Err(place.error("a grid cannot hold a space; use `string` in a `repeat`"))
        } else {
            Ok(grid)
        }
    }

    /// Parses the value of a cell. A character that the alphabet lacks is added to it.
    pub(super) fn cell(&mut self, alphabet: &mut Vec<char>) -> SpecResult<i128> {
        if alphabet.is_empty() {
            return self.constant(-MAX_BOUND..=MAX_BOUND);
        }
        let place = self.place();
        let character: char =
            self.expect_string()?.parse().map_err(|_| place.error("a cell is one character"))?;
        let index = alphabet.iter().position(|&known| known == character).unwrap_or(alphabet.len());
        alphabet.extend((index == alphabet.len()).then_some(character));
        Ok(index as i128)
    }
}
