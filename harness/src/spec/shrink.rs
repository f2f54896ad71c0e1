//! The ways to make an input simpler while it stays legal.

use std::collections::BTreeSet;
use std::ops::Range;

use super::input::{Input, Style, Value};
use super::repair::{CountCut, Repairer};
use super::syntax::Spec;

/// Limits how many counts, numbers and pieces of one length are tried, so that the list of edits
/// stays short for a large input.
const MAX_PIECES: usize = 128;

/// One attempt to simplify an input. [`Spec::edits`] lists them, and [`Spec::apply`] makes one.
#[derive(Clone, Debug)]
pub struct InputEdit(InputChange);

/// What an edit does. Indices refer to the list that [`numbers`] returns for the whole input.
#[derive(Clone, Debug)]
enum InputChange {
    /// Lowers a count, which removes elements from the lists that depend on it.
    Cut(CountCut),
    /// Sets a range of numbers to zero.
    Zero(Range<usize>),
    /// Halves a range of numbers.
    Halve(Range<usize>),
    /// Sets the number at an index to a value.
    Set(usize, i128),
    /// Replaces every occurrence of the first value with the second, so that equal numbers stay
    /// equal.
    Replace(i128, i128),
    /// Replaces each number with its rank, counted from zero in both directions, so that the
    /// numbers keep their order and their signs.
    ToRanks,
}

impl Spec {
    /// Lists the edits to try on an input. Those that remove the most come first: whole test cases,
    /// then elements, and last the edits that only lower values.
    pub fn edits(&self, input: &Input) -> Vec<InputEdit> {
        let mut input = input.clone();
        let counts = Repairer::repair(self, &mut input, CountCut::default())
            .map(|repairer| repairer.counts)
            .unwrap_or_default();
        let (mut changes, has_edges) = (Vec::new(), has_edges(&input.0));
        for (count_index, &(value, room)) in counts.iter().enumerate().take(MAX_PIECES) {
            for piece in pieces(value, room) {
                let cut = |renumbers, next_count_drop| {
                    InputChange::Cut(CountCut {
                        count_index,
                        at: piece.start,
                        length: piece.len(),
                        renumbers,
                        next_count_drop,
                    })
                };
                changes.extend([cut(true, 0), cut(false, 0)]);
                // A vertex that is removed takes its edges along, so also try to lower the next
                // count, which is usually the number of edges, by 1 to 4.
                changes.extend(
                    (1..=if has_edges && piece.len() == 1 { 4 } else { 0 })
                        .map(|edges| cut(true, edges)),
                );
            }
        }
        let numbers: Vec<i128> = numbers(&mut input.0).into_iter().map(|number| *number).collect();
        changes.push(InputChange::ToRanks);
        changes.extend(
            pieces(numbers.len(), numbers.len())
                .flat_map(|piece| [InputChange::Zero(piece.clone()), InputChange::Halve(piece)]),
        );
        let distinct: BTreeSet<i128> = numbers.iter().copied().take(MAX_PIECES).collect();
        for &value in distinct.iter().filter(|&&value| {
            numbers.iter().take(MAX_PIECES).filter(|&&other| other == value).count() > 1
        }) {
            changes.extend(nearer_to_zero(value).map(|nearer| InputChange::Replace(value, nearer)));
        }
        for (index, &value) in numbers.iter().enumerate().take(MAX_PIECES) {
            changes.extend(nearer_to_zero(value).map(|nearer| InputChange::Set(index, nearer)));
        }
        changes.into_iter().map(InputEdit).collect()
    }

    /// Returns the edited input and its text, or `None` unless the result is legal and simpler.
    pub fn apply(&self, input: &Input, edit: &InputEdit, style: Style) -> Option<(Input, String)> {
        let mut edited = input.clone();
        let mut values = numbers(&mut edited.0);
        let before = complexity(&values);
        let mut cut = CountCut::default();
        match edit.0.clone() {
            InputChange::Cut(given) => cut = given,
            InputChange::Zero(piece) => {
                values.get_mut(piece)?.iter_mut().for_each(|value| **value = 0)
            }
            InputChange::Halve(piece) => {
                values.get_mut(piece)?.iter_mut().for_each(|value| **value /= 2)
            }
            InputChange::Set(index, value) => **values.get_mut(index)? = value,
            InputChange::Replace(old, new) => {
                values.into_iter().filter(|value| **value == old).for_each(|value| *value = new)
            }
            InputChange::ToRanks => {
                let ranks = Vec::from_iter(
                    values.iter().map(|value| **value).chain([0]).collect::<BTreeSet<i128>>(),
                );
                let rank = |value: i128| ranks.partition_point(|&other| other < value) as i128;
                values.into_iter().for_each(|value| *value = rank(*value) - rank(0));
            }
        }
        Repairer::repair(self, &mut edited, cut)?;
        if complexity(&numbers(&mut edited.0)) >= before {
            return None;
        }
        let text = self.render(&edited, style);
        self.validate(&text, style).is_ok().then_some((edited, text))
    }
}

/// Yields ranges to try in a list of `length` elements. The first ranges have `longest` elements,
/// and that length is then halved again and again, down to single elements.
pub fn pieces(length: usize, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = std::iter::successors(Some(longest).filter(|&piece| piece > 0), |&piece| {
        (piece > 1).then(|| piece.div_ceil(2))
    });
    lengths.flat_map(move |piece| {
        let last = length.saturating_sub(piece);
        (0..last)
            .step_by(piece)
            .chain([last])
            .take(MAX_PIECES)
            .map(move |start| start..start + piece)
    })
}

/// Yields simpler values to try in place of `value`: a few small ones, its opposite if it is
/// negative, and then values that are ever smaller steps from it towards zero.
pub fn nearer_to_zero(value: i128) -> impl Iterator<Item = i128> {
    let steps =
        std::iter::successors(Some(value / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    let small = (0..value.abs().min(8)).map(move |small| small * value.signum());
    small.chain((value < 0).then_some(-value)).chain(steps.map(move |step| value - step))
}

/// Measures how complex an input is, as the count of its numbers and then the sum of their
/// magnitudes. A negative number costs a little more than its opposite. An edit must lower this
/// measure, which guarantees that shrinking ends.
fn complexity(numbers: &[&mut i128]) -> (usize, u128) {
    (
        numbers.len(),
        numbers.iter().fold(0, |sum, number| {
            sum.saturating_add(number.unsigned_abs() * 2 + u128::from(**number < 0))
        }),
    )
}

/// Collects every number of an input in order, with edge weights but without vertices.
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
