//! Declares variables and looks them up, and keeps what a loop must remember from round to round.

use harness_base::text::suggest;

use super::SpecParser;
use crate::expression::{Expression, Interval, Operator};
use crate::lex::Token;
use crate::syntax::{
    Aggregate, GridItem, ItemKind, RoundKey, Rounds, SpecItem, SpecPlace, SpecResult, Variable,
};

const MAX_NAMES: usize = 1000;
/// The range that is assumed of a sum, or of a previous value, when bounds are checked.
const UNKNOWN_RANGE: Interval = (-(10i128.pow(18)), 10i128.pow(18));

/// A variable that is in scope.
#[derive(Clone, Copy)]
pub(super) struct Name {
    slot: usize,
    /// Whether it has many values here: it names a list, or was declared in a loop that has ended.
    is_list: bool,
}

#[derive(Default)]
pub(super) struct NameFacts {
    /// The slots that a computed variable is made of. They are counts if it is one.
    operands: Vec<usize>,
    /// Whether the variable depends on the previous round of its loop.
    pub follows_previous: bool,
    /// The alphabet of a string, or of a grid of characters.
    alphabet: Vec<char>,
}

pub(super) struct OpenLoop {
    rounds: Rounds,
    /// How many names were in scope before the loop.
    outer_names: usize,
    /// Each name that `previous` asked for, with the slot that is to hold its last value. The name
    /// may be declared later in the loop.
    awaited: Vec<(String, usize, SpecPlace)>,
}

impl SpecParser {
    /// Adds a variable with no name, and returns its slot.
    pub(super) fn new_slot(&mut self, interval: Interval, largest: i128) -> usize {
        self.variables.push(Variable { largest, ..Variable::default() });
        self.intervals.push(interval);
        self.facts.push(NameFacts::default());
        self.variables.len() - 1
    }

    fn give_name(&mut self, name: Name, word: String, place: SpecPlace) -> SpecResult<()> {
        if self.variables.iter().filter(|variable| !variable.name.is_empty()).count() == MAX_NAMES {
            return Err(place.error(format!("there are more names than the limit of {MAX_NAMES}")));
        }
        self.variables[name.slot].name = word;
        self.in_scope.push(name);
        Ok(())
    }

    /// Declares a variable for an item.
    pub(super) fn declare(&mut self, word: String, item: &mut SpecItem) -> SpecResult<()> {
        let is_list = match &item.kind {
            ItemKind::Grid(_) | ItemKind::Text { .. } => true,
            ItemKind::List { element, .. } => {
                element.items.iter().all(|item| matches!(item.kind, ItemKind::Int(_)))
            }
            kind => matches!(
                kind,
                ItemKind::Ints { .. } | ItemKind::Permutation { .. } | ItemKind::BinaryTree { .. }
            ),
        };
        let slot = self.new_slot((i128::MAX, i128::MIN), 0);
        if is_list {
            (item.slot, self.intervals[slot]) = (Some(slot), (0, 0));
            if let ItemKind::Text { alphabet, .. } | ItemKind::Grid(GridItem { alphabet, .. }) =
                &item.kind
            {
                self.facts[slot].alphabet.clone_from(alphabet);
            }
        } else {
            self.bind_integer(slot, item)?;
        }
        self.give_name(Name { slot, is_list }, word, item.place)
    }

    /// Has an item bind a slot, and widens the slot's range to the item's.
    pub(super) fn bind_integer(&mut self, slot: usize, item: &mut SpecItem) -> SpecResult<()> {
        let (low, high, total) = match &mut item.kind {
            ItemKind::Union(alternatives) => {
                return alternatives.iter_mut().try_for_each(|each| self.bind_integer(slot, each));
            }
            ItemKind::Int(int) => (&int.bounds.low, &int.bounds.high, int.total.as_ref()),
            ItemKind::Computed(expression) => {
                self.facts[slot].operands.extend(expression.slots());
                (&*expression, &*expression, None)
            }
            _ => {
                return Err(item.place.error(
                    "only an integer, a list of integers, a string or a grid can be given a name",
                ));
            }
        };
        self.facts[slot].follows_previous |=
            self.follows_previous(low) || self.follows_previous(high);
        let (low, high) = (self.interval(low, item.place)?.0, self.interval(high, item.place)?.1);
        let total = total.map_or(Ok((0, high)), |total| self.interval(total, item.place))?;
        self.variables[slot].largest = self.variables[slot].largest.max(high.min(total.1));
        self.intervals[slot] = (self.intervals[slot].0.min(low), self.intervals[slot].1.max(high));
        item.slot = Some(slot);
        Ok(())
    }

    pub(super) fn follows_previous(&self, expression: &Expression) -> bool {
        expression.slots().into_iter().any(|slot| self.facts[slot].follows_previous)
    }

    pub(super) fn mark_as_counts(&mut self, mut slots: Vec<usize>) {
        while let Some(slot) = slots.pop() {
            self.variables[slot].is_count = true;
            slots.append(&mut self.facts[slot].operands);
        }
    }

    /// A name that a loop has left behind does not hide an integer's name from outside that loop.
    fn find(&self, word: &str, is_list: bool) -> Option<usize> {
        let is_wanted =
            |name: &&Name| name.is_list == is_list && self.variables[name.slot].name == word;
        self.in_scope.iter().rfind(is_wanted).map(|name| name.slot)
    }

    pub(super) fn is_integer(&self, word: &str) -> bool {
        self.find(word, false).is_some()
    }

    pub(super) fn is_list(&self, word: &str) -> bool {
        self.find(word, true).is_some()
    }

    pub(super) fn integer(&self, word: &str, place: SpecPlace) -> SpecResult<Expression> {
        self.find(word, false).map(Expression::Variable).ok_or_else(|| {
            let integers = self.in_scope.iter().filter(|name| !name.is_list);
            let advice = match self.find(word, true) {
                Some(list) if !self.facts[list].alphabet.is_empty() => {
                    format!("; it is text, so use `count({word}, \"a\")`")
                }
                Some(_) => {
                    format!("; it has many, so use `sum({word})`, `min({word})` or `max({word})`")
                }
                None => suggest(word, integers.map(|name| self.variables[name.slot].name.as_str())),
            };
            place.error(format!("`{word}` has no value here{advice}"))
        })
    }

    /// Parses the name of a list, and returns the expression that sums it up.
    pub(super) fn aggregate(&mut self, aggregate: Aggregate) -> SpecResult<Expression> {
        let (place, list) = (self.place(), self.list_name()?);
        if !self.facts[list].alphabet.is_empty() {
            return Err(place.error("this is text, so only `count` applies to it"));
        }
        Ok(self.ask_about(list, aggregate))
    }

    /// Parses the arguments of `count`: a list and a number, or text and a character.
    pub(super) fn occurrences(&mut self) -> SpecResult<Expression> {
        let list = self.list_name()?;
        self.expect_symbol(',')?;
        let (place, mut alphabet) = (self.place(), self.facts[list].alphabet.clone());
        let value = self.nested(|parser| parser.cell(&mut alphabet))?;
        if alphabet != self.facts[list].alphabet {
            return Err(place.error("this character is not in the alphabet"));
        }
        Ok(self.ask_about(list, Aggregate::Count(value)))
    }

    fn list_name(&mut self) -> SpecResult<usize> {
        let list = if let Token::Word(word) = self.peek(0) { self.find(word, true) } else { None };
        let list = list
            .ok_or_else(|| self.expected("the name of a list, or of a number in a loop above"))?;
        self.next += 1;
        Ok(list)
    }

    fn ask_about(&mut self, list: usize, aggregate: Aggregate) -> Expression {
        let result = self.new_slot(UNKNOWN_RANGE, 0);
        self.variables[list].aggregates.push((aggregate, result));
        Expression::Variable(result)
    }

    /// The expression for a name's value in the previous round, which is `first` in the first round.
    pub(super) fn previous(
        &mut self,
        word: String,
        first: Expression,
        place: SpecPlace,
    ) -> SpecResult<Expression> {
        let slot = self.new_slot(UNKNOWN_RANGE, 0);
        self.facts[slot].follows_previous = true;
        let open = self
            .loops
            .last_mut()
            .ok_or_else(|| place.error("`previous` needs a loop around it"))?;
        open.awaited.push((word, slot, place));
        let is_first =
            Operator::Equal.of(Expression::Variable(open.rounds.index), Expression::Number(1));
        Ok(Expression::If(Box::new([is_first, first, Expression::Variable(slot)])))
    }

    /// Parses a loop's count, and its index if `as` follows.
    pub(super) fn open_loop(&mut self, place: SpecPlace) -> SpecResult<()> {
        let count = self.count()?;
        let most = self.interval(&count, place)?.1.max(1);
        let (index, outer_names) = (self.new_slot((1, most), 0), self.in_scope.len());
        if self.eat_word("as") {
            let (place, word) = (self.place(), self.expect_name()?);
            self.give_name(Name { slot: index, is_list: false }, word, place)?;
        }
        let rounds = Rounds { count, place, index, declared: Vec::new(), keys: Vec::new() };
        self.loops.push(OpenLoop { rounds, outer_names, awaited: Vec::new() });
        Ok(())
    }

    pub(super) fn add_key(&mut self, key: RoundKey) {
        self.loops
            .last_mut()
            .into_iter()
            .zip([key])
            .for_each(|(open, key)| open.rounds.keys.push(key));
    }

    /// Ends the innermost loop. Its integers stay in scope as lists.
    pub(super) fn close_loop(&mut self) -> SpecResult<Rounds> {
        let OpenLoop { mut rounds, outer_names, awaited } =
            self.loops.pop().ok_or_else(|| self.place().error("there is no loop to end"))?;
        let inner = self.in_scope.split_off(outer_names);
        let integers = inner.iter().filter(|name| !name.is_list && name.slot != rounds.index);
        rounds.declared = integers.map(|name| name.slot).collect();
        for (word, result, place) in awaited {
            let slot = rounds.declared.iter().rfind(|&&slot| self.variables[slot].name == word);
            let slot = slot.ok_or_else(|| {
                place.error(format!("this loop does not give `{word}` a value in every round"))
            })?;
            self.variables[*slot].aggregates.push((Aggregate::Last, result));
        }
        self.in_scope.extend(rounds.declared.iter().map(|&slot| Name { slot, is_list: true }));
        Ok(rounds)
    }
}
