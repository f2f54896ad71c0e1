//! Adds up the samples of a running program, and tells when it must be stopped.

use std::time::{Duration, Instant};

use harness_base::units::Bytes;

use super::{ProcessLimits, Stop, Usage};

/// A longer gap between two samples means that the whole machine or container stood still.
const LONGEST_SAMPLE_GAP: Duration = Duration::from_secs(1);
/// However busy the machine is, a run ends after this many times its wall limit.
const MOST_WALL_LIMITS: u32 = 20;

pub struct Samples {
    limits: ProcessLimits,
    started: Instant,
    /// The highest figures in any sample.
    pub highest: Usage,
    last_memory: Bytes,
    last_sampled: Instant,
    /// How long the harness stood still, and so was not reading the program's output.
    suspended: Duration,
}

impl Samples {
    pub fn new(limits: ProcessLimits, started: Instant) -> Self {
        Self {
            limits,
            started,
            highest: Usage::default(),
            last_memory: Bytes(0),
            last_sampled: started,
            suspended: Duration::ZERO,
        }
    }

    pub fn wall(&self) -> Duration {
        self.started.elapsed() - self.suspended
    }

    /// Returns the limit that the program has passed, if any.
    pub fn add(&mut self, now: Usage, is_harness_suspended: bool) -> Option<Stop> {
        let (sampled, highest) = (Instant::now(), &mut self.highest);
        let gap = sampled - std::mem::replace(&mut self.last_sampled, sampled);
        if gap > LONGEST_SAMPLE_GAP || is_harness_suspended {
            self.suspended += gap;
        }
        highest.wall = sampled - self.started - self.suspended;
        highest.cpu = highest.cpu.max(now.cpu);
        highest.lacks_cpu_time = now.lacks_cpu_time;
        highest.queued = highest.queued.max(now.queued);
        // Between vfork and exec, two processes show the same memory. So a figure counts only when
        // two samples in a row reach it.
        highest.memory = highest.memory.max(now.memory.min(self.last_memory));
        self.last_memory = now.memory;
        exceeded_limit(as_judged(*highest, &self.limits), &self.limits)
    }
}

/// Puts wall time in the place of a CPU time that is not known, unless a person's typing is in it.
pub fn as_judged(usage: Usage, limits: &ProcessLimits) -> Usage {
    let takes_wall_time = usage.lacks_cpu_time && limits.wall != ProcessLimits::TYPING_TIME;
    Usage { cpu: if takes_wall_time { usage.wall } else { usage.cpu }, ..usage }
}

fn exceeded_limit(seen: Usage, limits: &ProcessLimits) -> Option<Stop> {
    if seen.cpu > limits.cpu {
        Some(Stop::Cpu)
    } else if seen.memory > limits.memory {
        Some(Stop::Memory)
    } else if seen.wall.saturating_sub(seen.queued) > limits.wall {
        Some(Stop::Wall)
    } else {
        (seen.wall > limits.wall * MOST_WALL_LIMITS).then_some(Stop::Starved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: ProcessLimits = ProcessLimits::for_tool(Duration::from_secs(3));

    #[test]
    fn waiting_for_a_core_is_never_a_timeout() {
        let after = |wall, queued| {
            let [wall, queued] = [wall, queued].map(Duration::from_secs);
            exceeded_limit(Usage { wall, queued, ..Usage::default() }, &LIMITS)
        };
        assert_eq!(after(4, 0), Some(Stop::Wall));
        assert_eq!(after(60, 58), None);
        assert_eq!(after(61, 59), Some(Stop::Starved));
    }

    #[test]
    fn wall_time_stands_in_only_for_a_cpu_time_that_is_not_known() {
        let wall = Duration::from_secs(2);
        let judged = |lacks_cpu_time, limits| {
            as_judged(Usage { wall, lacks_cpu_time, ..Usage::default() }, &limits).cpu
        };
        assert_eq!([judged(true, LIMITS), judged(false, LIMITS)], [wall, Duration::ZERO]);
        let typed_into = ProcessLimits { wall: ProcessLimits::TYPING_TIME, ..LIMITS };
        assert_eq!(judged(true, typed_into), Duration::ZERO);
    }
}
