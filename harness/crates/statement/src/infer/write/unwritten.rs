//! Finds the facts that a spec leaves out, because the item that draws their field cannot say them.
//! A sentence that gave such a fact must not count as understood.

use super::SpecWriter;
use crate::infer::fields::{FieldKind, Fields, Structure};
use crate::infer::formula::{FieldId, Formula};

/// Whether a condition is the `u != v` of a graph that has no loops.
pub(super) fn is_kept_by_graph(fields: &Fields, condition: &Formula) -> bool {
    let Formula::Apply("!=", sides) = condition else { return false };
    let Some(list) = sides[0].field().and_then(|end| fields.list_of(end)) else { return false };
    let Some(Structure::Graph { options, .. }) = &fields[list].facts.structure else {
        return false;
    };
    let ends = &fields[fields.list_element(list)].children[..2];
    !options.has_loops && sides.iter().all(|side| side.field().is_some_and(|id| ends.contains(&id)))
}

impl SpecWriter<'_> {
    pub(super) fn has_unwritten_fact(&self, id: FieldId) -> bool {
        let fields = self.fields;
        let field = &fields[id];
        let facts = &field.facts;
        if fields.list_of(id).is_some_and(|list| fields[list].is_graph()) {
            let is_edge = field.kind == FieldKind::Tuple;
            return !is_edge
                && (facts.is_distinct || facts.order.is_some() || facts.step.is_some());
        }
        if let Some(Structure::Graph { options, .. }) = &facts.structure
            && !facts.distinct_columns.is_empty()
        {
            let ends = &fields[fields.list_element(id)].children[..2];
            let has_both_ends = ends.iter().all(|end| facts.distinct_columns.contains(end));
            return options.has_repeated_edges || !has_both_ends;
        }
        let is_column = fields.parent_of(id).kind == FieldKind::Tuple;
        let is_in_range = self.is_plain_integer(id) || self.names.of_field(id).is_some();
        let is_unsorted = facts.order.is_some() && !(is_in_range && facts.choices.is_empty());
        let has_repeated_words = facts.is_distinct && is_column && !field.is_integer();
        let is_no_grid = !facts.grid_options.is_empty() && self.grid_cell(id).is_none();
        is_unsorted || has_repeated_words || is_no_grid
    }
}
