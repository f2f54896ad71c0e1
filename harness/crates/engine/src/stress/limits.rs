//! Where a search starts and when it gives up, and how its time is shared among its steps.
//!
//! The shares below are rules of thumb.

use std::time::Duration;

use crate::deadline::Deadline;
use crate::prepare::TimeBudget;

/// A search lasts this long if it is given neither a number of runs nor a time.
const DEFAULT_DURATION: Duration = Duration::from_secs(10);
/// However long the builds take, this share of a given time is left for what follows.
const LEAST_SHARE_AFTER_BUILDING: f64 = 0.5;
/// Generated inputs are tried until this share of a given time has passed. The rest is for shrinking.
const SHARE_FOR_SEARCHING: f64 = 0.9;
/// The stored cases get at most this share of the search's time.
const SHARE_FOR_STORED_CASES: f64 = 0.5;
/// A reference may lose this share of the search's time to timeouts.
const SHARE_FOR_TIMEOUTS: f64 = 0.3;
/// A search that is limited only by its runs lets a reference lose this much.
const UNTIMED_BUDGET: Duration = Duration::from_secs(10);

/// Where a search starts, and when it gives up.
#[derive(Clone, Copy, Debug)]
pub struct SearchLimits {
    pub(super) first_seed: u64,
    pub(super) runs: Option<u64>,
    /// The time for the whole command.
    duration: Option<Duration>,
    /// How much of that has gone into loading and building.
    spent: Duration,
}

impl SearchLimits {
    /// A search stops after `runs` runs or after `duration`, whichever comes first, and shrinking ends
    /// within `duration` too. With neither, it lasts ten seconds, and shrinking comes on top.
    pub fn new(first_seed: u64, runs: Option<u64>, duration: Option<Duration>) -> Self {
        Self { first_seed, runs, duration, spent: Duration::ZERO }
    }

    /// The limits that are left once this much of the command's time has gone into loading and building.
    pub fn after(self, spent: Duration) -> Self {
        Self { spent, ..self }
    }

    /// The deadlines of a search that begins now. Without `is_search`, references are not hurried.
    pub(super) fn start(self, is_search: bool) -> Deadlines {
        let left =
            |duration: Duration| duration.saturating_sub(self.spent).max(least_left(duration));
        let for_command = self.duration.map(left);
        let for_searching = match (for_command, self.runs) {
            (Some(duration), _) => Some(duration.mul_f64(SHARE_FOR_SEARCHING)),
            (None, Some(_)) => None,
            (None, None) => Some(DEFAULT_DURATION),
        };
        let share = |share: f64| for_searching.map(|time| time.mul_f64(share));
        let for_timeouts = share(SHARE_FOR_TIMEOUTS).unwrap_or(UNTIMED_BUDGET);
        Deadlines {
            stored_cases: Deadline::after(share(SHARE_FOR_STORED_CASES)),
            searching: Deadline::after(for_searching),
            command: Deadline::after(for_command),
            for_timeouts: if is_search { Some(for_timeouts) } else { None },
        }
    }

    /// The deadlines after a pause for building. Only `--duration` counts that time, and only as far as it
    /// leaves the search its least share.
    pub(super) fn resume(self, deadlines: Deadlines, pause: Duration) -> Deadlines {
        let Some(duration) = self.duration else {
            return Deadlines { searching: deadlines.searching.postponed(pause), ..deadlines };
        };
        let left_now = deadlines.command.time_left().unwrap_or_default();
        let given_back = least_left(duration).saturating_sub(left_now).min(pause);
        let left = left_now + given_back;
        Deadlines {
            searching: Deadline::after(Some(left.mul_f64(SHARE_FOR_SEARCHING))),
            command: Deadline::after(Some(left)),
            ..deadlines
        }
    }
}

fn least_left(duration: Duration) -> Duration {
    duration.mul_f64(LEAST_SHARE_AFTER_BUILDING)
}

/// When each step of a search must end.
#[derive(Clone, Copy)]
pub struct Deadlines {
    pub stored_cases: Deadline,
    pub searching: Deadline,
    pub command: Deadline,
    for_timeouts: Option<Duration>,
}

impl Deadlines {
    pub fn budget_of_references(&self) -> Option<TimeBudget> {
        Some(TimeBudget { for_timeouts: self.for_timeouts?, deadline: self.command })
    }
}
