//! Fills in whatever the constraints leave open, from the values that were seen.
//!
//! The values that were seen are those in the stored inputs, which are also called the samples.

mod alphabets;
mod chance;
mod graphs;
mod grids;
mod lengths;
mod lists;
mod order;
mod parents;
mod ranges;
mod relations;
mod seen_graphs;
mod word_patterns;
mod words;

pub(crate) use chance::note_chance_order;
pub(crate) use graphs::{GraphClaims, make_graph};
pub(crate) use lengths::make_rectangular;
pub(crate) use lists::as_permutation;
pub(crate) use parents::as_parents;
pub(crate) use ranges::complete_set_of_values;

use super::fields::{FieldKind, Fields};
use super::formula::FieldId;

/// From this many steps of widening on, a guess also allows kinds of values that were never seen,
/// such as 0, or all letters where a few were seen. It is a rule of thumb.
const FAR_WIDER: u32 = 3;

/// How far a guess goes beyond what was seen. The default stays closest to it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Boldness {
    /// How many steps along 1, 2, 5, 10, 20… the guessed ranges are widened.
    pub(crate) wider_by: u32,
    pub(crate) patterns: KeptPatterns,
}

/// Which patterns of the samples a spec turns into rules. A pattern is something that held in every
/// sample but may be chance, such as `l <= r` or distinct values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum KeptPatterns {
    #[default]
    All,
    /// Like `All`, but a few values that merely happen to differ are not taken to be distinct.
    Likely,
    None,
}

impl Boldness {
    /// Whether something that held in every input, such as an order, is assumed to hold always.
    fn trusts_sample_patterns(self) -> bool {
        self.patterns != KeptPatterns::None
    }

    /// Whether to allow values and letters outside a small set that looked complete in the samples.
    fn allows_unseen_values(self) -> bool {
        self.wider_by >= FAR_WIDER
    }
}

/// The fields, with a guess for all that they leave open.
pub(crate) fn guessed(fields: &Fields, boldness: Boldness) -> Fields {
    let mut fields = fields.clone();
    complete(&mut fields, boldness);
    fields
}

/// Guesses all that a spec needs and the fields do not have yet. Each step leaves alone what the
/// constraints or an earlier step have settled, so the most specific guesses come first.
fn complete(fields: &mut Fields, boldness: Boldness) {
    let lists: Vec<FieldId> = fields.ids().filter(|&id| fields[id].is_list()).collect();
    let strings: Vec<FieldId> =
        fields.ids().filter(|&id| fields[id].kind == FieldKind::Text).collect();

    for &string in &strings {
        words::guess_form(fields, string);
    }
    for id in fields.ids() {
        lengths::guess_length(fields, id);
    }
    for &list in &lists {
        graphs::guess_graph(fields, list, boldness);
        if !boldness.trusts_sample_patterns() {
            chance::drop_chance_options(&mut fields[list]);
        }
        lists::guess_structure(fields, list, boldness);
    }
    for &string in &strings {
        alphabets::guess_alphabet(fields, string, boldness);
    }
    if boldness.trusts_sample_patterns() {
        for id in fields.ids() {
            relations::guess_relations(fields, id);
        }
    }
    for id in fields.ids() {
        ranges::guess_range(fields, id, boldness);
    }
}
