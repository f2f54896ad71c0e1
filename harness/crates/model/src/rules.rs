//! The rules that a group sets for its cases.

use harness_compare::Comparison;

use crate::{CaseScoring, GivenFile};

/// How the cases of a group are validated, run and judged.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Rules {
    /// How an output is compared with its answer, when no checker decides.
    pub comparison: Comparison,
    /// Further arguments for the checkers or the interactor.
    pub checker_args: Vec<String>,
    /// The name of the one checker to use, if not all are used.
    pub only_checker: Option<String>,
    /// The arguments for the validators.
    pub validator_args: ValidatorArguments,
    /// The arguments for a solution. A validator gets them too, after its own.
    pub solution_args: Vec<String>,
    /// What is put in the working folder of a solution and of a validator.
    pub files: Vec<GivenFile>,
    /// What a case scores, if the problem has scores.
    pub scoring: Option<CaseScoring>,
}

/// The arguments that a group gives the validators of its inputs.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum ValidatorArguments {
    /// Every validator gets these.
    ForAll(Vec<String>),
    /// Each validator's name, with its arguments. A validator that is not named gets none.
    ByName(Vec<(String, Vec<String>)>),
}

impl Default for ValidatorArguments {
    fn default() -> Self {
        Self::ForAll(Vec::new())
    }
}

impl ValidatorArguments {
    /// The arguments for the validator with this name.
    pub fn of(&self, validator: &str) -> &[String] {
        match self {
            Self::ForAll(arguments) => arguments,
            Self::ByName(by_name) => {
                for (name, arguments) in by_name {
                    if is_program_named(validator, name) {
                        return arguments;
                    }
                }
                &[]
            }
        }
    }
}

/// Whether `name` means this program. A package may name one with or without its extension, so both
/// `check.cpp` and `check` mean `check.cpp`.
pub fn is_program_named(program: &str, name: &str) -> bool {
    program == name || program.rsplit_once('.').is_some_and(|(stem, _extension)| stem == name)
}
