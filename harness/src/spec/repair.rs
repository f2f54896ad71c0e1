//! Repairs an edited input so that it follows its spec again: lists are shortened to their counts,
//! and numbers are clamped to their bounds.

use super::expression::{Expression, Interval};
use super::input::{Input, Value};
use super::syntax::{Bounds, ItemKind, Spec, SpecItem, Statement};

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
}

/// Walks an input together with its spec, applying one cut and repairing what follows from it.
pub struct Repairer<'a> {
    spec: &'a Spec,
    cut: CountCut,
    /// The value of each variable after the repair, by slot.
    variables: Vec<Interval>,
    /// The value of each variable before the repair, by slot.
    previous: Vec<i128>,
    /// The slot of the variable that the cut lowered, until that variable is bound again.
    cut_slot: Option<usize>,
    /// For each count met so far, its value and how far that lies above its lower bound.
    pub counts: Vec<(usize, usize)>,
}

impl<'a> Repairer<'a> {
    /// Returns `None` when the input cannot be repaired, for example because a list would have to
    /// grow. The result may still break a rule that spans several values, so it must be validated.
    pub fn repair(spec: &'a Spec, input: &mut Input, cut: CountCut) -> Option<Self> {
        let slots = spec.variables.len();
        let mut repairer = Self {
            spec,
            cut,
            variables: vec![(0, 0); slots],
            previous: vec![0; slots],
            cut_slot: None,
            counts: Vec::new(),
        };
        repairer.block(&spec.statements, &mut input.0).map(|()| repairer)
    }

    fn block(&mut self, statements: &[Statement], values: &mut [Value]) -> Option<()> {
        statements.iter().zip(values).try_for_each(|pair| match pair {
            (Statement::Line { items, .. }, Value::List(values)) => {
                items.iter().zip(values).try_for_each(|(item, value)| self.item(item, value))
            }
            (Statement::Repeat { count, body, .. }, Value::List(rounds)) => {
                self.shorten(rounds, count)?;
                rounds.iter_mut().try_for_each(|round| {
                    if let Value::List(values) = round { self.block(body, values) } else { None }
                })
            }
            (Statement::Either(branches), Value::Branch(branch, values)) => {
                self.block(&branches[*branch], values)
            }
            _ => None,
        })
    }

    fn count(&self, count: &Expression) -> Option<usize> {
        count.value(&self.variables)?.try_into().ok()
    }

    /// Returns the range to remove from a list of `length` elements so that `wanted` are left. The
    /// range starts as near to the cut as it can.
    fn range_to_remove(&self, length: usize, wanted: usize) -> Option<std::ops::Range<usize>> {
        let start = self.cut.at.min(wanted);
        Some(start..start + length.checked_sub(wanted)?)
    }

    fn shorten<T>(&self, list: &mut Vec<T>, count: &Expression) -> Option<()> {
        list.drain(self.range_to_remove(list.len(), self.count(count)?)?);
        Some(())
    }

    /// Moves numbers within their bounds, after renumbering them if they are positions. Returns
    /// `None` if the bounds leave no value for them.
    fn clamp<'v>(
        &self,
        values: impl IntoIterator<Item = &'v mut i128>,
        bounds: &Bounds,
    ) -> Option<()> {
        let (low, high) = (bounds.low.value(&self.variables)?, bounds.high.value(&self.variables)?);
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
        match (&item.kind, value) {
            (ItemKind::Int { bounds, .. }, Value::Number(number)) => self.int(item, bounds, number),
            (ItemKind::Real { bounds, .. }, Value::Number(number)) => self.clamp([number], bounds),
            (ItemKind::Choice(words), Value::Number(index)) => {
                (0..words.len() as i128).contains(index).then_some(())
            }
            (ItemKind::Text { length, alphabet }, Value::Numbers(letters)) => {
                self.shorten(letters, length).filter(|()| {
                    letters.iter().all(|letter| (0..alphabet.len() as i128).contains(letter))
                })
            }
            (ItemKind::Ints { count, bounds, is_sorted, .. }, Value::Numbers(numbers)) => {
                self.shorten(numbers, count)?;
                self.clamp(numbers.iter_mut(), bounds)?;
                if *is_sorted {
                    numbers.sort_unstable();
                }
                Some(())
            }
            (ItemKind::Permutation(count), Value::Numbers(numbers)) => {
                self.shorten(numbers, count)?;
                // Replacing each remaining number with its rank makes a permutation again.
                let mut by_value: Vec<&mut i128> = numbers.iter_mut().collect();
                by_value.sort();
                by_value.into_iter().zip(1..).for_each(|(number, rank)| *number = rank);
                Some(())
            }
            (ItemKind::Graph { vertices, edges: count, shape, weight }, Value::Edges(edges)) => {
                let previous: Vec<Interval> =
                    self.previous.iter().map(|&value| (value, value)).collect();
                let previous = vertices.value(&previous)?.try_into().ok()?;
                let removed = self.range_to_remove(previous, self.count(vertices)?)?;
                if !removed.is_empty() {
                    *edges = shape.remove_vertices(
                        previous,
                        edges,
                        removed.start + 1..removed.end + 1,
                        shape.is_connected || !self.cut.renumbers,
                    );
                }
                self.shorten(edges, count)?;
                weight.as_ref().map_or(Some(()), |bounds| {
                    self.clamp(edges.iter_mut().map(|edge| &mut edge.weight), bounds)
                })
            }
            (ItemKind::Array { count, element }, Value::List(values)) => {
                self.shorten(values, count)?;
                values.iter_mut().try_for_each(|value| self.item(element, value))
            }
            _ => Some(()),
        }
    }

    /// Repairs an `int`, applies the cut if this is the count that it lowers, and binds the
    /// variable.
    fn int(&mut self, item: &SpecItem, bounds: &Bounds, number: &mut i128) -> Option<()> {
        let Some(slot) = item.slot else { return self.clamp([number], bounds) };
        self.previous[slot] = *number;
        self.cut_slot = self.cut_slot.filter(|&cut| cut != slot);
        if self.spec.variables[slot].is_count && self.counts.len() == self.cut.count_index + 1 {
            *number -= self.cut.next_count_drop as i128;
        }
        self.clamp([&mut *number], bounds)?;
        if self.spec.variables[slot].is_count {
            let room = *number - bounds.low.value(&self.variables)?;
            if self.counts.len() == self.cut.count_index && self.cut.length > 0 {
                *number -= Some(self.cut.length as i128).filter(|&length| length <= room)?;
                self.cut_slot = Some(slot);
            }
            self.counts.push(((*number).try_into().unwrap_or(0), room.try_into().unwrap_or(0)));
        }
        self.variables[slot] = (*number, *number);
        Some(())
    }
}
