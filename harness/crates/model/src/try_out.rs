//! The result of running a solution with no answer to judge it by.

use harness_exec::Usage;

use crate::RunFailure;

/// How a run of `harness try` ended.
pub struct TryOutResult {
    /// The time and the memory that it used.
    pub usage: Usage,
    /// Set if the run broke a limit or crashed.
    pub failure: Option<RunFailure>,
    /// What to try next, if something went wrong that has a usual cause.
    pub hint: Option<String>,
}
