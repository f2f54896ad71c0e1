//! Hands each kind of item to its reader, and reads the items that only hold other items.

use super::{ValidationResult, Validator};
use crate::input::Value;
use crate::notation::{Layout, Notation};
use crate::syntax::{Item, ItemGroup, ItemKind};

impl Validator<'_, '_> {
    /// Reads and checks one item, and binds its variable if it has one.
    pub(super) fn item(
        &mut self,
        item: &Item,
        outer_notation: Notation,
    ) -> ValidationResult<Value> {
        self.spec_line = item.place.line;
        let notation = outer_notation.for_item(&item.kind);
        let layout = Layout::of_item(&item.kind, notation);
        let mut value = match &item.kind {
            // A JSON number cannot begin with zeros, so a padded number is a string there.
            ItemKind::Int(int) if int.format.width > 0 && notation == Notation::Json => {
                self.as_one_word(notation, |validator| validator.int(item, int, Notation::Joined))?
            }
            ItemKind::Int(int) => self.int(item, int, notation)?,
            ItemKind::Computed(expression) => self.computed(item, expression, notation)?,
            ItemKind::Real(real) => {
                let range = self.range(&real.bounds)?;
                Value::Number(self.number(range, real.format, notation)?)
            }
            ItemKind::Choice(words) => Value::Number(self.one_of(words, notation)? as i128),
            ItemKind::Literal(word) => {
                self.one_of(std::slice::from_ref(word), notation)?;
                Value::NOTHING
            }
            ItemKind::Text(string) => {
                Value::Numbers(self.string(&string.length, &string.alphabet, notation)?)
            }
            ItemKind::Ints(ints) => {
                let range = self.range(&ints.bounds);
                Value::Numbers(self.ints(&ints.count, range, ints.rules, layout, notation)?)
            }
            ItemKind::Permutation(permutation) => {
                self.permutation(permutation, layout, notation)?
            }
            ItemKind::Graph(graph) => self.graph(graph, notation)?,
            ItemKind::Parents(tree) => self.parents(tree, layout, notation)?,
            ItemKind::Grid(grid) => self.grid(grid, layout, notation)?,
            ItemKind::BinaryTree(nodes) => self.binary_tree(nodes)?,
            ItemKind::List(list) => self.list_item(item, list, layout, notation)?,
            ItemKind::Tuple(group) => self.tuple(group)?,
            ItemKind::Join(group) => self.join(group, notation)?,
            ItemKind::Union(alternatives) => self.union(alternatives, notation)?,
        };
        self.bindings.bind_list(item, &mut value);
        Ok(value)
    }

    /// Reads a group whose items have nothing between them: the parts of a `join`, or one element
    /// of a list.
    pub(super) fn adjacent_items(
        &mut self,
        group: &ItemGroup,
        notation: Notation,
    ) -> ValidationResult<Value> {
        let value = self.group(group, |validator, item| validator.item(item, notation))?;
        self.add_hidden_to_totals(group)?;
        Ok(value)
    }

    fn join(&mut self, group: &ItemGroup, notation: Notation) -> ValidationResult<Value> {
        self.as_one_word(notation, |validator| validator.adjacent_items(group, Notation::Joined))
    }

    /// Reads the first of an `or`'s alternatives that fits.
    fn union(&mut self, alternatives: &[Item], notation: Notation) -> ValidationResult<Value> {
        self.first_branch_that_fits(0..alternatives.len(), |validator, index| {
            Ok(vec![validator.item(&alternatives[index], notation)?])
        })
    }

    /// Reads a JSON array of unlike items, such as `[1, "a"]`.
    fn tuple(&mut self, group: &ItemGroup) -> ValidationResult<Value> {
        let mut mark_before_item = "[";
        let value = self.group(group, |validator, item| {
            validator.skip_whitespace();
            validator.expect(mark_before_item)?;
            mark_before_item = ",";
            validator.skip_whitespace();
            validator.item(item, Notation::Json)
        })?;
        self.add_hidden_to_totals(group)?;
        self.skip_whitespace();
        self.expect("]")?;
        Ok(value)
    }
}
