//! What a source does for its problem.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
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
    Solution,
}
