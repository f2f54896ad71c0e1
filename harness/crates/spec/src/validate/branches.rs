//! Reads ahead on trial, where the spec allows more than one thing to come next.

use super::{ValidationResult, Validator, Violation};
use crate::bindings::Bindings;
use crate::input::Value;

/// What must be put back to undo some reading.
struct Checkpoint<'a> {
    offset: usize,
    bindings: Bindings<'a>,
}

impl<'a> Validator<'a, '_> {
    fn checkpoint(&self) -> Checkpoint<'a> {
        Checkpoint { offset: self.offset, bindings: self.bindings.clone() }
    }

    fn restore(&mut self, checkpoint: Checkpoint<'a>) {
        self.offset = checkpoint.offset;
        self.bindings = checkpoint.bindings;
    }

    /// Whether `read` would succeed here and take some text. What it reads is undone.
    pub(super) fn can_read<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> ValidationResult<T>,
    ) -> bool {
        let checkpoint = self.checkpoint();
        let succeeded = read(self).is_ok();
        let took_text = self.offset > checkpoint.offset;
        self.restore(checkpoint);
        succeeded && took_text
    }

    /// Calls `read_branch` with each index in turn, and returns the first branch that it can read.
    /// If there is none, the branch that got furthest was probably meant, so its error is reported.
    pub(super) fn first_branch_that_fits(
        &mut self,
        indices: impl IntoIterator<Item = usize>,
        read_branch: impl Fn(&mut Self, usize) -> ValidationResult<Vec<Value>>,
    ) -> ValidationResult<Value> {
        let mut furthest = Violation::default();
        for index in indices {
            let checkpoint = self.checkpoint();
            let violation = match self.take_step().and_then(|()| read_branch(self, index)) {
                Ok(values) => return Ok(Value::Branch { index, values }),
                Err(violation) => violation,
            };
            if violation.offset >= furthest.offset {
                furthest = violation;
            }
            self.restore(checkpoint);
        }
        Err(furthest)
    }
}
