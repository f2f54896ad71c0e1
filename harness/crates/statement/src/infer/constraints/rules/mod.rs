//! Applies the phrases of a clause, such as "are distinct" or "consists of lowercase letters".
//!
//! Each rule takes from the clause the phrases that it accounts for. What it has done is undone if
//! it returns `None`, or has taken nothing. A phrase that no rule takes stays in the clause.

mod counts;
mod lists;
mod numbers;
mod text;

use super::Draft;
use super::clauses::{Clause, Mood};
use crate::infer::fields::{Field, FieldKind, Fields, Spread};
use crate::infer::format::NamedFields;
use crate::infer::formula::FieldId;
use crate::infer::names::NameTable;
use crate::infer::wording::{Meaning, Term};
pub(super) use lists::{apply_to_parents, make_distinct, make_rows_distinct, make_sorted};

type Rule = fn(&mut Claim<'_>) -> Option<()>;

/// The rules in the order in which they are tried. Those that take a bound or a value for a special
/// purpose come before those that would take any.
const RULES: [Rule; 16] = [
    lists::graph,
    counts::arrangement,
    lists::permutation,
    text::no_leading_zero,
    text::alphabet,
    numbers::listed_values,
    numbers::range_or_mark,
    numbers::total_of_product,
    numbers::decimals,
    numbers::bounds,
    numbers::same_length,
    numbers::sign,
    numbers::divisibility,
    lists::order,
    lists::distinct_cells,
    lists::distinct,
];

/// Applies each rule that the samples agree with. `topic` is what a clause with no subject is about.
pub(super) fn apply(clause: &mut Clause, topic: &[FieldId], draft: &mut Draft<'_>) {
    if matches!(clause.mood, Mood::Remark | Mood::Aside) || clause.has(Meaning::Restricts) {
        return;
    }
    apply_rule(counts::occurrences, clause, topic, draft);
    apply_rule(lists::each_edge_once, clause, topic, draft);
    // "At least one letter is lowercase" is not about all the values, as the other rules would have it.
    if clause.has_any(&[Meaning::AtLeastOne, Meaning::Once]) {
        return;
    }
    for rule in RULES {
        apply_rule(rule, clause, topic, draft);
    }
    // A description's "distinct" or "sorted" is about something else if its subject is one number.
    let NamedFields { fields, names, .. } = &mut draft.named;
    if clause.mood == Mood::Description
        && !(Claim { clause, topic, fields, names }).is_about_lists()
    {
        clause.mood = Mood::Aside;
    }
}

fn apply_rule(rule: Rule, clause: &mut Clause, topic: &[FieldId], draft: &mut Draft<'_>) {
    if clause.phrases.is_empty() && clause.values.is_empty() {
        return;
    }
    let mut rest = clause.clone();
    let is_applied = draft.attempt(|NamedFields { fields, names, .. }| {
        rule(&mut Claim { clause: &mut rest, topic, fields, names })?;
        if rest == *clause { None } else { Some(()) }
    });
    if is_applied {
        *clause = rest;
    }
}

/// A clause, and the fields that a rule applies it to.
struct Claim<'a> {
    clause: &'a mut Clause,
    topic: &'a [FieldId],
    fields: &'a mut Fields,
    names: &'a NameTable,
}

impl Claim<'_> {
    fn is_description(&self) -> bool {
        self.clause.mood == Mood::Description
    }

    fn is_about_lists(&self) -> bool {
        let subjects = self.subjects().unwrap_or_default();
        subjects
            .iter()
            .any(|&id| self.fields[id].has_length() || self.fields.is_within_a_case_list(id))
    }

    /// The fields that the clause names. It is `None` if a name is of a single element.
    fn named_subjects(&self) -> Option<Vec<FieldId>> {
        let mut ids = Vec::new();
        for mention in self.clause.subjects.iter().flat_map(Term::mentions) {
            for id in self.names.places(mention, self.fields)? {
                if !ids.contains(&id) {
                    ids.push(id);
                }
            }
        }
        Some(ids)
    }

    /// The fields that the clause is about: those that it names, or else the topic, or else a
    /// function's linked lists and trees. It is empty if nothing tells.
    fn subjects(&self) -> Option<Vec<FieldId>> {
        if !self.clause.subjects.is_empty() {
            return self.named_subjects();
        }
        if !self.topic.is_empty() {
            return Some(self.topic.to_vec());
        }
        Some(self.fields_where(|id| is_made_of_nodes(self.fields, id)))
    }

    /// The single values within the subjects, of those kinds that `is_wanted`. A clause that names
    /// nothing and has no such topic, like "all strings are lowercase", is about all of them.
    fn values_where(&self, is_wanted: impl Fn(&FieldKind) -> bool) -> Option<Vec<FieldId>> {
        let is_meant = |&id: &FieldId| {
            is_wanted(&self.fields[id].kind) && self.fields[id].facts.choices.len() != 1
        };
        let mut ids: Vec<FieldId> =
            self.subjects()?.into_iter().flat_map(|id| self.fields.leaves(id)).collect();
        ids.retain(is_meant);
        let names_nothing =
            self.clause.subjects.is_empty() && self.clause.unknown_before_claim == 0;
        let has_other_topic = !self.topic.is_empty() && self.clause.subjects.is_empty();
        if ids.is_empty() && (names_nothing || has_other_topic) && !self.is_description() {
            ids = self.fields_where(|id| is_meant(&id));
        }
        if ids.is_empty() { None } else { Some(ids) }
    }

    /// The strings that the clause is about. One that names none, like "each name is lowercase", is
    /// also about the earlier strings that `lack` what it says.
    fn strings(&self, lack: impl Fn(&Field) -> bool) -> Option<Vec<FieldId>> {
        let mut ids = self.values_where(|kind| *kind == FieldKind::Text)?;
        if self.clause.subjects.is_empty() && !self.is_description() {
            let is_open = |&id: &FieldId| {
                let field = &self.fields[id];
                field.kind == FieldKind::Text && field.facts.choices.is_empty() && lack(field)
            };
            let earlier: Vec<FieldId> = (0..ids[0]).filter(is_open).collect();
            ids.extend(earlier);
        }
        Some(ids)
    }

    /// The numbers that the clause is about, unless it is only about some, such as "the last".
    fn numbers(&self) -> Option<Vec<FieldId>> {
        if self.clause.has(Meaning::Qualifier) {
            return None;
        }
        self.values_where(|kind| matches!(kind, FieldKind::Integer | FieldKind::Real(_)))
    }

    fn fields_where(&self, is_wanted: impl Fn(FieldId) -> bool) -> Vec<FieldId> {
        self.fields.ids().filter(|&id| is_wanted(id)).collect()
    }
}

fn is_made_of_nodes(fields: &Fields, id: FieldId) -> bool {
    matches!(fields[id].kind, FieldKind::List(Spread::LinkedList | Spread::BinaryTree))
}
