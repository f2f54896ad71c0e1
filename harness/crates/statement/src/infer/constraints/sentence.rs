//! Applies one sentence, and decides whether it was understood.
//!
//! A line under "Constraints" is a rule from end to end, so each of its words must be known. A
//! sentence under "Input" also says what the values mean, in words that no table could list.

use super::clauses::{self, Clause, Mood};
use super::{Draft, elements, records, rules};
use crate::infer::fields::{FieldKind, Fields};
use crate::infer::format::NamedFields;
use crate::infer::formula::FieldId;
use crate::infer::names::NameTable;
use crate::infer::wording::{Chain, Meaning, Piece, Section, Sentence, Term};

/// A sentence under "Input" may call its subject by up to this many unknown words, as "all moves
/// are different" does by one.
const MOST_WORDS_FOR_A_SUBJECT: usize = 3;

/// Where a sentence stands.
pub(super) struct Context {
    /// Whether the sentence is a part of the format.
    pub(super) places_values: bool,
    /// The values that it is about if it names none.
    pub(super) topic: Vec<FieldId>,
}

/// Applies what can be applied of a sentence, and returns whether that was all.
pub(super) fn apply(sentence: &Sentence, context: &Context, draft: &mut Draft<'_>) -> bool {
    if sentence.has(Meaning::Advice) && sentence.chains().next().is_none() {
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
        let says_something = pieces.iter().any(is_claim);
        let is_whole = pieces.len() == sentence.pieces.len();
        let pieces = without_range_of_indices(pieces, &draft.named.names);
        let part = Part { pieces, section: sentence.section, context };
        is_understood |= part.apply(draft) && (says_something || is_whole || context.places_values);
    }
    is_understood
}

/// Leaves out an ending such as the "i = 1, 2, ..., n" after "for each".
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
        let follows_for = pieces[..start].last().is_some_and(|last| last.is(Meaning::Filler));
        if follows_for && is_index(piece) && pieces[start..].iter().all(is_in_range) {
            return &pieces[..start];
        }
    }
    pieces
}

fn is_index_name(term: &Term, names: &NameTable) -> bool {
    term.as_word().is_some_and(|word| ["i", "j", "k"].contains(&word) && !names.knows_word(word))
}

fn is_claim(piece: &Piece) -> bool {
    matches!(piece, Piece::Chain(_)) || piece.meaning().is_some_and(Meaning::is_claim)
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

    /// Whether the sentence is known to be a rule, and not perhaps an explanation.
    fn is_rule(&self) -> bool {
        self.section == Section::Constraints || self.has(Meaning::Guarantee)
    }

    /// Whether the sentence says where values stand or what they mean, for which it may use any words.
    fn is_explanation(&self) -> bool {
        let marks = [Meaning::Explains, Meaning::Ordinal, Meaning::Amount];
        !self.is_rule()
            && (self.context.places_values || marks.into_iter().any(|mark| self.has(mark)))
    }

    fn apply(&self, draft: &mut Draft<'_>) -> bool {
        let is_conditional = self.is_conditional(&draft.named.names);
        if is_conditional && !self.context.places_values {
            return self.only_explains(&draft.named.names);
        }
        let mut is_understood = self.apply_chains(is_conditional, draft);
        let mut clauses = clauses::split(self.pieces, &draft.named.names);
        for clause in &mut clauses {
            // What comes with an "if" in the format says what values mean: `"up" if the lift rises`.
            if is_conditional && clause.has(Meaning::If) {
                clause.values.clear();
                clause.take(Meaning::Restricts);
            }
            rules::apply(clause, &self.context.topic, draft);
            is_understood &= !self.has_claim_left(clause, &draft.named.fields);
        }
        is_understood && self.allows_unknown_words(&clauses)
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
            if piece.is(Meaning::If) && !is_about_indices(before) && !is_about_indices(after) {
                return true;
            }
            if piece.is(Meaning::Or) && (is_chain(before) || is_chain(after)) {
                return true;
            }
        }
        false
    }

    /// Whether a conditional sentence only says what values mean: "if a_i = 0, the cell is empty".
    fn only_explains(&self, names: &NameTable) -> bool {
        let is_bound = |piece: &Piece| match piece {
            Piece::Chain(chain) => chain.operators != ["=="] && !is_about_indices(chain, names),
            _ => piece.meaning().is_some_and(Meaning::is_bound),
        };
        !self.is_rule() && !self.pieces.iter().any(is_bound)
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
                Piece::Chain(chain) if self.has(Meaning::Some) => {
                    are_applied &= draft.attempt(|named| elements::apply_to_some(chain, named));
                }
                Piece::Chain(chain) => {
                    are_applied &= draft.attempt(|named| elements::apply(chain, named));
                    are_applied &= !is_strict_on_decimals(chain, &draft.named);
                }
                _ => {}
            }
        }
        are_applied
    }

    /// Whether the rules have left something in a clause that limits the input.
    fn has_claim_left(&self, clause: &Clause, fields: &Fields) -> bool {
        let has_spaces = |id: FieldId| fields[id].words.iter().any(|word| word.contains(' '));
        let has_chain = self.pieces.iter().any(|piece| matches!(piece, Piece::Chain(_)));
        let mut meanings = clause.phrases.iter().map(|phrase| phrase.meaning);
        match clause.mood {
            Mood::Claim => {
                let is_left = |meaning: Meaning| match meaning {
                    Meaning::Some => !has_chain,
                    Meaning::Space => !self.context.places_values,
                    Meaning::Separated => fields.ids().any(has_spaces),
                    Meaning::Sum | Meaning::Magnitude => true,
                    _ => meaning.is_claim(),
                };
                let has_values = !clause.values.is_empty() && !self.is_explanation();
                has_values || meanings.any(is_left)
            }
            Mood::Remark => meanings.any(|meaning| meaning == Meaning::Restricts),
            Mood::Description | Mood::Aside if self.is_rule() => meanings.any(Meaning::is_claim),
            Mood::Description => {
                meanings.any(|meaning| meaning.is_order() || meaning == Meaning::Distinct)
            }
            Mood::Aside => false,
        }
    }

    /// Whether the words that no table has can be taken to set no rule.
    fn allows_unknown_words(&self, clauses: &[Clause]) -> bool {
        let counts = |clause: &&Clause| match clause.mood {
            Mood::Claim => true,
            Mood::Description | Mood::Aside => self.is_rule(),
            Mood::Remark => false,
        };
        let clauses_that_count = || clauses.iter().filter(counts);
        let in_subjects: usize = clauses_that_count().map(|own| own.unknown_before_claim).sum();
        let in_claims: usize = clauses_that_count().map(|own| own.unknown_after_claim).sum();
        let is_remark = self.has(Meaning::Remark) && !self.has(Meaning::Guarantee);
        if in_subjects + in_claims == 0 || is_remark {
            return true;
        }
        if self.section == Section::Constraints {
            return false;
        }
        if self.is_explanation() {
            return true;
        }
        self.pieces.iter().any(is_claim)
            && in_claims == 0
            && in_subjects <= MOST_WORDS_FOR_A_SUBJECT
    }
}

/// Whether a chain only says which elements are meant, as `1 <= i < j <= n` does.
fn is_about_indices(chain: &Chain, names: &NameTable) -> bool {
    let is_any_element = |term: &Term| names.is_index(term);
    let has_elements =
        chain.mentions().any(|mention| mention.positions().iter().any(is_any_element));
    chain.terms().any(|term| is_index_name(term, names)) && !has_elements
}

/// A spec's decimals may equal their bounds, so `0 < r < 1` is more than it can say.
fn is_strict_on_decimals(chain: &Chain, named: &NamedFields) -> bool {
    let mut ids =
        chain.mentions().filter_map(|name| named.names.places(name, &named.fields)).flatten();
    chain.operators.contains(&"<")
        && ids.any(|id| matches!(named.fields[id].kind, FieldKind::Real(_)))
}
