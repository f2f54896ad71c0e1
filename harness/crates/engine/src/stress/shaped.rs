//! Makes a problem's inputs in the shapes that hurt: sorted, equal, a path, the most test cases.

use std::collections::BTreeSet;
use std::sync::Arc;

use harness_spec::{Flavour, InputShape, Size, Spec};

use super::tester::Tester;
use crate::prepare::{GeneratedInput, LegalInput, PreparedProblem};
use crate::workers::Worker;

/// A shape that takes more values than this is passed over. Its spec probably lacks a bound on a sum.
const MOST_VALUES: usize = 10_000_000;
/// Every shaped input is drawn from this seed.
const SEED: u64 = 0;
/// A form of a query counts as legal if inputs of all these sizes are.
const SIZES_FOR_FORMS: [u64; 3] = [200, 1000, 5000];
/// The size at which every count is as large as its pattern and its bounds allow.
pub const LARGEST_SIZE: u64 = u64::MAX;

/// The shapes of one of a problem's specs.
pub struct Shapes<'a> {
    prepared: &'a PreparedProblem,
    spec: &'a Arc<Spec>,
    /// The shapes that have a name of their own, the most telling first.
    pub presets: Vec<InputShape>,
}

impl<'a> Shapes<'a> {
    /// Those of the spec that makes the largest inputs. It is `None` for a problem that has only generators.
    pub fn of(tester: &'a Tester) -> Option<Self> {
        let spec = tester.widened_spec.get().or(tester.prepared.inputs().sources().main_spec())?;
        let mut shapes = Self::of_spec(&tester.prepared, spec);
        if let Some(forms) = tester.refused_forms.get() {
            shapes.presets =
                shapes.presets.iter().map(|shape| shape.without_forms(forms)).collect();
        }
        Some(shapes)
    }

    /// The forms of a query that the validators refuse when they come at random, such as one that pops from
    /// a queue, which may be empty. Each form is kept if it is legal beside those kept before it.
    pub fn refused_forms(&self, worker: &mut Worker) -> BTreeSet<usize> {
        let mut is_legal_without = |forms: &BTreeSet<usize>| {
            let shape = self.presets[0].without_forms(forms);
            SIZES_FOR_FORMS.iter().all(|&size| self.legal_input(worker, &shape, size).is_some())
        };
        let count = self.spec.form_count();
        if count == 0 || is_legal_without(&BTreeSet::new()) {
            return BTreeSet::new();
        }
        let mut refused: BTreeSet<usize> = (0..count).collect();
        for form in 0..count {
            refused.remove(&form);
            if !is_legal_without(&refused) {
                refused.insert(form);
            }
        }
        if refused.len() == count { BTreeSet::new() } else { refused }
    }

    pub fn of_spec(prepared: &'a PreparedProblem, spec: &'a Arc<Spec>) -> Self {
        Self { prepared, spec, presets: spec.shapes() }
    }

    /// Like [`input`](Self::input), if the validators accept it. It is prepared, but has no answer.
    pub fn legal_input(
        &self,
        worker: &mut Worker,
        shape: &InputShape,
        size: u64,
    ) -> Option<LegalInput> {
        let input = self.input(shape, size)?;
        let case = self.prepared.prepare_unanswered(worker, &input).ok()?;
        Some(LegalInput { input, case })
    }

    /// The input of this shape whose counts are at most `size`, unless the spec has none.
    pub fn input(&self, shape: &InputShape, size: u64) -> Option<GeneratedInput> {
        let inputs = self.prepared.inputs();
        let flavour = Flavour::Shaped(shape);
        let made = inputs.run_spec_with(self.spec, SEED, Size::Exactly(size), flavour, MOST_VALUES);
        let origin = format!("{}, with {}", inputs.name_of_spec(), self.name_of(shape));
        Some(GeneratedInput { origin, ..made.ok()? })
    }

    /// The shapes that differ from this one in one item, in an order that the seed decides.
    pub fn mutations_of(&self, shape: &InputShape, seed: u64) -> Vec<InputShape> {
        self.spec.mutations_of(shape, seed)
    }

    pub fn name_of(&self, shape: &InputShape) -> String {
        self.spec.name_of_shape(shape)
    }

    /// The size beyond which inputs grow no further.
    pub fn largest_size(&self) -> u64 {
        self.spec.largest_shaped_size()
    }
}
