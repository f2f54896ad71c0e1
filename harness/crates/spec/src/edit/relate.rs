//! Changes an input so that its values have to do with each other: one is the sum of two others, say,
//! or a list mirrors another. Programs go wrong on such coincidences, and chance seldom brings them.
//!
//! Only a search uses this, so the odds here may change. They are rules of thumb.

use std::ops::Range;

use super::repair::{CountChange, repair};
use super::{EditFailed, EditResult, EditedInput};
use crate::constants::Constants;
use crate::input::{Input, Value, for_each_leaf, free_numbers};
use crate::interval::Interval;
use crate::notation::Style;
use crate::random::Random;
use crate::syntax::Spec;

/// A change may break a rule of the spec, so several are tried.
const TRIES: usize = 6;
/// One of these is drawn as the number of changes.
const CHANGE_COUNTS: [usize; 5] = [1, 1, 2, 2, 4];
/// How far a number lies from the one that its relation gives. Most are that number itself.
const OFFSETS: [i128; 6] = [0, 0, 0, 0, 1, -1];
/// Half the time, a number is related to one that lies at most this many places from it.
const NEIGHBOURHOOD: usize = 3;

impl Spec {
    /// Returns a legal input in which a few values of `input` are changed to match others, or the
    /// constants. It is `None` if none was found. The same seed always gives the same one.
    pub fn relate(
        &self,
        input: &Input,
        seed: u64,
        constants: &Constants,
        style: Style,
    ) -> Option<EditedInput> {
        self.first_legal_change(input, seed, style, |changed, random| {
            self.make_a_few_relations(changed, constants, random)
        })
    }

    /// Returns a legal input in which one or two values of `input` are replaced by those of `donor`, which
    /// comes from the same spec. It is `None` if none was found. The same seed always gives the same one.
    pub fn blend(
        &self,
        input: &Input,
        donor: &Input,
        seed: u64,
        style: Style,
    ) -> Option<EditedInput> {
        let mut donor = donor.clone();
        let donated: Vec<i128> =
            free_numbers(&mut donor.values).into_iter().map(|number| *number).collect();
        self.first_legal_change(input, seed, style, |changed, random| {
            take_numbers(changed, &donated, random)?;
            repair(self, changed, CountChange::NONE)?;
            Ok(())
        })
    }

    /// Makes a random change to a copy of the input, until the result is new and legal.
    fn first_legal_change(
        &self,
        input: &Input,
        seed: u64,
        style: Style,
        change: impl Fn(&mut Input, &mut Random) -> EditResult<()>,
    ) -> Option<EditedInput> {
        let mut random = Random::new(seed);
        for _ in 0..TRIES {
            let mut changed = input.clone();
            if change(&mut changed, &mut random).is_ok()
                && changed != *input
                && let Some(text) = self.text_if_legal(&changed, style)
            {
                return Some(EditedInput { values: changed, text });
            }
        }
        None
    }

    fn make_a_few_relations(
        &self,
        input: &mut Input,
        constants: &Constants,
        random: &mut Random,
    ) -> EditResult<()> {
        for _ in 0..random.pick(&CHANGE_COUNTS) {
            let has_changed_a_list = random.one_in(2) && change_a_list(input, random).is_ok();
            if !has_changed_a_list {
                relate_a_number(input, constants, random)?;
            }
            repair(self, input, CountChange::NONE)?;
        }
        Ok(())
    }
}

/// Replaces one or two numbers with the donated ones at the same places, since those are likeliest to be
/// of the same kind. Fails if there are none.
fn take_numbers(input: &mut Input, donated: &[i128], random: &mut Random) -> EditResult<()> {
    let mut numbers = free_numbers(&mut input.values);
    if numbers.is_empty() || donated.is_empty() {
        return Err(EditFailed);
    }
    for _ in 0..random.pick(&[1, 1, 2]) {
        let index = random.index(numbers.len());
        *numbers[index] = donated[index % donated.len()];
    }
    Ok(())
}

/// Gives one number a value that follows from others. Fails if there is none to change.
fn relate_a_number(
    input: &mut Input,
    constants: &Constants,
    random: &mut Random,
) -> EditResult<()> {
    let summaries = summaries(input, random);
    let mut numbers = free_numbers(&mut input.values);
    if numbers.is_empty() {
        return Err(EditFailed);
    }
    // The numbers before and after the lists, such as a `k`, matter more than any one element.
    let from_an_end = random.index(numbers.len().min(NEIGHBOURHOOD));
    let anywhere = random.index(numbers.len());
    let index = random.pick(&[anywhere, anywhere, from_an_end, numbers.len() - 1 - from_an_end]);

    let old = *numbers[index];
    let first = *numbers[another_index(index, numbers.len(), random)];
    let second = *numbers[another_index(index, numbers.len(), random)];
    let factor = random.pick(&[2, 2, 3, 4, 10]);
    let related = match random.below(15) {
        0 => first.checked_add(second),
        1 => first.checked_sub(second).and_then(i128::checked_abs),
        2 => first.checked_mul(second),
        3 => first.checked_mul(factor),
        4 => first.checked_div(random.pick(&[factor, second])),
        5 => old.checked_rem(first).map(|remainder| old - remainder),
        6 => first.checked_neg(),
        7 | 8 if !summaries.is_empty() => Some(random.pick(&summaries)),
        9 | 10 if !constants.numbers.is_empty() => Some(random.pick(&constants.numbers)),
        11 => Some(old + random.within(Interval::new(-factor, factor))),
        12 if !constants.numbers.is_empty() => {
            Some(old + random.pick(&[1, -1]) * random.pick(&constants.numbers))
        }
        _ => Some(first),
    };
    let related = Interval::WIDEST.nearest_to(related.ok_or(EditFailed)?);
    *numbers[index] = related + random.pick(&OFFSETS);
    Ok(())
}

/// An index into a list of `length` elements, which is often near `index`.
fn another_index(index: usize, length: usize, random: &mut Random) -> usize {
    if length == 1 || random.one_in(2) {
        return random.index(length);
    }
    let distance = 1 + random.index(NEIGHBOURHOOD.min(length - 1));
    let forwards = random.pick(&[distance, length - distance]);
    (index + forwards) % length
}

/// The input's counts, and for each list its sum, its extremes and the sum of a part of it.
fn summaries(input: &mut Input, random: &mut Random) -> Vec<i128> {
    let sum = |numbers: &[i128]| numbers.iter().copied().fold(0, i128::saturating_add);
    let mut found = Vec::new();
    for_each_leaf(&mut input.values, &mut |leaf| match leaf {
        Value::Count(count) => found.push(*count),
        Value::Numbers(numbers) if !numbers.is_empty() => {
            found.push(sum(numbers));
            found.push(sum(&numbers[part_of(numbers.len(), random)]));
            found.extend(numbers.iter().min());
            found.extend(numbers.iter().max());
        }
        _ => {}
    });
    found
}

/// Gives a pattern to a part of a list, a string or a row. Fails if there is none.
fn change_a_list(input: &mut Input, random: &mut Random) -> EditResult<()> {
    let mut lists = Vec::new();
    for_each_leaf(&mut input.values, &mut |leaf| {
        if let Value::Numbers(numbers) = leaf
            && !numbers.is_empty()
        {
            lists.push(numbers);
        }
    });
    if lists.is_empty() {
        return Err(EditFailed);
    }
    let index = random.index(lists.len());
    let mut model = lists[another_index(index, lists.len(), random)].clone();
    let length = lists[index].len();
    let range = if random.one_in(2) { 0..length } else { part_of(length, random) };
    let part = &mut lists[index][range];
    match random.below(12) {
        0 => part.fill(random.pick(&model)),
        1 => part.sort_unstable(),
        2 => part.reverse(),
        3 => count_from_first(part, random.pick(&[1, 1, -1, 2])),
        8 => {
            part[0] = random.pick(&[0, 1]);
            count_from_first(part, 1);
        }
        4 => {
            model.reverse();
            fill_with_repeats(part, &model);
        }
        5 | 9 => {
            random.shuffle(&mut model);
            fill_with_repeats(part, &model);
        }
        6 => {
            let distance = random.index(model.len());
            model.rotate_left(distance);
            fill_with_repeats(part, &model);
        }
        7 => fill_with_repeats(part, &model[part_of(model.len(), random)]),
        _ => fill_with_repeats(part, &model),
    }
    Ok(())
}

/// A range of at least one of `length` elements. It often reaches an end, or both.
fn part_of(length: usize, random: &mut Random) -> Range<usize> {
    let start = if random.one_in(2) { 0 } else { random.index(length) };
    let end = if random.one_in(2) { length } else { start + 1 + random.index(length - start) };
    start..end
}

fn count_from_first(numbers: &mut [i128], step: i128) {
    for index in 1..numbers.len() {
        numbers[index] = numbers[index - 1] + step;
    }
}

fn fill_with_repeats(numbers: &mut [i128], pattern: &[i128]) {
    for (number, &value) in numbers.iter_mut().zip(pattern.iter().cycle()) {
        *number = value;
    }
}
