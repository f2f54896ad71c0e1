//! The ways to make an input simpler while it stays legal.

use std::collections::BTreeSet;
use std::ops::Range;

use super::candidates::{nearer_to_zero, pieces, windows};
use super::repair::{CountChange, FoundCount, repair};
use super::{EditFailed, EditResult, EditedInput};
use crate::input::{Input, Value, for_each_leaf, free_numbers};
use crate::notation::Style;
use crate::syntax::Spec;

// The limits below keep the list of edits short for a large input. They are rules of thumb.

/// Only this many of an input's first counts are lowered.
const MAX_LOWERED_COUNTS: usize = 128;
/// Equal numbers are looked for only among this many of an input's first numbers.
const MAX_COMPARED_NUMBERS: usize = 128;
/// Only this many of an input's first numbers are lowered one by one.
const MAX_SINGLE_NUMBERS: usize = 1024;
/// Columns are lowered together only in an input with no more numbers than this.
const MAX_SHIFTED_NUMBERS: usize = 1024;
/// The numbers are taken as rows of up to this many columns.
const MAX_COLUMNS: usize = 3;
/// Pairs are lowered together only in an input with no more numbers than this.
const MAX_PAIRED_NUMBERS: usize = 12;
/// When one vertex is removed, up to this many edges are removed with it.
const MAX_EDGES_PER_VERTEX: usize = 4;

/// One attempt to simplify an input. [`Spec::edits`] lists them, and [`Spec::apply`] makes one.
#[derive(Clone, Debug)]
pub struct InputEdit(Edit);

#[derive(Clone, Debug)]
enum Edit {
    /// Lowers a count, which removes elements from the lists that depend on it.
    Cut(CountChange),
    /// Lowers a count from `old_count`, until only the elements in `kept` are left of its lists.
    KeepWindow { count_index: usize, old_count: usize, kept: Range<usize> },
    /// Lowers numbers that are not counts.
    Lower(NumberEdit),
}

/// A change to an input's free numbers, which are all but its counts and its vertices. An index is
/// a position among those.
#[derive(Clone, Debug)]
enum NumberEdit {
    /// Moves some numbers towards zero by one amount, so that their differences stay.
    Shift {
        indices: Vec<usize>,
        amount: i128,
    },
    Zero(Range<usize>),
    Halve(Range<usize>),
    Set {
        index: usize,
        value: i128,
    },
    /// Replaces every occurrence of a value, so that equal numbers stay equal.
    Replace {
        old: i128,
        new: i128,
    },
    /// Replaces each number with its rank, counted from zero in both directions, so that the
    /// numbers keep their order and their signs: `-50 7 900` becomes `-1 1 2`.
    ToRanks,
}

impl Spec {
    /// Lists the edits to try on an input. Those that remove the most come first: whole test cases,
    /// then elements, and last the edits that only lower values.
    pub fn edits(&self, input: &Input) -> Vec<InputEdit> {
        let mut input = input.clone();
        let counts = repair(self, &mut input, CountChange::NONE).unwrap_or_default();
        let most_edges = if has_edges(&input.values) { MAX_EDGES_PER_VERTEX } else { 0 };
        let mut edits = Vec::new();
        for (count_index, count) in counts.into_iter().enumerate().take(MAX_LOWERED_COUNTS) {
            add_windows(&mut edits, count_index, count);
            add_cuts(&mut edits, count_index, count, most_edges);
        }

        let numbers: Vec<i128> =
            free_numbers(&mut input.values).into_iter().map(|number| *number).collect();
        edits.extend(number_edits(&numbers).into_iter().map(Edit::Lower));
        edits.into_iter().map(InputEdit).collect()
    }

    /// Returns the edited input, or `None` unless the result is legal and simpler.
    pub fn apply(&self, input: &Input, edit: &InputEdit, style: Style) -> Option<EditedInput> {
        let mut edited = input.clone();
        let complexity_before = Complexity::of(&mut edited);
        self.edit_and_repair(&mut edited, &edit.0).ok()?;
        if Complexity::of(&mut edited) >= complexity_before {
            return None;
        }
        let text = self.text_if_legal(&edited, style)?;
        Some(EditedInput { values: edited, text })
    }

    fn edit_and_repair(&self, input: &mut Input, edit: &Edit) -> EditResult<()> {
        match edit {
            Edit::Cut(change) => {
                repair(self, input, *change)?;
            }
            Edit::KeepWindow { count_index, old_count, kept } => {
                repair(self, input, CountChange::cut(*count_index, kept.end..*old_count))?;
                repair(self, input, CountChange::cut(*count_index, 0..kept.start))?;
            }
            Edit::Lower(number_edit) => {
                number_edit.apply(free_numbers(&mut input.values))?;
                repair(self, input, CountChange::NONE)?;
            }
        }
        Ok(())
    }
}

fn has_edges(values: &[Value]) -> bool {
    values.iter().any(|value| matches!(value, Value::Edges(_)) || has_edges(value.parts()))
}

/// Adds the edits that keep only a short window of a count's lists.
fn add_windows(edits: &mut Vec<Edit>, count_index: usize, count: FoundCount) {
    let shortest = count.value.saturating_sub(count.room_to_fall);
    for kept in windows(count.value, shortest) {
        edits.push(Edit::KeepWindow { count_index, old_count: count.value, kept });
    }
}

/// Adds the edits that cut one piece out of a count's lists.
///
/// A single element may be a vertex, which takes its edges along. Its cut is therefore also tried
/// with the next count, usually the number of edges, lowered by 1 to `most_edges`.
fn add_cuts(edits: &mut Vec<Edit>, count_index: usize, count: FoundCount, most_edges: usize) {
    for piece in pieces(count.value, count.room_to_fall) {
        let cut = CountChange::cut(count_index, piece);
        edits.push(Edit::Cut(cut));
        edits.push(Edit::Cut(CountChange { renumbers: false, ..cut }));
        if cut.length == 1 {
            for edges in 1..=most_edges {
                edits.push(Edit::Cut(CountChange { next_count_drop: edges, ..cut }));
            }
        }
    }
}

/// Lists the edits that lower an input's free numbers, starting with those that lower many at once.
fn number_edits(numbers: &[i128]) -> Vec<NumberEdit> {
    let mut edits = vec![NumberEdit::ToRanks];
    for piece in pieces(numbers.len(), numbers.len()) {
        edits.push(NumberEdit::Zero(piece.clone()));
        edits.push(NumberEdit::Halve(piece));
    }
    for old in repeated_values(numbers) {
        edits.extend(nearer_to_zero(old).map(|new| NumberEdit::Replace { old, new }));
    }
    for (index, &old) in numbers.iter().enumerate().take(MAX_SINGLE_NUMBERS) {
        edits.extend(nearer_to_zero(old).map(|value| NumberEdit::Set { index, value }));
    }
    for indices in groups_to_shift(numbers.len()) {
        // No number of the group may pass zero.
        let least = indices.iter().map(|&index| numbers[index].abs()).min().unwrap_or(0);
        for nearer in nearer_to_zero(least) {
            edits.push(NumberEdit::Shift { indices: indices.clone(), amount: least - nearer });
        }
    }
    edits
}

/// The values that occur more than once among the first numbers.
fn repeated_values(numbers: &[i128]) -> BTreeSet<i128> {
    let mut seen = BTreeSet::new();
    let mut repeated = BTreeSet::new();
    for &number in numbers.iter().take(MAX_COMPARED_NUMBERS) {
        if !seen.insert(number) {
            repeated.insert(number);
        }
    }
    repeated
}

/// The indices of numbers to lower together: all of them, then every second or third, as the
/// columns of rows are, and then each pair. A failure that needs `a + b == c` or equal gaps
/// survives only such edits.
fn groups_to_shift(count: usize) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    if count <= MAX_SHIFTED_NUMBERS {
        for columns in 1..=MAX_COLUMNS {
            for first in 0..columns {
                let column: Vec<usize> = (first..count).step_by(columns).collect();
                if column.len() > 1 {
                    groups.push(column);
                }
            }
        }
    }
    if count <= MAX_PAIRED_NUMBERS {
        for second in 0..count {
            for first in 0..second {
                groups.push(vec![first, second]);
            }
        }
    }
    groups
}

impl NumberEdit {
    /// Fails if an index is beyond the numbers, as it may be if the edit was listed for a larger
    /// input.
    fn apply(&self, mut numbers: Vec<&mut i128>) -> EditResult<()> {
        match self {
            Self::Shift { indices, amount } => {
                for &index in indices {
                    let number = numbers.get_mut(index).ok_or(EditFailed)?;
                    **number -= amount * number.signum();
                }
            }
            Self::Zero(piece) => {
                for number in numbers.get_mut(piece.clone()).ok_or(EditFailed)? {
                    **number = 0;
                }
            }
            Self::Halve(piece) => {
                for number in numbers.get_mut(piece.clone()).ok_or(EditFailed)? {
                    **number /= 2;
                }
            }
            Self::Set { index, value } => {
                let number = numbers.get_mut(*index).ok_or(EditFailed)?;
                **number = *value;
            }
            Self::Replace { old, new } => {
                for number in numbers {
                    if *number == *old {
                        *number = *new;
                    }
                }
            }
            Self::ToRanks => replace_with_ranks(numbers),
        }
        Ok(())
    }
}

fn replace_with_ranks(numbers: Vec<&mut i128>) {
    let mut values: Vec<i128> = numbers.iter().map(|number| **number).collect();
    values.push(0);
    values.sort_unstable();
    values.dedup();
    let rank_of = |value: i128| values.partition_point(|&other| other < value) as i128;
    let rank_of_zero = rank_of(0);
    for number in numbers {
        *number = rank_of(*number) - rank_of_zero;
    }
}

/// How complex an input is. An edit must lower this, which guarantees that shrinking ends. The
/// fields are compared in order.
#[derive(Default, PartialEq, PartialOrd)]
struct Complexity {
    /// How many free numbers and counts the input has.
    numbers: usize,
    /// The sum of what those cost. The cost rises in the order 0, 1, -1, 2, -2 and so on.
    cost: u128,
}

impl Complexity {
    /// Measures an input, and leaves it as it is.
    fn of(input: &mut Input) -> Self {
        let mut complexity = Self::default();
        for number in free_numbers(&mut input.values) {
            complexity.add(*number);
        }
        for_each_leaf(&mut input.values, &mut |leaf| {
            if let Value::Count(count) = leaf {
                complexity.add(*count);
            }
        });
        complexity
    }

    fn add(&mut self, number: i128) {
        let cost_of_sign = if number < 0 { 1 } else { 0 };
        self.numbers += 1;
        self.cost = self.cost.saturating_add(number.unsigned_abs() * 2 + cost_of_sign);
    }
}
