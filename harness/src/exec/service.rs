//! A supervised program that stays running and answers requests.

use std::fs::File;
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;

use anyhow::Result;

use super::sys::{self, Want};
use super::{Budget, Command, Runner};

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
    pub fn start(mut runner: Runner, command: &Command, budget: &Budget) -> Result<Self> {
        let ((stdin, requests), (pipe, stdout)) = (io::pipe()?, io::pipe()?);
        let nowhere = File::options().write(true).open("/dev/null")?;
        runner.launch(command, budget, [stdin.as_fd(), stdout.as_fd(), nowhere.as_fd()])?;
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
                [Want::Read(self.pipe.as_fd()), Want::Read(self.runner.cancel.as_fd())],
                None,
            )? {
                [_, true] => return Ok(0),
                [true, _] => return self.pipe.read(buffer),
                _ => {}
            }
        }
    }
}
