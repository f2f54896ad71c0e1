//! The ways to make an input simpler while it stays legal.

use std::collections::BTreeSet;
use std::ops::Range;

use super::fit::{Cut, Fitter};
use super::syntax::Spec;
use super::{Input, Style, Value};

/// In a large input, only this many pieces of one length are tried at a time.
const MOST_PIECES: usize = 128;

#[derive(Clone, Debug)]
pub struct Edit(Change);

#[derive(Clone, Debug)]
enum Change {
    Cut(Cut),
    /// The numbers are counted through the whole input.
    Zero(Range<usize>),
    Halve(Range<usize>),
    Set(usize, i128),
    /// Every number with the first value, so that equal ones stay equal.
    Replace(i128, i128),
    /// Ranks in place of values, so that their order stays.
    Compress,
}

impl Spec {
    /// Larger steps come first: whole test cases, then elements, then values.
    pub fn edits(&self, input: &Input) -> Vec<Edit> {
        let mut input = input.clone();
        let counts = Fitter::fit(self, &mut input, Cut::default())
            .map(|fitter| fitter.counts)
            .unwrap_or_default();
        let (mut changes, has_edges) = (Vec::new(), has_edges(&input.0));
        for (count, &(value, room)) in counts.iter().enumerate().take(MOST_PIECES) {
            for piece in pieces(value, room) {
                let cut = |renumbers, next| {
                    Change::Cut(Cut {
                        count,
                        at: piece.start,
                        length: piece.len(),
                        renumbers,
                        next,
                    })
                };
                changes.extend([cut(true, 0), cut(false, 0)]);
                changes.extend(
                    (1..=if has_edges && piece.len() == 1 { 4 } else { 0 })
                        .map(|edges| cut(true, edges)),
                );
            }
        }
        let numbers: Vec<i128> = numbers(&mut input.0).into_iter().map(|number| *number).collect();
        changes.push(Change::Compress);
        changes.extend(
            pieces(numbers.len(), numbers.len())
                .flat_map(|piece| [Change::Zero(piece.clone()), Change::Halve(piece)]),
        );
        let distinct: BTreeSet<i128> = numbers.iter().copied().take(MOST_PIECES).collect();
        for &value in distinct.iter().filter(|&&value| {
            numbers.iter().take(MOST_PIECES).filter(|&&other| other == value).count() > 1
        }) {
            changes.extend(nearer_to_zero(value).map(|nearer| Change::Replace(value, nearer)));
        }
        for (index, &value) in numbers.iter().enumerate().take(MOST_PIECES) {
            changes.extend(nearer_to_zero(value).map(|nearer| Change::Set(index, nearer)));
        }
        changes.into_iter().map(Edit).collect()
    }

    /// The edited input and its text, if it is legal and simpler.
    pub fn apply(&self, input: &Input, edit: &Edit, style: Style) -> Option<(Input, String)> {
        let mut edited = input.clone();
        let mut values = numbers(&mut edited.0);
        let before = weight(&values);
        let mut cut = Cut::default();
        match edit.0.clone() {
            Change::Cut(given) => cut = given,
            Change::Zero(piece) => values.get_mut(piece)?.iter_mut().for_each(|value| **value = 0),
            Change::Halve(piece) => {
                values.get_mut(piece)?.iter_mut().for_each(|value| **value /= 2)
            }
            Change::Set(index, value) => **values.get_mut(index)? = value,
            Change::Replace(old, new) => {
                values.into_iter().filter(|value| **value == old).for_each(|value| *value = new)
            }
            Change::Compress => {
                let ranks = Vec::from_iter(
                    values.iter().map(|value| **value).chain([0]).collect::<BTreeSet<i128>>(),
                );
                let rank = |value: i128| ranks.partition_point(|&other| other < value) as i128;
                values.into_iter().for_each(|value| *value = rank(*value) - rank(0));
            }
        }
        Fitter::fit(self, &mut edited, cut)?;
        if weight(&numbers(&mut edited.0)) >= before {
            return None;
        }
        let text = self.render(&edited, style);
        self.validate(&text, style).is_ok().then_some((edited, text))
    }
}

/// Pieces of a list, by halves down to single elements, none longer than `longest`.
pub fn pieces(length: usize, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = std::iter::successors(Some(longest).filter(|&piece| piece > 0), |&piece| {
        (piece > 1).then(|| piece.div_ceil(2))
    });
    lengths.flat_map(move |piece| {
        let last = length.saturating_sub(piece);
        (0..last)
            .step_by(piece)
            .chain([last])
            .take(MOST_PIECES)
            .map(move |start| start..start + piece)
    })
}

/// A few small values, its opposite if it is negative, and then ever smaller steps towards zero.
pub fn nearer_to_zero(value: i128) -> impl Iterator<Item = i128> {
    let steps =
        std::iter::successors(Some(value / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    let small = (0..value.abs().min(8)).map(move |small| small * value.signum());
    small.chain((value < 0).then_some(-value)).chain(steps.map(move |step| value - step))
}

/// Less is simpler: fewer numbers, then smaller ones, with positive before negative.
fn weight(numbers: &[&mut i128]) -> (usize, u128) {
    (
        numbers.len(),
        numbers.iter().fold(0, |sum, number| {
            sum.saturating_add(number.unsigned_abs() * 2 + u128::from(**number < 0))
        }),
    )
}

fn numbers(values: &mut [Value]) -> Vec<&mut i128> {
    fn gather<'a>(values: &'a mut [Value], found: &mut Vec<&'a mut i128>) {
        for value in values {
            match value {
                Value::Number(number) => found.push(number),
                Value::Numbers(numbers) => found.extend(numbers),
                Value::Edges(edges) => found.extend(edges.iter_mut().map(|edge| &mut edge.weight)),
                Value::List(values) | Value::Branch(_, values) => gather(values, found),
            }
        }
    }
    let mut found = Vec::new();
    gather(values, &mut found);
    found
}

fn has_edges(values: &[Value]) -> bool {
    values.iter().any(|value| match value {
        Value::List(values) | Value::Branch(_, values) => has_edges(values),
        other => matches!(other, Value::Edges(_)),
    })
}
