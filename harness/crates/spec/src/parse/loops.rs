//! Keeps track of the loops that are being parsed, and of what each must remember from round to
//! round.
//!
//! A *round* is one pass through a `repeat`, or one element of a `list` or an `array`.

use super::Parser;
use super::names::{Name, NameKind};
use crate::error::{SpecPlace, SpecResult};
use crate::expression::{Expression, Operator, Slot};
use crate::interval::Interval;
use crate::syntax::{Aggregate, AggregateUse, DistinctKey, Rounds};

/// A `repeat`, a `list` or an `array` whose end has not been reached.
pub(super) struct OpenLoop {
    rounds: Rounds,
    /// How many names were in scope before the loop.
    outer_names: usize,
    previous_uses: Vec<PreviousUse>,
}

/// One `previous(name, …)`. The name may be declared later in the loop, so it is looked up only
/// when the loop ends.
struct PreviousUse {
    name: String,
    /// The variable that is to hold the name's last value.
    result: Slot,
    place: SpecPlace,
}

impl OpenLoop {
    /// Has the loop store the value of `name` in the variable `result` after each round.
    pub(super) fn remember_last_value(&mut self, name: String, result: Slot, place: SpecPlace) {
        self.previous_uses.push(PreviousUse { name, result, place });
    }

    /// The condition that holds in the loop's first round.
    pub(super) fn is_first_round(&self) -> Expression {
        Operator::Equal.of(Expression::Variable(self.rounds.counter), Expression::Number(1))
    }
}

impl Parser {
    /// Begins a loop at `place`. Parses its count, and the name of its counter if `as` follows.
    pub(super) fn open_loop(&mut self, place: SpecPlace) -> SpecResult<()> {
        let count = self.count()?;
        let most_rounds = self.range_of(&count, place)?.high.max(1);
        let counter = self.new_variable(Interval::new(1, most_rounds));
        let outer_names = self.in_scope.len();
        if self.eat_word("as") {
            let name_place = self.place();
            let word = self.expect_name()?;
            self.add_name(word, Name { slot: counter, kind: NameKind::Integer }, name_place)?;
        }
        let rounds =
            Rounds { count, place, counter, declared: Vec::new(), distinct_keys: Vec::new() };
        self.loops.push(OpenLoop { rounds, outer_names, previous_uses: Vec::new() });
        Ok(())
    }

    /// Parses what follows `distinct`: the values that must differ between the rounds of the
    /// innermost loop, or nothing if whole rounds must.
    pub(super) fn distinct(&mut self) -> SpecResult<()> {
        let key = if self.peek().is_symbol('(') {
            let values = self.in_brackets(|parser| parser.arguments(Self::checked_expression))?;
            DistinctKey::Values(values)
        } else {
            DistinctKey::WholeRound
        };
        self.add_distinct_key(key);
        Ok(())
    }

    /// Makes the rounds of the innermost loop differ in `key`.
    pub(super) fn add_distinct_key(&mut self, key: DistinctKey) {
        let innermost = self.loops.last_mut().expect("`distinct` is parsed only inside a loop");
        innermost.rounds.distinct_keys.push(key);
    }

    /// Ends the innermost loop. The integers that it declared stay in scope as lists, so that
    /// `sum(x)` may follow it. Its other names end here.
    pub(super) fn close_loop(&mut self) -> SpecResult<Rounds> {
        let open = self.loops.pop().expect("a loop is opened before it is closed");
        let mut rounds = open.rounds;
        for name in self.in_scope.split_off(open.outer_names) {
            if name.kind == NameKind::Integer && name.slot != rounds.counter {
                rounds.declared.push(name.slot);
                self.in_scope.push(Name { slot: name.slot, kind: NameKind::List });
            }
        }
        for previous in open.previous_uses {
            self.resolve_previous(previous, &rounds.declared)?;
        }
        Ok(rounds)
    }

    /// Ties a `previous` to the last of a loop's variables that has its name.
    fn resolve_previous(&mut self, previous: PreviousUse, declared: &[Slot]) -> SpecResult<()> {
        let PreviousUse { name, result, place } = previous;
        let Some(&slot) = declared.iter().rfind(|&&slot| self.variables[slot].name == name) else {
            let message = format!("this loop does not give `{name}` a value in every round");
            return Err(place.error(message));
        };
        self.variables[slot].aggregates.push(AggregateUse { aggregate: Aggregate::Last, result });
        Ok(())
    }
}
