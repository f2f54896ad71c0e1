//! A run whose output a person watches as it comes, and that they may type into.

use std::fs::File;
use std::io;
use std::time::Instant;

use anyhow::{Context, Result};
use harness_base::units::Bytes;

use crate::sys::{self, Interest, Keyboard, Pipe};
use crate::{Command, Outcome, OutputKind, ProcessLimits, Run, Runner, Stop, events};

const STDOUT_CHUNK_SIZE: usize = 64 << 10;

/// One of a program's two output streams.
#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    /// Its standard output.
    Stdout,
    /// Its standard error.
    Stderr,
}

/// Where the stdin of a watched program comes from.
pub enum WatchedInput<'a> {
    /// A file.
    File {
        /// The open file.
        stdin: &'a File,
        /// The size of the files that the caller put in the scratch folder, which do not count as
        /// the program's output.
        size_of_given_files: Bytes,
    },
    /// The harness's own stdin. What is typed is also added to this buffer.
    Keyboard(&'a mut Vec<u8>),
}

impl Runner {
    /// Runs a program to its end, and hands `show` its output as it comes.
    ///
    /// With input from the keyboard, the limit on wall time begins only once the input has ended.
    pub fn run_watched(
        &mut self,
        command: &Command,
        limits: &ProcessLimits,
        input: WatchedInput<'_>,
        kind: OutputKind,
        show: &mut dyn FnMut(Channel, &[u8]),
    ) -> Result<Outcome> {
        let mut outcome = match input {
            WatchedInput::File { stdin, size_of_given_files } => {
                let mut run = Run::start(self, command, limits, sys::stream(stdin), kind)?;
                run.exempt_from_output_limit(size_of_given_files);
                watch(run, None, limits, show)?
            }
            WatchedInput::Keyboard(typed) => {
                let mut stdin = Pipe::to_program().context("cannot make a pipe")?;
                let typing_limits = ProcessLimits { wall: ProcessLimits::TYPING_TIME, ..*limits };
                let run = Run::start(self, command, &typing_limits, stdin.read_end(), kind)?;
                let keyboard = Keyboard::open().context("cannot read the keyboard")?;
                let typing = Typing { keyboard, stdin: &mut stdin, typed, sent: 0 };
                watch(run, Some(typing), limits, show)?
            }
        };
        if kind == OutputKind::TerminalWithStderr {
            // What the program wrote to its stderr was read as stdout.
            outcome.stderr = outcome.stdout.clone();
        }
        Ok(outcome)
    }
}

/// Shows a program's output, and passes on what is typed, until the program ends. As stderr is
/// shown in full, the limit on output holds for that too.
fn watch(
    mut run: Run<'_>,
    mut typing: Option<Typing<'_>>,
    limits: &ProcessLimits,
    show: &mut dyn FnMut(Channel, &[u8]),
) -> Result<Outcome> {
    run.keep_new_stderr();
    let mut stdout_chunk = vec![0; STDOUT_CHUNK_SIZE];
    let mut stderr_size = Bytes(0);
    let mut typing_ended_at: Option<Instant> = None;
    let mut is_out_of_time = false;

    while !run.has_ended() {
        let mut interests = run.interests();
        if let Some(typing) = &typing {
            interests.feed = typing.interest();
        }
        let events = events::wait_for_one_run(interests)?;

        if events.can_feed
            && let Some(ongoing) = &mut typing
            && ongoing.feed()? == Input::Ended
        {
            typing_ended_at = Some(Instant::now());
            typing = None;
        }
        run.handle_events(events)?;

        let stderr = run.take_new_stderr();
        stderr_size.0 += stderr.len() as u64;
        show(Channel::Stderr, &stderr);
        show_stdout(&mut run, &mut stdout_chunk, show)?;

        // Once the program has no more typing to wait for, the usual limit on wall time begins.
        is_out_of_time = typing_ended_at.is_some_and(|ended_at| ended_at.elapsed() > limits.wall);
        if is_out_of_time || stderr_size > limits.output {
            run.stop();
        }
    }

    let mut outcome = run.finish()?;
    outcome.output = outcome.output.max(stderr_size);
    // The supervisor knows only that it was asked to stop the program, and not that time was up.
    if is_out_of_time && outcome.stopped == Some(Stop::Asked) {
        outcome.stopped = Some(Stop::Wall);
    }
    Ok(outcome)
}

/// Shows one chunk of a running program's stdout, or all that is left if the program has ended.
fn show_stdout(
    run: &mut Run<'_>,
    chunk: &mut [u8],
    show: &mut dyn FnMut(Channel, &[u8]),
) -> io::Result<()> {
    loop {
        let count = run.read_available_stdout(chunk)?;
        if count == 0 {
            return Ok(());
        }
        show(Channel::Stdout, &chunk[..count]);
        if !run.has_ended() {
            return Ok(());
        }
    }
}

/// The way from the keyboard to a program's stdin.
struct Typing<'a> {
    keyboard: Keyboard,
    stdin: &'a mut Pipe,
    /// All that has been typed.
    typed: &'a mut Vec<u8>,
    /// How many bytes of `typed` the program has been sent.
    sent: usize,
}

/// Whether the person may still type more.
#[derive(PartialEq)]
enum Input {
    Open,
    Ended,
}

impl Typing<'_> {
    fn has_unsent_bytes(&self) -> bool {
        self.sent < self.typed.len()
    }

    /// What [`Self::feed`] has to wait for.
    fn interest(&self) -> Interest<'_> {
        if self.has_unsent_bytes() {
            Interest::Write(self.stdin.write_end())
        } else {
            Interest::Read(self.keyboard.stream())
        }
    }

    /// Sends the program more of what has been typed, or reads the keyboard if all has been sent.
    /// At the end of the input, closes the program's stdin.
    fn feed(&mut self) -> io::Result<Input> {
        if self.has_unsent_bytes() {
            self.sent += self.stdin.write(&self.typed[self.sent..])?;
            return Ok(Input::Open);
        }
        let line = self.keyboard.read();
        if line.is_empty() {
            self.stdin.close_write_end();
            return Ok(Input::Ended);
        }
        self.typed.extend_from_slice(&line);
        Ok(Input::Open)
    }
}
