//! Makes a new input from a known one by a few small changes that keep its structure.
//!
//! The odds and the order of the draws here decide what a seed gives, so they must not change. That
//! is also why an index is drawn before its list is found to be empty.

use super::repair::{CountChange, repair};
use super::{EditFailed, EditResult, EditedInput};
use crate::input::{Input, Value, for_each_leaf, free_numbers};
use crate::interval::Interval;
use crate::notation::Style;
use crate::random::Random;
use crate::syntax::Spec;

/// Most changes to a rigid structure, such as a tree, break it, so several mutations are tried.
const TRIES: usize = 20;
/// One of these is drawn as the number of changes in a mutation.
const CHANGE_COUNTS: [usize; 6] = [1, 1, 2, 3, 5, 8];

/// One element of the lists that a count governs.
struct Element {
    count_index: usize,
    index: usize,
}

impl Spec {
    /// Returns an input that differs from `input` and follows the spec, or `None` if none was found.
    /// The same seed always gives the same one.
    pub fn mutate(&self, input: &Input, seed: u64, style: Style) -> Option<EditedInput> {
        let mut random = Random::new(seed);
        for _ in 0..TRIES {
            let changed = self.with_a_few_changes(input, &mut random);
            if changed != *input
                && let Some(text) = self.text_if_legal(&changed, style)
            {
                return Some(EditedInput { values: changed, text });
            }
        }
        None
    }

    /// Returns a changed copy of the input. A change that fails is left out.
    fn with_a_few_changes(&self, input: &Input, random: &mut Random) -> Input {
        let mut changed = input.clone();
        for _ in 0..random.pick(&CHANGE_COUNTS) {
            let mut next = changed.clone();
            if self.change_and_repair(&mut next, random).is_ok() {
                changed = next;
            }
        }
        changed
    }

    /// Removes an element, copies an element, moves an edge or, most often, changes a number.
    fn change_and_repair(&self, input: &mut Input, random: &mut Random) -> EditResult<()> {
        let mut count_change = CountChange::NONE;
        match random.below(8) {
            0 => {
                let Element { count_index, index } = self.pick_an_element(input, random)?;
                count_change = CountChange::cut(count_index, index..index + 1);
            }
            1 => {
                let Element { count_index, index } = self.pick_an_element(input, random)?;
                count_change = CountChange::copy(count_index, index);
            }
            2 => {
                if move_an_edge(input, random).is_err() {
                    change_a_number(input, random)?;
                }
            }
            _ => change_a_number(input, random)?,
        }
        repair(self, input, count_change)?;
        Ok(())
    }

    /// Fails if the input has no counts.
    fn pick_an_element(&self, input: &mut Input, random: &mut Random) -> EditResult<Element> {
        let counts = repair(self, input, CountChange::NONE)?;
        let count_index = random.index(counts.len());
        let count = counts.get(count_index).ok_or(EditFailed)?;
        Ok(Element { count_index, index: random.index(count.value) })
    }
}

/// Changes one number that is not a count, often by way of a second one. Fails if there is none.
fn change_a_number(input: &mut Input, random: &mut Random) -> EditResult<()> {
    let mut numbers = free_numbers(&mut input.values);
    let index = random.index(numbers.len());
    let other_index = random.index(numbers.len());
    if numbers.is_empty() {
        return Err(EditFailed);
    }
    let old = *numbers[index];
    let other = *numbers[other_index];
    let new = match random.below(10) {
        0 | 1 => old + 1,
        2 | 3 => old - 1,
        4 | 5 => other,
        // The two numbers swap.
        6 => {
            *numbers[other_index] = old;
            other
        }
        7 => random.pick(&[0, -old, old / 2, old * 2]),
        8 => random.within(Interval::new(old.min(other), old.max(other))),
        // The repair that follows turns a number beyond a bound into that bound.
        _ => i128::from(random.pick(&[i64::MIN, i64::MAX])),
    };
    *numbers[index] = new;
    Ok(())
}

/// Moves one end of an edge to a vertex that another edge has. Fails if it finds no edge.
fn move_an_edge(input: &mut Input, random: &mut Random) -> EditResult<()> {
    let mut graphs = Vec::new();
    for_each_leaf(&mut input.values, &mut |leaf| {
        if let Value::Edges(edges) = leaf {
            graphs.push(edges);
        }
    });
    let graph_index = random.index(graphs.len());
    let edges = graphs.get_mut(graph_index).ok_or(EditFailed)?;
    let index = random.index(edges.len());
    let other_index = random.index(edges.len());
    let other = edges.get(other_index).ok_or(EditFailed)?;
    let vertex = random.pick(&[other.from, other.to]);
    if random.one_in(2) {
        edges[index].from = vertex;
    } else {
        edges[index].to = vertex;
    }
    Ok(())
}
