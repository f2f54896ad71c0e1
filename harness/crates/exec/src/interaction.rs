//! Two programs, each reading what the other writes.
//!
//! The bytes pass through the worker, which lets it keep a transcript, hold both to their output
//! limits, and decide when each sees the end of its input. That is when the other has been reaped;
//! otherwise one side could see the end, crash, and seem to have failed first. But an interactor
//! may close its output and go on reading, and then the solution sees the end too.

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::run::{FILE_CHECK_INTERVAL, Run};
use super::sys::{self, Interest, Pipe};
use super::{Capture, Command, Ending, Outcome, ProcessLimits, Runner};

/// A program that ends closes its output just before it is reaped. One that is still running after
/// this long has closed its output on purpose, or is busy with something other than reading.
const TIME_TO_END: Duration = Duration::from_millis(200);

pub struct Participant<'a> {
    pub runner: &'a mut Runner,
    pub command: &'a Command,
    pub limits: &'a ProcessLimits,
}

pub struct Interaction {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// Whether the solution was still running when the interactor ended.
    pub interactor_ended_first: bool,
    /// How much of the solution's wall time was spent waiting for the interactor. Each silence counts
    /// against the side that ended it.
    pub waited_for_interactor: Duration,
    /// The solution's lines begin with `> `, and the interactor's with `< `.
    pub transcript: Capture,
}

/// Runs both programs to their ends. If the interactor ends first, the solution is stopped, unless
/// `lets_solution_finish` returns true for the interactor's ending.
pub fn interact(
    solution: Participant<'_>,
    interactor: Participant<'_>,
    lets_solution_finish: impl Fn(Ending) -> bool,
) -> Result<Interaction> {
    // The interactor starts first, so that its start-up costs the solution less of its wall time.
    let (mut interactor, to_interactor) = start(interactor)?;
    interactor.watch_for_closed_stdout();
    let (solution, to_solution) = start(solution)?;
    let mut relays =
        [Relay::new(solution, to_interactor, b"> "), Relay::new(interactor, to_solution, b"< ")];
    let mut transcript = Transcript::default();
    let mut interactor_ended_first = false;
    let (mut silent_since, mut solution_ended, mut waited) = (Instant::now(), None, Duration::ZERO);

    while relays.iter().any(|relay| relay.peer_input.is_some()) {
        let [[a, b, c, d, e], [f, g, h, i, j]] = [relays[0].interests(), relays[1].interests()];
        let ready = sys::wait_for([a, b, c, d, e, f, g, h, i, j], Some(FILE_CHECK_INTERVAL))?;
        let [solution, interactor] = &mut relays;
        let was_interactor_running = !interactor.run.has_ended();
        solution.run.handle_events([ready[1], ready[2], ready[3]])?;
        interactor.run.handle_events([ready[6], ready[7], ready[8]])?;
        if was_interactor_running && interactor.run.has_ended() && !solution.run.has_ended() {
            interactor_ended_first = true;
            if !interactor.run.ending().is_some_and(&lets_solution_finish) {
                solution.run.stop();
            }
        }
        let has_solution_spoken =
            solution.relay(ready[0], interactor.run.has_ended(), &mut transcript)?;
        let was_open = interactor.peer_input.is_some();
        // The end of its input is also something that a solution may be waiting for.
        let has_interactor_spoken =
            interactor.relay(ready[5], solution.run.has_ended(), &mut transcript)?
                || (was_open && interactor.peer_input.is_none() && !solution.run.has_ended());

        let now = Instant::now();
        solution_ended = solution_ended.or(solution.run.has_ended().then_some(now));
        // An interactor that is waiting for input ends promptly once the solution has.
        let is_late =
            was_interactor_running && solution_ended.is_some_and(|ended| now - ended > TIME_TO_END);
        if has_interactor_spoken || is_late {
            waited += solution_ended.unwrap_or(now).saturating_duration_since(silent_since);
        }
        if has_solution_spoken || has_interactor_spoken || is_late {
            silent_since = now;
        }
    }
    let [solution, interactor] = relays;
    Ok(Interaction {
        solution: solution.run.finish()?,
        interactor: interactor.run.finish()?,
        interactor_ended_first,
        waited_for_interactor: waited,
        transcript: transcript.capture,
    })
}

/// Returns the running program, and the pipe to its stdin. The pipe keeps its read end open, so
/// writing to it never fails with a broken pipe.
fn start(participant: Participant<'_>) -> Result<(Run<'_>, Pipe)> {
    let Participant { runner, command, limits } = participant;
    let stdin = Pipe::to_program().context("cannot make a pipe")?;
    Ok((runner.start_reading(command, limits, stdin.read_end())?, stdin))
}

/// One program, and the way from its stdout to the other's stdin.
struct Relay<'a> {
    run: Run<'a>,
    /// Closed once the program can write no more, and all that it wrote has been passed on.
    peer_input: Option<Pipe>,
    /// When the program was found to have closed its stdout.
    closed_at: Option<Instant>,
    buffer: Vec<u8>,
    unsent: std::ops::Range<usize>,
    prefix: &'static [u8],
}

impl<'a> Relay<'a> {
    fn new(run: Run<'a>, peer_input: Pipe, prefix: &'static [u8]) -> Self {
        Self {
            run,
            peer_input: Some(peer_input),
            closed_at: None,
            buffer: vec![0; 64 << 10],
            unsent: 0..0,
            prefix,
        }
    }

    fn interests(&self) -> [Interest<'_>; 5] {
        let [stdout, stderr, reply, cancel] = self.run.interests();
        match &self.peer_input {
            Some(pipe) if !self.unsent.is_empty() => {
                [Interest::Nothing, stderr, reply, cancel, Interest::Write(pipe.write_end())]
            }
            _ => [stdout, stderr, reply, cancel, Interest::Nothing],
        }
    }

    /// Passes on what can be passed without waiting. Returns whether the program has written more.
    fn relay(
        &mut self,
        mut has_output: bool,
        has_listener_ended: bool,
        transcript: &mut Transcript,
    ) -> io::Result<bool> {
        let mut has_spoken = false;
        while let Some(pipe) = &mut self.peer_input {
            if has_listener_ended {
                self.unsent = 0..0;
            }
            if !self.unsent.is_empty() {
                match pipe.write(&self.buffer[self.unsent.clone()])? {
                    0 => break,
                    count => self.unsent.start += count,
                }
            } else if std::mem::take(&mut has_output) || self.run.has_ended() {
                self.unsent = 0..self.run.read_stdout(&mut self.buffer)?;
                transcript.record(self.prefix, &self.buffer[self.unsent.clone()]);
                has_spoken |= !self.unsent.is_empty();
                if self.unsent.is_empty() && self.run.has_ended() {
                    self.peer_input = None;
                }
            } else if self.run.has_closed_stdout()
                && self.closed_at.get_or_insert_with(Instant::now).elapsed() > TIME_TO_END
            {
                self.peer_input = None;
            } else {
                break;
            }
        }
        Ok(has_spoken)
    }
}

#[derive(Default)]
struct Transcript {
    capture: Capture,
    /// The prefix of the last line, if that line has not ended yet.
    unfinished_line: Option<&'static [u8]>,
}

impl Transcript {
    fn record(&mut self, prefix: &'static [u8], bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.unfinished_line != Some(prefix) {
                self.capture.push(if self.unfinished_line.is_some() { b"\n" } else { b"" });
                self.capture.push(prefix);
            }
            self.capture.push(line);
            self.unfinished_line = Some(prefix).filter(|_| !line.ends_with(b"\n"));
        }
    }
}
