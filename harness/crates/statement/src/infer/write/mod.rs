//! Writes fields as the text of a spec.

mod items;
mod literals;
mod names;

use std::collections::HashSet;

use super::fields::{FieldKind, Fields, ROOT, Spread, Structure};
use super::formula::{FieldId, Formula};
pub use literals::{alphabet_text, quoted};
use names::FieldNames;

/// A comment is aligned with the others unless its line is longer than this.
const COMMENT_COLUMN: usize = 44;

pub fn spec_text(fields: &Fields) -> String {
    let mut writer = SpecWriter {
        fields,
        names: FieldNames::of(fields),
        declared: HashSet::new(),
        hoisted: HashSet::new(),
        conditions: fields.conditions.iter().collect(),
        lines: Vec::new(),
        guesses: Vec::new(),
        indent: 0,
    };
    writer.block(ROOT);
    let width = writer
        .lines
        .iter()
        .filter(|(_, guesses)| !guesses.is_empty())
        .map(|(line, _)| line.chars().count());
    let width = width.filter(|&width| width <= COMMENT_COLUMN).max().unwrap_or(0);
    let line = |(line, guesses): &(String, Vec<String>)| match guesses.is_empty() {
        true => format!("{line}\n"),
        false => format!("{line:width$}  # guessed: {}\n", guesses.join("; ")),
    };
    writer.lines.iter().map(line).collect()
}

struct SpecWriter<'a> {
    fields: &'a Fields,
    names: FieldNames,
    /// The fields whose names can be used by now.
    declared: HashSet<FieldId>,
    /// The fields that a `let` declared, because they are needed before their place or have none.
    hoisted: HashSet<FieldId>,
    /// The conditions that are still to be written.
    conditions: Vec<&'a Formula>,
    /// Each line with what was guessed in it.
    lines: Vec<(String, Vec<String>)>,
    /// What was guessed in the line that is being put together.
    guesses: Vec<String>,
    indent: usize,
}

impl SpecWriter<'_> {
    fn push(&mut self, line: &str) {
        self.lines.push((
            format!("{}{line}", "    ".repeat(self.indent)),
            std::mem::take(&mut self.guesses),
        ));
    }

    fn text(&self, formula: &Formula) -> String {
        formula.text(&|leaf| self.names.of_leaf(leaf))
    }

    fn note_guesses(&mut self, id: FieldId) {
        for guess in &self.fields[id].guesses {
            let name = self.names.get(id).filter(|_| guess.starts_with("from"));
            let guess = name.map_or_else(|| guess.clone(), |name| format!("{name} {guess}"));
            if !self.guesses.contains(&guess) {
                self.guesses.push(guess);
            }
        }
    }

    /// Writes the lines of the root, or of one round of a list.
    fn block(&mut self, scope: FieldId) {
        let fields = self.fields;
        let statements = if fields[scope].kind == FieldKind::Block {
            &fields[scope].children[..]
        } else {
            &[scope]
        };
        for &statement in statements {
            for id in fields.subtree(statement) {
                let is_needed_early = |other: &FieldId| {
                    fields.scope(*other) == scope
                        && (*other >= id || fields[*other].kind != FieldKind::Integer)
                };
                let own_length =
                    Some(id).filter(|&id| fields[id].has_length() && self.names.get(id).is_some());
                let needed =
                    fields[id].formulas().into_iter().flat_map(Formula::fields).chain(own_length);
                let in_conditions = self
                    .conditions
                    .iter()
                    .filter(|condition| self.anchor(condition) == id)
                    .flat_map(|condition| condition.fields());
                let needed: Vec<FieldId> = needed
                    .chain(in_conditions.filter(|&other| other != id))
                    .filter(is_needed_early)
                    .collect();
                needed.into_iter().for_each(|other| self.hoist(other));
            }
            self.write_conditions(scope);
            self.statement(statement);
            self.write_conditions(scope);
        }
    }

    /// The field after which a condition can be checked.
    fn anchor(&self, condition: &Formula) -> FieldId {
        condition.fields().into_iter().max_by_key(|&id| (self.fields.depth(id), id)).unwrap_or(ROOT)
    }

    fn hoist(&mut self, id: FieldId) {
        if self.declared.contains(&id) || !self.hoisted.insert(id) {
            return;
        }
        let field = &self.fields[id];
        let is_own = |formula: &&Formula| !matches!(&field.facts.structure, Some(Structure::Graph { vertices, .. } | Structure::Parents { vertices, .. }) if std::ptr::eq(vertices, *formula));
        field
            .formulas()
            .into_iter()
            .filter(is_own)
            .flat_map(Formula::fields)
            .for_each(|other| self.hoist(other));
        let line =
            format!("let {} = {}", self.names.of_leaf(&Formula::Field(id)), self.quantity(id));
        self.push(&line);
        self.declared.insert(id);
    }

    /// Takes the conditions of a scope that can be checked by now, and joins them.
    fn take_conditions(
        &mut self,
        scope: FieldId,
        is_wanted: impl Fn(&Formula) -> bool,
    ) -> Option<String> {
        let (ready, waiting): (Vec<&Formula>, _) = self.conditions.iter().partition(|condition| {
            self.fields.scope(self.anchor(condition)) == scope
                && condition.fields().iter().all(|id| self.declared.contains(id))
                && is_wanted(condition)
        });
        self.conditions = waiting;
        ready
            .into_iter()
            .map(|condition| self.text(condition))
            .reduce(|a, b| format!("{a} and {b}"))
    }

    fn write_conditions(&mut self, scope: FieldId) {
        if let Some(conditions) = self.take_conditions(scope, |_| true) {
            self.push(&format!("where {conditions}"));
        }
    }

    /// ` where …` for the conditions that drawing a field again could meet, or else nothing.
    fn own_conditions(&mut self, id: FieldId) -> String {
        let (fields, scope, own) = (self.fields, self.fields.scope(id), self.fields.subtree(id));
        let hoisted = self.hoisted.clone();
        let is_own = |condition: &Formula| {
            condition.fields().iter().all(|other| {
                fields.scope(*other) != scope || (own.contains(other) && !hoisted.contains(other))
            })
        };
        self.take_conditions(scope, is_own)
            .map_or_else(String::new, |conditions| format!(" where {conditions}"))
    }

    fn statement(&mut self, id: FieldId) {
        let field = &self.fields[id];
        if field.follows_blank {
            self.push("blank");
        }
        match &field.kind {
            FieldKind::Tagged => {
                for (index, &branch) in field.children.iter().enumerate() {
                    let line = self.line(branch);
                    self.push(&format!(
                        "{} {{ {line} }}",
                        if index == 0 { "either" } else { "or" }
                    ));
                }
            }
            FieldKind::List(Spread::Lines | Spread::Until(_)) if !self.is_one_item(id) => {
                self.repeat(id)
            }
            _ => {
                let line = self.line(id);
                self.push(&line);
            }
        }
    }

    fn line(&mut self, id: FieldId) -> String {
        let field = &self.fields[id];
        if field.kind != FieldKind::Tuple || self.fields.is_json {
            return self.item(id) + &self.own_conditions(id);
        }
        let items: Vec<String> = field.children.iter().map(|&child| self.item(child)).collect();
        items.join(", ") + &self.own_conditions(id)
    }

    fn repeat(&mut self, list: FieldId) {
        let (field, element) = (&self.fields[list], self.fields[list].children[0]);
        let index = self.names.index(list).map_or_else(String::new, |index| format!(" as {index}"));
        let end = match &field.kind {
            FieldKind::List(Spread::Until(Some(sentinel))) => {
                format!(" until {}", quoted(sentinel))
            }
            FieldKind::List(Spread::Until(None)) => " until end".to_owned(),
            _ => String::new(),
        };
        let distinct = if self.fields[element].facts.is_distinct { " distinct" } else { "" };
        let header = format!("repeat {}{index}{distinct}{end} {{", self.length(list));
        self.push(&header);
        let first = self.lines.len();
        self.indent += 1;
        self.block(element);
        self.keys(list).iter().for_each(|key| self.push(key));
        self.indent -= 1;
        if self.lines.len() == first + 1
            && let Some((body, guesses)) = self.lines.pop()
        {
            self.lines[first - 1].0 += &format!(" {} }}", body.trim_start());
            self.lines[first - 1].1.extend(guesses);
        } else {
            self.push("}");
        }
    }

    /// `distinct(…)` for each column, or set of columns, whose values differ from row to row.
    fn keys(&self, list: FieldId) -> Vec<String> {
        let columns = self.fields[self.fields[list].children[0]]
            .children
            .iter()
            .filter(|&&id| self.fields[id].is_integer());
        let single = columns
            .filter(|&&id| {
                self.fields[id].facts.is_distinct
                    && self.fields.list_of(id) == Some(list)
                    && self.fields.scope(id) != id
            })
            .map(std::slice::from_ref);
        let keys =
            single.chain(Some(&self.fields[list].facts.key[..]).filter(|key| !key.is_empty()));
        keys.map(|key| {
            self.text(&Formula::Apply(
                "distinct",
                key.iter().copied().map(Formula::Field).collect(),
            ))
        })
        .collect()
    }
}
