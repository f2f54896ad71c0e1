//! Adds up the samples of a running program's usage, and tells when it must be stopped.
//!
//! The supervisors of all systems decide by these rules.

use std::time::{Duration, Instant};

use harness_base::units::Bytes;

use crate::{ProcessLimits, Stop, Usage};

/// A gap between two samples that is longer than this does not count as wall time. It is taken to
/// mean that the whole machine or container was paused.
const LONGEST_SAMPLE_GAP: Duration = Duration::from_secs(1);
/// A run is stopped as [`Stop::Starved`] after this many times its limit on wall time. Time spent
/// waiting for a core does not count towards the limit itself, so on a very busy machine a run could
/// otherwise go on for ever. The value is a rule of thumb.
const STARVED_WALL_FACTOR: u32 = 20;

/// What has been seen so far of one running program.
pub(crate) struct Samples {
    limits: ProcessLimits,
    started: Instant,
    /// The highest figures in any sample.
    highest: Usage,
    /// The resident memory in the latest sample.
    last_memory: Bytes,
    last_sampled_at: Instant,
    /// How long the harness stood still, and so was not reading the program's output. This does not
    /// count as wall time.
    suspended: Duration,
}

impl Samples {
    pub fn new(limits: ProcessLimits, started: Instant) -> Self {
        Self {
            limits,
            started,
            highest: Usage::default(),
            last_memory: Bytes(0),
            last_sampled_at: started,
            suspended: Duration::ZERO,
        }
    }

    /// The program's wall time up to this moment.
    pub fn wall(&self) -> Duration {
        self.started.elapsed() - self.suspended
    }

    /// The highest figures in any sample so far.
    pub fn highest(&self) -> Usage {
        self.highest
    }

    /// Takes in what the program has just been seen to use. Returns the limit that it has passed,
    /// if any.
    pub fn add(&mut self, sample: Usage, is_harness_suspended: bool) -> Option<Stop> {
        let now = Instant::now();
        let gap = now - self.last_sampled_at;
        self.last_sampled_at = now;
        if gap > LONGEST_SAMPLE_GAP || is_harness_suspended {
            self.suspended += gap;
        }

        // A figure for memory counts only when two samples in a row reach it. One sample may fall
        // between a vfork and its exec, when parent and child both show the same memory.
        let confirmed_memory = sample.memory.min(self.last_memory);
        self.last_memory = sample.memory;

        self.highest = Usage {
            cpu: self.highest.cpu.max(sample.cpu),
            wall: now - self.started - self.suspended,
            queued: self.highest.queued.max(sample.queued),
            memory: self.highest.memory.max(confirmed_memory),
            lacks_cpu_time: sample.lacks_cpu_time,
        };
        let judged = as_judged(self.highest, &self.limits);
        exceeded_limit(judged, &self.limits)
    }
}

/// The usage by which a program is judged. Where the system does not tell CPU time, wall time takes
/// its place, except in a run that a person types into: that wall time is mostly the person's.
pub(crate) fn as_judged(usage: Usage, limits: &ProcessLimits) -> Usage {
    let is_typed_into = limits.wall == ProcessLimits::TYPING_TIME;
    if usage.lacks_cpu_time && !is_typed_into { Usage { cpu: usage.wall, ..usage } } else { usage }
}

fn exceeded_limit(usage: Usage, limits: &ProcessLimits) -> Option<Stop> {
    let wall_without_queueing = usage.wall.saturating_sub(usage.queued);
    if usage.cpu > limits.cpu {
        Some(Stop::Cpu)
    } else if usage.memory > limits.memory {
        Some(Stop::Memory)
    } else if wall_without_queueing > limits.wall {
        Some(Stop::Wall)
    } else if usage.wall > limits.wall * STARVED_WALL_FACTOR {
        Some(Stop::Starved)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: ProcessLimits = ProcessLimits::for_tool(Duration::from_secs(3));

    fn stop_after(wall_seconds: u64, queued_seconds: u64) -> Option<Stop> {
        let usage = Usage {
            wall: Duration::from_secs(wall_seconds),
            queued: Duration::from_secs(queued_seconds),
            ..Usage::default()
        };
        exceeded_limit(usage, &LIMITS)
    }

    #[test]
    fn waiting_for_a_core_is_never_a_timeout() {
        assert_eq!(stop_after(4, 0), Some(Stop::Wall));
        assert_eq!(stop_after(60, 58), None);
        assert_eq!(stop_after(61, 59), Some(Stop::Starved));
    }

    #[test]
    fn wall_time_stands_in_only_for_a_cpu_time_that_is_not_known() {
        let wall = Duration::from_secs(2);
        let with_cpu_time = Usage { wall, ..Usage::default() };
        let without_cpu_time = Usage { lacks_cpu_time: true, ..with_cpu_time };
        assert_eq!(as_judged(without_cpu_time, &LIMITS).cpu, wall);
        assert_eq!(as_judged(with_cpu_time, &LIMITS).cpu, Duration::ZERO);

        let typed_into = ProcessLimits { wall: ProcessLimits::TYPING_TIME, ..LIMITS };
        assert_eq!(as_judged(without_cpu_time, &typed_into).cpu, Duration::ZERO);
    }
}
