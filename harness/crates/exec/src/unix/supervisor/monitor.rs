//! Samples a running program, and tells when it must be stopped.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use crate::samples::Samples;
use crate::sys::{Interest, platform, wait_for};
use crate::{ProcessLimits, Stop};

/// Asks whether a child has exited, without waiting for it or reaping it.
pub const PEEK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

/// Used only where the system has no descriptor that signals an exit.
const EXIT_CHECK_INTERVAL: Duration = Duration::from_millis(1);

pub struct Monitor {
    program: Pid,
    limits: ProcessLimits,
    pub samples: Samples,
}

impl Monitor {
    pub fn new(program: Pid, limits: ProcessLimits, started: Instant) -> Self {
        Self { program, limits, samples: Samples::new(limits, started) }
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
        self.samples.add(now, platform::is_parent_suspended())
    }
}
