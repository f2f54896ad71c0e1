//! Gives a short name to each field that a spec refers to.

use std::collections::{BTreeSet, HashMap};

use harness_spec::is_reserved;

use crate::infer::fields::{FieldKind, Fields, Spread};
use crate::infer::formula::{FieldId, Formula, Summary};

/// The names in a spec. The name of a list or a string stands for its length.
#[derive(Default)]
pub(super) struct FieldNames {
    fields: HashMap<FieldId, String>,
    /// For each list whose elements depend on their own number, the name of that number: the `i` of
    /// `repeat n as i`.
    indices: HashMap<FieldId, String>,
    /// The names of the lists and strings that a summary such as `sum(a)` takes as a whole.
    wholes: HashMap<FieldId, String>,
    /// For each field that has a summary over a test case, what the summary is applied to.
    summarised: HashMap<FieldId, String>,
}

impl FieldNames {
    pub(super) fn choose(fields: &Fields) -> Self {
        let mut names = Self::default();
        // The names that the problem itself uses are handed out first, so that they are still free.
        let mut unnamed = Vec::new();
        for id in fields_to_name(fields) {
            match stated_name(fields, id) {
                Some(name) => names.name_field(id, &[&name]),
                None => unnamed.push(id),
            }
        }
        for id in unnamed {
            names.name_field(id, usual_names(fields, id));
        }
        for leaf in all_formulas(fields).flat_map(Formula::leaves) {
            if let Formula::Index(list) = leaf
                && !names.indices.contains_key(list)
            {
                let name = names.first_free(&["i", "j"]);
                names.indices.insert(*list, name);
            }
        }
        for summary in fields.summary_conditions.iter().flat_map(summaries_in) {
            if summary.is_of_each {
                names.name_string(fields, summary.field);
            } else {
                names.name_summarised(fields, summary.field);
            }
        }
        names
    }

    /// Names the list that holds nothing but a field's values. A column has no such list, so its
    /// own name stands for all its values after the loop.
    fn name_summarised(&mut self, fields: &Fields, id: FieldId) {
        if self.summarised.contains_key(&id) {
            return;
        }
        let mut whole = id;
        while fields.parent_of(whole).is_list() {
            whole = fields[whole].parent;
        }
        let stated = stated_name(fields, id);
        let name = match self.of_field(id) {
            Some(name) if !fields[whole].has_length() => name.to_owned(),
            _ => self.first_free(&[stated.as_deref().unwrap_or("a"), "a", "s"]),
        };
        let names = if fields[whole].has_length() { &mut self.wholes } else { &mut self.fields };
        names.insert(whole, name.clone());
        self.summarised.insert(id, name);
    }

    fn name_string(&mut self, fields: &Fields, id: FieldId) {
        if !self.wholes.contains_key(&id) {
            let stated = stated_name(fields, id);
            let name = self.first_free(&[stated.as_deref().unwrap_or("s"), "s"]);
            self.wholes.insert(id, name);
        }
    }

    pub(super) fn of_whole(&self, id: FieldId) -> Option<&str> {
        self.wholes.get(&id).map(String::as_str)
    }

    fn of_summary(&self, summary: &Summary) -> String {
        let names = if summary.is_of_each { &self.wholes } else { &self.summarised };
        let mut arguments = names[&summary.field].clone();
        if let Some(counted) = &summary.counted {
            arguments += &format!(", {counted}");
        }
        format!("{}({arguments})", summary.function)
    }

    pub(super) fn of_field(&self, id: FieldId) -> Option<&str> {
        self.fields.get(&id).map(String::as_str)
    }

    /// The `i` of a list's `repeat n as i`, if it needs one.
    pub(super) fn of_index(&self, list: FieldId) -> Option<&str> {
        self.indices.get(&list).map(String::as_str)
    }

    /// The name of a field or an index in a formula. It is empty if there is none.
    pub(super) fn of_leaf(&self, leaf: &Formula) -> String {
        let name = match leaf {
            Formula::Field(id) => self.of_field(*id),
            Formula::Index(list) => self.of_index(*list),
            Formula::Summary(summary) => return self.of_summary(summary),
            _ => None,
        };
        name.unwrap_or_default().to_owned()
    }

    fn name_field(&mut self, id: FieldId, wanted: &[&str]) {
        let name = self.first_free(wanted);
        self.fields.insert(id, name);
    }

    /// The first of the wanted names that is free, or else the very first with a number: `n2`,
    /// `n3`…
    fn first_free(&self, wanted: &[&str]) -> String {
        if let Some(&name) = wanted.iter().find(|name| self.is_free(name)) {
            return name.to_owned();
        }
        let mut numbered = (2..).map(|number| format!("{}{number}", wanted[0]));
        numbered.find(|name| self.is_free(name)).unwrap_or_default()
    }

    fn is_free(&self, name: &str) -> bool {
        let mut taken =
            self.fields.values().chain(self.indices.values()).chain(self.wholes.values());
        !is_reserved(name) && !taken.any(|other| other == name)
    }
}

/// Every formula that the spec will have, in its items or as a condition.
fn all_formulas(fields: &Fields) -> impl Iterator<Item = &Formula> {
    let conditions = fields.conditions.iter().chain(&fields.summary_conditions);
    fields.ids().flat_map(|id| fields[id].formulas()).chain(conditions)
}

pub(super) fn summaries_in(formula: &Formula) -> impl Iterator<Item = &Summary> {
    formula.leaves().into_iter().filter_map(|leaf| match leaf {
        Formula::Summary(summary) => Some(summary),
        _ => None,
    })
}

/// The fields that a formula or a `distinct` refers to, and those that read better with a name.
fn fields_to_name(fields: &Fields) -> BTreeSet<FieldId> {
    let mut ids: BTreeSet<FieldId> = all_formulas(fields).flat_map(Formula::fields).collect();
    for id in fields.ids() {
        ids.extend(&fields[id].facts.distinct_columns);
        if is_argument_of_free_length(fields, id) || is_integer_to_name(fields, id) {
            ids.insert(id);
        }
    }
    ids
}

/// Whether a field is a function's array or string, whose length a `let` will draw.
fn is_argument_of_free_length(fields: &Fields, id: FieldId) -> bool {
    let field = &fields[id];
    let is_argument = fields.is_json && fields.depth(id) == 0;
    is_argument
        && field.has_length()
        && !field.facts.leave_no_range()
        && field.kind != FieldKind::List(Spread::Until(None))
}

/// Whether an integer has a name in the problem or is a distinct column, and is an item of its own
/// in the spec. The columns of a graph and the element of a list are not.
fn is_integer_to_name(fields: &Fields, id: FieldId) -> bool {
    let field = &fields[id];
    let is_in_graph = fields.list_of(id).is_some_and(|list| fields[list].is_graph());
    if !field.is_integer() || is_in_graph {
        return false;
    }
    if fields.parent_of(id).kind == FieldKind::Tuple {
        field.name.is_some() || field.facts.is_distinct || field.facts.order.is_some()
    } else {
        field.name.is_some() && fields.parent_of(id).kind == FieldKind::Block
    }
}

/// What the problem calls a field's value or length. An argument such as `nums` does not lend its
/// name to its length.
fn stated_name(fields: &Fields, id: FieldId) -> Option<String> {
    let field = &fields[id];
    let name = match &field.name {
        Some(name) if !fields.is_json => name.to_lowercase(),
        Some(name) if field.is_integer() => name.clone(),
        _ => field.length_name.clone()?,
    };
    let is_identifier = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_identifier { Some(name) } else { None }
}

/// The names that statements usually give a field in this role, the best first.
fn usual_names(fields: &Fields, id: FieldId) -> &'static [&'static str] {
    let is_range_end = !fields[id].facts.lower_bounds.iter().all(Formula::is_constant);
    if fields.counts_cases(id) {
        &["t"]
    } else if fields[id].has_length() || fields.is_count(id) {
        &["n", "m", "k", "q"]
    } else if is_range_start(fields, id) {
        &["l", "a", "b"]
    } else if is_range_end {
        &["r", "b", "c"]
    } else if fields.depth(id) == 0 {
        &["n", "k", "a", "b"]
    } else {
        &["x", "y", "z"]
    }
}

/// Whether some field has a lower bound that depends on this field alone.
fn is_range_start(fields: &Fields, id: FieldId) -> bool {
    let mut lows = fields.ids().flat_map(|other| &fields[other].facts.lower_bounds);
    lows.any(|low| low.fields() == [id])
}
