//! The result of running a solution with no answer to judge it by.

use harness_exec::Usage;

use crate::Verdict;

pub struct Trial {
    pub usage: Usage,
    /// The verdict and its cause, if the run broke a limit or crashed.
    pub failure: Option<(Verdict, String)>,
    pub hint: Option<String>,
}
