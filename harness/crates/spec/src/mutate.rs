//! Makes a new input from a known one by a few small changes that keep its structure.

use super::input::{Input, Style, Value, free_numbers};
use super::random::Random;
use super::repair::{CountCut, Repairer};
use super::syntax::Spec;

/// Most changes to a rigid structure, such as a tree, break it, so several are tried.
const TRIES: usize = 20;

impl Spec {
    /// Returns an input that differs from `input` and follows the spec, with its text. The same seed
    /// always gives the same one.
    pub fn mutate(&self, input: &Input, seed: u64, style: Style) -> Option<(Input, String)> {
        let mut random = Random::new(seed);
        (0..TRIES).find_map(|_| {
            let mut changed = input.clone();
            for _ in 0..[1, 1, 2, 3, 5, 8][random.index(6)] {
                let mut next = changed.clone();
                if self.change(&mut next, &mut random).is_some() {
                    changed = next;
                }
            }
            let text = self.render(&changed, style);
            (changed != *input && self.validate(&text, style).is_ok()).then_some((changed, text))
        })
    }

    fn change(&self, input: &mut Input, random: &mut Random) -> Option<()> {
        let mut cut = CountCut::default();
        match random.below(8) {
            kind @ 0..2 => {
                let counts = Repairer::repair(self, input, cut)?.counts;
                let count_index = random.index(counts.len());
                let at = random.index(counts.get(count_index)?.0);
                cut = CountCut {
                    count_index,
                    at,
                    length: 1,
                    renumbers: kind == 0,
                    grows: kind == 1,
                    ..cut
                };
            }
            2 if move_an_edge(input, random).is_some() => {}
            _ => change_a_number(input, random)?,
        }
        Repairer::repair(self, input, cut).map(drop)
    }
}

/// The repair that follows turns a number beyond a bound into that bound.
fn change_a_number(input: &mut Input, random: &mut Random) -> Option<()> {
    let mut numbers = free_numbers(&mut input.0);
    let (index, other) = (random.index(numbers.len()), random.index(numbers.len()));
    let (old, others) = (**numbers.get(index)?, *numbers[other]);
    let new = match random.below(10) {
        0 | 1 => old + 1,
        2 | 3 => old - 1,
        4 | 5 => others,
        6 => std::mem::replace(numbers[other], old),
        7 => [0, -old, old / 2, old * 2][random.index(4)],
        8 => random.within((old.min(others), old.max(others))),
        _ => i128::from([i64::MIN, i64::MAX][random.index(2)]),
    };
    *numbers[index] = new;
    Some(())
}

/// Moves one end of an edge to a vertex that another edge has.
fn move_an_edge(input: &mut Input, random: &mut Random) -> Option<()> {
    let mut ends = Vec::new();
    for value in &mut input.0 {
        value.for_each_leaf(&mut |leaf| {
            if let Value::Edges(edges) = leaf {
                ends.push(edges);
            }
        });
    }
    let graph = random.index(ends.len());
    let edges = ends.get_mut(graph)?;
    let (edge, other) = (random.index(edges.len()), random.index(edges.len()));
    let vertex = edges.get(other).map(|other| [other.from, other.to][random.index(2)])?;
    let edge = &mut edges[edge];
    *[&mut edge.from, &mut edge.to][random.index(2)] = vertex;
    Some(())
}
