//! The ways to make an input simpler while it stays legal.

use std::collections::BTreeSet;
use std::ops::Range;

use super::input::{Input, Style, Value, free_numbers};
use super::repair::{CountCut, Repairer};
use super::syntax::Spec;

/// Limits how many counts, numbers and pieces of one length are tried, so that the list of edits
/// stays short for a large input.
const MAX_PIECES: usize = 128;
/// So many numbers are lowered one by one.
const MAX_SINGLE_NUMBERS: usize = 1024;
/// In an input with no more numbers than this, each pair of them is also lowered together.
const MAX_PAIRED_NUMBERS: usize = 12;
/// A count above this is first cut down to short windows of its list, because a reference may be
/// too slow for anything longer.
const LONG_LIST: usize = 32;
const WINDOWS_PER_LENGTH: usize = 8;

/// One attempt to simplify an input. [`Spec::edits`] lists them, and [`Spec::apply`] makes one.
#[derive(Clone, Debug)]
pub struct InputEdit(InputChange);

/// What an edit does. Indices refer to the list that [`free_numbers`] returns for the whole input.
#[derive(Clone, Debug)]
enum InputChange {
    /// Lowers a count, which removes elements from the lists that depend on it.
    Cut(CountCut),
    /// Lowers the count at an index, which has this value, until only a range of its elements is left.
    Window(usize, usize, Range<usize>),
    /// Moves the numbers at some indices towards zero by one amount, so that their differences stay.
    Shift(Vec<usize>, i128),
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
            let windows = windows(value, value.saturating_sub(room));
            changes.extend(windows.map(|kept| InputChange::Window(count_index, value, kept)));
            for piece in pieces(value, room) {
                let cut = |renumbers, next_count_drop| {
                    InputChange::Cut(CountCut {
                        count_index,
                        at: piece.start,
                        length: piece.len(),
                        renumbers,
                        next_count_drop,
                        grows: false,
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
        let numbers: Vec<i128> =
            free_numbers(&mut input.0).into_iter().map(|number| *number).collect();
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
        for (index, &value) in numbers.iter().enumerate().take(MAX_SINGLE_NUMBERS) {
            changes.extend(nearer_to_zero(value).map(|nearer| InputChange::Set(index, nearer)));
        }
        changes.extend(shifts(&numbers));
        changes.into_iter().map(InputEdit).collect()
    }

    /// Returns the edited input and its text, or `None` unless the result is legal and simpler.
    pub fn apply(&self, input: &Input, edit: &InputEdit, style: Style) -> Option<(Input, String)> {
        let mut edited = input.clone();
        let before = complexity(&mut edited);
        let mut values = free_numbers(&mut edited.0);
        let mut cut = CountCut::default();
        match edit.0.clone() {
            InputChange::Cut(given) => cut = given,
            InputChange::Window(count_index, count, kept) => {
                cut = CountCut { count_index, length: kept.start, renumbers: true, ..cut };
                Repairer::repair(
                    self,
                    &mut edited,
                    CountCut { at: kept.end, length: count - kept.end, ..cut },
                )?;
            }
            InputChange::Shift(indices, amount) => {
                for index in indices {
                    let value = values.get_mut(index)?;
                    **value -= amount * value.signum();
                }
            }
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
        if complexity(&mut edited) >= before {
            return None;
        }
        let text = self.render(&edited, style);
        self.validate(&text, style).is_ok().then_some((edited, text))
    }
}

/// Yields ranges to keep of a long list, from the shortest to a quarter of the list.
fn windows(length: usize, shortest: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = std::iter::successors(Some(shortest.max(1)), |window| window.checked_mul(4));
    lengths.take_while(move |window| length > LONG_LIST && *window <= length / 4).flat_map(
        move |window| {
            (0..WINDOWS_PER_LENGTH).map(move |place| {
                let start = (length - window) / (WINDOWS_PER_LENGTH - 1) * place;
                start..start + window
            })
        },
    )
}

/// Lowers all numbers together, then every second or third, as the columns of rows are, and then
/// each pair. A failure that needs `a + b == c` or equal gaps survives only such edits.
fn shifts(numbers: &[i128]) -> Vec<InputChange> {
    let count = if numbers.len() <= MAX_SINGLE_NUMBERS { numbers.len() } else { 0 };
    let columns = (1..=3).flat_map(|width| {
        (0..width).map(move |first| Vec::from_iter((first..count).step_by(width)))
    });
    let paired = if count <= MAX_PAIRED_NUMBERS { count } else { 0 };
    let pairs = (0..paired).flat_map(|second| (0..second).map(move |first| vec![first, second]));
    let amounts = |indices: Vec<usize>| {
        let least = indices.iter().map(|&index| numbers[index].abs()).min().unwrap_or(0);
        nearer_to_zero(least).map(move |nearer| InputChange::Shift(indices.clone(), least - nearer))
    };
    columns.chain(pairs).filter(|indices| indices.len() > 1).flat_map(amounts).collect()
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
    // Every short step is tried, because only some values may be legal, such as the odd ones.
    let shorter = |step: &i128| {
        Some(if step.abs() > 16 { step / 2 } else { (step.abs() - 1).min(8) * step.signum() })
    };
    let steps = std::iter::successors(Some(value / 2), shorter).take_while(|&step| step != 0);
    let small = (0..value.abs().min(8)).map(move |small| small * value.signum());
    small.chain((value < 0).then_some(-value)).chain(steps.map(move |step| value - step))
}

/// Measures how complex an input is, as the count of its numbers and then the sum of their
/// magnitudes. A negative number costs a little more than its opposite. An edit must lower this
/// measure, which guarantees that shrinking ends.
fn complexity(input: &mut Input) -> (usize, u128) {
    let mut measure = (0, 0u128);
    let mut add = |number: i128| {
        measure = (
            measure.0 + 1,
            measure.1.saturating_add(number.unsigned_abs() * 2 + u128::from(number < 0)),
        );
    };
    free_numbers(&mut input.0).into_iter().for_each(|number| add(*number));
    for value in &mut input.0 {
        value.for_each_leaf(&mut |leaf| {
            if let Value::Count(count) = leaf {
                add(*count);
            }
        });
    }
    measure
}

fn has_edges(values: &[Value]) -> bool {
    values.iter().any(|value| match value {
        Value::List(values) | Value::Branch(_, values) => has_edges(values),
        other => matches!(other, Value::Edges(_)),
    })
}
