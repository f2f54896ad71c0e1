//! Applies the comparisons that hold only in some cases, or only for some elements. Each becomes
//! a condition, which a spec meets by drawing again.

use super::relations::{add_condition, names_for};
use super::{Draft, elements};
use crate::infer::format::NamedFields;
use crate::infer::formula::Formula;
use crate::infer::wording::{Chain, Meaning, Mention, Piece, Term};

/// A sentence that has nothing but chains: "if A, then B and C", "B if A", "A implies B" or "A or B".
struct Conditional<'p> {
    premise: Option<&'p Chain>,
    chains: Vec<&'p Chain>,
    /// Whether one of the chains must hold, and not all of them.
    is_choice: bool,
}

impl<'p> Conditional<'p> {
    fn read(pieces: &[&'p Piece]) -> Option<Self> {
        let mut chains = Vec::new();
        let mut premise = None;
        for (index, piece) in pieces.iter().enumerate() {
            let chain = match piece {
                Piece::Chain(chain) => chain,
                Piece::Phrase(Meaning::If | Meaning::Implies | Meaning::And | Meaning::Or, _) => {
                    continue;
                }
                _ => return None,
            };
            let follows_if = pieces[..index].last().is_some_and(|last| last.is(Meaning::If));
            let implies = pieces.get(index + 1).is_some_and(|next| next.is(Meaning::Implies));
            if !follows_if && !implies {
                chains.push(chain);
                continue;
            }
            // A premise of several parts, or several premises, is not read.
            let goes_on = pieces.get(index + 1).is_some_and(|next| next.is(Meaning::And));
            if premise.is_some() || goes_on || (implies && !chains.is_empty()) {
                return None;
            }
            premise = Some(chain);
        }
        let has = |meaning: Meaning| pieces.iter().any(|piece| piece.is(meaning));
        let is_choice = has(Meaning::Or);
        if chains.is_empty() || (is_choice && (has(Meaning::And) || premise.is_some())) {
            return None;
        }
        Some(Self { premise, chains, is_choice })
    }
}

/// Applies what can be applied of a [`Conditional`], and returns whether that was all. `pieces` has no
/// chain that is only about indices.
pub(super) fn apply_sentence(pieces: &[&Piece], draft: &mut Draft<'_>) -> bool {
    let Some(sentence) = Conditional::read(pieces) else { return false };
    if sentence.is_choice {
        return draft.attempt(|named| apply_choice(&sentence.chains, named));
    }
    let mut are_applied = true;
    for chain in sentence.chains {
        are_applied &= draft.attempt(|named| apply_conclusion(sentence.premise, chain, named));
    }
    are_applied
}

fn apply_choice(chains: &[&Chain], named: &mut NamedFields) -> Option<()> {
    if let Some(points) = as_points_that_differ(chains) {
        return elements::apply(&points, named);
    }
    let truths: Option<Vec<Formula>> = chains.iter().map(|chain| truth_of(chain, named)).collect();
    let condition = truths?.into_iter().reduce(|left, right| left.with("or", right))?;
    add_condition(condition, &mut named.fields)
}

fn apply_conclusion(premise: Option<&Chain>, chain: &Chain, named: &mut NamedFields) -> Option<()> {
    let mut condition = truth_of(chain, named)?;
    if let Some(premise) = premise {
        condition = Formula::Apply("not", vec![truth_of(premise, named)?]).with("or", condition);
    }
    add_condition(condition, &mut named.fields)
}

/// `x_i != x_j or y_i != y_j` as `(x_i, y_i) != (x_j, y_j)`.
fn as_points_that_differ(chains: &[&Chain]) -> Option<Chain> {
    let mut lefts = Vec::new();
    let mut rights = Vec::new();
    for chain in chains {
        let [(left, "!=", right)] = chain.comparisons()[..] else { return None };
        lefts.push(left.clone());
        rights.push(right.clone());
    }
    Some(Chain::of_pair(Term::Tuple(lefts), "!=", Term::Tuple(rights)))
}

/// The condition that all comparisons of a chain hold.
fn truth_of(chain: &Chain, named: &NamedFields) -> Option<Formula> {
    let mut indices = chain.mentions().flat_map(Mention::positions);
    if indices.any(|index| index == Term::name("j")) {
        return None;
    }
    let names = names_for(chain, named);
    let mut truths = Vec::new();
    for (left, operator, right) in chain.comparisons() {
        let left = names.resolve_one(left, &named.fields)?;
        truths.push(left.with(operator, names.resolve_one(right, &named.fields)?));
    }
    truths.into_iter().reduce(|left, right| left.with("and", right))
}

/// Applies a comparison of one element, such as `a_1 != 0` or `a_n = k`, as "`i` is another
/// subscript, or `a_i` is so".
pub(super) fn apply_to_one_element(chain: &Chain, named: &mut NamedFields) -> Option<()> {
    let is_one_element = |name: &&Mention| named.names.places(name, &named.fields).is_none();
    let [element] = chain.mentions().filter(is_one_element).collect::<Vec<_>>()[..] else {
        return None;
    };
    let [subscript] = &element.subscripts[..] else { return None };
    let any_element = Term::name(&element.word);
    let list =
        named.fields.list_of(named.names.resolve_one(&any_element, &named.fields)?.field()?)?;
    let names = named.names.within(list);
    let index = names.resolve_one(&Term::name("i"), &named.fields)?;
    let subscript = named.names.resolve_one(subscript, &named.fields)?;

    let mut general = chain.clone();
    let term =
        general.groups.iter_mut().flatten().find(|term| term.as_mention() == Some(element))?;
    *term = any_element;
    let condition = index.with("!=", subscript).with("or", truth_of(&general, named)?);
    add_condition(condition, &mut named.fields)
}

/// Applies a comparison with the next row, such as `r_i < l_{i+1}` or `a_i != a_{i+1}`.
pub(super) fn apply_to_neighbours(chain: &Chain, named: &mut NamedFields) -> Option<()> {
    let [(Term::Name(left), operator, Term::Name(right))] = chain.comparisons()[..] else {
        return None;
    };
    let is_left_earlier = match offset(right)? - offset(left)? {
        1 => true,
        -1 => false,
        _ => return None,
    };
    let left = named.names.resolve_one(&Term::name(&left.word), &named.fields)?;
    let right = named.names.resolve_one(&Term::name(&right.word), &named.fields)?;
    // The first row has none before it, so `previous` then gives a value that passes.
    let margin = i128::from(operator != "==");
    let condition = if is_left_earlier {
        Formula::Apply("previous", vec![left, right.clone().plus(-margin)]).with(operator, right)
    } else {
        left.clone().with(operator, Formula::Apply("previous", vec![right, left.plus(margin)]))
    };
    add_condition(condition, &mut named.fields)
}

/// How far an element stands after the one with a bare index: 1 for `a_{i+1}`, and 0 for `a_i`.
pub(super) fn offset(element: &Mention) -> Option<i128> {
    let is_index = |term: &Term| matches!(term.as_word(), Some("i" | "j"));
    match element.positions().last()? {
        Term::Apply("+", operands) if is_index(&operands[0]) && operands[1] == Term::Number(1) => {
            Some(1)
        }
        Term::Apply("-", operands) if is_index(&operands[0]) && operands[1] == Term::Number(1) => {
            Some(-1)
        }
        index if is_index(index) => Some(0),
        _ => None,
    }
}
