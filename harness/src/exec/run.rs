//! A program in flight, seen from the worker that started it.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::scratch::{self, Contents};
use super::sys::Want;
use super::wire::{self, Reply};
use super::{Budget, Capture, Ending, Outcome, Runner, Stop, sys};
use crate::units::Bytes;

/// Past this much output, a larger pipe saves most of the switches between the two processes.
const LARGE_OUTPUT: u64 = 256 << 10;

pub(super) const FILE_CHECK_INTERVAL: Duration = Duration::from_millis(25);

pub(super) struct Pipe {
    reader: PipeReader,
    /// Held open, so that the end of a run is the supervisor's word alone: a program may close
    /// its stdout early, or leave it open in a child.
    writer: PipeWriter,
}

impl Pipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self { reader, writer })
    }

    pub fn write_end(&self) -> BorrowedFd<'_> {
        self.writer.as_fd()
    }

    /// Reads what is there now, which may be nothing.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.reader.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(0),
            other => other,
        }
    }
}

/// Reads as the program's stdout, which ends when the program does or at the output budget.
pub struct Run<'runner> {
    runner: &'runner mut Runner,
    program: PathBuf,
    stdout: Pipe,
    stderr: Pipe,
    budget: Budget,
    output: Bytes,
    captured: Capture,
    /// What the caller put in the folder, and the most that was seen there beyond that.
    files_given: Bytes,
    files: Bytes,
    has_sprawled: bool,
    files_checked: Instant,
    is_stopping: bool,
    /// The outer error means that the supervisor itself was lost.
    reply: Option<io::Result<Reply>>,
}

impl<'runner> Run<'runner> {
    pub(super) fn new(
        runner: &'runner mut Runner,
        program: PathBuf,
        budget: Budget,
        stdout: Pipe,
        stderr: Pipe,
    ) -> Self {
        Self {
            runner,
            program,
            stdout,
            stderr,
            budget,
            output: Bytes(0),
            captured: Capture::default(),
            files_given: Bytes(0),
            files: Bytes(0),
            has_sprawled: false,
            files_checked: Instant::now(),
            is_stopping: false,
            reply: None,
        }
    }

    /// Leaves this much of the folder's contents out of the program's output.
    pub fn allow_files(&mut self, size: Bytes) {
        self.files_given = size;
    }

    fn check_files(&mut self) {
        let contents = scratch::contents(&self.runner.folder);
        self.runner.is_folder_fresh = self.has_ended() && matches!(contents, Contents::Fresh);
        match contents {
            Contents::Fresh => {}
            Contents::Files(size) => {
                self.files = self.files.max(Bytes(size.0.saturating_sub(self.files_given.0)));
            }
            Contents::Sprawl => self.has_sprawled = true,
        }
        self.files_checked = Instant::now();
        if (self.has_sprawled || self.files > self.budget.output) && !self.has_ended() {
            self.stop();
        }
    }

    /// Waits for the end, discarding whatever output was not read.
    pub fn finish(mut self) -> Result<Outcome> {
        let mut discarded = Vec::new();
        loop {
            discarded.resize(if self.output.0 > LARGE_OUTPUT { 256 << 10 } else { 4 << 10 }, 0);
            if self.read(&mut discarded)? == 0 {
                break;
            }
        }
        let reply = self.reply.replace(Err(io::ErrorKind::Other.into()));
        self.runner.cancel.check()?;
        let Some(Ok(reply)) = reply else {
            bail!("the supervisor process was killed while it ran {}", self.program.display());
        };
        let finished = reply.with_context(|| format!("cannot run {}", self.program.display()))?;
        if finished.stopped == Some(Stop::Starved) {
            bail!("the machine was too busy to run {}", self.program.display());
        }
        Ok(Outcome {
            ending: finished.ending,
            stopped: finished.stopped,
            usage: finished.usage,
            output: self.output.max(self.files),
            has_sprawled: self.has_sprawled,
            was_confined: self.budget.is_confined,
            stderr: std::mem::take(&mut self.captured),
        })
    }

    /// Like [`finish`](Self::finish), keeping both ends of the output.
    pub fn finish_with_stdout(mut self) -> Result<(Outcome, Capture)> {
        let (mut stdout, mut chunk) = (Capture::default(), [0; 16 << 10]);
        while let count @ 1.. = self.read(&mut chunk)? {
            stdout.push(&chunk[..count]);
        }
        Ok((self.finish()?, stdout))
    }

    pub(super) fn has_ended(&self) -> bool {
        self.reply.is_some()
    }

    /// How it ended, if it has, and by itself.
    pub(super) fn ending(&self) -> Option<Ending> {
        let finished = self.reply.as_ref()?.as_ref().ok()?.as_ref().ok()?;
        finished.stopped.is_none().then_some(finished.ending)
    }

    /// What to wait for: stdout, and then the three that [`attend`](Self::attend) deals with.
    pub(super) fn wants(&self) -> [Want<'_>; 4] {
        let Some(supervisor) = self.runner.supervisor.as_ref().filter(|_| !self.has_ended()) else {
            return [Want::Nothing; 4];
        };
        let unless_stopping = |fd| if self.is_stopping { Want::Nothing } else { Want::Read(fd) };
        [
            unless_stopping(self.stdout.reader.as_fd()),
            Want::Read(self.stderr.reader.as_fd()),
            Want::Read(supervisor.socket.as_fd()),
            unless_stopping(self.runner.cancel.as_fd()),
        ]
    }

    pub(super) fn attend(
        &mut self,
        [has_stderr, has_reply, is_cancelled]: [bool; 3],
    ) -> io::Result<()> {
        if is_cancelled {
            self.stop();
        }
        if has_reply {
            self.receive_reply();
        }
        if has_reply || (!self.has_ended() && self.files_checked.elapsed() >= FILE_CHECK_INTERVAL) {
            self.check_files();
        }
        // Bounded even after the end, since a lost supervisor may have left a writer alive.
        for _ in 0..if has_reply { 64 } else { usize::from(has_stderr) } {
            if !self.capture_stderr()? {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn stop(&mut self) {
        if let (false, None, Some(supervisor)) =
            (self.is_stopping, &self.reply, &self.runner.supervisor)
        {
            // If this fails the supervisor is gone, which waiting for its reply will show.
            _ = wire::send_stop(&supervisor.socket);
        }
        self.is_stopping = true;
    }

    fn receive_reply(&mut self) {
        let Some(supervisor) = &self.runner.supervisor else { return };
        let reply = wire::receive_reply(&supervisor.socket);
        if reply.is_err() {
            self.runner.supervisor = None;
        }
        self.reply = Some(reply);
    }

    /// Takes one chunk of stderr, and tells whether there was any.
    fn capture_stderr(&mut self) -> io::Result<bool> {
        let mut chunk = [0; 16 << 10];
        let count = self.stderr.read(&mut chunk)?;
        self.captured.push(&chunk[..count]);
        Ok(count > 0)
    }

    /// Reads what is there now, which may be nothing.
    pub(super) fn read_stdout(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_stopping {
            return Ok(0);
        }
        let count = self.stdout.read(buffer)?;
        let before = self.output.0;
        self.output.0 += count as u64;
        if before <= LARGE_OUTPUT && self.output.0 > LARGE_OUTPUT {
            sys::enlarge_pipe(self.stdout.reader.as_fd());
        }
        if self.output > self.budget.output {
            self.stop();
        }
        Ok(count)
    }
}

impl Read for Run<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended() && !buffer.is_empty() {
            // In a flood there is nearly always more, and asking first would double the calls.
            if self.output.0 > LARGE_OUTPUT
                && self.files_checked.elapsed() < FILE_CHECK_INTERVAL
                && let count @ 1.. = self.read_stdout(buffer)?
            {
                return Ok(count);
            }
            let [has_stdout, others @ ..] = sys::wait_for(self.wants(), Some(FILE_CHECK_INTERVAL))?;
            self.attend(others)?;
            if has_stdout && let count @ 1.. = self.read_stdout(buffer)? {
                return Ok(count);
            }
        }
        self.read_stdout(buffer)
    }
}

impl Drop for Run<'_> {
    /// An abandoned run is ended and its reply taken, so that the runner can be used again.
    fn drop(&mut self) {
        if self.reply.is_none() {
            self.stop();
            self.receive_reply();
        }
    }
}
