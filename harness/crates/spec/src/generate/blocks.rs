//! Generates blocks, loops and groups of items, and draws them again until their conditions hold.
//!
//! A *round* is one pass through a `repeat`, or one element of a `list` or an `array`. An item's
//! *bias* says how its values are spread within their bounds, for example near zero.

use super::shaped::Round;
use super::{Flavour, Generator, RoundsLeft};
use crate::distinct::SeenRounds;
use crate::error::{SpecPlace, SpecResult};
use crate::input::Value;
use crate::input_shape::Place;
use crate::render::block_begins_with;
use crate::syntax::{
    Condition, ELSE_BRANCH, Item, ItemGroup, ItemKind, Repeat, Rounds, Statement, THEN_BRANCH,
};

/// How often one part is drawn again before the attempt fails.
const MAX_REDRAWS: u64 = 200;
/// Redraws of one part also stop once they have made this many values.
const MAX_REDRAWN_VALUES: usize = 2_000_000;
/// How often a group of plain `int`s is drawn with its first biases, to meet its condition, before
/// new biases are chosen. With new biases at each draw, small values would nearly always be the
/// first to meet a condition such as `prime`.
const DRAWS_WITH_FIRST_BIASES: usize = 100;

const UNMET_CONDITION: &str = "no values were found that meet this condition";

impl Generator<'_> {
    /// Calls `draw` until it returns a value, each time from the same bindings and with new biases.
    /// If that takes too long, fails at `place` with `message`.
    fn redraw<T>(
        &mut self,
        place: SpecPlace,
        message: &str,
        mut draw: impl FnMut(&mut Self) -> SpecResult<Option<T>>,
    ) -> SpecResult<T> {
        let bindings_before = self.bindings.clone();
        let values_left_before = self.values_left;
        let redraws_before = self.redraws;
        while self.redraws - redraws_before < MAX_REDRAWS
            && values_left_before - self.values_left < MAX_REDRAWN_VALUES
        {
            if let Some(drawn) = draw(self)? {
                self.redraws = redraws_before;
                return Ok(drawn);
            }
            // A redraw costs a value for each item of the spec, so that nested redraws end even if
            // they make no lists.
            if self.charge(self.spec.item_count as i128, place).is_err() {
                return Err(place.error(message));
            }
            self.bindings.clone_from(&bindings_before);
            self.biases.fill(None);
            self.redraws += 1;
        }
        self.has_run_out_of_redraws = true;
        Err(place.error(message))
    }

    /// Generates a value for each statement, so that every `where` among them holds.
    pub(super) fn block(&mut self, statements: &[Statement]) -> SpecResult<Vec<Value>> {
        let Some(condition) = first_condition(statements) else {
            // Only a `where` can reject a draw, and this block has none.
            return Ok(self.draw_block(statements)?.unwrap_or_default());
        };
        self.redraw(condition.place, UNMET_CONDITION, |generator| generator.draw_block(statements))
    }

    /// Draws a block once. Returns `None` as soon as a `where` in it does not hold.
    fn draw_block(&mut self, statements: &[Statement]) -> SpecResult<Option<Vec<Value>>> {
        let mut values = Vec::with_capacity(statements.len());
        for statement in statements {
            if let Statement::Where(condition) = statement
                && !self.bindings.may_hold(condition)
            {
                return Ok(None);
            }
            values.push(self.statement(statement)?);
        }
        Ok(Some(values))
    }

    fn statement(&mut self, statement: &Statement) -> SpecResult<Value> {
        match statement {
            Statement::Line(group) => self.group(group),
            Statement::Blank | Statement::Where(_) => Ok(Value::NOTHING),
            Statement::Repeat(repeat) => {
                self.rounds(&repeat.rounds, |generator| generator.round_of_repeat(repeat))
            }
            Statement::Either(branches) => {
                let index = self.branch(branches.len());
                let values = self.block(&branches[index])?;
                Ok(Value::Branch { index, values })
            }
            Statement::If { condition, branches } => {
                let holds = self.bindings.may_hold(condition);
                let index = if holds { THEN_BRANCH } else { ELSE_BRANCH };
                let values = self.block(&branches[index])?;
                Ok(Value::Branch { index, values })
            }
        }
    }

    /// Generates one round of a `repeat`. It must not begin with the loop's sentinel line, where a
    /// solution would stop reading.
    fn round_of_repeat(&mut self, repeat: &Repeat) -> SpecResult<Value> {
        let Some(sentinel) = repeat.sentinel() else {
            return self.block(&repeat.body).map(Value::List);
        };
        let message = "every round begins with the line that ends the rounds";
        self.redraw(repeat.rounds.place, message, |generator| {
            let values = generator.block(&repeat.body)?;
            if block_begins_with(&repeat.body, &values, sentinel) {
                return Ok(None);
            }
            Ok(Some(Value::List(values)))
        })
    }

    /// Generates a value for each item of a group, so that the group's condition holds.
    pub(super) fn group(&mut self, group: &ItemGroup) -> SpecResult<Value> {
        let Some(condition) = &group.condition else {
            return self.draw_group(group);
        };
        let is_simple = group.items.iter().all(|item| self.is_simple_int(item));
        self.redraw(condition.place, UNMET_CONDITION, |generator| {
            // A pattern would give the same values again.
            let is_shaped = matches!(generator.flavour, Flavour::Shaped(_));
            let has_first_biases = generator.redraws == 0 && !is_shaped;
            let draws = if is_simple && has_first_biases { DRAWS_WITH_FIRST_BIASES } else { 1 };
            for _ in 0..draws {
                let value = generator.draw_group(group)?;
                if generator.bindings.may_hold(condition) {
                    return Ok(Some(value));
                }
            }
            Ok(None)
        })
    }

    /// Whether an item is an `int` that has no `total` and is not a count.
    fn is_simple_int(&self, item: &Item) -> bool {
        let ItemKind::Int(int) = &item.kind else { return false };
        int.total.is_none() && !self.bindings.is_count(item)
    }

    /// Draws a group's items once, without regard to its condition.
    fn draw_group(&mut self, group: &ItemGroup) -> SpecResult<Value> {
        let mut values = Vec::with_capacity(group.items.len());
        for item in &group.items {
            values.push(self.item(item)?);
        }
        Ok(Value::List(values))
    }

    /// Generates a loop, by calling `draw_round` for each of its rounds.
    pub(super) fn rounds(
        &mut self,
        rounds: &Rounds,
        draw_round: impl Fn(&mut Self) -> SpecResult<Value>,
    ) -> SpecResult<Value> {
        let count = self.charge_count(&rounds.count, rounds.place)?;
        let left_in_outer_loops = self.rounds_left;
        let outer_round = self.round;
        let mut values = Vec::new();
        let mut seen = SeenRounds::default();
        self.bindings.begin_loop(rounds);
        for done in 0..count {
            let left = (count - done - 1) as i128;
            self.rounds_left = RoundsLeft {
                in_all_loops: left_in_outer_loops.in_all_loops + left,
                in_innermost_loop: left,
            };
            self.round = Round { place: Place { index: done, count }, redraws: self.redraws };
            self.bindings.begin_round(rounds, done);
            let value = if rounds.distinct_keys.is_empty() {
                draw_round(self)?
            } else {
                self.distinct_round(rounds, &mut seen, &draw_round)?
            };
            values.push(value);
            self.bindings.end_round(rounds);
        }
        self.rounds_left = left_in_outer_loops;
        self.round = outer_round;
        Ok(Value::List(values))
    }

    /// Calls `draw_round` until it gives a round that differs from those in `seen`.
    fn distinct_round(
        &mut self,
        rounds: &Rounds,
        seen: &mut SeenRounds,
        draw_round: impl Fn(&mut Self) -> SpecResult<Value>,
    ) -> SpecResult<Value> {
        self.redraw(rounds.place, "too few distinct values were found", |generator| {
            let value = draw_round(generator)?;
            let is_new = seen.insert(rounds, &generator.bindings, &value);
            Ok(if is_new { Some(value) } else { None })
        })
    }
}

/// The first `where` that stands directly in a block.
fn first_condition(statements: &[Statement]) -> Option<&Condition> {
    statements.iter().find_map(|statement| match statement {
        Statement::Where(condition) => Some(condition),
        _ => None,
    })
}
