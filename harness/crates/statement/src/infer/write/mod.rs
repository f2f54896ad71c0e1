//! Writes fields as the text of a spec.
//!
//! This file writes the statements: lines, `repeat`, `either`, `let` and `where`. The items within
//! a line are in [`items`] and [`lists`].
//!
//! A field's *scope* is the root, or else the list element or branch of a tagged line that it lies
//! in. The name of a list or a string stands for its length.

mod items;
mod lists;
mod literals;
mod names;
mod output;
mod unwritten;

use std::collections::HashSet;

use harness_spec::{Spec, Style};

use super::fields::{FieldKind, Fields, Guess, ROOT, Spread};
use super::formula::{FieldId, Formula, Summary};
pub(crate) use literals::{alphabet_text, quoted};
use names::{FieldNames, summaries_in};
use output::SpecOutput;
use unwritten::is_kept_by_graph;

/// The lines of a spec that follow its header.
pub(super) fn spec_body(fields: &Fields, style: Style) -> Option<String> {
    let body = spec_text(fields)?;
    // The line `json` is needed only for a program that reads JSON from its standard input. A
    // function's arguments are JSON without it.
    let is_json_input = fields.is_json && style == Style::Plain;
    Some(if is_json_input { format!("json\n{body}") } else { body })
}

/// The spec for fields whose bounds and alphabets are all known or guessed. It is `None` if some
/// fact has no place in a spec, so that inputs would break it.
pub(crate) fn spec_text(fields: &Fields) -> Option<String> {
    let mut writer = SpecWriter {
        fields,
        names: FieldNames::choose(fields),
        declared: HashSet::new(),
        declared_by_let: HashSet::new(),
        unwritten_conditions: fields.conditions.iter().collect(),
        unwritten_summaries: fields.summary_conditions.iter().collect(),
        output: SpecOutput::default(),
    };
    writer.write_block(ROOT);
    let are_conditions_kept = writer.unwritten_summaries.is_empty()
        && writer.unwritten_conditions.iter().all(|condition| is_kept_by_graph(fields, condition));
    if !are_conditions_kept || fields.ids().any(|id| writer.has_unwritten_fact(id)) {
        return None;
    }
    Some(writer.output.text())
}

/// The same spec, parsed.
pub(crate) fn approximate_spec(fields: &Fields) -> Option<Spec> {
    let notation = if fields.is_json { "json\n" } else { "" };
    Spec::parse(&format!("approximate\n{notation}{}", spec_text(fields)?)).ok()
}

/// Its `write_` methods add whole lines to the output. The methods that return a part of a line add
/// the guesses in that part to the line's comment.
struct SpecWriter<'a> {
    fields: &'a Fields,
    names: FieldNames,
    /// The fields whose names can be used by now.
    declared: HashSet<FieldId>,
    /// The fields that a `let` declared: lengths, hidden integers, and integers that are needed
    /// before the place where they are printed.
    declared_by_let: HashSet<FieldId>,
    unwritten_conditions: Vec<&'a Formula>,
    /// The same for the conditions with a summary. A list within one line has no place for them.
    unwritten_summaries: Vec<&'a Formula>,
    output: SpecOutput,
}

impl SpecWriter<'_> {
    fn formula_text(&self, formula: &Formula) -> String {
        formula.text(&|leaf| self.names.of_leaf(leaf))
    }

    /// The name of a field's value or length.
    fn name(&self, id: FieldId) -> String {
        self.names.of_leaf(&Formula::Field(id))
    }

    /// Adds what was guessed about a field to the comment of the line that is being put together.
    fn comment_on_guesses(&mut self, id: FieldId) {
        for guess in &self.fields[id].guesses {
            let words = match guess {
                Guess::Range { seen, .. } if self.fields[id].has_length() => {
                    format!("lengths from {seen}")
                }
                Guess::Range { seen, .. } => match self.names.of_field(id) {
                    Some(name) => format!("{name} from {seen}"),
                    None => format!("from {seen}"),
                },
                Guess::Alphabet => "the alphabet".to_owned(),
                Guess::Form(words) | Guess::Pattern(words) => (*words).to_owned(),
            };
            self.output.add_guess(words);
        }
    }

    /// Writes the lines of the whole input, or of the body of a `repeat`. `scope` is the root, or
    /// the element of the repeated list.
    fn write_block(&mut self, scope: FieldId) {
        let fields = self.fields;
        let is_block = fields[scope].kind == FieldKind::Block;
        let statements = if is_block { &fields[scope].children[..] } else { &[scope] };
        for &statement in statements {
            for id in fields.subtree(statement) {
                for needed in self.needed_early_by(id, scope) {
                    self.write_let(needed);
                }
            }
            self.write_ready_conditions(scope);
            self.write_statement(statement);
            self.write_ready_conditions(scope);
        }
        for condition in &fields.summary_conditions {
            if summaries_in(condition).any(|summary| self.scope_of(summary) == scope) {
                self.output.push_line(&format!("where {}", self.formula_text(condition)));
                self.unwritten_summaries.retain(|&other| other != condition);
            }
        }
    }

    /// The scope at whose end a summary is known.
    fn scope_of(&self, summary: &Summary) -> FieldId {
        if summary.is_of_each {
            self.fields.scope(summary.field)
        } else {
            self.fields.case_of(summary.field)
        }
    }

    /// The fields of `scope` that a field or its conditions refer to, and that need a `let`. Only a
    /// printed integer that comes earlier in the input does without one.
    fn needed_early_by(&self, id: FieldId, scope: FieldId) -> Vec<FieldId> {
        let fields = self.fields;
        let mut needed: Vec<FieldId> =
            fields[id].formulas().into_iter().flat_map(Formula::fields).collect();
        let has_named_length = fields[id].has_length() && self.names.of_field(id).is_some();
        if has_named_length {
            needed.push(id);
        }
        for condition in &self.unwritten_conditions {
            if self.last_field_of(condition) == id {
                needed.extend(condition.fields().into_iter().filter(|&other| other != id));
            }
        }
        needed.retain(|&other| {
            let is_printed_earlier = other < id && fields[other].kind == FieldKind::Integer;
            fields.scope(other) == scope && !is_printed_earlier
        });
        needed
    }

    /// Declares a field's value or length with a `let`, after all that its bounds refer to. It does
    /// nothing if the field has been declared.
    fn write_let(&mut self, id: FieldId) {
        if self.declared.contains(&id) || self.declared_by_let.contains(&id) {
            return;
        }
        // The field is marked before the recursion, which otherwise would not end if the bounds of
        // two fields referred to each other.
        self.declared_by_let.insert(id);
        for formula in self.fields[id].bounding_formulas() {
            for other in formula.fields() {
                self.write_let(other);
            }
        }
        let quantity = self.quantity(id);
        self.output.push_line(&format!("let {} = {quantity}", self.name(id)));
        self.declared.insert(id);
    }

    /// Writes a field that takes up whole lines of the input.
    fn write_statement(&mut self, id: FieldId) {
        let field = &self.fields[id];
        if field.follows_blank {
            self.output.push_line("blank");
        }
        match &field.kind {
            FieldKind::Tagged => self.write_either(id),
            FieldKind::List(Spread::Lines | Spread::Until(_)) if !self.is_one_item(id) => {
                self.write_repeat(id);
            }
            _ => {
                let line = self.line(id);
                self.output.push_line(&line);
            }
        }
    }

    /// Writes `either { … }` and `or { … }`, with a branch for each kind of a tagged line.
    fn write_either(&mut self, tagged: FieldId) {
        for (index, &branch) in self.fields[tagged].children.iter().enumerate() {
            let keyword = if index == 0 { "either" } else { "or" };
            let line = self.line(branch);
            self.output.push_line(&format!("{keyword} {{ {line} }}"));
        }
    }

    fn write_repeat(&mut self, list: FieldId) {
        let element = self.fields.list_element(list);
        let mut header = format!("repeat {}", self.length(list));
        if let Some(index) = self.names.of_index(list) {
            header += &format!(" as {index}");
        }
        if self.fields[element].facts.is_distinct {
            header += " distinct";
        }
        if let FieldKind::List(Spread::Until(sentinel)) = &self.fields[list].kind {
            match sentinel {
                Some(sentinel) => header += &format!(" until {}", quoted(sentinel)),
                None => header += " until end",
            }
        }
        self.output.open_block(&header);
        self.write_block(element);
        for key in self.distinct_keys(list) {
            self.output.push_line(&key);
        }
        self.output.close_block();
    }

    /// The items of one line of the input, with the conditions on them.
    fn line(&mut self, id: FieldId) -> String {
        let is_several_items = self.fields[id].kind == FieldKind::Tuple && !self.fields.is_json;
        let items = if is_several_items { self.tuple_items(id) } else { self.item(id) };
        items + &self.take_where_clause(id)
    }

    /// `distinct(…)` for each column, or set of columns, whose values differ from row to row.
    fn distinct_keys(&self, list: FieldId) -> Vec<String> {
        let fields = self.fields;
        let mut keys = Vec::new();
        for &column in &fields[fields.list_element(list)].children {
            // The element of an inner list, or a branch of a tagged line, is not in every row once.
            let is_in_each_row =
                fields.list_of(column) == Some(list) && fields.scope(column) != column;
            if is_in_each_row && fields[column].is_integer() && fields[column].facts.is_distinct {
                keys.push(format!("distinct({})", self.name(column)));
            }
        }
        let joint_key = &fields[list].facts.distinct_columns;
        if !joint_key.is_empty() {
            let names: Vec<String> = joint_key.iter().map(|&column| self.name(column)).collect();
            keys.push(format!("distinct({})", names.join(", ")));
        }
        keys
    }

    /// Writes a line `where …` for the conditions of a scope that can be checked by now.
    fn write_ready_conditions(&mut self, scope: FieldId) {
        if let Some(conditions) = self.take_conditions(scope, |_, _| true) {
            self.output.push_line(&format!("where {conditions}"));
        }
    }

    /// Removes the conditions that belong on a field's own line, and returns them as ` where …`, or
    /// else nothing. The generator meets such a `where` by drawing only that line again. A
    /// condition therefore belongs there only if each of its fields is drawn by this field or lies
    /// in another scope.
    fn take_where_clause(&mut self, id: FieldId) -> String {
        let scope = self.fields.scope(id);
        let subtree = self.fields.subtree(id);
        let is_own = |writer: &Self, condition: &Formula| {
            condition.fields().iter().all(|other| {
                let is_drawn_here =
                    subtree.contains(other) && !writer.declared_by_let.contains(other);
                is_drawn_here || writer.fields.scope(*other) != scope
            })
        };
        match self.take_conditions(scope, is_own) {
            Some(conditions) => format!(" where {conditions}"),
            None => String::new(),
        }
    }

    /// Removes the wanted conditions of a scope that can be checked by now, and joins them with
    /// `and`.
    fn take_conditions(
        &mut self,
        scope: FieldId,
        is_wanted: impl Fn(&Self, &Formula) -> bool,
    ) -> Option<String> {
        let mut taken = Vec::new();
        for condition in std::mem::take(&mut self.unwritten_conditions) {
            let is_ready = self.fields.scope(self.last_field_of(condition)) == scope
                && condition.fields().iter().all(|id| self.declared.contains(id));
            if is_ready && is_wanted(self, condition) {
                taken.push(condition.clone());
            } else {
                self.unwritten_conditions.push(condition);
            }
        }
        let all = taken.into_iter().reduce(|left, right| left.with("and", right))?;
        Some(self.formula_text(&all))
    }

    /// The field after which a condition can be checked: the last of its most deeply nested ones.
    fn last_field_of(&self, condition: &Formula) -> FieldId {
        condition.fields().into_iter().max_by_key(|&id| (self.fields.depth(id), id)).unwrap_or(ROOT)
    }
}
