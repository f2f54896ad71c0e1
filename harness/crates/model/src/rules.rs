//! The rules that a group sets for its cases.

use harness_compare::Comparison;

use super::{CaseScoring, GivenFile};

/// How the cases of a group are validated, run and judged.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Rules {
    pub comparison: Comparison,
    /// Further arguments for the checkers or the interactor.
    pub checker_args: Vec<String>,
    /// The one checker to use, if not all are.
    pub only_checker: Option<String>,
    pub validator_args: ValidatorArguments,
    pub solution_args: Vec<String>,
    /// What is put in the working folder of a solution and of a validator.
    pub files: Vec<GivenFile>,
    pub scoring: Option<CaseScoring>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum ValidatorArguments {
    ForAll(Vec<String>),
    /// A validator that is not named gets none.
    ByName(Vec<(String, Vec<String>)>),
}

impl Default for ValidatorArguments {
    fn default() -> Self {
        Self::ForAll(Vec::new())
    }
}

impl ValidatorArguments {
    pub fn of(&self, validator: &str) -> &[String] {
        match self {
            Self::ForAll(words) => words,
            Self::ByName(named) => named
                .iter()
                .find(|(name, _)| is_program_named(validator, name))
                .map_or(&[], |(_, words)| words),
        }
    }
}

/// A package may name a program with or without its extension.
pub fn is_program_named(program: &str, name: &str) -> bool {
    program == name || program.rsplit_once('.').is_some_and(|(stem, _)| stem == name)
}
