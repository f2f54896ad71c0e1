//! The rules for how often something occurs: "`S` appears exactly once", "at least one is positive".

use std::collections::BTreeSet;

use super::Claim;
use crate::infer::constraints::clauses::Phrase;
use crate::infer::constraints::relations::{add_condition, relate, relate_some};
use crate::infer::fields::{FieldKind, Fields};
use crate::infer::formula::{FieldId, Formula};
use crate::infer::wording::{Meaning, Term};
use crate::infer::write::quoted;

pub(super) fn occurrences(claim: &mut Claim<'_>) -> Option<()> {
    let bounds = claim.clause.take_all(|phrase| phrase.counted.is_some());
    let is_once = claim.clause.take(Meaning::Once);
    let is_some = claim.clause.take(Meaning::AtLeastOne);
    if bounds.is_empty() && !is_once && !is_some {
        return Some(());
    }
    let ids = claim.values_where(|_| true)?;
    // A spec counts in a whole grid or in each of its rows, and neither tells how many rows are so.
    claim.clause.is_doubtful |= claim.names_a_row(ids[0]) && !claim.is_about_each_row(ids[0]);
    if ids.len() > 1 && bounds.is_empty() && !is_once {
        return bound_some_number(claim, &ids);
    }
    // Without "in total", a count in several strings may be that of each.
    if ids.len() > 1 && !claim.clause.take(Meaning::Sum) {
        return None;
    }
    for bound in &bounds {
        let count = claim.count_in(&ids, &quoted(bound.counted.as_ref()?))?;
        for (left, operator, right) in claim.comparisons(bound, &count)? {
            relate(left, operator, right, claim.fields)?;
        }
    }
    if !is_once && !is_some {
        return Some(());
    }
    let [id] = ids[..] else { return None };
    if is_some && claim.clause.values.is_empty() {
        return bound_some_element(claim, id);
    }
    if claim.clause.values.is_empty() || claim.clause.has(Meaning::Or) {
        return None;
    }
    for value in std::mem::take(&mut claim.clause.values) {
        let text = match value {
            Term::Quoted(text) if claim.fields[id].kind == FieldKind::Text => quoted(&text),
            Term::Number(number) => number.to_string(),
            _ => return None,
        };
        let count = claim.count_in(&ids, &text)?;
        let is_grid_row =
            claim.fields[id].kind == FieldKind::Text && claim.fields.parent_of(id).is_list();
        if !is_once {
            relate(Formula::Number(1), "<=", count, claim.fields)?;
        } else if is_grid_row && !claim.is_about_each_row(id) {
            // A grid places such a cell itself, as drawing it again would seldom give just one.
            let grid = claim.fields[id].parent;
            claim.fields[grid].facts.add_grid_option(format!("exactly({text}, 1)"));
        } else {
            relate(count, "==", Formula::Number(1), claim.fields)?;
        }
    }
    Some(())
}

/// "Is a permutation of `R`, `G` and `B`", of one string or of several single characters.
pub(super) fn arrangement(claim: &mut Claim<'_>) -> Option<()> {
    if claim.clause.values.is_empty() || !claim.clause.take(Meaning::Permutation) {
        return None;
    }
    let ids = claim.values_where(|kind| *kind == FieldKind::Text)?;
    if claim.clause.has(Meaning::Qualifier) {
        return None;
    }
    let mut alphabet = BTreeSet::new();
    for value in std::mem::take(&mut claim.clause.values) {
        let Term::Quoted(text) = value else { return None };
        alphabet.insert(text.parse::<char>().ok()?);
        let count = claim.count_in(&ids, &quoted(&text))?;
        relate(count, "==", Formula::Number(1), claim.fields)?;
    }
    let length = Formula::Number((alphabet.len() / ids.len()) as i128);
    for id in ids {
        claim.fields[id].facts.alphabet.clone_from(&alphabet);
        relate(Formula::Field(id), "==", length.clone(), claim.fields)?;
    }
    Some(())
}

impl Claim<'_> {
    /// How often a text occurs in some fields together.
    fn count_in(&self, ids: &[FieldId], text: &str) -> Option<Formula> {
        let mut counts = Vec::new();
        for &id in ids {
            if !self.is_about_each_row(id) {
                counts.push(Formula::count(id, text.to_owned()));
            } else if self.fields[id].kind == FieldKind::Text {
                counts.push(Formula::count_in_each(id, text.to_owned()));
            } else {
                return None;
            }
        }
        counts.into_iter().reduce(|sum, count| sum.with("+", count))
    }

    fn names_a_row(&self, id: FieldId) -> bool {
        let mut mentions = self.clause.subjects.iter().flat_map(Term::mentions);
        mentions.any(|name| name.positions().len() == 1) && is_in_a_grid(id, self.fields)
    }

    /// Whether the clause is like "S_i has an `o`", and not about some row, all rows together, or one
    /// place within a row.
    fn is_about_each_row(&self, id: FieldId) -> bool {
        let mut mentions = self.clause.subjects.iter().flat_map(Term::mentions);
        let names_all_rows = mentions.any(|name| name.last.is_some());
        let names_a_place = self.clause.has_any(&[Meaning::Ordinal, Meaning::Qualifier]);
        self.names_a_row(id) && !names_all_rows && !names_a_place && !self.clause.counts_elements
    }
}

fn is_in_a_grid(id: FieldId, fields: &Fields) -> bool {
    let lists = fields.depth(id) - fields.depth(fields.case_of(id));
    lists + usize::from(fields[id].kind == FieldKind::Text) > 1
}

/// "At least one c_i is greater than 0."
fn bound_some_element(claim: &mut Claim<'_>, id: FieldId) -> Option<()> {
    let bound = take_only_bound(claim)?;
    let [(left, operator, right)] =
        claim.comparisons(&bound, &Formula::Field(id))?.try_into().ok()?;
    relate_some(left, operator, right, claim.fields)
}

/// "At least one of a, b and c is positive."
fn bound_some_number(claim: &mut Claim<'_>, ids: &[FieldId]) -> Option<()> {
    if claim.has_formula_as_subject() {
        return None;
    }
    let bound = take_only_bound(claim)?;
    let mut truths = Vec::new();
    for &id in ids {
        if !claim.fields[id].is_integer() || claim.fields.is_within_a_case_list(id) {
            return None;
        }
        let [(left, operator, right)] =
            claim.comparisons(&bound, &Formula::Field(id))?.try_into().ok()?;
        truths.push(left.with(operator, right));
    }
    let condition = truths.into_iter().reduce(|left, right| left.with("or", right))?;
    add_condition(condition, claim.fields)
}

/// Takes a bound such as "greater than 5", or "positive" as a bound.
fn take_only_bound(claim: &mut Claim<'_>) -> Option<Phrase> {
    if claim.clause.take(Meaning::Positive) {
        let operands = vec![Term::Number(0)];
        return Some(Phrase { meaning: Meaning::Above, operands, counted: None });
    }
    let [bound] = claim.clause.take_all(|phrase| phrase.meaning.is_bound()).try_into().ok()?;
    Some(bound)
}
