//! The upper bounds that a spec has only guessed, and the spec with others in their place.
//!
//! A guess stays near the samples, which are tiny. To time a program, it has to be given much more.

use harness_spec::Spec;

use super::fields::{Fields, Guess};
use super::formula::{FieldId, Formula};
use super::guess::guessed;
use super::{InferredSpec, write};

/// An upper bound that the statement did not give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuessedBound {
    /// What the spec has for it.
    pub value: i128,
    /// What it bounds.
    pub quantity: Quantity,
}

/// What a bound is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// A count or a length.
    Size,
    /// Values that must differ, so that there must be as many as the list is long.
    DistinctValue,
    /// Any other number.
    Value,
}

impl InferredSpec {
    /// The guessed upper bounds, in the order of the input.
    pub fn guessed_bounds(&self) -> Vec<GuessedBound> {
        let fields = guessed(&self.fields, self.boldness);
        fields.ids().filter_map(|id| guessed_bound(&fields, id)).collect()
    }

    /// The spec with these values for its [guessed bounds](Self::guessed_bounds).
    pub fn with_bounds(&self, values: &[i128]) -> Option<Spec> {
        let mut fields = guessed(&self.fields, self.boldness);
        let ids: Vec<FieldId> =
            fields.ids().filter(|&id| guessed_bound(&fields, id).is_some()).collect();
        for (id, &value) in ids.into_iter().zip(values) {
            *fields[id].facts.upper_bounds.last_mut()? = Formula::Number(value);
        }
        let body = write::spec_body(&fields, self.style)?;
        Spec::parse(&format!("approximate\n{body}")).ok()
    }
}

fn guessed_bound(fields: &Fields, id: FieldId) -> Option<GuessedBound> {
    let field = &fields[id];
    let is_guessed = |guess: &Guess| matches!(guess, Guess::Range { is_high_guessed: true, .. });
    if !field.guesses.iter().any(is_guessed) {
        return None;
    }
    let &Formula::Number(value) = field.facts.upper_bounds.last()? else { return None };
    let quantity = if fields.is_size(id) {
        Quantity::Size
    } else if field.facts.is_distinct {
        Quantity::DistinctValue
    } else {
        Quantity::Value
    };
    Some(GuessedBound { value, quantity })
}
