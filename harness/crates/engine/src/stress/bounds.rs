//! Works out what a large input may have, where the spec does not say: it replaces the upper bounds that
//! were only guessed, and leaves out the queries that a validator refuses.

use std::sync::Arc;

use harness_spec::{InputShape, Spec};
use harness_statement::{GuessedBound, InferredSpec, Quantity};

use super::shaped::{LARGEST_SIZE, Shapes};
use super::tester::Tester;
use crate::deadline::Deadline;
use crate::workers::Worker;

/// No size is tried beyond this, and no value beyond the other two.
const LARGEST_OPEN_SIZE: i128 = 10_000_000;
const LARGEST_OPEN_VALUE: i128 = 1_000_000_000;
const LARGEST_VALIDATED_VALUE: i128 = 10i128.pow(18);
/// A statement's bounds are nearly always one of these times a power of ten.
const LEADING_DIGITS: [i128; 4] = [1, 2, 3, 5];

/// Has the tester's shapes keep to what its validators accept. Returns whether that has replaced a bound.
pub fn ask_validators(tester: &Tester, worker: &mut Worker, deadline: Deadline) -> bool {
    if !tester.prepared.validators().has_programs() {
        return false;
    }
    if let Some(shapes) = Shapes::of(tester) {
        tester.refused_forms.get_or_init(|| shapes.refused_forms(worker));
    }
    let Some(spec) = validated_spec(tester, worker, deadline) else { return false };
    tester.widened_spec.get_or_init(|| Arc::new(spec));
    true
}

/// The inferred spec with the largest round bounds that the validators accept. It is `None` if no bound is
/// a guess, or if they refuse even the guesses.
fn validated_spec(tester: &Tester, worker: &mut Worker, deadline: Deadline) -> Option<Spec> {
    let inferred = tester.doubters.inferred.as_ref()?;
    let guesses = inferred.guessed_bounds();
    if guesses.is_empty() {
        return None;
    }
    let bounds = guesses.iter().map(|guess| guess.value).collect();
    let mut probe = Probe { tester, inferred, worker, bounds, shapes: Vec::new() };
    probe.choose_shapes()?;

    // Values come first, since they are quick to try while the inputs are small.
    let (sizes, values): (Vec<usize>, Vec<usize>) =
        (0..guesses.len()).partition(|&index| guesses[index].quantity == Quantity::Size);
    for &index in &values {
        probe.raise(&[index], LARGEST_VALIDATED_VALUE, deadline);
    }
    // Sizes may hold each other back, as edges do vertices, so they first rise together.
    if sizes.len() > 1 {
        probe.raise(&sizes, LARGEST_OPEN_SIZE, deadline);
    }
    for &index in &sizes {
        probe.raise(&[index], LARGEST_OPEN_SIZE, deadline);
    }
    inferred.with_bounds(&probe.bounds)
}

/// The inferred spec with no real bound on what makes an input large. It is `None` if each such bound is stated.
pub fn open_spec(tester: &Tester) -> Option<Spec> {
    let inferred = tester.doubters.inferred.as_ref()?;
    let guesses = inferred.guessed_bounds();
    let has_open_size = guesses.iter().any(|guess| guess.quantity == Quantity::Size);
    // An input with no count, such as one number, grows by its values.
    let grows_by_values = !inferred.spec.has_counts() && !guesses.is_empty();
    if !has_open_size && !grows_by_values {
        return None;
    }
    let open = |guess: &GuessedBound| match guess.quantity {
        Quantity::Size => LARGEST_OPEN_SIZE.max(guess.value),
        Quantity::Value if !grows_by_values => guess.value,
        Quantity::Value | Quantity::DistinctValue => LARGEST_OPEN_VALUE.max(guess.value),
    };
    inferred.with_bounds(&guesses.iter().map(open).collect::<Vec<i128>>())
}

/// Asks the validators which bounds they accept.
struct Probe<'a> {
    tester: &'a Tester,
    inferred: &'a InferredSpec,
    worker: &'a mut Worker,
    /// The highest that are known to be accepted.
    bounds: Vec<i128>,
    /// Bounds are accepted if the largest input of each of these shapes is.
    shapes: Vec<InputShape>,
}

impl Probe<'_> {
    /// Takes random values and the highest values, as far as they are legal within the guessed bounds.
    fn choose_shapes(&mut self) -> Option<()> {
        let shapes = Shapes::of(self.tester)?;
        for shape in shapes.presets.iter().take(InputShape::RANDOM_AND_HIGHEST) {
            if shapes.legal_input(self.worker, shape, LARGEST_SIZE).is_some() {
                self.shapes.push(shape.clone());
            }
        }
        if self.shapes.is_empty() { None } else { Some(()) }
    }

    /// Raises the bounds with these indices to the largest round number that is accepted, by bisection.
    fn raise(&mut self, indices: &[usize], most: i128, deadline: Deadline) {
        let least = indices.iter().map(|&index| self.bounds[index]).max().unwrap_or(most);
        let all_candidates = round_numbers(least, most);
        let mut candidates = all_candidates.as_slice();
        while !candidates.is_empty() && !deadline.has_passed() {
            let middle = candidates.len() / 2;
            let mut bounds = self.bounds.clone();
            for &index in indices {
                bounds[index] = candidates[middle];
            }
            if self.accepts(&bounds) {
                self.bounds = bounds;
                candidates = &candidates[middle + 1..];
            } else {
                candidates = &candidates[..middle];
            }
        }
    }

    fn accepts(&mut self, bounds: &[i128]) -> bool {
        let Some(spec) = self.inferred.with_bounds(bounds).map(Arc::new) else { return false };
        let shapes = Shapes::of_spec(&self.tester.prepared, &spec);
        self.shapes
            .iter()
            .all(|shape| shapes.legal_input(self.worker, shape, LARGEST_SIZE).is_some())
    }
}

/// The round numbers that are above `least` and at most `most`, in order.
fn round_numbers(least: i128, most: i128) -> Vec<i128> {
    let mut numbers = Vec::new();
    for exponent in 0..=most.ilog10() {
        numbers.extend(LEADING_DIGITS.map(|digit| digit * 10i128.pow(exponent)));
    }
    numbers.retain(|&number| least < number && number <= most);
    numbers
}
