//! Brings an edited input back in line with its spec: lists are cut to their counts, and numbers
//! moved within their bounds.

use super::expression::{Expression, Interval};
use super::syntax::{Bounds, Item, Kind, Spec, Statement};
use super::{Input, Value};

/// Lowers one count, and says where the lists that depend on it lose their elements.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cut {
    /// Which of the input's counts, in the order in which they appear.
    pub count: usize,
    pub at: usize,
    pub length: usize,
    /// Whether numbers that are bounded by the count are positions, and so move down with it.
    pub renumbers: bool,
    /// How far the next count falls with it, as a vertex takes its edges along.
    pub next: usize,
}

pub struct Fitter<'a> {
    spec: &'a Spec,
    cut: Cut,
    variables: Vec<Interval>,
    /// By slot: the value before fitting.
    former: Vec<i128>,
    /// The slot whose present value is the one that was cut.
    cut_slot: Option<usize>,
    /// Each count met so far: its value, and how far it may fall.
    pub counts: Vec<(usize, usize)>,
}

impl<'a> Fitter<'a> {
    /// `None` when the input would have to grow. The result may still break a rule that spans
    /// several values, so it must be validated.
    pub fn fit(spec: &'a Spec, input: &mut Input, cut: Cut) -> Option<Self> {
        let slots = spec.variables.len();
        let mut fitter = Self {
            spec,
            cut,
            variables: vec![(0, 0); slots],
            former: vec![0; slots],
            cut_slot: None,
            counts: Vec::new(),
        };
        fitter.block(&spec.statements, &mut input.0).map(|()| fitter)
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

    /// Which of so many elements go, for this many to be left.
    fn excess(&self, length: usize, wanted: usize) -> Option<std::ops::Range<usize>> {
        let start = self.cut.at.min(wanted);
        Some(start..start + length.checked_sub(wanted)?)
    }

    fn shorten<T>(&self, list: &mut Vec<T>, count: &Expression) -> Option<()> {
        list.drain(self.excess(list.len(), self.count(count)?)?);
        Some(())
    }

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

    fn item(&mut self, item: &Item, value: &mut Value) -> Option<()> {
        match (&item.kind, value) {
            (Kind::Int { bounds, .. }, Value::Number(number)) => self.int(item, bounds, number),
            (Kind::Real { bounds, .. }, Value::Number(number)) => self.clamp([number], bounds),
            (Kind::Choice(words), Value::Number(index)) => {
                (0..words.len() as i128).contains(index).then_some(())
            }
            (Kind::Text { length, alphabet }, Value::Numbers(letters)) => {
                self.shorten(letters, length).filter(|()| {
                    letters.iter().all(|letter| (0..alphabet.len() as i128).contains(letter))
                })
            }
            (Kind::Ints { count, bounds, is_sorted, .. }, Value::Numbers(numbers)) => {
                self.shorten(numbers, count)?;
                self.clamp(numbers.iter_mut(), bounds)?;
                if *is_sorted {
                    numbers.sort_unstable();
                }
                Some(())
            }
            (Kind::Permutation(count), Value::Numbers(numbers)) => {
                self.shorten(numbers, count)?;
                let mut by_value: Vec<&mut i128> = numbers.iter_mut().collect();
                by_value.sort();
                by_value.into_iter().zip(1..).for_each(|(number, rank)| *number = rank);
                Some(())
            }
            (Kind::Graph { vertices, edges: count, shape, weight }, Value::Edges(edges)) => {
                let former: Vec<Interval> =
                    self.former.iter().map(|&value| (value, value)).collect();
                let former = vertices.value(&former)?.try_into().ok()?;
                let gone = self.excess(former, self.count(vertices)?)?;
                if !gone.is_empty() {
                    *edges = shape.without(
                        former,
                        edges,
                        gone.start + 1..gone.end + 1,
                        shape.is_connected || !self.cut.renumbers,
                    );
                }
                self.shorten(edges, count)?;
                weight.as_ref().map_or(Some(()), |bounds| {
                    self.clamp(edges.iter_mut().map(|edge| &mut edge.weight), bounds)
                })
            }
            (Kind::Array { count, element }, Value::List(values)) => {
                self.shorten(values, count)?;
                values.iter_mut().try_for_each(|value| self.item(element, value))
            }
            _ => Some(()),
        }
    }

    fn int(&mut self, item: &Item, bounds: &Bounds, number: &mut i128) -> Option<()> {
        let Some(slot) = item.slot else { return self.clamp([number], bounds) };
        self.former[slot] = *number;
        self.cut_slot = self.cut_slot.filter(|&cut| cut != slot);
        if self.spec.variables[slot].is_count && self.counts.len() == self.cut.count + 1 {
            *number -= self.cut.next as i128;
        }
        self.clamp([&mut *number], bounds)?;
        if self.spec.variables[slot].is_count {
            let room = *number - bounds.low.value(&self.variables)?;
            if self.counts.len() == self.cut.count && self.cut.length > 0 {
                *number -= Some(self.cut.length as i128).filter(|&length| length <= room)?;
                self.cut_slot = Some(slot);
            }
            self.counts.push(((*number).try_into().unwrap_or(0), room.try_into().unwrap_or(0)));
        }
        self.variables[slot] = (*number, *number);
        Some(())
    }
}
