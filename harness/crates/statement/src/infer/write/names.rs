//! Gives a short name to each field that a spec refers to.

use std::collections::{BTreeSet, HashMap};

use harness_spec::is_reserved;

use crate::infer::fields::{FieldKind, Fields, Spread, Structure};
use crate::infer::formula::{FieldId, Formula};

pub struct FieldNames {
    fields: HashMap<FieldId, String>,
    /// The name of the round's number, for each list whose rounds depend on it.
    indices: HashMap<FieldId, String>,
}

impl FieldNames {
    pub fn of(fields: &Fields) -> Self {
        let formulas =
            || fields.ids().flat_map(|id| fields[id].formulas()).chain(&fields.conditions);
        let mut used: BTreeSet<FieldId> = formulas().flat_map(Formula::fields).collect();
        for id in fields.ids() {
            let (field, is_column) =
                (&fields[id], fields[fields[id].parent].kind == FieldKind::Tuple);
            used.extend(&field.facts.key);
            let is_argument = fields.is_json
                && fields.depth(id) == 0
                && field.facts.options.is_empty()
                && field.facts.pattern.is_none();
            let has_own_length = is_argument
                && field.has_length()
                && field.facts.equals.is_none()
                && field.kind != FieldKind::List(Spread::Until(None));
            let is_in_graph = fields.list_of(id).is_some_and(|list| {
                matches!(fields[list].facts.structure, Some(Structure::Graph { .. }))
            });
            if has_own_length
                || (field.is_integer()
                    && !is_in_graph
                    && ((field.name.is_some() && (fields.depth(id) == 0 || is_column))
                        || (is_column && field.facts.is_distinct)))
            {
                used.insert(id);
            }
        }
        let mut names = Self { fields: HashMap::new(), indices: HashMap::new() };
        let stated = |id: FieldId| {
            let own =
                fields[id].name.clone().filter(|_| fields[id].is_integer() || !fields.is_json);
            own.or_else(|| fields[id].length_name.clone())
        };
        for (id, name) in used.iter().filter_map(|&id| Some((id, stated(id)?))) {
            let name = names.first_free(&[&name]);
            names.fields.insert(id, name);
        }
        for &id in used.iter().filter(|&&id| stated(id).is_none()) {
            let is_range_start = fields
                .ids()
                .any(|other| fields[other].facts.lows.iter().any(|low| low.fields() == [id]));
            let name = names.first_free(match () {
                _ if fields.counts_cases(id) => &["t"],
                _ if fields[id].has_length() || fields.is_count(id) => &["n", "m", "k", "q"],
                _ if is_range_start => &["l", "a", "b"],
                _ if fields[id].facts.lows.iter().any(|low| low.constant().is_none()) => {
                    &["r", "b", "c"]
                }
                _ if fields.depth(id) == 0 => &["n", "k", "a", "b"],
                _ => &["x", "y", "z"],
            });
            names.fields.insert(id, name);
        }
        for leaf in formulas().flat_map(Formula::leaves) {
            if let Formula::Index(list) = leaf
                && !names.indices.contains_key(list)
            {
                names.indices.insert(*list, names.first_free(&["i", "j"]));
            }
        }
        names
    }

    fn first_free(&self, wanted: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", wanted[0]));
        let is_free = |name: &String| {
            !is_reserved(name)
                && self.fields.values().chain(self.indices.values()).all(|taken| taken != name)
        };
        wanted.iter().map(|&name| name.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }

    pub fn get(&self, id: FieldId) -> Option<&String> {
        self.fields.get(&id)
    }

    pub fn index(&self, list: FieldId) -> Option<&String> {
        self.indices.get(&list)
    }

    pub fn of_leaf(&self, leaf: &Formula) -> String {
        match leaf {
            Formula::Field(id) => self.get(*id),
            Formula::Index(list) => self.index(*list),
            _ => None,
        }
        .cloned()
        .unwrap_or_default()
    }
}
