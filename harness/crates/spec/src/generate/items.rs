//! Generates each kind of item.

use super::{InputGenerator, Size};
use crate::binary_tree;
use crate::expression::Expression;
use crate::input::Value;
use crate::random::Bias;
use crate::syntax::{
    Bounds, Drift, GridItem, IntItem, ItemKind, ListShape, SpecItem, SpecPlace, SpecResult,
};

impl InputGenerator<'_> {
    pub(super) fn item(&mut self, item: &SpecItem) -> SpecResult<Value> {
        let (place, bias, is_biased) = (item.place, self.bias(item), self.is_biased());
        let mut value = match &item.kind {
            ItemKind::Int(int) => {
                let number = self.int(item, int, bias)?;
                self.bindings.bind(item, number)
            }
            ItemKind::Computed(expression) => {
                let number = self.value(expression, place)?;
                self.bindings.bind(item, number);
                Value::Fixed(number)
            }
            ItemKind::Real { bounds, .. } => {
                Value::Number(self.random.draw(self.bounds(bounds, place)?, bias))
            }
            ItemKind::Choice(words) => Value::Number(self.random.index(words.len()) as i128),
            ItemKind::Literal(_) => Value::Fixed(0),
            ItemKind::Text { length, alphabet } => {
                let length = self.count(length, place)?;
                Value::Numbers(self.letters(length, alphabet.len(), bias))
            }
            ItemKind::Ints { count, bounds, shape } => {
                Value::Numbers(self.ints(count, bounds, *shape, place, bias)?)
            }
            ItemKind::Permutation { count, first, .. } => {
                let mut values: Vec<i128> = (*first..).take(self.count(count, place)?).collect();
                self.random.shuffle(&mut values);
                Value::Numbers(self.maybe_sorted(values))
            }
            ItemKind::Graph { vertices, edges, shape, weight } => {
                let (vertices, count) = (self.count(vertices, place)?, self.count(edges, place)?);
                let (fewest, most) = shape.edge_range(vertices);
                if count < fewest || count > most {
                    return Err(place.error(format!(
                        "no such graph has {vertices} vertices and {count} edges"
                    )));
                }
                let mut edges = shape.generate(self.random, vertices, count, is_biased);
                if let Some(weight) = weight.as_ref().filter(|_| count > 0) {
                    let bounds = self.bounds(weight, place)?;
                    edges.iter_mut().for_each(|edge| edge.weight = self.random.draw(bounds, bias));
                }
                Value::Edges(edges)
            }
            ItemKind::Parents { vertices, shape } => match self.count(vertices, place)? {
                0 => return Err(place.error("a tree needs a vertex")),
                vertices => Value::Parents(shape.generate(self.random, vertices, is_biased)),
            },
            ItemKind::Grid(grid) => self.grid(grid, place, bias)?,
            ItemKind::BinaryTree { nodes, bounds, shape } => {
                let values = self.ints(nodes, bounds, *shape, place, bias)?;
                Value::Nodes(binary_tree::arrange(self.random, values, is_biased))
            }
            ItemKind::List { rounds, element, .. } => {
                self.rounds(rounds, |generator| generator.group(element))?
            }
            ItemKind::Tuple(group) | ItemKind::Join(group) => self.group(group)?,
            ItemKind::Union(alternatives) => {
                let chosen = self.random.index(alternatives.len());
                Value::Branch(chosen, vec![self.item(&alternatives[chosen])?])
            }
        };
        self.bindings.bind_list(item, &mut value);
        Ok(value)
    }

    /// Some strings are made periodic or palindromic, because those often break string algorithms.
    fn letters(&mut self, length: usize, alphabet: usize, bias: Bias) -> Vec<i128> {
        let mut letters: Vec<i128> =
            (0..length).map(|_| self.random.draw((0, alphabet as i128 - 1), bias)).collect();
        match self.random.below(12) as usize {
            _ if !self.is_biased() => {}
            period @ 1..=2 => {
                (period + 1..length).for_each(|index| letters[index] = letters[index - period - 1])
            }
            3 => (0..length / 2).for_each(|index| letters[length - 1 - index] = letters[index]),
            _ => {}
        }
        letters
    }

    fn ints(
        &mut self,
        count: &Expression,
        bounds: &Bounds,
        shape: ListShape,
        place: SpecPlace,
        bias: Bias,
    ) -> SpecResult<Vec<i128>> {
        let count = self.count(count, place)?;
        let bounds @ (low, high) = if count == 0 { (0, 0) } else { self.bounds(bounds, place)? };
        let values = match shape.is_distinct {
            true if high - low < count as i128 - 1 => {
                return Err(place
                    .error(format!("there are no {count} distinct numbers from {low} to {high}")));
            }
            true => self.random.distinct(count, bounds, bias),
            false => (0..count).map(|_| self.random.draw(bounds, bias)).collect(),
        };
        let mut values = self.maybe_sorted(values);
        shape.sort(&mut values);
        Ok(values)
    }

    /// Unless the size is `Typical`, one list in ten is sorted upwards and one in ten downwards.
    fn maybe_sorted(&mut self, mut values: Vec<i128>) -> Vec<i128> {
        let order = if self.is_biased() { self.random.below(10) } else { 9 };
        ListShape { is_sorted: order == 0, is_descending: order == 1, ..ListShape::default() }
            .sort(&mut values);
        values
    }

    fn grid(&mut self, grid: &GridItem, place: SpecPlace, bias: Bias) -> SpecResult<Value> {
        let (rows, columns) = (self.count(&grid.rows, place)?, self.count(&grid.columns, place)?);
        self.charge(rows as i128 * columns as i128, place)?;
        let counts: Vec<usize> = grid
            .counted
            .iter()
            .map(|(_, count)| self.count(count, place))
            .collect::<SpecResult<_>>()?;
        let range = self.bounds(&grid.bounds, place)?;
        match grid.generate(self.random, (rows, columns), (range, bias), &counts) {
            Some(cells) => Ok(Value::List(cells.into_iter().map(Value::Numbers).collect())),
            None => Err(place.error(format!("no such grid has {rows} rows and {columns} columns"))),
        }
    }

    /// Draws an `int` within its bounds and what is left of its `total`. A count follows the size,
    /// and any other number follows the bias.
    fn int(&mut self, item: &SpecItem, int: &IntItem, bias: Bias) -> SpecResult<i128> {
        let (first, mut high) = self.bounds(&int.bounds, item.place)?;
        let mut low = first;
        if let Some(total) = &int.total {
            let (total, reserved) =
                (self.value(total, item.place)?, low.max(0).saturating_mul(self.rounds_left));
            high = high
                .min(total.saturating_sub(self.bindings.totals[item.id]).saturating_sub(reserved));
            if high < low {
                return Err(item.place.error(format!(
                    "the values cannot each be at least {low} and sum to at most {total}"
                )));
            }
        }
        // A number that builds on the previous one must leave room for those after it.
        let share = (high - low) / (self.own_rounds_left + 1);
        match int.drift {
            Some(Drift::Up) => high = low + share,
            Some(Drift::Down) => low = high - share,
            None => {}
        }
        let value = match item.slot.filter(|_| self.bindings.is_count(item)) {
            None => self.random.draw((low, high), bias),
            Some(slot) => self.sized((low, high), self.spec.variables[slot].counts_cases),
        };
        match int.step.as_ref().map_or(Ok(1), |step| self.value(step, item.place))? {
            step @ ..1 => Err(item.place.error(format!("a step cannot be {step}"))),
            step => Ok(value - (value - first) % step),
        }
    }

    fn sized(&mut self, (low, high): (i128, i128), counts_cases: bool) -> i128 {
        let cap = i128::from(self.size.number()).clamp(low, high);
        match self.size {
            Size::OneCase(_) | Size::Typical(_) if counts_cases => 1.clamp(low, high),
            Size::Tiny(_) if counts_cases => self.random.within((low, cap.min(low + 2))),
            Size::UpTo(_) | Size::Tiny(_) if self.random.below(3) > 0 => {
                self.random.within((low, cap))
            }
            // The cap itself has broken a condition, so ever smaller counts are tried too.
            _ if self.redraws > 0 => {
                self.random.within((low.max(cap - i128::from(self.redraws.pow(2))), cap))
            }
            _ => cap,
        }
    }
}
