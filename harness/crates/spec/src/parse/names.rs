//! Declares variables, and looks them up by name.
//!
//! A *slot* is a variable's index in the spec's list of variables. A *round* is one pass through a
//! `repeat`, or one element of a `list` or an `array`.

use harness_base::text::suggest;

use super::Parser;
use crate::error::{SpecPlace, SpecResult};
use crate::expression::{Expression, Slot};
use crate::interval::Interval;
use crate::syntax::{Item, ItemKind, Variable};

/// The most variables with names that one spec may have.
const MAX_NAMES: usize = 1000;

/// A variable that is in scope.
#[derive(Clone, Copy)]
pub(super) struct Name {
    pub(super) slot: Slot,
    pub(super) kind: NameKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NameKind {
    /// The variable has one value here.
    Integer,
    /// The variable has many values here: it names a list, a string or a grid, or it was declared
    /// in a loop that has ended.
    List,
}

/// What only the parser needs to know of a variable.
#[derive(Default)]
pub(super) struct VariableFacts {
    /// The variables that this one is computed from, such as `n` for `m = n / 2`. If this one is
    /// used as a count, they are marked as counts too.
    operands: Vec<Slot>,
    /// Whether the variable depends on the previous round of its loop.
    pub(super) depends_on_previous: bool,
    /// The alphabet of a string, or of a grid of characters. It is empty for anything else.
    pub(super) alphabet: Vec<char>,
}

impl Parser {
    /// Adds a variable that has no name yet.
    pub(super) fn new_variable(&mut self, range: Interval) -> Slot {
        let slot = self.variables.len();
        self.variables.push(Variable::default());
        self.ranges.push(range);
        self.facts.push(VariableFacts::default());
        slot
    }

    /// Gives a variable the name `word`, and brings it into scope.
    pub(super) fn add_name(
        &mut self,
        word: String,
        name: Name,
        place: SpecPlace,
    ) -> SpecResult<()> {
        let names = self.variables.iter().filter(|variable| !variable.name.is_empty()).count();
        if names == MAX_NAMES {
            return Err(place.error(format!("there are more names than the limit of {MAX_NAMES}")));
        }
        self.variables[name.slot].name = word;
        self.in_scope.push(name);
        Ok(())
    }

    /// Declares the variable of `word = item`.
    pub(super) fn declare(&mut self, word: String, item: &mut Item) -> SpecResult<()> {
        let name = if is_list_of_numbers_or_letters(&item.kind) {
            Name { slot: self.new_list_variable(item), kind: NameKind::List }
        } else {
            Name { slot: self.new_integer_variable(item)?, kind: NameKind::Integer }
        };
        self.add_name(word, name, item.place)
    }

    /// Adds a variable for a list, a string or a grid, and has the item bind it.
    fn new_list_variable(&mut self, item: &mut Item) -> Slot {
        let slot = self.new_variable(Interval::ZERO);
        self.facts[slot].alphabet = match &item.kind {
            ItemKind::Text(string) => string.alphabet.clone(),
            ItemKind::Grid(grid) => grid.alphabet.clone(),
            _ => Vec::new(),
        };
        item.slot = Some(slot);
        slot
    }

    /// Adds a variable for an integer, and has the item bind it. Fails if the item is no integer.
    pub(super) fn new_integer_variable(&mut self, item: &mut Item) -> SpecResult<Slot> {
        let slot = self.new_variable(Interval::EMPTY);
        self.attach_integer(slot, item)?;
        Ok(slot)
    }

    /// Has an item bind a variable, and widens the variable's range to hold the item's. In an `or`,
    /// each alternative binds the variable.
    fn attach_integer(&mut self, slot: Slot, item: &mut Item) -> SpecResult<()> {
        let place = item.place;
        match &mut item.kind {
            ItemKind::Union(alternatives) => {
                for alternative in alternatives {
                    self.attach_integer(slot, alternative)?;
                }
                return Ok(());
            }
            ItemKind::Int(int) => {
                self.widen(slot, &int.bounds.low, &int.bounds.high, int.total.as_ref(), place)?;
            }
            ItemKind::Computed(expression) => {
                self.facts[slot].operands.extend(expression.slots());
                self.widen(slot, expression, expression, None, place)?;
            }
            _ => {
                return Err(place.error(
                    "only an integer, a list of integers, a string or a grid can be given a name",
                ));
            }
        }
        item.slot = Some(slot);
        Ok(())
    }

    /// Records that a variable may take any value from `low` to `high`, and none above `total`.
    fn widen(
        &mut self,
        slot: Slot,
        low: &Expression,
        high: &Expression,
        total: Option<&Expression>,
        place: SpecPlace,
    ) -> SpecResult<()> {
        if self.depends_on_previous(low) || self.depends_on_previous(high) {
            self.facts[slot].depends_on_previous = true;
        }
        let range = self.widest_range(low, high, place)?;
        self.ranges[slot] = self.ranges[slot].hull(range);

        let mut largest = range.high;
        if let Some(total) = total {
            largest = largest.min(self.range_of(total, place)?.high);
        }
        let variable = &mut self.variables[slot];
        variable.largest = variable.largest.max(largest);
        Ok(())
    }

    /// Whether an expression uses `previous`, directly or through its variables.
    pub(super) fn depends_on_previous(&self, expression: &Expression) -> bool {
        expression.slots().into_iter().any(|slot| self.facts[slot].depends_on_previous)
    }

    /// Marks the variables of an expression as counts, and so too those that they are computed
    /// from.
    pub(super) fn mark_as_counts(&mut self, count: &Expression) {
        let mut to_mark = count.slots();
        while let Some(slot) = to_mark.pop() {
            self.variables[slot].is_count = true;
            // The operands are moved out, so that they are followed only once.
            to_mark.append(&mut self.facts[slot].operands);
        }
    }

    /// The innermost variable of this kind that is called `word`. Each kind is searched alone, so a
    /// name that a loop has left behind does not hide an integer from outside that loop.
    pub(super) fn find_name(&self, word: &str, kind: NameKind) -> Option<Slot> {
        let is_wanted = |name: &&Name| name.kind == kind && self.variables[name.slot].name == word;
        self.in_scope.iter().rfind(is_wanted).map(|name| name.slot)
    }

    /// Whether `word` is the name of an integer here.
    pub(super) fn names_an_integer(&self, word: &str) -> bool {
        self.find_name(word, NameKind::Integer).is_some()
    }

    /// Whether a variable is a string or a grid of characters.
    pub(super) fn is_text(&self, slot: Slot) -> bool {
        !self.facts[slot].alphabet.is_empty()
    }

    /// The integer that is called `word`. The error says what the spec may have meant.
    pub(super) fn look_up_integer(&self, word: &str, place: SpecPlace) -> SpecResult<Slot> {
        if let Some(slot) = self.find_name(word, NameKind::Integer) {
            return Ok(slot);
        }
        let advice = match self.find_name(word, NameKind::List) {
            Some(list) if self.is_text(list) => {
                format!("; it is text, so use `count({word}, \"a\")`")
            }
            Some(_) => {
                format!("; it has many, so use `sum({word})`, `min({word})` or `max({word})`")
            }
            None => {
                let integers = self.in_scope.iter().filter(|name| name.kind == NameKind::Integer);
                suggest(word, integers.map(|name| self.variables[name.slot].name.as_str()))
            }
        };
        Err(place.error(format!("`{word}` has no value here{advice}")))
    }
}

/// Whether an item is one that `sum`, `min`, `max` or `count` can be applied to.
fn is_list_of_numbers_or_letters(kind: &ItemKind) -> bool {
    match kind {
        ItemKind::Text(_)
        | ItemKind::Ints(_)
        | ItemKind::Permutation(_)
        | ItemKind::Grid(_)
        | ItemKind::BinaryTree(_) => true,
        ItemKind::List(list) => {
            list.element.items.iter().all(|item| matches!(item.kind, ItemKind::Int(_)))
        }
        _ => false,
    }
}
