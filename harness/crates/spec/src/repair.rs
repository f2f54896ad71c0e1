//! Repairs an edited input so that it follows its spec again: lists are resized to their counts,
//! and numbers are clamped to their bounds.

use std::ops::Range;

use super::bindings::Bindings;
use super::expression::{Expression, Interval};
use super::input::{Input, Value};
use super::parents::remove_from_tree;
use super::syntax::{
    Bounds, GridItem, IntItem, ItemGroup, ItemKind, Rounds, Spec, SpecItem, Statement,
};

/// An edit that lowers one count, and says where the lists that depend on it lose their elements.
/// The default value changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountCut {
    /// The index of the count to lower, among the input's counts in the order in which they appear.
    pub count_index: usize,
    /// The index of the first element to remove.
    pub at: usize,
    /// How many elements to remove, which is also how far the count falls.
    pub length: usize,
    /// Whether to treat numbers whose upper bound uses the count as positions in the list, and
    /// lower them so that they still point to the same elements.
    pub renumbers: bool,
    /// How far to lower the following count as well. Removing a vertex removes its edges, so the
    /// number of edges must fall with the number of vertices.
    pub next_count_drop: usize,
    /// Whether to do the reverse: raise the count, and copy the element at `at`.
    pub grows: bool,
}

/// Walks an input together with its spec, applying one cut and repairing what follows from it.
pub struct Repairer<'a> {
    cut: CountCut,
    /// The value of each variable after the repair.
    bindings: Bindings<'a>,
    /// The value of each variable before the repair, by slot.
    previous: Vec<Interval>,
    /// The slot of the variable that the cut lowered, until that variable is bound again.
    cut_slot: Option<usize>,
    /// For each count met so far, its value and how far that lies above its lower bound.
    pub counts: Vec<(usize, usize)>,
}

impl<'a> Repairer<'a> {
    /// Returns `None` when the input cannot be repaired, for example because a list would have to
    /// grow. The result may still break a rule that spans several values, so it must be validated.
    pub fn repair(spec: &'a Spec, input: &mut Input, cut: CountCut) -> Option<Self> {
        let bindings = Bindings::new(spec);
        let mut repairer = Self {
            cut,
            previous: bindings.variables.clone(),
            bindings,
            cut_slot: None,
            counts: Vec::new(),
        };
        repairer.block(&spec.statements, &mut input.0).map(|()| repairer)
    }

    fn block(&mut self, statements: &[Statement], values: &mut [Value]) -> Option<()> {
        statements.iter().zip(values).try_for_each(|pair| match pair {
            (Statement::Line(group), value) => self.group(group, value),
            (Statement::Repeat { rounds, body, .. }, Value::List(values)) => {
                self.rounds(rounds, values, |repairer, round| {
                    repairer.block(body, round.parts_mut())
                })
            }
            (Statement::Either(branches), Value::Branch(branch, values)) => {
                self.block(&branches[*branch], values)
            }
            (Statement::If(_, branches), Value::Branch(branch, values)) => {
                self.block(&branches[*branch], values)
            }
            _ => Some(()),
        })
    }

    fn group(&mut self, group: &ItemGroup, value: &mut Value) -> Option<()> {
        group
            .items
            .iter()
            .zip(value.parts_mut())
            .try_for_each(|(item, value)| self.item(item, value))
    }

    fn rounds(
        &mut self,
        rounds: &Rounds,
        values: &mut Vec<Value>,
        repair: impl Fn(&mut Self, &mut Value) -> Option<()>,
    ) -> Option<()> {
        self.resize(values, &rounds.count)?;
        self.bindings.begin_loop(rounds);
        values.iter_mut().enumerate().try_for_each(|(done, value)| {
            self.bindings.begin_round(rounds, done);
            repair(self, value).map(|()| self.bindings.end_round(rounds))
        })
    }

    fn count(&self, count: &Expression) -> Option<usize> {
        self.bindings.value(count)?.try_into().ok()
    }

    /// Returns the range to remove from a list of `length` elements so that `wanted` are left. The
    /// range starts as near to the cut as it can.
    fn range_to_remove(&self, length: usize, wanted: usize) -> Option<Range<usize>> {
        let start = self.cut.at.min(wanted);
        Some(start..start + length.checked_sub(wanted)?)
    }

    fn resize<T: Clone>(&self, list: &mut Vec<T>, count: &Expression) -> Option<()> {
        let wanted = self.count(count)?;
        if self.cut.grows && (list.len()..=2 * list.len()).contains(&wanted) && wanted > 0 {
            let at = self.cut.at.min(list.len() - 1);
            list.splice(at..at, vec![list[at].clone(); wanted - list.len()]);
        }
        list.drain(self.range_to_remove(list.len(), wanted)?);
        Some(())
    }

    /// Moves numbers within their bounds, after renumbering them if they are positions. Returns
    /// `None` if the bounds leave no value for them.
    fn clamp<'v>(
        &self,
        values: impl IntoIterator<Item = &'v mut i128>,
        bounds: &Bounds,
    ) -> Option<()> {
        let (low, high) = self.bindings.range(bounds)?;
        let is_position = self.cut.renumbers
            && self.cut_slot.is_some_and(|slot| bounds.high.slots().contains(&slot));
        for value in values {
            if is_position && *value > self.cut.at as i128 {
                *value = (*value - self.cut.length as i128).max(self.cut.at as i128);
            }
            *value = (low <= high).then(|| (*value).clamp(low, high))?;
        }
        Some(())
    }

    fn item(&mut self, item: &SpecItem, value: &mut Value) -> Option<()> {
        match (&item.kind, &mut *value) {
            (ItemKind::Int(int), Value::Number(number) | Value::Count(number)) => {
                self.int(item, int, number)?
            }
            (ItemKind::Computed(expression), Value::Fixed(number)) => {
                item.slot.into_iter().for_each(|slot| self.previous[slot] = (*number, *number));
                *number = self.bindings.value(expression)?;
                self.bindings.bind(item, *number);
            }
            (ItemKind::Real { bounds, .. }, Value::Number(number)) => {
                self.clamp([number], bounds)?
            }
            (ItemKind::Choice(words), Value::Number(index)) => {
                *index = (*index).clamp(0, words.len() as i128 - 1)
            }
            (ItemKind::Text { length, alphabet }, Value::Numbers(letters)) => {
                self.resize(letters, length)?;
                letters
                    .iter_mut()
                    .for_each(|letter| *letter = (*letter).clamp(0, alphabet.len() as i128 - 1));
            }
            (ItemKind::Ints { count, bounds, shape }, Value::Numbers(numbers)) => {
                self.resize(numbers, count)?;
                self.clamp(numbers.iter_mut(), bounds)?;
                shape.sort(numbers);
            }
            (ItemKind::Permutation { count, first, .. }, Value::Numbers(numbers)) => {
                self.resize(numbers, count)?;
                // Replacing each remaining number with its rank makes a permutation again.
                let mut by_value: Vec<&mut i128> = numbers.iter_mut().collect();
                by_value.sort();
                by_value.into_iter().zip(*first..).for_each(|(number, rank)| *number = rank);
            }
            (ItemKind::Graph { vertices, edges: count, shape, weight }, Value::Edges(edges)) => {
                let used = edges.iter().map(|edge| edge.from.max(edge.to)).max().unwrap_or(0);
                let previous = usize::try_from(vertices.value(&self.previous)?).ok()?.max(used);
                let removed =
                    self.range_to_remove(previous, self.count(vertices)?.min(previous))?;
                if !removed.is_empty() {
                    let merges = shape.is_connected || !self.cut.renumbers;
                    *edges = shape.remove_vertices(
                        previous,
                        edges,
                        removed.start + 1..removed.end + 1,
                        merges,
                    );
                }
                shape.order_ends(edges);
                self.resize(edges, count)?;
                weight.as_ref().map_or(Some(()), |bounds| {
                    self.clamp(edges.iter_mut().map(|edge| &mut edge.weight), bounds)
                })?;
            }
            (ItemKind::Parents { vertices, .. }, Value::Parents(parents)) => {
                remove_from_tree(
                    parents,
                    self.range_to_remove(parents.len(), self.count(vertices)?)?,
                );
            }
            (ItemKind::Grid(grid), Value::List(rows)) => self.grid(grid, rows)?,
            (ItemKind::BinaryTree { nodes: count, bounds, shape }, Value::Nodes(nodes)) => {
                self.resize(nodes, count)?;
                let mut values: Vec<i128> = nodes.iter().map(|node| node.value).collect();
                self.clamp(&mut values, bounds)?;
                shape.sort(&mut values);
                nodes.iter_mut().zip(values).for_each(|(node, value)| node.value = value);
            }
            (ItemKind::List { rounds, element, .. }, Value::List(values)) => {
                self.rounds(rounds, values, |repairer, value| repairer.group(element, value))?
            }
            (ItemKind::Tuple(parts) | ItemKind::Join(parts), value) => self.group(parts, value)?,
            (ItemKind::Union(alternatives), Value::Branch(chosen, values)) => {
                // A number that has left its own range moves to an earlier one that holds it.
                if let Value::Number(number) = values[0] {
                    let holds = |each: &SpecItem| {
                        matches!(&each.kind, ItemKind::Int(int)
                            if self.bindings.range(&int.bounds).is_some_and(|(low, high)| (low..=high).contains(&number)))
                    };
                    let is_int = matches!(alternatives[*chosen].kind, ItemKind::Int(_));
                    *chosen =
                        alternatives.iter().position(holds).filter(|_| is_int).unwrap_or(*chosen);
                }
                self.item(&alternatives[*chosen], &mut values[0])?
            }
            _ => {}
        }
        self.bindings.bind_list(item, value);
        Some(())
    }

    fn grid(&self, grid: &GridItem, rows: &mut Vec<Value>) -> Option<()> {
        self.resize(rows, &grid.rows)?;
        let mut cells = Vec::new();
        for row in rows.drain(..) {
            let Value::Numbers(mut row) = row else { return None };
            self.resize(&mut row, &grid.columns)?;
            self.clamp(row.iter_mut().filter(|cell| !grid.is_counted(**cell)), &grid.bounds)?;
            cells.push(row);
        }
        grid.impose_options(&mut cells);
        rows.extend(cells.into_iter().map(Value::Numbers));
        Some(())
    }

    /// Repairs an `int`, applies the cut if this is the count that it changes, and binds the
    /// variable.
    fn int(&mut self, item: &SpecItem, int: &IntItem, number: &mut i128) -> Option<()> {
        let is_count = self.bindings.is_count(item);
        if let Some(slot) = item.slot {
            self.previous[slot] = (*number, *number);
            self.cut_slot = self.cut_slot.filter(|&cut| cut != slot);
        }
        if is_count && self.counts.len() == self.cut.count_index + 1 {
            *number -= self.cut.next_count_drop as i128;
        }
        self.clamp([&mut *number], &int.bounds)?;
        let (low, high) = self.bindings.range(&int.bounds)?;
        if is_count {
            let (room, length) = (*number - low, self.cut.length as i128);
            if self.counts.len() == self.cut.count_index && length > 0 {
                *number = Some(*number + if self.cut.grows { length } else { -length })
                    .filter(|new| (low..=high).contains(new))?;
                self.cut_slot = item.slot;
            }
            self.counts.push(((*number).try_into().unwrap_or(0), room.try_into().unwrap_or(0)));
        }
        if let Some(step) = &int.step {
            *number -= (*number - low).checked_rem(self.bindings.value(step)?)?;
        }
        self.bindings.bind(item, *number);
        Some(())
    }
}
