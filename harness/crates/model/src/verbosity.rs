//! How much a user wants to see of the cases that pass.

/// How much is kept of a case that passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Verbosity {
    /// No evidence at all.
    #[default]
    Nothing,
    /// Only its stderr.
    Stderr,
    /// Its input, its output and its stderr.
    Everything,
}
