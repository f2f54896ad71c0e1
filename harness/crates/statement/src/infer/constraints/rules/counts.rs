//! The rule for how often something occurs: "`S` appears exactly once", "at least one is positive".

use super::Claim;
use crate::infer::constraints::relations::{relate, relate_some};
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
    let [id] = claim.values_where(|_| true)?[..] else { return None };
    // A spec counts over a whole grid, and "S_i has an `o`" is about each of its rows.
    let mut mentions = claim.clause.subjects.iter().flat_map(Term::mentions);
    let names_a_row = mentions.any(|name| name.positions().len() == 1);
    claim.clause.is_doubtful |= names_a_row && is_in_a_grid(id, claim.fields);
    for bound in &bounds {
        let count = Formula::count(id, quoted(bound.counted.as_ref()?));
        for (left, operator, right) in claim.comparisons(bound, &count)? {
            relate(left, operator, right, claim.fields)?;
        }
    }
    if !is_once && !is_some {
        return Some(());
    }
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
        if is_once {
            make_once(id, text, claim.fields)?;
        } else {
            relate(Formula::Number(1), "<=", Formula::count(id, text), claim.fields)?;
        }
    }
    Some(())
}

fn is_in_a_grid(id: FieldId, fields: &Fields) -> bool {
    let lists = fields.depth(id) - fields.depth(fields.case_of(id));
    lists + usize::from(fields[id].kind == FieldKind::Text) > 1
}

/// "At least one c_i is greater than 0."
fn bound_some_element(claim: &mut Claim<'_>, id: FieldId) -> Option<()> {
    if claim.clause.take(Meaning::Positive) {
        return relate_some(Formula::Number(0), "<", Formula::Field(id), claim.fields);
    }
    let [bound] = &claim.clause.take_all(|phrase| phrase.meaning.is_bound())[..] else {
        return None;
    };
    let [(left, operator, right)] =
        claim.comparisons(bound, &Formula::Field(id))?.try_into().ok()?;
    relate_some(left, operator, right, claim.fields)
}

/// A grid places such a cell itself, as drawing it again and again would seldom give just one.
fn make_once(id: FieldId, text: String, fields: &mut Fields) -> Option<()> {
    let is_grid_row = fields[id].kind == FieldKind::Text && fields.parent_of(id).is_list();
    if !is_grid_row {
        return relate(Formula::count(id, text), "==", Formula::Number(1), fields);
    }
    let grid = fields[id].parent;
    let option = format!("exactly({text}, 1)");
    if !fields[grid].facts.grid_options.contains(&option) {
        fields[grid].facts.grid_options.push(option);
    }
    Some(())
}
