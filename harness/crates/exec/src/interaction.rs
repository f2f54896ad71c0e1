//! Runs a solution and an interactor together, each reading what the other writes.
//!
//! The bytes pass through the worker thread. That lets it keep a transcript, hold both programs to
//! their output limits, and decide when each sees the end of its input.
//!
//! A program sees the end of its input only once the other is known to have ended. Otherwise it
//! could see the end, crash, and seem to have failed first. There is one exception: an interactor
//! may close its stdout and go on reading, and then the solution sees the end too.

use std::io;
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::events::{self, Interests};
use crate::sys::{Interest, Pipe};
use crate::{Capture, Command, Ending, Outcome, OutputKind, ProcessLimits, Run, Runner};

/// How long a program may take to end, once it has closed its stdout or its input has ended. One
/// that is still running after this has closed its stdout on purpose, or is busy with something
/// other than reading.
const TIME_TO_END: Duration = Duration::from_millis(200);

const RELAY_BUFFER_SIZE: usize = 64 << 10;

/// What the solution's lines begin with in the transcript.
const SOLUTION_PREFIX: &[u8] = b"> ";
/// What the interactor's lines begin with in the transcript.
const INTERACTOR_PREFIX: &[u8] = b"< ";

/// One of the two programs that [`interact`] is to run.
pub struct Participant<'a> {
    /// The runner to start it on. Each of the two programs needs its own.
    pub runner: &'a mut Runner,
    /// The program.
    pub command: &'a Command,
    /// What the program may use.
    pub limits: &'a ProcessLimits,
}

/// The facts of a finished interaction.
pub struct Interaction {
    /// The solution's outcome.
    pub solution: Outcome,
    /// The interactor's outcome.
    pub interactor: Outcome,
    /// Whether the solution was still running when the interactor ended.
    pub interactor_ended_first: bool,
    /// How much of the solution's wall time was spent waiting for the interactor. A time in
    /// which neither program wrote counts as waiting for the one that wrote next.
    pub waited_for_interactor: Duration,
    /// What both wrote. The solution's lines begin with `> `, and the interactor's with `< `.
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
    let (mut interactor_run, interactor_stdin) = start(interactor)?;
    interactor_run.watch_for_closed_stdout();
    let (solution_run, solution_stdin) = start(solution)?;

    // The solution's relay is declared second, so that after an error it is dropped, and its program
    // stopped, before the interactor's.
    let mut interactor = Relay::new(interactor_run, solution_stdin, INTERACTOR_PREFIX);
    let mut solution = Relay::new(solution_run, interactor_stdin, SOLUTION_PREFIX);
    let mut transcript = Transcript::default();
    let mut silences = Silences::new();
    let mut interactor_ended_first = false;

    while solution.is_open() || interactor.is_open() {
        let (solution_events, interactor_events) =
            events::wait_for_two_runs(solution.interests(), interactor.interests())?;

        let was_interactor_running = !interactor.run.has_ended();
        solution.run.handle_events(solution_events)?;
        interactor.run.handle_events(interactor_events)?;
        let has_solution_ended = solution.run.has_ended();
        let has_interactor_ended = interactor.run.has_ended();

        if was_interactor_running && has_interactor_ended && !has_solution_ended {
            interactor_ended_first = true;
            let may_finish =
                interactor.run.ending_unless_stopped().is_some_and(&lets_solution_finish);
            if !may_finish {
                solution.run.stop();
            }
        }

        let has_solution_written =
            solution.pass_on(solution_events.has_stdout, has_interactor_ended, &mut transcript)?;
        let was_interactor_open = interactor.is_open();
        let has_interactor_written = interactor.pass_on(
            interactor_events.has_stdout,
            has_solution_ended,
            &mut transcript,
        )?;

        // Ending the solution's input counts as a reply from the interactor, because a running
        // solution may be waiting for that end just as it would for a line.
        let has_sent_end_of_input =
            was_interactor_open && !interactor.is_open() && !has_solution_ended;
        silences.record(Round {
            has_solution_spoken: has_solution_written,
            has_interactor_spoken: has_interactor_written || has_sent_end_of_input,
            has_solution_ended,
            was_interactor_running,
        });
    }

    Ok(Interaction {
        solution: solution.run.finish()?,
        interactor: interactor.run.finish()?,
        interactor_ended_first,
        waited_for_interactor: silences.waited_for_interactor,
        transcript: transcript.capture,
    })
}

/// Returns the running program, and the pipe to its stdin. The pipe keeps its read end open, so
/// writing to it never fails with a broken pipe.
fn start(participant: Participant<'_>) -> Result<(Run<'_>, Pipe)> {
    let Participant { runner, command, limits } = participant;
    let stdin = Pipe::to_program().context("cannot make a pipe")?;
    let run = Run::start(runner, command, limits, stdin.read_end(), OutputKind::Pipe)?;
    Ok((run, stdin))
}

/// One program, and the way from its stdout to the stdin of the other program, its peer.
struct Relay<'a> {
    run: Run<'a>,
    /// `None` once the program can write no more, and all that it wrote has been passed on.
    /// Dropping the pipe is what ends the peer's input.
    peer_stdin: Option<Pipe>,
    /// When the program was first found to have closed its stdout.
    stdout_closed_at: Option<Instant>,
    /// The last chunk that was read from the program.
    buffer: Vec<u8>,
    /// The part of `buffer` that the peer has not been sent yet.
    unsent: Range<usize>,
    /// What the program's lines begin with in the transcript.
    prefix: &'static [u8],
}

impl<'a> Relay<'a> {
    fn new(run: Run<'a>, peer_stdin: Pipe, prefix: &'static [u8]) -> Self {
        Self {
            run,
            peer_stdin: Some(peer_stdin),
            stdout_closed_at: None,
            buffer: vec![0; RELAY_BUFFER_SIZE],
            unsent: 0..0,
            prefix,
        }
    }

    /// Whether there may still be something to pass on.
    fn is_open(&self) -> bool {
        self.peer_stdin.is_some()
    }

    /// The streams to wait for. While a chunk is unsent, that is room in the peer's stdin, in place
    /// of more stdout.
    fn interests(&self) -> Interests<'_> {
        let mut interests = self.run.interests();
        if let Some(peer_stdin) = &self.peer_stdin
            && !self.unsent.is_empty()
        {
            interests.stdout = Interest::Nothing;
            interests.feed = Interest::Write(peer_stdin.write_end());
        }
        interests
    }

    /// Passes on to the peer what can be passed without waiting, or discards it if the peer has
    /// ended. Returns whether the program has written anything new.
    ///
    /// A running program's stdout is read at most once, and only if `is_stdout_ready`. That of a
    /// program that has ended is read to its end.
    fn pass_on(
        &mut self,
        mut is_stdout_ready: bool,
        has_peer_ended: bool,
        transcript: &mut Transcript,
    ) -> io::Result<bool> {
        let mut has_written = false;
        while let Some(peer_stdin) = &mut self.peer_stdin {
            if has_peer_ended {
                self.unsent = 0..0;
            }

            if !self.unsent.is_empty() {
                let sent = peer_stdin.write(&self.buffer[self.unsent.clone()])?;
                if sent == 0 {
                    break;
                }
                self.unsent.start += sent;
            } else if is_stdout_ready || self.run.has_ended() {
                is_stdout_ready = false;
                let count = self.run.read_available_stdout(&mut self.buffer)?;
                self.unsent = 0..count;
                transcript.record(self.prefix, &self.buffer[..count]);
                if count > 0 {
                    has_written = true;
                } else if self.run.has_ended() {
                    self.peer_stdin = None;
                }
            } else if self.has_closed_stdout_on_purpose() {
                self.peer_stdin = None;
            } else {
                break;
            }
        }
        Ok(has_written)
    }

    /// Whether the running program's stdout has been closed for longer than it takes to end. The
    /// first call that finds it closed starts that clock.
    fn has_closed_stdout_on_purpose(&mut self) -> bool {
        if !self.run.has_closed_stdout() {
            return false;
        }
        let closed_at = self.stdout_closed_at.get_or_insert_with(Instant::now);
        closed_at.elapsed() > TIME_TO_END
    }
}

/// What happened in one round of waiting for the programs and passing on their output.
struct Round {
    has_solution_spoken: bool,
    has_interactor_spoken: bool,
    has_solution_ended: bool,
    /// Whether the interactor was running when the round began.
    was_interactor_running: bool,
}

/// Adds up the time for which the solution was waiting for the interactor.
///
/// A *silence* is a time in which neither program writes. It counts as waiting for the program that
/// ends it by *speaking*: by writing or, for the interactor, also by ending the solution's input.
struct Silences {
    /// When the present silence began.
    silent_since: Instant,
    solution_ended_at: Option<Instant>,
    waited_for_interactor: Duration,
}

impl Silences {
    fn new() -> Self {
        Self {
            silent_since: Instant::now(),
            solution_ended_at: None,
            waited_for_interactor: Duration::ZERO,
        }
    }

    fn record(&mut self, round: Round) {
        let now = Instant::now();
        if round.has_solution_ended && self.solution_ended_at.is_none() {
            self.solution_ended_at = Some(now);
        }

        // An interactor that was waiting for input ends promptly once the solution has. One that
        // takes longer was busy, so the last silence was its own.
        let is_interactor_late = round.was_interactor_running
            && self.solution_ended_at.is_some_and(|ended_at| now - ended_at > TIME_TO_END);

        if round.has_interactor_spoken || is_interactor_late {
            let waited_until = self.solution_ended_at.unwrap_or(now);
            self.waited_for_interactor += waited_until.saturating_duration_since(self.silent_since);
            self.silent_since = now;
        } else if round.has_solution_spoken {
            self.silent_since = now;
        }
    }
}

/// What both programs wrote, in order, with a prefix on each line that says whose it is.
#[derive(Default)]
struct Transcript {
    capture: Capture,
    /// The prefix of the last line, if that line has not ended yet.
    unfinished_prefix: Option<&'static [u8]>,
}

impl Transcript {
    /// Adds what the program with this prefix wrote. If the other program is in the middle of a
    /// line, that line is broken off.
    fn record(&mut self, prefix: &'static [u8], bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.unfinished_prefix {
                Some(unfinished) if unfinished == prefix => {}
                Some(_) => {
                    self.capture.push(b"\n");
                    self.capture.push(prefix);
                }
                None => self.capture.push(prefix),
            }
            self.capture.push(line);
            self.unfinished_prefix = if line.ends_with(b"\n") { None } else { Some(prefix) };
        }
    }
}
