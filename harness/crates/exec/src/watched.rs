//! A run that someone watches, and may type into.

use std::fs::File;
use std::time::Instant;

use anyhow::{Context, Result};
use harness_base::units::Bytes;

use super::run::{FILE_CHECK_INTERVAL, OutputKind};
use super::sys::{self, Interest, Keyboard, Pipe};
use super::{Command, Outcome, ProcessLimits, Runner, Stop};

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Stdout,
    Stderr,
}

pub enum WatchedInput<'a> {
    /// A file, and the size of the files that were put in the program's folder.
    File(&'a File, Bytes),
    /// The harness's own stdin. What is typed is also added to this buffer.
    Keyboard(&'a mut Vec<u8>),
}

impl Runner {
    /// Runs a program to its end, and hands `show` its output as it comes.
    pub fn run_watched(
        &mut self,
        (command, limits): (&Command, &ProcessLimits),
        input: WatchedInput<'_>,
        kind: OutputKind,
        show: &mut dyn FnMut(Channel, &[u8]),
    ) -> Result<Outcome> {
        let mut pipe = Pipe::to_program().context("cannot make a pipe")?;
        let (mut run, mut typed) = match input {
            WatchedInput::File(file, given) => {
                let mut run = self.start_on(command, limits, sys::stream(file), kind)?;
                run.allow_files(given);
                (run, None)
            }
            WatchedInput::Keyboard(typed) => (
                self.start_on(
                    command,
                    &ProcessLimits { wall: ProcessLimits::TYPING_TIME, ..*limits },
                    pipe.read_end(),
                    kind,
                )?,
                Some((Keyboard::open().context("cannot read the keyboard")?, typed)),
            ),
        };
        run.unseen_stderr = Some(Vec::new());
        let mut chunk = vec![0; 64 << 10];
        let (mut sent, mut input_ended, mut stderr_size, mut is_idle) =
            (0, None::<Instant>, 0, false);
        while !run.has_ended() {
            let feeding = match &typed {
                Some((_, typed)) if sent < typed.len() => Interest::Write(pipe.write_end()),
                Some((keyboard, _)) => Interest::Read(keyboard.stream()),
                None => Interest::Nothing,
            };
            let [stdout, stderr, reply, cancel] = run.interests();
            let [can_feed, _, events @ ..] =
                sys::wait_for([feeding, stdout, stderr, reply, cancel], Some(FILE_CHECK_INTERVAL))?;
            match typed.as_mut().filter(|_| can_feed) {
                Some((_, typed)) if sent < typed.len() => sent += pipe.write(&typed[sent..])?,
                Some((keyboard, all)) => match &keyboard.read()[..] {
                    [] => {
                        pipe.close_write_end();
                        (typed, input_ended) = (None, Some(Instant::now()));
                    }
                    line => all.extend(line),
                },
                None => {}
            }
            run.handle_events(events)?;
            let unseen = run.unseen_stderr.replace(Vec::new()).unwrap_or_default();
            stderr_size += unseen.len() as u64;
            show(Channel::Stderr, &unseen);
            while let count @ 1.. = run.read_stdout(&mut chunk)? {
                show(Channel::Stdout, &chunk[..count]);
                if !run.has_ended() {
                    break;
                }
            }
            // Once there is nothing left to wait for, the usual limit on wall time begins.
            is_idle = input_ended.is_some_and(|ended| ended.elapsed() > limits.wall);
            if is_idle || stderr_size > limits.output.0 {
                run.stop();
            }
        }
        let mut outcome = run.finish()?;
        outcome.output = outcome.output.max(Bytes(stderr_size));
        outcome.stopped = outcome
            .stopped
            .map(|stop| if is_idle && stop == Stop::Asked { Stop::Wall } else { stop });
        if kind == OutputKind::TerminalWithStderr {
            outcome.stderr = outcome.stdout.clone();
        }
        Ok(outcome)
    }
}
