//! Decides whether what the rules have left of a sentence could limit the input. If it could, the
//! sentence was not understood.
//!
//! A line under "Constraints" is a rule from end to end. A sentence under "Input" also says what
//! the values mean, in words that no table could list. So what may be left depends on the role:
//!
//! | Role | Unknown words | Numbers and quotes | Claims |
//! |---|---|---|---|
//! | constraint | none | none | none |
//! | guarantee, other | a few before a claim, as its subject | none | none |
//! | format, explanation | any | any | only those that a description has in passing |
//!
//! In any role, a remark such as "may be equal" may have any words but a "not".

use super::clauses::{Clause, Mood};
use crate::infer::fields::Fields;
use crate::infer::wording::{Meaning, Piece};

/// A sentence may call its subject by up to this many unknown words, as "all moves are different"
/// does by one.
const MOST_WORDS_FOR_A_SUBJECT: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It stands under "Constraints".
    Constraint,
    Guarantee,
    /// It says where values stand.
    Format,
    /// It says what values mean.
    Explanation,
    Other,
}

impl Role {
    pub(super) fn is_rule(self) -> bool {
        matches!(self, Self::Constraint | Self::Guarantee)
    }

    fn allows_any_words(self) -> bool {
        matches!(self, Self::Format | Self::Explanation)
    }
}

/// `clauses` are those of `pieces`, after the rules have taken their parts.
pub(super) fn are_harmless(
    pieces: &[Piece],
    clauses: &[Clause],
    role: Role,
    fields: &Fields,
) -> bool {
    let has_chain = pieces.iter().any(|piece| matches!(piece, Piece::Chain(_)));
    let has_spaces = fields.ids().any(|id| fields[id].words.iter().any(|word| word.contains(' ')));
    for clause in clauses {
        let has_values = clause.mood == Mood::Claim && !clause.values.is_empty();
        if clause.is_doubtful || (has_values && !role.allows_any_words()) {
            return false;
        }
        for phrase in &clause.phrases {
            let is_harmless = match phrase.meaning {
                // The chain has been applied to some element.
                Meaning::AtLeastOne if has_chain => true,
                Meaning::Space if role == Role::Format => true,
                Meaning::Separated => !has_spaces,
                meaning => !is_claim_in(meaning, clause.mood, role),
            };
            if !is_harmless {
                return false;
            }
        }
    }
    are_unknown_words_harmless(pieces, clauses, role)
}

/// Whether a phrase limits the input, where it stands.
fn is_claim_in(meaning: Meaning, mood: Mood, role: Role) -> bool {
    match mood {
        Mood::Claim => meaning.is_claim() || matches!(meaning, Meaning::Sum | Meaning::Magnitude),
        Mood::Remark => meaning == Meaning::Restricts,
        Mood::Description | Mood::Aside if role.is_rule() => meaning.is_claim(),
        Mood::Description => {
            let is_about_a_list =
                meaning.is_order() || matches!(meaning, Meaning::Distinct | Meaning::AtLeastOne);
            is_about_a_list || meaning.is_property()
        }
        Mood::Aside => meaning.is_property(),
    }
}

fn are_unknown_words_harmless(pieces: &[Piece], clauses: &[Clause], role: Role) -> bool {
    let mut in_subjects = 0;
    let mut in_claims = 0;
    for (index, clause) in clauses.iter().enumerate() {
        let is_subject_of_remark =
            clauses.get(index + 1).is_some_and(|next| next.mood == Mood::Remark);
        let is_remark =
            clause.mood == Mood::Remark || (is_subject_of_remark && role != Role::Guarantee);
        if !is_remark && (clause.mood == Mood::Claim || role.is_rule()) {
            in_subjects += clause.unknown_before_claim;
            in_claims += clause.unknown_after_claim;
        }
    }
    if in_subjects + in_claims == 0 || role.allows_any_words() {
        return true;
    }
    role != Role::Constraint
        && pieces.iter().any(Piece::is_claim)
        && in_claims == 0
        && in_subjects <= MOST_WORDS_FOR_A_SUBJECT
}
