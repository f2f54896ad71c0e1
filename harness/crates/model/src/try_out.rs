//! The result of running a solution with no answer to judge it by.

use harness_exec::Usage;

use crate::Verdict;

/// How a run of `harness try` ended.
pub struct TryOutResult {
    /// The time and the memory that it used.
    pub usage: Usage,
    /// The verdict and its cause, if the run broke a limit or crashed.
    pub failure: Option<(Verdict, String)>,
    /// What to try next, if something went wrong that has a usual cause.
    pub hint: Option<String>,
}
