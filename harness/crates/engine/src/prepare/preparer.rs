//! The steps from an input to a case, in their order.

use std::sync::Arc;

use super::references::References;
use super::validators::Validators;
use super::{CaseSource, InputMaker, PrepareError, PreparedCase};
use crate::workers::{Machine, Worker};

/// Turns an input into a case that is ready to judge.
pub struct Preparer {
    pub inputs: InputMaker,
    pub validators: Validators,
    pub references: References,
    pub machine: Arc<Machine>,
}

impl Preparer {
    /// Puts an input on disk, validates it, and gives it an answer if it lacks one.
    pub fn prepare(
        &self,
        worker: &mut Worker,
        source: CaseSource<'_>,
    ) -> Result<PreparedCase, PrepareError> {
        let mut case = self.prepare_input(worker, source)?;
        self.references.add_answer(worker, &mut case)?;
        Ok(case)
    }

    /// Puts an input on disk and validates it, but asks no reference for its answer.
    pub fn prepare_input(
        &self,
        worker: &mut Worker,
        source: CaseSource<'_>,
    ) -> Result<PreparedCase, PrepareError> {
        self.machine.share(|| {
            let case = self.inputs.put_on_disk(worker, source)?;
            self.validators.check(worker, &case, source)?;
            Ok(case)
        })
    }
}
