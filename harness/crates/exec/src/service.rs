//! A supervised program that stays running and answers requests.

use std::fs::File;
use std::io::{self, BufReader, PipeWriter, Read, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use harness_base::disk::NULL_DEVICE;

use crate::folder::{self, FolderContents};
use crate::sys::{self, Interest, Pipe};
use crate::{Command, ProcessLimits, Runner};

/// A program that reads requests from its stdin, and writes replies to its stdout. Its stderr is
/// discarded. Dropping the service ends the program.
pub struct Service {
    requests: PipeWriter,
    /// The program's stdout, from which to read the reply after each [`ask`](Self::ask).
    pub replies: BufReader<Replies>,
}

/// The stdout of a [`Service`]. A read returns 0 when the program has ended, when the time for the
/// reply is up, or when the runner is cancelled.
pub struct Replies {
    pipe: Pipe,
    runner: Runner,
    /// When the time for the present reply is up.
    deadline: Instant,
}

impl Service {
    /// Starts the program, and keeps the runner for it. The limits hold for its whole life, and not
    /// for each request.
    pub fn start(mut runner: Runner, command: &Command, limits: &ProcessLimits) -> Result<Self> {
        let (stdin, requests) = io::pipe()?;
        let mut stdout = Pipe::from_program()?;
        let stderr = File::options().write(true).open(NULL_DEVICE)?;
        let streams = [sys::stream(&stdin), stdout.write_end(), sys::stream(&stderr)];
        runner.launch(command, limits, streams)?;

        // This leaves the program with the only write end, so the pipe ends when the program does.
        stdout.close_write_end();
        let replies = Replies { pipe: stdout, runner, deadline: Instant::now() };
        Ok(Self { requests, replies: BufReader::new(replies) })
    }

    /// Sends a request, and allows `time` for the reply.
    pub fn ask(&mut self, request: &[u8], time: Duration) -> io::Result<()> {
        self.replies.get_mut().deadline = Instant::now() + time;
        self.requests.write_all(request)
    }

    /// Whether the program's scratch folder is as empty and as usable as a new one.
    pub fn has_left_no_file(&self) -> bool {
        let runner = &self.replies.get_ref().runner;
        folder::contents(runner.folder()) == FolderContents::Fresh
    }
}

impl Read for Replies {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(time_left) = self.deadline.checked_duration_since(Instant::now()) {
            let output = Interest::Read(self.pipe.read_end());
            let cancel = Interest::Read(self.runner.cancel.waker().stream());
            let [has_output, is_cancelled] = sys::wait_for([output, cancel], Some(time_left))?;
            if is_cancelled {
                return Ok(0);
            }
            if has_output {
                // A pipe that seemed ready may have nothing yet, and then the wait goes on.
                let count = self.pipe.read(buffer)?;
                if count > 0 || self.pipe.is_at_end() || buffer.is_empty() {
                    return Ok(count);
                }
            }
        }
        Ok(0)
    }
}
