//! Why an input could not be made ready to judge, and what follows from that.

use anyhow::{Error, anyhow};
use harness_model::{Case, CasePart};

use super::generated_input::GeneratedInput;
use crate::judge::Judgement;

/// Why an input could not be made ready to judge.
pub enum PrepareError {
    /// The spec or a validator refuses the input, for this reason.
    IllegalInput(String),
    /// The same for a generated input that was meant for a subtask or a chosen group. It may well be
    /// legal for the whole problem.
    OutsideGroup(String),
    /// The reference with this name gave no answer, for example because it crashed.
    ReferenceFailed { name: String, cause: String },
    /// Anything else, such as a generator that failed or a file that cannot be read.
    Other(Error),
}

impl From<Error> for PrepareError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl PrepareError {
    /// The JE that one of the problem's cases gets for this error.
    pub fn judgement(&self, case: &Case) -> Judgement {
        match self {
            Self::IllegalInput(why) | Self::OutsideGroup(why) => {
                let error = anyhow!("{} is not a legal input: {why}", case.input.origin());
                Judgement { faulty_part: Some(CasePart::Input), ..Judgement::error(&error) }
            }
            Self::ReferenceFailed { name, cause } => {
                Judgement::error(&anyhow!("the reference {name} failed: {cause}"))
            }
            Self::Other(error) => Judgement::error(error),
        }
    }

    /// Whether the input may be dropped in place of reporting the error. That is so if a spec made an
    /// illegal input, if an input is not for the group, or if a reference failed on an input from an
    /// approximate spec. A generator's illegal input, or a reference's crash on a legal one, is a fault
    /// to report.
    pub fn allows_discarding(&self, input: &GeneratedInput) -> bool {
        match self {
            Self::IllegalInput(_) => input.structure.is_some(),
            Self::OutsideGroup(_) => true,
            Self::ReferenceFailed { .. } => input.is_guess(),
            Self::Other(_) => false,
        }
    }

    /// The error for a generated input. It quotes the input, which the user has no file of.
    pub fn for_input(self, input: &GeneratedInput) -> Error {
        let origin = &input.origin;
        match self {
            Self::IllegalInput(why) | Self::OutsideGroup(why) => {
                anyhow!("the input from {origin} is not legal: {why}\n{}", input.beginning())
            }
            Self::ReferenceFailed { name, cause } => anyhow!(
                "the reference {name} failed on the input from {origin}: {cause}\n{}",
                input.beginning()
            ),
            Self::Other(error) => error.context(origin.clone()),
        }
    }
}
