//! Reads and checks each kind of item.

use std::collections::HashSet;

use super::{SpecValidator, ValidationResult};
use crate::expression::{Expression, Interval, MAX_BOUND};
use crate::input::{Notation, Value};
use crate::syntax::{IntItem, ItemGroup, ItemKind, ListForm, ListShape, Rounds, SpecItem};

impl SpecValidator<'_, '_> {
    /// Reads and checks one item, and binds its variable if it has one.
    pub(super) fn item(&mut self, item: &SpecItem, notation: Notation) -> ValidationResult<Value> {
        self.spec_line = item.place.line;
        let notation = if item.kind.is_always_json() { Notation::Json } else { notation };
        let form = (notation, item.kind.has_own_lines());
        let mut value = match &item.kind {
            ItemKind::Int(int) if int.width > 0 && notation == Notation::Json => {
                self.joined(notation, |validator| validator.int(item, int, Notation::Joined))?
            }
            ItemKind::Int(int) => self.int(item, int, notation)?,
            ItemKind::Computed(expression) => {
                let (low, high) = self.interval(expression)?;
                let word = self.number_word((low, high), (0, 0), notation);
                if low == high && word.parse() != Ok(low) {
                    return self.expected(low.to_string());
                }
                let number = self.number_in(word, "", (low, high), 0)?;
                // The number tells the value of a `let` in it, if there is only one.
                let mut unknown = expression.slots();
                unknown.retain(|&slot| {
                    self.bindings.variables[slot].0 != self.bindings.variables[slot].1
                });
                if unknown.iter().all(|slot| *slot == unknown[0]) {
                    self.check_count(expression, number, "as a value")?;
                }
                self.bindings.bind(item, number);
                Value::Fixed(number)
            }
            ItemKind::Real { bounds, digits } => {
                Value::Number(self.number("", self.bounds(bounds)?, *digits, notation)?)
            }
            ItemKind::Choice(words) => Value::Number(self.one_of(words, notation)? as i128),
            ItemKind::Literal(word) => {
                self.one_of(std::slice::from_ref(word), notation).map(|_| Value::Fixed(0))?
            }
            ItemKind::Text { length, alphabet } => {
                Value::Numbers(self.text(length, alphabet, notation)?)
            }
            ItemKind::Ints { count, bounds, shape } => {
                Value::Numbers(self.ints(count, self.bounds(bounds), *shape, notation)?)
            }
            ItemKind::Permutation { count, first, has_lines } => {
                let shape =
                    ListShape { is_distinct: true, has_lines: *has_lines, ..ListShape::default() };
                let numbers = self.ints(
                    count,
                    Ok((*first, self.interval(count)?.1 - 1 + first)),
                    shape,
                    notation,
                )?;
                match numbers.iter().find(|&number| number - first >= numbers.len() as i128) {
                    Some(large) => {
                        return self
                            .fail(format!("{large} does not belong in a permutation this short"));
                    }
                    None => Value::Numbers(numbers),
                }
            }
            ItemKind::Graph { vertices, edges, shape, weight } => {
                Value::Edges(self.graph([vertices, edges], *shape, weight.as_ref(), notation)?)
            }
            ItemKind::Parents { vertices, shape } => {
                Value::Parents(self.parents(vertices, *shape, notation)?)
            }
            ItemKind::Grid(grid) => self.grid(grid, notation)?,
            ItemKind::BinaryTree { nodes, bounds, shape } => {
                self.binary_tree(nodes, bounds, *shape)?
            }
            ItemKind::List { rounds, element, form: ListForm::Separator(separator) } => {
                self.joined(notation, |validator| validator.separated(rounds, element, separator))?
            }
            ItemKind::List { rounds, element, .. } => {
                let mut read = self.begin_loop(rounds);
                self.keeping_rounds_of(item, |validator| {
                    validator.list(&rounds.count, form, |validator| {
                        validator.round(&mut read, |validator| validator.parts(element, notation))
                    })
                })?;
                Value::List(read.values)
            }
            ItemKind::Tuple(parts) => self.tuple(parts)?,
            ItemKind::Join(parts) => {
                self.joined(notation, |validator| validator.parts(parts, Notation::Joined))?
            }
            ItemKind::Union(alternatives) => {
                let (chosen, value) = self.first_that_fits(alternatives, |validator, each| {
                    validator.item(each, notation)
                })?;
                Value::Branch(chosen, vec![value])
            }
        };
        self.bindings.bind_list(item, &mut value);
        Ok(value)
    }

    /// A list with a name is summed up from its values, so those must be kept.
    fn keeping_rounds_of<T>(&mut self, item: &SpecItem, read: impl FnOnce(&mut Self) -> T) -> T {
        let keeps_rounds = self.keeps_rounds;
        self.keeps_rounds |= item.slot.is_some();
        let read = read(self);
        self.keeps_rounds = keeps_rounds;
        read
    }

    fn parts(&mut self, group: &ItemGroup, notation: Notation) -> ValidationResult<Value> {
        let value = self.group(group, |validator, item| validator.item(item, notation))?;
        self.add_hidden_to_totals(group).map(|()| value)
    }

    fn int(
        &mut self,
        item: &SpecItem,
        int: &IntItem,
        notation: Notation,
    ) -> ValidationResult<Value> {
        let name = item
            .slot
            .map_or_else(String::new, |slot| format!("{} = ", self.spec.variables[slot].name));
        let bounds = self.bounds(&int.bounds)?;
        let word = self.number_word(bounds, (int.width, int.decimals), notation);
        let number = self.number_in(word, &name, bounds, int.decimals)?;
        if int.width > 0 && word != format!("{number:0width$}", width = int.width) {
            return self.fail(format!("{name}{word} is not padded to {} characters", int.width));
        }
        self.check_step(int, number)?;
        let value = self.bindings.bind(item, number);
        self.check_total(item, int, || format!("{name}{number}")).map(|()| value)
    }

    pub(super) fn check_total(
        &self,
        item: &SpecItem,
        int: &IntItem,
        latest: impl Fn() -> String,
    ) -> ValidationResult<()> {
        let sum = self.bindings.totals[item.id];
        match int.total.as_ref().map(|total| self.interval(total)).transpose()? {
            Some((_, most)) if sum > most => {
                self.fail(format!("{} takes the total to {sum}, above {most}", latest()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_step(&self, int: &IntItem, number: i128) -> ValidationResult<()> {
        let Some(step) = &int.step else { return Ok(()) };
        match (self.interval(&int.bounds.low)?, self.interval(step)?) {
            ((low, same_low), (step @ 1.., same_step))
                if (low, step) == (same_low, same_step) && (number - low) % step != 0 =>
            {
                self.fail(format!("{number} is not reached from {low} in steps of {step}"))
            }
            _ => Ok(()),
        }
    }

    /// An error in `bounds` is reported only if the list has an element, because an empty list
    /// needs no bounds.
    pub(super) fn ints(
        &mut self,
        count: &Expression,
        bounds: ValidationResult<Interval>,
        shape: ListShape,
        notation: Notation,
    ) -> ValidationResult<Vec<i128>> {
        let (mut seen, mut numbers) = (HashSet::new(), Vec::new());
        self.list(count, (notation, shape.has_lines), |validator| {
            match (validator.number("", bounds.clone()?, 0, notation)?, numbers.last()) {
                (value, Some(&last))
                    if (shape.is_sorted && value < last)
                        || (shape.is_descending && value > last) =>
                {
                    validator.fail(format!("{value} comes after {last}, which is not sorted"))
                }
                (value, _) if shape.is_distinct && !seen.insert(value) => {
                    validator.fail(format!("{value} is there twice"))
                }
                (value, _) => {
                    numbers.push(value);
                    Ok(())
                }
            }
        })?;
        Ok(numbers)
    }

    /// Like [`Self::ints`], for numbers whose bounds are checked afterwards.
    pub(super) fn any_ints(
        &mut self,
        count: &Expression,
        (notation, has_lines): (Notation, bool),
    ) -> ValidationResult<Vec<i128>> {
        self.ints(
            count,
            Ok((-MAX_BOUND, MAX_BOUND)),
            ListShape { has_lines, ..ListShape::default() },
            notation,
        )
    }

    fn separated(
        &mut self,
        rounds: &Rounds,
        element: &ItemGroup,
        separator: &str,
    ) -> ValidationResult<Value> {
        let next = |validator: &mut Self| {
            if validator.bindings.variables[rounds.index].0 > 1 && !validator.eat(separator) {
                return validator.expected(format!("`{separator}`"));
            }
            validator.parts(element, Notation::Joined)
        };
        let (mut read, keeps_rounds) =
            (self.begin_loop(rounds), std::mem::replace(&mut self.keeps_rounds, true));
        let has_more = |validator: &mut Self, done| {
            validator.can_read(|validator| {
                validator.bindings.begin_round(rounds, done);
                next(validator)
            })
        };
        let counted = self.read_counted(&rounds.count, "elements", has_more, |validator| {
            validator.round(&mut read, next)
        });
        self.keeps_rounds = keeps_rounds;
        counted.map(|()| Value::List(read.values))
    }

    fn tuple(&mut self, parts: &ItemGroup) -> ValidationResult<Value> {
        let mut before = "[";
        let value = self.group(parts, |validator, item| {
            validator.punctuation(std::mem::replace(&mut before, ","))?;
            validator.skip_spaces(true);
            validator.item(item, Notation::Json)
        })?;
        self.add_hidden_to_totals(parts)?;
        self.punctuation("]").map(|()| value)
    }

    fn punctuation(&mut self, mark: &str) -> ValidationResult<()> {
        self.skip_spaces(true);
        if self.eat(mark) { Ok(()) } else { self.expected(format!("`{mark}`")) }
    }
}
