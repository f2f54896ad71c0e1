//! Runs the cases that a package has to test its own validators and checker.

use anyhow::{Result, bail};
use harness_base::text::display_path;
use harness_model::HelperTest;

use super::{CaseSource, PrepareError, PreparedProblem};
use crate::judge::InputKind;
use crate::workers::Worker;

/// Fails if a helper does not judge the test as the package says that it must.
pub fn run_helper_test(
    prepared: &PreparedProblem,
    worker: &mut Worker,
    test: &HelperTest,
) -> Result<()> {
    let source = CaseSource::Listed(&test.case);
    let mut case = prepared.inputs().put_on_disk(worker, source)?;
    if let Some(output) = &test.output {
        let rejection = prepared.bare_judge().why_output_is_wrong(worker, case.files(), output)?;
        return expect(test, &display_path(output), "output", rejection);
    }
    if !test.is_valid {
        // Cleaning its line ends might mend the very fault that the test is about.
        case.input_kind = InputKind::Raw;
    }
    let rejection = match prepared.validators().check(worker, &case, source) {
        Ok(()) => None,
        Err(PrepareError::IllegalInput(why) | PrepareError::OutsideGroup(why)) => Some(why),
        Err(PrepareError::ReferenceFailed { cause, .. }) => Some(cause),
        Err(PrepareError::Other(error)) => return Err(error),
    };
    expect(test, &test.case.input.origin(), "input", rejection)
}

/// Fails unless the file was rejected exactly if the test says that it is invalid. `kind` is "input"
/// or "output".
fn expect(test: &HelperTest, file: &str, kind: &str, rejection: Option<String>) -> Result<()> {
    match rejection {
        Some(why) if test.is_valid => {
            bail!("{file} is meant to be a valid {kind}, and is rejected: {why}")
        }
        None if !test.is_valid => bail!("{file} is meant to be an invalid {kind}, and is accepted"),
        _ => Ok(()),
    }
}
