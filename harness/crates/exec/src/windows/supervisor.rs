//! Starts a program for a worker, and watches it from a thread.
//!
//! A child's peak memory does not start at its parent's here, and a job ends with the harness, so no
//! process has to stand between the two.

use std::cell::Cell;
use std::io;
use std::os::windows::io::{AsHandle, OwnedHandle};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use super::job::Job;
use super::spawn::Suspended;
use super::{Interest, Stream, Waker, ending, wait_for};
use crate::outcome::ProcessEnd;
use crate::samples::{Samples, as_judged};
use crate::{Command, ProcessLimits, Stop, Usage};

/// Dropping it ends any program that it is running.
pub struct Supervisor {
    asked_to_stop: Arc<Waker>,
    has_ended: Arc<Waker>,
    /// The thread that watches the program, or else why that could not be started.
    watcher: Cell<Option<io::Result<JoinHandle<io::Result<ProcessEnd>>>>>,
}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        let (asked_to_stop, has_ended) = (Waker::new()?.into(), Waker::new()?.into());
        Ok(Self { asked_to_stop, has_ended, watcher: Cell::new(None) })
    }

    /// Starts a program on these stdin, stdout and stderr. If that fails, waiting for it says why.
    pub fn launch(
        &self,
        command: &Command,
        scratch: &Path,
        &limits: &ProcessLimits,
        streams: [Stream<'_>; 3],
    ) -> io::Result<()> {
        self.asked_to_stop.reset();
        self.has_ended.reset();
        let (asked_to_stop, has_ended) = (self.asked_to_stop.clone(), self.has_ended.clone());
        let watcher = Job::new(limits.tasks).and_then(|job| {
            let program = Suspended::start((command, limits.kind), scratch, streams, &job)?;
            thread::Builder::new().spawn(move || {
                let end = run(job, program, limits, &asked_to_stop);
                has_ended.wake();
                end
            })
        });
        if watcher.is_err() {
            self.has_ended.wake();
        }
        self.watcher.set(Some(watcher));
        Ok(())
    }

    pub fn stop_program(&self) {
        self.asked_to_stop.wake();
    }

    /// Becomes readable when the program has ended.
    pub fn stream(&self) -> Stream<'_> {
        self.has_ended.stream()
    }

    /// Returns `None` if the thread was lost, and an error if it could not run the program.
    pub fn wait_for_program(&self) -> Option<io::Result<ProcessEnd>> {
        self.watcher.take()?.map_or_else(|error| Some(Err(error)), |thread| thread.join().ok())
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop_program();
        self.wait_for_program();
    }
}

fn run(
    mut job: Job,
    program: Suspended,
    limits: ProcessLimits,
    asked_to_stop: &Waker,
) -> io::Result<ProcessEnd> {
    job.sample()?;
    // The clock starts only now, so a virus scanner's look at a new file is not the program's time.
    let mut samples = Samples::new(limits, Instant::now());
    let process = program.resume()?;
    let stopped = until_it_ends(&mut job, &process, &limits, &mut samples, asked_to_stop)?;
    let wall = samples.wall();
    job.end(&process)?;
    let usage = Usage { wall, memory: job.peak.max(samples.highest.memory), ..job.time()? };
    Ok(ProcessEnd { ending: ending::of(&process)?, stopped, usage: as_judged(usage, &limits) })
}

/// Returns when the program has exited, or with the reason to end it.
fn until_it_ends(
    job: &mut Job,
    process: &OwnedHandle,
    limits: &ProcessLimits,
    samples: &mut Samples,
    asked_to_stop: &Waker,
) -> io::Result<Option<Stop>> {
    let interests = [Interest::Read(process.as_handle()), Interest::Read(asked_to_stop.stream())];
    loop {
        match wait_for(interests, Some(limits.sample_interval))? {
            [true, _] => return Ok(None),
            [_, true] => return Ok(Some(Stop::Asked)),
            _ => {}
        }
        let (processes, resident) = job.sample()?;
        if processes > limits.tasks {
            return Ok(Some(Stop::Tasks));
        }
        // The system takes pages from a program when memory is short, which its peak outlasts.
        let now = Usage { memory: resident.max(job.peak), ..job.time()? };
        if let Some(stop) = samples.add(now, false) {
            return Ok(Some(stop));
        }
    }
}
