//! Writes a list as one item of a spec, such as `ints`, `grid`, `permutation` or `graph`.

use super::{SpecWriter, alphabet_text};
use crate::infer::fields::{FieldKind, GraphOptions, ParentsOptions, Sorting, Spread, Structure};
use crate::infer::formula::{FieldId, Formula};

/// An item of the form `name(arguments…)` that is being put together. Options are arguments too.
struct Call {
    name: &'static str,
    arguments: Vec<String>,
}

impl Call {
    fn new(name: &'static str, arguments: Vec<String>) -> Self {
        Self { name, arguments }
    }

    fn add_option_if(&mut self, is_wanted: bool, option: &str) {
        if is_wanted {
            self.arguments.push(option.to_owned());
        }
    }

    fn text(&self) -> String {
        format!("{}({})", self.name, self.arguments.join(", "))
    }
}

impl SpecWriter<'_> {
    /// Whether a list of lines is written as one item, and not as a `repeat`. Rows with a blank line
    /// before each need a `repeat`, as only its body can hold the `blank` statement.
    pub(super) fn is_one_item(&self, list: FieldId) -> bool {
        let field = &self.fields[list];
        let element = self.fields.list_element(list);
        if field.kind != FieldKind::List(Spread::Lines) || self.fields[element].follows_blank {
            return false;
        }
        field.facts.structure.is_some()
            || self.is_plain_integer(element)
            || self.grid_cell(list).is_some()
    }

    /// The most specific item that can draw a list.
    pub(super) fn list_item(&mut self, list: FieldId, spread: &Spread) -> String {
        if let Some(structure) = &self.fields[list].facts.structure {
            let call = self.structure_call(list, structure, spread);
            self.comment_on_guesses(list);
            return call.text();
        }
        let length = self.length(list);
        self.comment_on_guesses(list);

        let element = self.fields.list_element(list);
        let call = if *spread == Spread::BinaryTree {
            self.binary_tree_call(length, element)
        } else if self.is_plain_integer(element) {
            self.ints_call(length, element, spread)
        } else if let Some(cell) = self.grid_cell(list) {
            self.grid_call(list, length, cell)
        } else {
            self.general_list_call(list, length)
        };
        call.text()
    }

    /// Whether a field is an integer that needs nothing but its bounds, so that `ints` or `grid`
    /// can draw it.
    pub(super) fn is_plain_integer(&self, id: FieldId) -> bool {
        let facts = &self.fields[id].facts;
        // A field has a name only if a formula or a condition refers to it.
        let is_referred_to = self.names.of_field(id).is_some();
        let uses_index = self.fields[id].bounding_formulas().iter().any(|own| own.has_index());
        self.fields[id].is_integer()
            && !is_referred_to
            && !uses_index
            && facts.choices.is_empty()
            && facts.exact.is_none()
            && facts.total.is_none()
            && facts.step.is_none()
    }

    /// The field that holds the cells, if a list is best written as a `grid`. Where each row is a
    /// string, that is the row itself.
    pub(super) fn grid_cell(&self, list: FieldId) -> Option<FieldId> {
        let row = self.fields.list_element(list);
        // In plain text, a `grid` puts each row on a line of its own.
        let is_within_a_line =
            !self.fields.is_json && self.fields[list].kind == FieldKind::List(Spread::Inline);
        if is_within_a_line || !self.is_grid_row(row) {
            return None;
        }
        let Some(cell) = self.fields.element(row) else {
            return self.has_grid_alphabet(row).then_some(row);
        };
        let facts = &self.fields[cell].facts;
        let is_letter = self.has_grid_alphabet(cell) && facts.exact == Some(Formula::Number(1));
        // Rows that must be sorted or distinct are not written as a `grid`, which cannot say so.
        // But if the grid has options, such as `symmetric`, keeping those matters more.
        let has_rule_for_rows = facts.order.is_some() || facts.is_distinct;
        let has_options = !self.fields[list].facts.grid_options.is_empty();
        let is_number = self.is_plain_integer(cell) && (has_options || !has_rule_for_rows);
        (is_letter || is_number).then_some(cell)
    }

    /// Whether a field is a string or a list on one line, with one length in all rows and no other
    /// rule.
    fn is_grid_row(&self, row: FieldId) -> bool {
        let field = &self.fields[row];
        // A length that uses the row's index, as in a triangle, differs from row to row.
        let has_one_length = field.facts.exact.as_ref().is_some_and(|length| !length.has_index());
        matches!(field.kind, FieldKind::List(Spread::Inline) | FieldKind::Text)
            && has_one_length
            && field.facts.structure.is_none()
            && !field.facts.is_distinct
            && self.names.of_whole(row).is_none()
    }

    /// Whether a field is a string whose characters are drawn freely from an alphabet with no
    /// space.
    fn has_grid_alphabet(&self, id: FieldId) -> bool {
        let facts = &self.fields[id].facts;
        self.fields[id].kind == FieldKind::Text
            && !facts.alphabet.is_empty()
            && !facts.alphabet.contains(&' ')
            && !facts.has_distinct_letters
    }

    /// `binary_tree(…)`. If its values are sorted it gets `search`, which implies `distinct`.
    fn binary_tree_call(&mut self, length: String, node: FieldId) -> Call {
        let facts = &self.fields[node].facts;
        let is_search_tree = facts.order.is_some();
        let mut call = Call::new("binary_tree", vec![length, self.bounds(node)]);
        call.add_option_if(is_search_tree, "search");
        call.add_option_if(facts.is_distinct && !is_search_tree, "distinct");
        call
    }

    fn ints_call(&mut self, length: String, element: FieldId, spread: &Spread) -> Call {
        let facts = &self.fields[element].facts;
        let mut call = Call::new("ints", vec![length, self.bounds(element)]);
        call.add_option_if(facts.order == Some(Sorting::Ascending), "sorted");
        call.add_option_if(facts.order == Some(Sorting::Descending), "descending");
        call.add_option_if(facts.is_distinct, "distinct");
        call.add_option_if(*spread == Spread::Lines, "lines");
        call
    }

    fn grid_call(&mut self, list: FieldId, height: String, cell: FieldId) -> Call {
        let row = self.fields.list_element(list);
        let width = self.length(row);
        let has_letters = self.fields[cell].kind == FieldKind::Text;
        let cells = if has_letters {
            alphabet_text(&self.fields[cell].facts.alphabet)
        } else {
            format!("int({})", self.bounds(cell))
        };
        self.comment_on_guesses(cell);

        let mut call = Call::new("grid", vec![height, width, cells]);
        call.arguments.extend_from_slice(&self.fields[list].facts.grid_options);
        call.add_option_if(has_letters && cell != row, "spaced");
        call
    }

    /// `list` or, in JSON, `array`. These take any item as their element.
    fn general_list_call(&mut self, list: FieldId, mut length: String) -> Call {
        if let Some(index) = self.names.of_index(list) {
            length += &format!(" as {index}");
        }
        let element = self.fields.list_element(list);
        let mut item = self.item(element);
        // A condition on the element, such as ` where a < b`, is written here, and so nowhere else.
        item += &self.take_where_clause(element);
        let name = if self.fields.is_json { "array" } else { "list" };
        let mut call = Call::new(name, vec![length, item]);
        call.add_option_if(self.fields[element].facts.is_distinct, "distinct");
        // Each column, or set of columns, whose values differ from row to row gives a `distinct(…)`.
        call.arguments.extend(self.distinct_keys(list));
        call
    }

    /// `permutation`, `parents`, `tree` or `graph`.
    fn structure_call(&mut self, list: FieldId, structure: &Structure, spread: &Spread) -> Call {
        let has_one_a_line = *spread == Spread::Lines;
        match structure {
            Structure::Permutation { counts_from_zero } => {
                let mut call = Call::new("permutation", vec![self.length(list)]);
                call.add_option_if(*counts_from_zero, "from = 0");
                call.add_option_if(has_one_a_line, "lines");
                call
            }
            Structure::Parents { vertices, options } => {
                let mut call = Call::new("parents", vec![self.formula_text(vertices)]);
                add_parents_options(&mut call, options);
                call.add_option_if(has_one_a_line, "lines");
                call
            }
            Structure::Graph { vertices, is_tree, options } => {
                // The weight is written first, so that its guesses come first in the comment.
                let weight = self.weight_option(list);
                let vertices = self.formula_text(vertices);
                let mut call = if *is_tree {
                    Call::new("tree", vec![vertices])
                } else {
                    Call::new("graph", vec![vertices, self.length(list)])
                };
                add_graph_options(&mut call, options);
                if let Some(weight) = weight {
                    call.arguments.push(weight);
                }
                call
            }
        }
    }

    /// `weight = int(…)`, if the edges have a third column.
    fn weight_option(&mut self, edges: FieldId) -> Option<String> {
        let edge = &self.fields[self.fields.list_element(edges)];
        let weight = *edge.children.get(2)?;
        // A weight must be a range, so one with a few possible values gets the range around them.
        let bounds = match &self.fields[weight].facts.choices[..] {
            [first, .., last] => format!("{first}, {last}"),
            _ => self.bounds(weight),
        };
        Some(format!("weight = int({bounds})"))
    }
}

fn add_parents_options(call: &mut Call, options: &ParentsOptions) {
    call.add_option_if(options.is_ordered, "ordered");
    if let Some(mark) = options.root_mark {
        call.arguments.push(format!("root = {mark}"));
    }
    call.add_option_if(options.is_rooted_anywhere, "anywhere");
    call.add_option_if(options.counts_from_zero, "from = 0");
}

fn add_graph_options(call: &mut Call, options: &GraphOptions) {
    call.add_option_if(options.is_connected, "connected");
    call.add_option_if(options.is_directed, "directed");
    call.add_option_if(options.is_acyclic, "acyclic");
    call.add_option_if(options.has_loops, "loops");
    call.add_option_if(options.has_repeated_edges, "multi");
    call.add_option_if(options.is_ordered, "ordered");
    call.add_option_if(options.counts_from_zero, "from = 0");
}
