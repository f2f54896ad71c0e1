//! The rules that a time limit is chosen by, and the times that it is chosen from.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Case, Solution};

/// How far a limit must be from the times of the solutions on either side of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Margins {
    /// The limit is at least the slowest accepted time, times this.
    pub above_accepted: f64,
    /// The limit, times this, is at most the fastest time that is too slow.
    pub below_too_slow: f64,
}

impl Default for Margins {
    fn default() -> Self {
        Self { above_accepted: 2.0, below_too_slow: 1.5 }
    }
}

/// What a package that states no time limit has one inferred from. It is kept apart from the
/// problem's own solutions and cases, since a command may choose among those.
#[derive(Clone, Debug)]
pub struct TimeInference {
    /// Each solution that must be fast enough, with the cases on which it must be.
    pub runs: Vec<(Solution, Vec<Case>)>,
    /// The limit is a whole multiple of this.
    pub resolution: Duration,
}

/// What `--headroom` found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Headroom {
    pub slowest_accepted: Option<TimedCase>,
    pub fastest_too_slow: Option<TimedCase>,
    pub margins: Margins,
    /// The limits that separate the two, if there are any.
    pub limits: Option<LimitRange>,
    /// Those of them that keep the margins too.
    pub safe_limits: Option<LimitRange>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimedCase {
    pub solution: String,
    pub case: String,
    /// Without what its language is given beyond the problem's limit.
    pub cpu_ms: f64,
    /// Whether it was stopped, so that it needs more time than this.
    pub stopped: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LimitRange {
    pub from_ms: f64,
    /// `None` if no solution is meant to be too slow.
    pub to_ms: Option<f64>,
}
