//! A supervised program that stays running and answers requests.

use std::fs::File;
use std::io::{self, BufReader, PipeWriter, Read, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use harness_base::disk::NULL_DEVICE;

use super::scratch::{self, FolderContents};
use super::sys::{self, Interest, Pipe};
use super::{Command, ProcessLimits, Runner};

/// Dropping it ends the program.
pub struct Service {
    requests: PipeWriter,
    pub replies: BufReader<Replies>,
}

/// The program's stdout. It ends when the program does, the time is up, or the run is cancelled.
pub struct Replies {
    pipe: Pipe,
    runner: Runner,
    deadline: Instant,
}

impl Service {
    pub fn start(mut runner: Runner, command: &Command, limits: &ProcessLimits) -> Result<Self> {
        let ((stdin, requests), mut pipe) = (io::pipe()?, Pipe::from_program()?);
        let nowhere = File::options().write(true).open(NULL_DEVICE)?;
        runner.launch(
            command,
            limits,
            [sys::stream(&stdin), pipe.write_end(), sys::stream(&nowhere)],
        )?;
        pipe.close_write_end();
        Ok(Self {
            requests,
            replies: BufReader::new(Replies { pipe, runner, deadline: Instant::now() }),
        })
    }

    /// Sends a request, whose reply may take this long.
    pub fn ask(&mut self, request: &[u8], time: Duration) -> io::Result<()> {
        self.replies.get_mut().deadline = Instant::now() + time;
        self.requests.write_all(request)
    }

    pub fn has_left_no_file(&self) -> bool {
        matches!(scratch::contents(&self.replies.get_ref().runner.folder), FolderContents::Fresh)
    }
}

impl Read for Replies {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(time) = self.deadline.checked_duration_since(Instant::now()) {
            match sys::wait_for(
                [
                    Interest::Read(self.pipe.read_end()),
                    Interest::Read(self.runner.cancel.waker().stream()),
                ],
                Some(time),
            )? {
                [_, true] => return Ok(0),
                [true, _] => match self.pipe.read(buffer)? {
                    0 if !self.pipe.is_at_end() && !buffer.is_empty() => {}
                    count => return Ok(count),
                },
                _ => {}
            }
        }
        Ok(0)
    }
}
