//! Reads graphs, trees and grids, and checks that they have the shape that the spec demands.

use std::collections::HashSet;

use super::{SpecValidator, ValidationResult};
use crate::binary_tree::from_levels;
use crate::expression::{Expression, Interval, Operator};
use crate::generate::MAX_VALUES;
use crate::graph::Edge;
use crate::input::{Notation, Value};
use crate::syntax::{Bounds, GraphShape, GridItem, ListShape, ParentsShape};

impl SpecValidator<'_, '_> {
    pub(super) fn graph(
        &mut self,
        [vertices, count]: [&Expression; 2],
        shape: GraphShape,
        weight: Option<&Bounds>,
        notation: Notation,
    ) -> ValidationResult<Vec<Edge>> {
        let shift = i128::from(shape.counts_from_zero);
        let ends = (1 - shift, self.interval(vertices)?.1.min(MAX_VALUES as i128) - shift);
        let fields: Vec<ValidationResult<Interval>> = [Ok(ends), Ok(ends)]
            .into_iter()
            .chain(weight.map(|weight| self.bounds(weight)))
            .collect();
        let read_edge = |validator: &mut Self| {
            let mut numbers = Vec::new();
            validator.skip_spaces(true);
            validator.list(
                &Expression::Number(fields.len() as i128),
                (notation, false),
                |validator| {
                    let bounds = fields[numbers.len().min(fields.len() - 1)].clone()?;
                    validator.number("", bounds, 0, notation).map(|number| numbers.push(number))
                },
            )?;
            if notation != Notation::Json {
                validator.end_line()?;
            }
            let [from, to] = [0, 1].map(|end| (numbers[end] + shift) as usize);
            Ok(Edge { from, to, weight: numbers.get(2).copied().unwrap_or(0) })
        };
        let (mut edges, mut places) = (Vec::new(), Vec::new());
        let keep = |validator: &mut Self| {
            edges.push(read_edge(validator)?);
            places.push(validator.offset);
            Ok(())
        };
        if notation == Notation::Json {
            self.list(count, (notation, false), keep)?
        } else {
            self.read_counted(count, "edges", |validator, _| validator.can_read(read_edge), keep)?
        }

        let (fewest, most) = self.interval(vertices)?;
        let used = edges.iter().map(|edge| edge.from.max(edge.to)).max().unwrap_or(0);
        if used as i128 > most {
            return self.fail(format!(
                "vertex {} is above the upper bound {}",
                used as i128 - shift,
                most - shift
            ));
        }
        let Some((edge, why)) =
            shape.find_violation(used.max(fewest.clamp(0, MAX_VALUES as i128) as usize), &edges)
        else {
            return Ok(edges);
        };
        self.offset = edge.map_or(self.offset, |edge| places[edge]);
        self.fail(why)
    }

    pub(super) fn parents(
        &mut self,
        vertices: &Expression,
        shape: ParentsShape,
        notation: Notation,
    ) -> ValidationResult<Vec<usize>> {
        let count = Operator::Subtract
            .of(vertices.clone(), Expression::Number(shape.root_mark.is_none().into()));
        let numbers = self.any_ints(&count, (notation, shape.has_lines))?;
        shape.read(&numbers).or_else(|why| self.fail(why))
    }

    pub(super) fn grid(&mut self, grid: &GridItem, notation: Notation) -> ValidationResult<Value> {
        let (mut cells, mut places) = (Vec::new(), Vec::new());
        self.list(&grid.rows, (notation, true), |validator| {
            places.push(validator.offset);
            cells.push(validator.grid_row(grid, notation)?);
            Ok(())
        })?;
        let counts = grid.check(&cells, self.bounds(&grid.bounds)?).or_else(|(row, why)| {
            self.offset = places.get(row).copied().unwrap_or(self.offset);
            self.fail(why)
        })?;
        for ((value, count), found) in grid.counted.iter().zip(counts) {
            self.check_count(
                count,
                found as i128,
                &format!("cells with {}", grid.describe(*value)),
            )?;
        }
        Ok(Value::List(cells.into_iter().map(Value::Numbers).collect()))
    }

    fn grid_row(&mut self, grid: &GridItem, notation: Notation) -> ValidationResult<Vec<i128>> {
        if grid.alphabet.is_empty() {
            return self.any_ints(&grid.columns, (notation, false));
        } else if !grid.is_spaced {
            return self.text(&grid.columns, &grid.alphabet, notation);
        }
        let mut row = Vec::new();
        self.list(&grid.columns, (notation, false), |validator| {
            validator
                .text(&Expression::Number(1), &grid.alphabet, notation)
                .map(|cell| row.extend(cell))
        })?;
        Ok(row)
    }

    pub(super) fn binary_tree(
        &mut self,
        count: &Expression,
        bounds: &Bounds,
        shape: ListShape,
    ) -> ValidationResult<Value> {
        let (mut values, bounds) = (Vec::new(), self.bounds(bounds));
        self.array(&mut |validator| {
            let is_missing = validator.eat("null");
            values.push(
                (!is_missing)
                    .then(|| validator.number("", bounds.clone()?, 0, Notation::Json))
                    .transpose()?,
            );
            Ok(())
        })?;
        let Some(nodes) = from_levels(&values) else {
            return self.fail("a node of the tree has no parent");
        };
        self.check_count(count, nodes.len() as i128, "nodes")?;
        let mut seen = HashSet::new();
        if let Some(node) = nodes.iter().find(|node| shape.is_distinct && !seen.insert(node.value))
        {
            return self.fail(format!("{} is there twice", node.value));
        }
        self.ensure(
            !shape.is_sorted || nodes.is_sorted_by_key(|node| node.value),
            "the tree is not a search tree",
        )?;
        Ok(Value::Nodes(nodes))
    }
}
