//! The exit status of the harness.

use harness_model::Report;

/// How a command ended. Each value is the exit code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    /// Everything got the verdict expected of it.
    Success = 0,
    /// Some solution did not get the verdict expected of it.
    Failure = 1,
    /// Something could not be judged.
    Error = 2,
    /// The user stopped the command. Shells give this code to a program that Ctrl-C has ended.
    Interrupted = 130,
}

impl Exit {
    /// The status of a run that gave this report.
    pub fn of(report: &Report) -> Self {
        let summary = report.summary();
        if report.interrupted {
            Self::Interrupted
        } else if summary.errors > 0 {
            Self::Error
        } else if summary.failed > 0 {
            Self::Failure
        } else {
            Self::Success
        }
    }
}
