//! The flags that change how a run goes.

use harness_model::Verbosity;

use crate::build::Profile;

/// How to judge, as opposed to what.
#[derive(Clone, Copy, Debug, Default)]
pub struct JudgeOptions {
    /// Whether the run stops at the first verdict that was not expected.
    pub fail_fast: bool,
    /// Whether a problem that lacks something is skipped, and is not an error.
    pub allow_incomplete: bool,
    /// Whether a case that passed in an earlier run, with nothing changed since, is not run again.
    pub reuses_passes: bool,
    /// Whether solutions run on past their time limits, to be measured.
    pub headroom: bool,
    /// Whether a compiler that is missing is a JE of each solution that needs it, and so leaves the
    /// problem complete.
    pub is_for_entrants: bool,
    /// How much is kept of a case that passes.
    pub verbosity: Verbosity,
    /// How solutions are built. Helpers are always optimised.
    pub profile: Profile,
}
