//! The supervisor's watch over a running program, which tells when it must be stopped.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use super::sys::{self, Want};
use super::{Budget, Stop, Usage};
use crate::units::Bytes;

/// Asks whether a child has exited, without waiting for it or reaping it.
pub const PEEK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

/// Used only where the system has no descriptor that signals an exit.
const EXIT_CHECK_INTERVAL: Duration = Duration::from_millis(1);
/// A longer gap between two samples means that the whole machine or container stood still.
const FREEZE: Duration = Duration::from_secs(1);
/// However busy the machine is, a run ends after this many times its wall budget.
const PATIENCE: u32 = 20;

pub struct Watch {
    program: Pid,
    budget: Budget,
    started: Instant,
    /// The highest figures in any sample.
    pub seen: Usage,
    last_memory: Bytes,
    last_sampled: Instant,
    /// How long the harness stood still, and so was not reading the program's output.
    suspended: Duration,
}

impl Watch {
    pub fn new(program: Pid, budget: Budget, started: Instant) -> Self {
        Self {
            program,
            budget,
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
        let exit = sys::exit_notice(self.program);
        let interval =
            if exit.is_some() { self.budget.sample_interval } else { EXIT_CHECK_INTERVAL };
        let wants = [
            Want::Read(socket.as_fd()),
            exit.as_ref().map_or(Want::Nothing, |exit| Want::Read(exit.as_fd())),
        ];
        loop {
            let [asked, exited] = sys::wait_for(wants, Some(interval))?;
            if exited || (exit.is_none() && waitid(WaitId::Pid(self.program), PEEK)?.is_some()) {
                return Ok(None);
            }
            // A stop order or the end of the stream; either is read once the program is gone.
            if asked {
                return Ok(Some(Stop::Asked));
            }
            if let Some(stop) = self.sample() {
                return Ok(Some(stop));
            }
        }
    }

    fn sample(&mut self) -> Option<Stop> {
        let Some(now) = sys::sample(self.program, self.budget.tasks) else {
            return Some(Stop::Tasks);
        };
        let sampled = Instant::now();
        let gap = sampled - std::mem::replace(&mut self.last_sampled, sampled);
        if gap > FREEZE || sys::is_parent_suspended() {
            self.suspended += gap;
        }
        self.seen.wall = sampled - self.started - self.suspended;
        self.seen.cpu = self.seen.cpu.max(now.cpu);
        self.seen.queued = self.seen.queued.max(now.queued);
        // Between vfork and exec two processes show the same memory, so a figure must hold twice.
        self.seen.memory = self.seen.memory.max(now.memory.min(self.last_memory));
        self.last_memory = now.memory;
        overrun(self.seen, &self.budget)
    }
}

fn overrun(seen: Usage, budget: &Budget) -> Option<Stop> {
    if seen.cpu > budget.cpu {
        Some(Stop::Cpu)
    } else if seen.memory > budget.memory {
        Some(Stop::Memory)
    } else if seen.wall.saturating_sub(seen.queued) > budget.wall {
        Some(Stop::Wall)
    } else {
        (seen.wall > budget.wall * PATIENCE).then_some(Stop::Starved)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_core_is_never_a_timeout() {
        let after = |wall, queued| {
            let [wall, queued] = [wall, queued].map(Duration::from_secs);
            overrun(
                Usage { wall, queued, ..Usage::default() },
                &Budget::for_tool(Duration::from_secs(3)),
            )
        };
        assert_eq!(after(4, 0), Some(Stop::Wall));
        assert_eq!(after(60, 58), None);
        assert_eq!(after(61, 59), Some(Stop::Starved));
    }
}
