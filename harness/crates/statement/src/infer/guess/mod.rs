//! Fills in whatever the constraints leave open, from the values that were seen.

mod graphs;
mod grids;
mod lists;
mod ranges;
mod words;

pub use graphs::{GraphClaims, make_graph};
pub use lists::{as_parents, as_permutation, make_rectangular};

use super::fields::{FieldKind, Fields};

/// How far a guess goes beyond what was seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Boldness {
    /// How many steps along 1, 2, 5, 10, 20… the guessed ranges are widened.
    pub wider_by: u32,
    pub patterns: KeptPatterns,
}

/// What to keep of the things that held in every input but may be chance, such as `l <= r`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum KeptPatterns {
    #[default]
    All,
    /// Values are taken to be distinct only if, by chance alone, some would have been equal.
    Likely,
    None,
}

impl Boldness {
    fn doubts_patterns(self) -> bool {
        self.patterns == KeptPatterns::None
    }
}

pub fn complete(fields: &mut Fields, boldness: Boldness) {
    let ids = |fields: &Fields, test: fn(&FieldKind) -> bool| {
        Vec::from_iter(fields.ids().filter(|&id| test(&fields[id].kind)))
    };
    let (lists, texts) = (
        ids(fields, |kind| matches!(kind, FieldKind::List(_))),
        ids(fields, |kind| *kind == FieldKind::Text),
    );
    texts.iter().for_each(|&id| words::guess_form(fields, id));
    fields.ids().for_each(|id| lists::guess_length(fields, id));
    for &list in &lists {
        graphs::guess(fields, list, boldness);
        lists::guess_structure(fields, list, boldness);
    }
    texts.iter().for_each(|&id| words::guess_alphabet(fields, id, boldness));
    if !boldness.doubts_patterns() {
        fields.ids().for_each(|id| ranges::guess_relations(fields, id));
    }
    fields.ids().for_each(|id| ranges::guess_range(fields, id, boldness));
}
