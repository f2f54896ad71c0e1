//! Two programs, each reading what the other writes.
//!
//! The bytes pass through the worker, which lets it keep a transcript, hold both to their output
//! budgets, and decide when each sees the end of its input: only once the other has been reaped.
//! Otherwise one side could see the end, crash, and seem to have failed first.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;

use anyhow::{Context, Result};

use super::run::{FILE_CHECK_INTERVAL, Run};
use super::sys::{self, Want};
use super::{Budget, Capture, Command, Ending, Outcome, Runner};

pub struct Party<'a> {
    pub runner: &'a mut Runner,
    pub command: &'a Command,
    pub budget: &'a Budget,
}

pub struct Conversation {
    pub guest: Outcome,
    pub host: Outcome,
    /// Whether the guest was still running when the host ended.
    pub host_ended_first: bool,
    /// The guest's lines begin with `> `, and the host's with `< `.
    pub transcript: Capture,
}

/// When the host ends in a way that `lets_guest_finish` refuses, the guest is stopped.
pub fn converse(
    guest: Party<'_>,
    host: Party<'_>,
    lets_guest_finish: impl Fn(Ending) -> bool,
) -> Result<Conversation> {
    // The host starts first, so that its start-up costs the guest less of its wall time.
    let (host, to_host) = start(host)?;
    let (guest, to_guest) = start(guest)?;
    let mut sides = [Side::new(guest, to_host, b"> "), Side::new(host, to_guest, b"< ")];
    let mut transcript = Transcript::default();
    let mut host_ended_first = false;

    while sides.iter().any(|side| side.onward.is_some()) {
        let [[a, b, c, d, e], [f, g, h, i, j]] = [sides[0].wants(), sides[1].wants()];
        let ready = sys::wait_for([a, b, c, d, e, f, g, h, i, j], Some(FILE_CHECK_INTERVAL))?;
        let [guest, host] = &mut sides;
        let was_host_running = !host.run.has_ended();
        guest.run.attend([ready[1], ready[2], ready[3]])?;
        host.run.attend([ready[6], ready[7], ready[8]])?;
        if was_host_running && host.run.has_ended() && !guest.run.has_ended() {
            host_ended_first = true;
            if !host.run.ending().is_some_and(&lets_guest_finish) {
                guest.run.stop();
            }
        }
        guest.relay(ready[0], host.run.has_ended(), &mut transcript)?;
        host.relay(ready[5], guest.run.has_ended(), &mut transcript)?;
    }
    let [guest, host] = sides;
    Ok(Conversation {
        guest: guest.run.finish()?,
        host: host.run.finish()?,
        host_ended_first,
        transcript: transcript.capture,
    })
}

/// The reading end is held too, so that writing never fails with a broken pipe.
type Input = (PipeReader, PipeWriter);

fn start(party: Party<'_>) -> Result<(Run<'_>, Input)> {
    let (reader, writer) = io::pipe().context("cannot make a pipe")?;
    rustix::io::ioctl_fionbio(&writer, true)?;
    Ok((party.runner.start(party.command, party.budget, reader.as_fd())?, (reader, writer)))
}

/// One program, and the way from its stdout to the other's stdin.
struct Side<'a> {
    run: Run<'a>,
    /// Closed once the program has ended and all that it wrote has been passed on.
    onward: Option<Input>,
    buffer: Vec<u8>,
    unsent: std::ops::Range<usize>,
    mark: &'static [u8],
}

impl<'a> Side<'a> {
    fn new(run: Run<'a>, onward: Input, mark: &'static [u8]) -> Self {
        Self { run, onward: Some(onward), buffer: vec![0; 64 << 10], unsent: 0..0, mark }
    }

    fn wants(&self) -> [Want<'_>; 5] {
        let [stdout, stderr, reply, cancel] = self.run.wants();
        match &self.onward {
            Some((_, writer)) if !self.unsent.is_empty() => {
                [Want::Nothing, stderr, reply, cancel, Want::Write(writer.as_fd())]
            }
            _ => [stdout, stderr, reply, cancel, Want::Nothing],
        }
    }

    /// Passes on what can be passed without waiting.
    fn relay(
        &mut self,
        mut has_output: bool,
        has_listener_ended: bool,
        transcript: &mut Transcript,
    ) -> io::Result<()> {
        while let Some((_, writer)) = &mut self.onward {
            if has_listener_ended {
                self.unsent = 0..0;
            }
            if !self.unsent.is_empty() {
                match writer.write(&self.buffer[self.unsent.clone()]) {
                    Ok(count) => self.unsent.start += count,
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                    Err(error) => return Err(error),
                }
            } else if std::mem::take(&mut has_output) || self.run.has_ended() {
                self.unsent = 0..self.run.read_stdout(&mut self.buffer)?;
                transcript.record(self.mark, &self.buffer[self.unsent.clone()]);
                if self.unsent.is_empty() && self.run.has_ended() {
                    self.onward = None;
                }
            } else {
                break;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Transcript {
    capture: Capture,
    /// The mark of the side whose line is not finished.
    speaking: Option<&'static [u8]>,
}

impl Transcript {
    fn record(&mut self, mark: &'static [u8], bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(mark) {
                self.capture.push(if self.speaking.is_some() { b"\n" } else { b"" });
                self.capture.push(mark);
            }
            self.capture.push(line);
            self.speaking = Some(mark).filter(|_| !line.ends_with(b"\n"));
        }
    }
}
