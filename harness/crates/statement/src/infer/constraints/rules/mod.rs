//! Applies the phrases of a clause, such as "are distinct" or "consists of lowercase letters".
//!
//! Each rule takes from the clause the phrases that it accounts for, and returns `None` if it
//! cannot apply them. Then they stay, and their sentence is not understood.

mod counts;
mod lists;
mod numbers;
mod text;

use super::Draft;
use super::clauses::{Clause, Mood};
use crate::infer::fields::{Field, FieldKind, Fields, Spread};
use crate::infer::formula::FieldId;
use crate::infer::names::NameTable;
use crate::infer::wording::{Meaning, Term};
pub(super) use lists::{apply_to_parents, make_distinct, make_rows_distinct, make_sorted};

type Rule = fn(&mut Claim<'_>) -> Option<()>;

/// The rules in the order in which they are tried. Those that take a bound or a value for a special
/// purpose come before those that would take any.
const RULES: [Rule; 13] = [
    counts::occurrences,
    lists::graph,
    lists::permutation,
    text::no_leading_zero,
    text::alphabet,
    numbers::listed_values,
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
    for (index, rule) in RULES.into_iter().enumerate() {
        // "At least one letter is lowercase" is about some of the values, as only the first rule knows.
        if index > 0 && clause.has_any(&[Meaning::Some, Meaning::Once]) {
            return;
        }
        let mut rest = clause.clone();
        let is_applied = draft.attempt(|named| {
            let fields = &mut named.fields;
            rule(&mut Claim { clause: &mut rest, topic, fields, names: &named.names })?;
            if rest == *clause { None } else { Some(()) }
        });
        if is_applied {
            *clause = rest;
        }
    }
    // A description's "distinct" or "sorted" matters only if it can be about a list.
    let is_about_lists =
        Claim { clause, topic, fields: &mut draft.named.fields, names: &draft.named.names }
            .is_about_lists();
    if clause.mood == Mood::Description && !is_about_lists {
        clause.mood = Mood::Aside;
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
        if ids.is_empty() && self.clause.subjects.is_empty() && !self.is_description() {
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

    fn numbers(&self) -> Option<Vec<FieldId>> {
        self.values_where(|kind| matches!(kind, FieldKind::Integer | FieldKind::Real(_)))
    }

    fn fields_where(&self, is_wanted: impl Fn(FieldId) -> bool) -> Vec<FieldId> {
        self.fields.ids().filter(|&id| is_wanted(id)).collect()
    }
}

fn is_made_of_nodes(fields: &Fields, id: FieldId) -> bool {
    matches!(fields[id].kind, FieldKind::List(Spread::LinkedList | Spread::BinaryTree))
}
