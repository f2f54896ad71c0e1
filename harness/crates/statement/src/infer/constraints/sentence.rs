//! Applies one sentence: its comparisons, and then its clauses.

use super::clauses::{self, Mood};
use super::leftovers::{self, Role};
use super::{Draft, conditions, elements, records, rules};
use crate::infer::format::NamedFields;
use crate::infer::formula::FieldId;
use crate::infer::names::NameTable;
use crate::infer::wording::{Chain, Meaning, Piece, Section, Sentence, Term};

/// Where a sentence stands.
pub(super) struct Context {
    /// Whether the sentence is a part of the format.
    pub(super) places_values: bool,
    /// The values that it is about if it names none.
    pub(super) topic: Vec<FieldId>,
}

/// Applies what can be applied of a sentence, and returns whether that was all.
pub(super) fn apply(sentence: &Sentence, context: &Context, draft: &mut Draft<'_>) -> bool {
    if sentence.section == Section::Introduction {
        apply_introduction(sentence, draft);
        return true;
    }
    if sentence.pieces.is_empty() {
        return false;
    }
    // Advice such as "do not use %lld" has a "not", but nothing else of a rule.
    let is_rule = |piece: &Piece| {
        matches!(piece, Piece::Chain(_)) || piece.meaning().is_some_and(Meaning::is_structure)
    };
    if sentence.has(Meaning::Advice) && !sentence.pieces.iter().any(is_rule) {
        return true;
    }
    if records::is_definition(sentence, &draft.named.names)
        || rules::apply_to_parents(sentence, draft)
    {
        return true;
    }
    // Either side of "in other words" says it all.
    let mut is_understood = false;
    for pieces in sentence.pieces.split(|piece| piece.is(Meaning::Restates)) {
        let says_something = pieces.iter().any(Piece::is_claim);
        let is_whole = pieces.len() == sentence.pieces.len();
        let pieces = without_range_of_indices(pieces, &draft.named.names);
        let part = Part { pieces, section: sentence.section, context };
        is_understood |= part.apply(draft) && (says_something || is_whole || context.places_values);
    }
    is_understood
}

/// Applies the "connected" or the "permutation" of a sentence that says what is given, if the samples
/// agree. If they do not, it is about something else than the input.
fn apply_introduction(sentence: &Sentence, draft: &mut Draft<'_>) {
    let is_kept = |meaning: Meaning| {
        (meaning.is_structure() && !meaning.is_order()) || meaning == Meaning::Qualifier
    };
    for mut clause in clauses::split(&sentence.pieces, &draft.named.names) {
        if clause.mood != Mood::Claim
            || clause.has(Meaning::Restricts)
            || clause.has(Meaning::Amount)
        {
            return;
        }
        clause.phrases.retain(|phrase| is_kept(phrase.meaning));
        clause.values.clear();
        // In "a graph with n vertices", the count is no subject.
        let NamedFields { fields, names, .. } = &draft.named;
        clause.subjects.retain(|subject| {
            let places = subject.as_mention().and_then(|name| names.places(name, fields));
            places.is_some_and(|ids| {
                ids.iter().all(|&id| fields[id].is_list() || fields.is_within_a_case_list(id))
            })
        });
        rules::apply(&mut clause, &[], draft);
    }
}

/// Leaves out an ending such as the "i = 1, 2, ..., n" after "for each", or in brackets.
fn without_range_of_indices<'p>(pieces: &'p [Piece], names: &NameTable) -> &'p [Piece] {
    let is_index = |piece: &Piece| match piece {
        Piece::Chain(chain) => is_about_indices(chain, names),
        Piece::Term(term) => is_index_name(term, names),
        _ => false,
    };
    let is_in_range = |piece: &Piece| match piece {
        Piece::Term(term) => term.mentions().iter().all(|name| name.positions().is_empty()),
        Piece::Phrase(meaning, _) => {
            matches!(meaning, Meaning::Between | Meaning::And | Meaning::Filler)
        }
        Piece::Pause | Piece::Open | Piece::Close => true,
        _ => is_index(piece),
    };
    for (start, piece) in pieces.iter().enumerate() {
        let may_begin_range =
            matches!(pieces[..start].last(), Some(Piece::Open | Piece::Phrase(Meaning::Filler, _)));
        if may_begin_range && is_index(piece) && pieces[start..].iter().all(is_in_range) {
            return &pieces[..start];
        }
    }
    pieces
}

fn is_index_name(term: &Term, names: &NameTable) -> bool {
    term.as_word().is_some_and(|word| ["i", "j", "k"].contains(&word) && !names.knows_word(word))
}

/// A sentence, or one side of its "in other words".
struct Part<'a> {
    pieces: &'a [Piece],
    section: Section,
    context: &'a Context,
}

impl Part<'_> {
    fn has(&self, meaning: Meaning) -> bool {
        self.pieces.iter().any(|piece| piece.is(meaning))
    }

    fn role(&self) -> Role {
        let marks = [Meaning::Explains, Meaning::Ordinal, Meaning::Amount];
        if self.section == Section::Constraints {
            Role::Constraint
        } else if self.section == Section::Guarantee || self.has(Meaning::Guarantee) {
            Role::Guarantee
        } else if self.context.places_values {
            Role::Format
        } else if marks.into_iter().any(|mark| self.has(mark)) {
            Role::Explanation
        } else {
            Role::Other
        }
    }

    fn apply(&self, draft: &mut Draft<'_>) -> bool {
        let is_conditional = self.is_conditional(&draft.named.names);
        if is_conditional && !self.context.places_values {
            let logic = self.chains_and_links(&draft.named.names);
            return conditions::apply_sentence(&logic, draft)
                || self.only_explains(&draft.named.names);
        }
        let are_chains_applied = self.apply_chains(is_conditional, draft);
        let mut clauses = clauses::split(self.pieces, &draft.named.names);
        for clause in &mut clauses {
            // What comes with an "if" in the format says what values mean: `"up" if the lift rises`.
            if is_conditional && clause.has_any(&[Meaning::If, Meaning::Implies]) {
                clause.values.clear();
                clause.take(Meaning::Restricts);
            }
            rules::apply(clause, &self.context.topic, draft);
        }
        are_chains_applied
            && leftovers::are_harmless(self.pieces, &clauses, self.role(), &draft.named.fields)
    }

    /// Whether something holds only in some cases. "If i != j" is no such condition.
    fn is_conditional(&self, names: &NameTable) -> bool {
        let is_about_indices = |piece: Option<&&Piece>| match piece {
            Some(Piece::Chain(chain)) => is_about_indices(chain, names),
            _ => false,
        };
        let is_chain = |piece: Option<&&Piece>| matches!(piece, Some(Piece::Chain(_)));
        let pieces: Vec<&Piece> =
            self.pieces.iter().filter(|&piece| *piece != Piece::Pause).collect();
        for (index, piece) in pieces.iter().enumerate() {
            let before = pieces[..index].last();
            let after = pieces.get(index + 1);
            if piece.is_if() && !is_about_indices(before) && !is_about_indices(after) {
                return true;
            }
            if piece.is(Meaning::Or) && (is_chain(before) || is_chain(after)) {
                return true;
            }
        }
        false
    }

    /// The pieces that are left without the words and signs that only join them, and without any
    /// condition on indices.
    fn chains_and_links(&self, names: &NameTable) -> Vec<&Piece> {
        let mut kept: Vec<&Piece> = Vec::new();
        for piece in self.pieces {
            match piece {
                Piece::Pause | Piece::Open | Piece::Close => {}
                Piece::Phrase(Meaning::Filler | Meaning::Guarantee, _) => {}
                Piece::Chain(chain) if is_about_indices(chain, names) => {
                    kept.pop_if(|last| last.is(Meaning::If));
                }
                _ => kept.push(piece),
            }
        }
        kept
    }

    /// Whether a conditional sentence only says what values mean: "if a_i = 0, the cell is empty".
    /// It then has no bound, and no claim but one after each "if".
    fn only_explains(&self, names: &NameTable) -> bool {
        let mut claims = 0;
        for piece in self.pieces {
            match piece {
                Piece::Chain(chain) if is_about_indices(chain, names) => {}
                Piece::Chain(chain) if chain.operators != ["=="] => return false,
                Piece::Phrase(meaning, _) if meaning.is_bound() => return false,
                _ => claims += usize::from(piece.is_claim() && !piece.is(Meaning::Restricts)),
            }
        }
        let conditions = self.pieces.iter().filter(|piece| piece.is_if()).count();
        !self.role().is_rule() && claims <= conditions
    }

    /// Applies the comparisons, and returns whether each could be applied. In a conditional
    /// sentence, only those in brackets are sure to hold.
    fn apply_chains(&self, is_conditional: bool, draft: &mut Draft<'_>) -> bool {
        let mut are_applied = true;
        let mut depth = 0usize;
        for piece in self.pieces {
            match piece {
                Piece::Open => depth += 1,
                Piece::Close => depth = depth.saturating_sub(1),
                Piece::Chain(chain) if is_about_indices(chain, &draft.named.names) => {}
                Piece::Chain(chain) if is_conditional && depth == 0 => {
                    are_applied &= chain.operators == ["=="];
                }
                Piece::Chain(chain) if self.has(Meaning::AtLeastOne) => {
                    are_applied &= draft.attempt(|named| elements::apply_to_some(chain, named));
                }
                Piece::Chain(chain) => {
                    are_applied &= draft.attempt(|named| elements::apply(chain, named))
                        || draft.attempt(|named| conditions::apply_to_neighbours(chain, named))
                        || draft.attempt(|named| conditions::apply_to_one_element(chain, named));
                }
                _ => {}
            }
        }
        are_applied
    }
}

/// Whether a chain only says which elements are meant, as `1 <= i < j <= n` does.
fn is_about_indices(chain: &Chain, names: &NameTable) -> bool {
    let is_any_element = |term: &Term| names.is_index(term);
    let has_elements =
        chain.mentions().any(|mention| mention.positions().iter().any(is_any_element));
    chain.terms().any(|term| is_index_name(term, names)) && !has_elements
}
