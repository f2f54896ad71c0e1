//! Reads blocks and groups of items, and checks their conditions.

use super::{ValidationResult, Validator};
use crate::input::Value;
use crate::interval::Interval;
use crate::syntax::{Condition, ELSE_BRANCH, Item, ItemGroup, Statement, THEN_BRANCH};

impl Validator<'_, '_> {
    /// Reads a value for each statement of a block.
    pub(super) fn block(&mut self, statements: &[Statement]) -> ValidationResult<Vec<Value>> {
        let mut values = Vec::new();
        for statement in statements {
            values.push(self.statement(statement)?);
        }
        self.end_block(statements, &mut values)?;
        Ok(values)
    }

    /// Goes over a block again once it has been read. Its later lines may have revealed the value
    /// of a `let`, so that is filled in, and the conditions that may use it are checked again.
    fn end_block(
        &mut self,
        statements: &[Statement],
        values: &mut [Value],
    ) -> ValidationResult<()> {
        for (statement, value) in statements.iter().zip(values) {
            match statement {
                Statement::Line(group) if group.items.iter().any(|item| !item.is_printed) => {
                    self.end_group(group, value.parts_mut())?;
                    self.add_hidden_to_totals(group)?;
                }
                Statement::Where(condition) => self.check_condition(condition)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> ValidationResult<Value> {
        self.take_step()?;
        match statement {
            Statement::Line(group) => self.line(group),
            // The next item skips any empty lines before it.
            Statement::Blank => Ok(Value::NOTHING),
            Statement::Where(condition) => {
                self.check_condition(condition)?;
                Ok(Value::NOTHING)
            }
            Statement::Repeat(repeat) => self.repeat(repeat),
            Statement::Either(branches) => {
                let indices = 0..branches.len();
                self.first_branch_that_fits(indices, |validator, index| {
                    validator.block(&branches[index])
                })
            }
            Statement::If { condition, branches } => {
                let indices = self.possible_branches(condition).iter().copied();
                self.first_branch_that_fits(indices, |validator, index| {
                    validator.block(&branches[index])
                })
            }
        }
    }

    /// The branches that an `if` may take. A condition on a `let` that is still unknown allows
    /// both, and one that is undefined does not hold.
    fn possible_branches(&self, condition: &Condition) -> &'static [usize] {
        let truth = self.bindings.interval(&condition.expression).unwrap_or(Interval::ZERO);
        if truth.high == 0 {
            &[ELSE_BRANCH]
        } else if truth.low == 0 {
            &[THEN_BRANCH, ELSE_BRANCH]
        } else {
            &[THEN_BRANCH]
        }
    }

    fn check_condition(&mut self, condition: &Condition) -> ValidationResult<()> {
        self.spec_line = condition.place.line;
        if !self.bindings.may_hold(condition) {
            return Err(self.violation("the condition after `where` does not hold"));
        }
        Ok(())
    }

    /// Reads a group, by calling `read_item` for each item that is printed.
    pub(super) fn group(
        &mut self,
        group: &ItemGroup,
        mut read_item: impl FnMut(&mut Self, &Item) -> ValidationResult<Value>,
    ) -> ValidationResult<Value> {
        let mut values = Vec::new();
        for item in &group.items {
            if item.is_printed {
                values.push(read_item(self, item)?);
            } else {
                self.begin_hidden(item)?;
                // This holds the item's place until the end of the group.
                values.push(Value::NOTHING);
            }
        }
        self.end_group(group, &mut values)?;
        Ok(Value::List(values))
    }

    /// Fills in the items that are not printed, as far as they are known by now, and checks the
    /// group's condition.
    fn end_group(&mut self, group: &ItemGroup, values: &mut [Value]) -> ValidationResult<()> {
        for (item, value) in group.items.iter().zip(values) {
            if !item.is_printed {
                self.spec_line = item.place.line;
                *value = self.hidden_value(item)?;
            }
        }
        if let Some(condition) = &group.condition {
            self.check_condition(condition)?;
        }
        Ok(())
    }
}
