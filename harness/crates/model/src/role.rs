//! What a source does for its problem.

use serde::{Deserialize, Serialize};

/// What a source is there for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Judges an output.
    Checker,
    /// Talks to a solution, and judges what it says.
    Interactor,
    /// Tells whether an input is legal.
    Validator,
    /// Prints an input for each seed.
    Generator,
    /// Prints one fixed input.
    Singlegen,
    /// Supplies answers, and is too slow to be judged.
    Brute,
    /// Supplies answers, and is judged too.
    Correct,
    /// Is judged, and must fail.
    Rejected,
    /// Is judged, and must pass unless `[expect]` says otherwise.
    Solution,
    /// Is used by other sources, and is not run itself.
    Library,
    /// Holds the entry point, and is built with each solution of its language.
    Grader,
    /// Gives a group its score, from those of its members. Only a package has one.
    Scorer,
}

impl Role {
    /// The roles that `[roles]` can give, which are all but the scorer.
    pub const ASSIGNABLE: [Self; 11] = [
        Self::Solution,
        Self::Checker,
        Self::Interactor,
        Self::Validator,
        Self::Generator,
        Self::Singlegen,
        Self::Brute,
        Self::Correct,
        Self::Rejected,
        Self::Library,
        Self::Grader,
    ];

    /// Its word in `[roles]` and in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Validator => "validator",
            Self::Generator => "generator",
            Self::Singlegen => "singlegen",
            Self::Brute => "brute",
            Self::Correct => "correct",
            Self::Rejected => "rejected",
            Self::Solution => "solution",
            Self::Library => "library",
            Self::Grader => "grader",
            Self::Scorer => "scorer",
        }
    }
}
