//! Generates blocks, loops and groups of items, and draws them again until their conditions hold.

use super::InputGenerator;
use crate::bindings::SeenRounds;
use crate::input::Value;
use crate::render;
use crate::syntax::{
    ItemGroup, ItemKind, RepeatEnd, Rounds, SpecItem, SpecPlace, SpecResult, Statement,
};

const MAX_REDRAWS: u64 = 200;
/// Redraws of one part stop once they have made this many values.
const MAX_REDRAWN_VALUES: usize = 2_000_000;
const DRAWS_WITH_FIRST_BIASES: usize = 100;
const UNMET: &str = "no values were found that meet this condition";

impl InputGenerator<'_> {
    /// Calls `draw` until it gives something, each time with new biases.
    fn redraw<T>(
        &mut self,
        (place, why): (SpecPlace, &str),
        mut draw: impl FnMut(&mut Self) -> SpecResult<Option<T>>,
    ) -> SpecResult<T> {
        let (bindings, values_left, outer) =
            (self.bindings.clone(), *self.values_left, self.redraws);
        while self.redraws < outer + MAX_REDRAWS
            && values_left - *self.values_left < MAX_REDRAWN_VALUES
        {
            if let Some(drawn) = draw(self)? {
                self.redraws = outer;
                return Ok(drawn);
            }
            self.charge(self.biases.len() as i128, place).map_err(|_| place.error(why))?;
            self.bindings.clone_from(&bindings);
            self.biases.fill(None);
            self.redraws += 1;
        }
        self.has_run_out_of_redraws = true;
        Err(place.error(why))
    }

    pub(super) fn block(&mut self, statements: &[Statement]) -> SpecResult<Vec<Value>> {
        let draw = |generator: &mut Self| {
            statements.iter().map(|statement| generator.statement(statement)).collect()
        };
        let condition = statements.iter().find_map(|statement| match statement {
            Statement::Where(condition) => Some(condition),
            _ => None,
        });
        match condition {
            Some(condition) => self.redraw((condition.place, UNMET), draw),
            None => draw(self).map(Option::unwrap_or_default),
        }
    }

    /// Returns `None` for a condition on the block that does not hold.
    fn statement(&mut self, statement: &Statement) -> SpecResult<Option<Value>> {
        Ok(Some(match statement {
            Statement::Line(group) => self.group(group)?,
            Statement::Where(condition) if !self.bindings.may_hold(&condition.holds) => {
                return Ok(None);
            }
            Statement::Blank | Statement::Where(_) => Value::Fixed(0),
            Statement::Repeat { rounds, body, end: Some(RepeatEnd::Sentinel(sentinel)) } => {
                let why = (rounds.place, "every round begins with the line that ends the rounds");
                self.rounds(rounds, |generator| {
                    generator.redraw(why, |generator| {
                        let values = generator.block(body)?;
                        Ok((!render::begins_with(body, &values, sentinel))
                            .then_some(Value::List(values)))
                    })
                })?
            }
            Statement::Repeat { rounds, body, .. } => {
                self.rounds(rounds, |generator| generator.block(body).map(Value::List))?
            }
            Statement::Either(branches) => {
                let branch = self.random.index(branches.len());
                Value::Branch(branch, self.block(&branches[branch])?)
            }
            Statement::If(condition, branches) => {
                let branch = usize::from(!self.bindings.may_hold(&condition.holds));
                Value::Branch(branch, self.block(&branches[branch])?)
            }
        }))
    }

    pub(super) fn group(&mut self, group: &ItemGroup) -> SpecResult<Value> {
        let draw = |generator: &mut Self| {
            group
                .items
                .iter()
                .map(|item| generator.item(item))
                .collect::<SpecResult<_>>()
                .map(Value::List)
        };
        let Some(condition) = &group.condition else { return draw(self) };
        // With new biases at each draw, small values would nearly always be the first to meet a
        // condition such as `prime`.
        let is_plain = |item: &SpecItem| {
            matches!(&item.kind, ItemKind::Int(int) if int.total.is_none())
                && !self.bindings.is_count(item)
        };
        let patience = if group.items.iter().all(is_plain) { DRAWS_WITH_FIRST_BIASES } else { 1 };
        self.redraw((condition.place, UNMET), |generator| {
            for _ in 0..if generator.redraws == 0 { patience } else { 1 } {
                let value = draw(generator)?;
                if generator.bindings.may_hold(&condition.holds) {
                    return Ok(Some(value));
                }
            }
            Ok(None)
        })
    }

    /// Calls `round` as many times as the count says.
    pub(super) fn rounds(
        &mut self,
        rounds: &Rounds,
        round: impl Fn(&mut Self) -> SpecResult<Value>,
    ) -> SpecResult<Value> {
        let count = self.count(&rounds.count, rounds.place)?;
        let outer = (self.rounds_left, self.own_rounds_left);
        let (mut values, mut seen) = (Vec::new(), SeenRounds::default());
        self.bindings.begin_loop(rounds);
        for done in 0..count {
            self.own_rounds_left = (count - done - 1) as i128;
            self.rounds_left = outer.0 + self.own_rounds_left;
            self.bindings.begin_round(rounds, done);
            values.push(if rounds.keys.is_empty() {
                round(self)?
            } else {
                self.redraw((rounds.place, "too few distinct values were found"), |generator| {
                    Ok(Some(round(generator)?)
                        .filter(|value| seen.insert(rounds, &generator.bindings, value)))
                })?
            });
            self.bindings.end_round(rounds);
        }
        (self.rounds_left, self.own_rounds_left) = outer;
        Ok(Value::List(values))
    }
}
