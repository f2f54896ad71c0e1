//! Samples a running program, and tells when it must be stopped.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use crate::exec::sys::{Interest, platform, wait_for};
use crate::exec::{ProcessLimits, Stop, Usage};
use crate::units::Bytes;

/// Asks whether a child has exited, without waiting for it or reaping it.
pub const PEEK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

/// Used only where the system has no descriptor that signals an exit.
const EXIT_CHECK_INTERVAL: Duration = Duration::from_millis(1);
/// A longer gap between two samples means that the whole machine or container stood still.
const LONGEST_SAMPLE_GAP: Duration = Duration::from_secs(1);
/// However busy the machine is, a run ends after this many times its wall limit.
const MOST_WALL_LIMITS: u32 = 20;

pub struct Monitor {
    program: Pid,
    limits: ProcessLimits,
    started: Instant,
    /// The highest figures in any sample.
    pub seen: Usage,
    last_memory: Bytes,
    last_sampled: Instant,
    /// How long the harness stood still, and so was not reading the program's output.
    suspended: Duration,
}

impl Monitor {
    pub fn new(program: Pid, limits: ProcessLimits, started: Instant) -> Self {
        Self {
            program,
            limits,
            started,
            seen: Usage::default(),
            last_memory: Bytes(0),
            last_sampled: started,
            suspended: Duration::ZERO,
        }
    }

    pub fn wall(&self) -> Duration {
        self.started.elapsed() - self.suspended
    }

    /// Returns when the program has exited, or with the reason to end it.
    pub fn until_it_ends(&mut self, socket: &UnixStream) -> io::Result<Option<Stop>> {
        let exit = platform::exit_notice(self.program);
        let interval =
            if exit.is_some() { self.limits.sample_interval } else { EXIT_CHECK_INTERVAL };
        let interests = [
            Interest::Read(socket.as_fd()),
            exit.as_ref().map_or(Interest::Nothing, |exit| Interest::Read(exit.as_fd())),
        ];
        loop {
            let [asked, exited] = wait_for(interests, Some(interval))?;
            if exited || (exit.is_none() && waitid(WaitId::Pid(self.program), PEEK)?.is_some()) {
                return Ok(None);
            }
            // The harness has sent a stop or hung up. The socket is read after the program has
            // ended.
            if asked {
                return Ok(Some(Stop::Asked));
            }
            if let Some(stop) = self.sample() {
                return Ok(Some(stop));
            }
        }
    }

    fn sample(&mut self) -> Option<Stop> {
        let Some(now) = platform::sample(self.program, self.limits.tasks) else {
            return Some(Stop::Tasks);
        };
        let sampled = Instant::now();
        let gap = sampled - std::mem::replace(&mut self.last_sampled, sampled);
        if gap > LONGEST_SAMPLE_GAP || platform::is_parent_suspended() {
            self.suspended += gap;
        }
        self.seen.wall = sampled - self.started - self.suspended;
        self.seen.cpu = self.seen.cpu.max(now.cpu);
        self.seen.queued = self.seen.queued.max(now.queued);
        // Between vfork and exec, two processes show the same memory. So a figure counts only when
        // two samples in a row reach it.
        self.seen.memory = self.seen.memory.max(now.memory.min(self.last_memory));
        self.last_memory = now.memory;
        exceeded_limit(self.seen, &self.limits)
    }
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

    #[test]
    fn waiting_for_a_core_is_never_a_timeout() {
        let after = |wall, queued| {
            let [wall, queued] = [wall, queued].map(Duration::from_secs);
            exceeded_limit(
                Usage { wall, queued, ..Usage::default() },
                &ProcessLimits::for_tool(Duration::from_secs(3)),
            )
        };
        assert_eq!(after(4, 0), Some(Stop::Wall));
        assert_eq!(after(60, 58), None);
        assert_eq!(after(61, 59), Some(Stop::Starved));
    }
}
