//! The rules for how large a value or a length is, and what divides it.

use std::collections::BTreeSet;
use std::mem;

use super::{Claim, is_made_of_nodes};
use crate::infer::constraints::clauses::Phrase;
use crate::infer::constraints::relations::{add_condition, relate};
use crate::infer::fields::FieldKind;
use crate::infer::formula::{FieldId, Formula};
use crate::infer::guess::make_rectangular;
use crate::infer::names::is_alias;
use crate::infer::wording::{Meaning, Term};

/// A spec's numbers have up to 37 digits, and about half of them are left for the whole part.
const MOST_DECIMALS: i128 = 18;

type Comparison = (Formula, &'static str, Formula);

impl Claim<'_> {
    /// What a phrase such as "between 1 and n" says of a quantity.
    pub(super) fn comparisons(&self, phrase: &Phrase, own: &Formula) -> Option<Vec<Comparison>> {
        let own = own.clone();
        let first = self.names.resolve_one(&phrase.operands[0], self.fields)?;
        Some(match phrase.meaning {
            Meaning::AtMost => vec![(own, "<=", first)],
            Meaning::AtLeast => vec![(first, "<=", own)],
            Meaning::Below => vec![(own, "<", first)],
            Meaning::Above => vec![(first, "<", own)],
            Meaning::Between => {
                let second = self.names.resolve_one(&phrase.operands[1], self.fields)?;
                vec![(first, "<=", own.clone()), (own, "<=", second)]
            }
            _ => vec![(own, "==", first)],
        })
    }

    /// The fields whose length the clause is about. With `Length` that may be any list, but else
    /// only a string, or a length that has a name of its own.
    fn sized_subjects(&self, is_length_named: bool) -> Option<Vec<FieldId>> {
        let mut mentions = self.clause.subjects.iter().flat_map(Term::mentions);
        let is_length = is_length_named
            || mentions.any(|name| name.is_length || name.has_bars || is_alias(name, self.fields));
        let mut ids = self.subjects()?;
        if is_length && self.fields.is_json && !ids.is_empty() {
            ids.retain(|&id| {
                self.fields[id].has_length() || self.fields[id].kind == FieldKind::Hidden
            });
            return if ids.is_empty() { None } else { Some(ids) };
        }
        let is_about_strings = ids.iter().all(|&id| self.fields[id].kind == FieldKind::Text);
        let has_noun = self.clause.has_any(&[Meaning::Text, Meaning::Character, Meaning::Digit]);
        let has_strings = (is_about_strings && !ids.is_empty()) || has_noun || is_length_named;
        if has_strings { self.strings(|field| !field.has_upper_bound()) } else { None }
    }

    /// The values, lengths, sums or magnitudes that the clause is about.
    fn quantities(&mut self) -> Option<Vec<Formula>> {
        let is_of_nodes = self.clause.has(Meaning::Nodes)
            && self.subjects()?.iter().all(|&id| is_made_of_nodes(self.fields, id));
        let is_length_named = self.clause.has_any(&[Meaning::Length, Meaning::OfLength]);
        let ids = match self.sized_subjects(is_length_named || is_of_nodes) {
            Some(ids) => ids,
            None if is_length_named => return None,
            None if self.has_formula_as_subject() => return self.formulas_of_subjects(),
            None => self.numbers()?,
        };
        let is_sum = self.clause.take(Meaning::Sum);
        let is_magnitude = self.clause.take(Meaning::Magnitude);
        // "The sum of a and b" is one quantity, and so is a sum that names nothing among several.
        if is_sum && ids.len() > 1 && !self.clause.has_separate_sums {
            return None;
        }
        let are_all_bounded = ids.iter().all(|&id| self.fields[id].has_upper_bound());
        let mut quantities = Vec::new();
        for id in ids {
            let is_vague = self.is_description() || self.clause.subjects.is_empty();
            // Words that name no value are about those that have no bounds yet.
            let is_meant = !is_vague || !self.fields[id].has_upper_bound();
            if is_sum {
                quantities.push(Formula::Apply("sum", vec![Formula::Field(id)]));
            } else if is_magnitude && (is_meant || are_all_bounded) {
                quantities.push(Formula::Apply("abs", vec![self.fields.settled(id)]));
            } else if is_meant {
                quantities.push(self.fields.settled(id));
            }
        }
        Some(quantities)
    }

    /// Whether a subject is like the `a + b` of "a + b is even".
    pub(super) fn has_formula_as_subject(&self) -> bool {
        self.clause.subjects.iter().any(|subject| matches!(subject, Term::Apply(..)))
    }

    fn formulas_of_subjects(&self) -> Option<Vec<Formula>> {
        let subjects = self.clause.subjects.iter();
        subjects.map(|subject| self.names.resolve_one(subject, self.fields)).collect()
    }
}

/// "At most 100", "between 1 and n", "of length n".
pub(super) fn bounds(claim: &mut Claim<'_>) -> Option<()> {
    if claim.clause.has(Meaning::Length)
        && let [length @ Term::Number(_)] = &claim.clause.values[..]
    {
        let operands = vec![length.clone()];
        claim.clause.phrases.push(Phrase { meaning: Meaning::OfLength, operands, counted: None });
        claim.clause.values.clear();
    }
    let is_bound = |phrase: &Phrase| {
        phrase.meaning.is_bound() || matches!(phrase.meaning, Meaning::OfLength | Meaning::Equals)
    };
    if !claim.clause.phrases.iter().any(is_bound) {
        return Some(());
    }
    let quantities = claim.quantities()?;
    // If all that the clause could be about has bounds already, it is about something else.
    let has_exact_count = claim.clause.has(Meaning::OfLength);
    if quantities.is_empty() && !has_exact_count {
        return None;
    }
    for phrase in claim.clause.take_all(is_bound) {
        for quantity in &quantities {
            for (left, operator, right) in claim.comparisons(&phrase, quantity)? {
                relate(left, operator, right, claim.fields)?;
            }
        }
    }
    Some(())
}

/// "The sum of n * m over all test cases is at most 10^6". A spec has a `total` only for one number,
/// so each test case gets an equal share.
pub(super) fn total_of_product(claim: &mut Claim<'_>) -> Option<()> {
    let [product @ Term::Apply("*", _)] = &claim.clause.subjects[..] else { return None };
    let product = claim.names.resolve_one(product, claim.fields)?;
    let [cases] = claim.fields_where(|id| claim.fields.counts_cases(id))[..] else { return None };
    let is_in_a_list = product.fields().iter().any(|&id| claim.fields.is_within_a_case_list(id));
    if is_in_a_list || !claim.clause.has(Meaning::TestCases) || !claim.clause.take(Meaning::Sum) {
        return None;
    }
    let [bound] =
        claim.clause.take_all(|phrase| phrase.meaning == Meaning::AtMost).try_into().ok()?;
    let limit = claim.names.resolve_one(&bound.operands[0], claim.fields)?;
    relate(Formula::Field(cases).with("*", product), "<=", limit, claim.fields)
}

/// "With at most 4 digits after the decimal point". A spec's `real` always prints all of them.
pub(super) fn decimals(claim: &mut Claim<'_>) -> Option<()> {
    let [phrase] =
        claim.clause.take_all(|phrase| phrase.meaning == Meaning::Decimals).try_into().ok()?;
    let Term::Number(digits @ 1..=MOST_DECIMALS) = phrase.operands[0] else { return None };
    for id in claim.values_where(|kind| matches!(kind, FieldKind::Real(_)))? {
        claim.fields[id].kind = FieldKind::Real(digits as usize);
    }
    Some(())
}

/// "Between 1 and n, or -1".
pub(super) fn range_or_mark(claim: &mut Claim<'_>) -> Option<()> {
    let [Term::Number(mark)] = claim.clause.values[..] else { return None };
    let [range] =
        claim.clause.take_all(|phrase| phrase.meaning == Meaning::Between).try_into().ok()?;
    if !claim.clause.take(Meaning::Or) {
        return None;
    }
    claim.clause.values.clear();
    let mark = Formula::Number(mark);
    for id in claim.numbers()? {
        let own = Formula::Field(id);
        let [(low, ..), (.., high)] = claim.comparisons(&range, &own)?.try_into().ok()?;
        relate(mark.clone(), "<=", own.clone(), claim.fields)?;
        relate(own.clone(), "<=", high, claim.fields)?;
        let is_mark = own.clone().with("==", mark.clone());
        add_condition(is_mark.with("or", low.with("<=", own)), claim.fields)?;
    }
    Some(())
}

/// "Positive", "non-zero", "non-empty".
pub(super) fn sign(claim: &mut Claim<'_>) -> Option<()> {
    if claim.clause.take(Meaning::NonEmpty) {
        let ids = claim.strings(|_| false).or_else(|| claim.sized_subjects(true))?;
        for id in ids {
            relate(Formula::Number(1), "<=", claim.fields.settled(id), claim.fields)?;
        }
    }
    if claim.is_description() {
        return Some(());
    }
    for (meaning, low) in [(Meaning::Positive, 1), (Meaning::NonNegative, 0)] {
        if claim.clause.take(meaning) {
            bound_from_below(claim, low)?;
        }
    }
    if claim.clause.take(Meaning::NonZero) {
        for id in claim.numbers()? {
            relate(Formula::Field(id), "!=", Formula::Number(0), claim.fields)?;
        }
    }
    Some(())
}

fn bound_from_below(claim: &mut Claim<'_>, low: i128) -> Option<()> {
    if claim.has_formula_as_subject() || claim.clause.has_any(&[Meaning::Sum, Meaning::Qualifier]) {
        for quantity in claim.quantities()? {
            relate(Formula::Number(low), "<=", quantity, claim.fields)?;
        }
        return Some(());
    }
    // Statements often speak of "positive integers", and then give one of them a bound of 0.
    let is_in_passing = claim.clause.has(Meaning::Number);
    for id in claim.values_where(|_| true)? {
        // The bounds of a string are those of its length, and a number has at least one digit.
        let low = if claim.fields[id].kind == FieldKind::Text { 1 } else { low };
        let facts = &mut claim.fields[id].facts;
        if facts.lower_bounds.is_empty() {
            facts.implied_lower_bound.get_or_insert(Formula::Number(low));
        } else if !is_in_passing {
            facts.lower_bounds.push(Formula::Number(low));
        }
    }
    Some(())
}

/// "Even", "prime", "a multiple of k".
pub(super) fn divisibility(claim: &mut Claim<'_>) -> Option<()> {
    use Meaning::{Divides, Even, MultipleOf, Odd, Prime};
    let phrases = claim
        .clause
        .take_all(|own| matches!(own.meaning, Even | Odd | Prime | MultipleOf | Divides));
    if phrases.is_empty() {
        return Some(());
    }
    let is_plain = !claim.clause.has_any(&[Meaning::Sum, Meaning::Length, Meaning::Nodes]);
    let quantities = if claim.is_description() {
        return None;
    } else if is_plain && claim.clause.subjects.is_empty() {
        claim.numbers()?.into_iter().map(Formula::Field).collect()
    } else {
        claim.quantities().filter(|quantities| !quantities.is_empty())?
    };
    for phrase in phrases {
        let operand = match phrase.operands.first() {
            Some(operand) => claim.names.resolve_one(operand, claim.fields)?,
            None => Formula::Number(2),
        };
        let remainder = Formula::Number(i128::from(phrase.meaning == Odd));
        for own in quantities.iter().cloned() {
            let condition = match phrase.meaning {
                Prime => Formula::Apply("prime", vec![own]),
                Divides => operand.clone().with("%", own).with("==", remainder.clone()),
                MultipleOf if count_in_steps(&own, &operand, claim).is_some() => continue,
                _ => own.with("%", operand.clone()).with("==", remainder.clone()),
            };
            add_condition(condition, claim.fields)?;
        }
    }
    Some(())
}

/// Draws a multiple of a constant directly, which drawing again and again would seldom hit.
fn count_in_steps(own: &Formula, divisor: &Formula, claim: &mut Claim<'_>) -> Option<()> {
    let field = &mut claim.fields[own.field()?];
    let step = divisor.constant().filter(|&step| step > 1)?;
    let lows: Option<Vec<i128>> = field.facts.lower_bounds.iter().map(Formula::constant).collect();
    let low = lows?.into_iter().max()?;
    let first = low.checked_add(low.checked_neg()?.rem_euclid(step))?;
    field.facts.lower_bounds = vec![Formula::Number(first)];
    field.facts.step = Some(step);
    Some(())
}

/// "Is 0 or 1", "each equals 25, 50 or 100".
pub(super) fn listed_values(claim: &mut Claim<'_>) -> Option<()> {
    if claim.clause.values.len() < 2 || claim.clause.has(Meaning::Length) {
        return Some(());
    }
    let mut numbers = BTreeSet::new();
    for value in mem::take(&mut claim.clause.values) {
        numbers.insert(match value {
            Term::Number(number) => number,
            Term::Quoted(text) => text.parse().ok()?,
            _ => return None,
        });
    }
    let least = *numbers.first()?;
    let most = *numbers.last()?;
    let is_range = most.checked_sub(least)? == numbers.len() as i128 - 1;
    for id in claim.values_where(|kind| *kind == FieldKind::Integer)? {
        if claim.is_description() && claim.fields[id].has_upper_bound() {
            return None;
        }
        let facts = &mut claim.fields[id].facts;
        if is_range {
            facts.lower_bounds.push(Formula::Number(least));
            facts.upper_bounds.push(Formula::Number(most));
        } else {
            facts.choices = numbers.iter().map(i128::to_string).collect();
        }
    }
    Some(())
}

/// "Have the same length", of the rows of one list or of several strings.
pub(super) fn same_length(claim: &mut Claim<'_>) -> Option<()> {
    if !claim.clause.take(Meaning::SameLength) {
        return Some(());
    }
    let subjects =
        if claim.fields.is_json { claim.subjects()? } else { claim.strings(|_| false)? };
    if let [subject] = subjects[..] {
        let row = claim.fields.element(subject).unwrap_or(subject);
        if !claim.fields[row].has_length() || claim.fields.depth(row) == 0 {
            return None;
        }
        make_rectangular(claim.fields, row);
    }
    for &[first, second] in subjects.array_windows() {
        relate(claim.fields.settled(first), "==", claim.fields.settled(second), claim.fields)?;
    }
    Some(())
}
