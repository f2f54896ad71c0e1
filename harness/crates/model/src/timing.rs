//! The rules that a time limit is chosen by, and the times that it is chosen from.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Case, Solution};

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
    /// The solutions that must be fast enough.
    pub solutions: Vec<SolutionToTime>,
    /// The limit is a whole multiple of this.
    pub resolution: Duration,
}

/// A solution whose time bounds the time limit from below.
#[derive(Clone, Debug)]
pub struct SolutionToTime {
    /// The solution to run.
    pub solution: Solution,
    /// The cases on which it must be fast enough.
    pub cases: Vec<Case>,
}

/// The time limits that would suit a problem's solutions, as `--headroom` found them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Headroom {
    /// The longest time among the solutions that must be fast enough.
    pub slowest_accepted: Option<TimedCase>,
    /// Of the solutions that must be too slow, the one whose longest time is the shortest.
    pub fastest_too_slow: Option<TimedCase>,
    /// How far a limit should be from those two times.
    pub margins: Margins,
    /// The limits that lie between the two times, if there are any.
    pub limits: Option<LimitRange>,
    /// Those of the limits that keep the margins too.
    pub safe_limits: Option<LimitRange>,
}

/// The time of one solution on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimedCase {
    /// The solution's name.
    pub solution: String,
    /// The case's name.
    pub case: String,
    /// Its CPU time, with its language's factor and extra time taken back out, so that it can be
    /// held against the problem's own limit.
    pub cpu_ms: f64,
    /// Whether it was stopped, so that it needs more time than this.
    pub stopped: bool,
}

/// A range of time limits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LimitRange {
    /// The lower end.
    pub from_ms: f64,
    /// The upper end, or `None` if no solution is meant to be too slow.
    pub to_ms: Option<f64>,
}
