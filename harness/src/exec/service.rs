//! A supervised program that stays running and answers requests.

use std::fs::File;
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};

use anyhow::Result;

use super::sys::{self, Interest};
use super::{Command, ProcessLimits, Runner};
use crate::disk::NULL_DEVICE;

/// Dropping it ends the program.
pub struct Service {
    requests: PipeWriter,
    pub replies: BufReader<Replies>,
}

/// The program's stdout. It ends when the program does, or the run is cancelled.
pub struct Replies {
    pipe: PipeReader,
    runner: Runner,
}

impl Service {
    pub fn start(mut runner: Runner, command: &Command, limits: &ProcessLimits) -> Result<Self> {
        let ((stdin, requests), (pipe, stdout)) = (io::pipe()?, io::pipe()?);
        let nowhere = File::options().write(true).open(NULL_DEVICE)?;
        runner.launch(
            command,
            limits,
            [sys::stream(&stdin), sys::stream(&stdout), sys::stream(&nowhere)],
        )?;
        Ok(Self { requests, replies: BufReader::new(Replies { pipe, runner }) })
    }

    pub fn ask(&mut self, request: &[u8]) -> io::Result<()> {
        self.requests.write_all(request)
    }
}

impl Read for Replies {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match sys::wait_for(
                [
                    Interest::Read(sys::stream(&self.pipe)),
                    Interest::Read(self.runner.cancel.stream()),
                ],
                None,
            )? {
                [_, true] => return Ok(0),
                [true, _] => return self.pipe.read(buffer),
                _ => {}
            }
        }
    }
}
