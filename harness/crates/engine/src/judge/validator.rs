//! Has a validator judge a case's input.

use anyhow::{Result, bail};
use harness_model::Role;

use super::case_files::CaseFiles;
use super::conventions::Conventions;
use super::helper_arguments::open_helper_input;
use super::protocol::{FinishedHelper, HelperEnding, accepting_code};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// Why the validator finds an input illegal, if it does. It is an error if the validator breaks a limit.
pub(crate) fn validate(
    conventions: &Conventions,
    validator: &Runnable,
    worker: &mut Worker,
    case: CaseFiles<'_>,
) -> Result<Option<String>> {
    let input = open_helper_input(conventions, worker, case)?;
    case.copy_files_to_folder(worker, validator)?;
    let own_arguments = case.rules.validator_args.of(&validator.name);
    let arguments = own_arguments.iter().chain(&case.rules.solution_args);
    let command = validator.command.with_args(arguments);
    let outcome =
        worker.runner.start(&command, &validator.process_limits, &input.file)?.finish()?;

    let finished = FinishedHelper {
        role: Role::Validator,
        program: validator,
        outcome: &outcome,
        folder: worker.runner.folder(),
    };
    let why = match finished.ending() {
        HelperEnding::Exited(code) if code == accepting_code(conventions.protocol) => {
            return Ok(None);
        }
        HelperEnding::Exited(code) => {
            let message = finished.message();
            if message.is_empty() { format!("exit code {code}") } else { message }
        }
        // A failed assertion is how most validators refuse, so a crash counts as a refusal.
        HelperEnding::Crashed(cause) => cause,
        HelperEnding::OverLimit(cause) => bail!("the validator {} failed: {cause}", validator.name),
    };
    Ok(Some(format!("{} says: {why}", validator.name)))
}
