//! Runs the cases that a package has to test its own validators and checker.

use anyhow::{Result, bail};
use harness_base::text::display_path;
use harness_model::HelperTest;

use super::{CaseSource, PrepareError, PreparedProblem};
use crate::judge::{InputKind, Worker};

impl PreparedProblem {
    /// Fails if a helper does not judge the test as the package says that it must.
    pub fn run_helper_test(&self, worker: &mut Worker, test: &HelperTest) -> Result<()> {
        let source = CaseSource::Listed(&test.case);
        let mut case = self.put_on_disk(worker, source)?;
        let (file, kind, fault) = match &test.output {
            Some(output) => {
                let fault = self.judge.fault_in_output(worker, case.files(), output)?;
                (display_path(output), "output", fault)
            }
            None => {
                // Cleaning might mend the very fault that the test is about.
                case.input_kind = if test.is_valid { InputKind::Text } else { InputKind::Raw };
                let fault = match self.validate(worker, &case, source) {
                    Ok(()) => None,
                    Err(
                        PrepareError::IllegalInput(why)
                        | PrepareError::ReferenceFailed { cause: why, .. },
                    ) => Some(why),
                    Err(PrepareError::Other(error)) => return Err(error),
                };
                (test.case.input.origin(), "input", fault)
            }
        };
        match (fault, test.is_valid) {
            (Some(why), true) => {
                bail!("{file} is meant to be a valid {kind}, and is rejected: {why}")
            }
            (None, false) => bail!("{file} is meant to be an invalid {kind}, and is accepted"),
            _ => Ok(()),
        }
    }
}
