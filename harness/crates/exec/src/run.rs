//! A program in flight, seen from the worker that started it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use harness_base::disk::{self, NULL_DEVICE};
use harness_base::units::Bytes;

use super::line_ends::LineEnds;
use super::outcome::ProcessEnd;
use super::run_log::{LOG_VARIABLE, RunLog, log_path};
use super::scratch::{self, FolderContents};
use super::sys::{self, Interest, Pipe, Stream};
use super::{Capture, Command, Ending, Outcome, ProcessLimits, ProgramKind, Runner, Stop};

/// Past this much output, a larger pipe saves most of the switches between the two processes.
const LARGE_OUTPUT: u64 = 256 << 10;

pub(super) const FILE_CHECK_INTERVAL: Duration = Duration::from_millis(25);

static HAS_JUDGED_WALL_TIME: AtomicBool = AtomicBool::new(false);

/// Whether any solution or helper has finished with no CPU time to be read.
pub fn has_judged_wall_time() -> bool {
    HAS_JUDGED_WALL_TIME.load(Relaxed)
}

/// What a program finds its stdout to be.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputKind {
    Pipe,
    /// Programs write each line to a terminal at once, where they would fill a buffer for a pipe.
    Terminal,
    /// Stderr goes there too, which keeps the lines of the two in order.
    TerminalWithStderr,
}

enum RunState {
    Running,
    Ended(ProcessEnd),
    /// The supervisor could not start the program, or could not watch it.
    Failed(io::Error),
    /// The supervisor itself was killed.
    Lost,
}

/// Reading from a `Run` gives the program's stdout, which ends when the program does or at the
/// output limit.
///
/// The pipes' write ends are held open here, so that only the supervisor says when a run is over:
/// a program may close its stdout early, or leave it open in a child.
pub struct Run<'runner> {
    runner: &'runner mut Runner,
    program: PathBuf,
    stdout: Pipe,
    stderr: Pipe,
    /// Of stdout and of stderr.
    line_ends: [LineEnds; 2],
    limits: ProcessLimits,
    output: Bytes,
    printed: Capture,
    captured: Capture,
    /// Receives stderr as it comes, if someone is watching.
    pub(super) unseen_stderr: Option<Vec<u8>>,
    /// The size of the files that the caller put in the folder.
    files_given: Bytes,
    /// The largest size that the program's own files were seen to have.
    files: Bytes,
    made_too_many_files: bool,
    files_checked: Instant,
    is_stopping: bool,
    state: RunState,
    log: Option<Arc<RunLog>>,
}

impl Runner {
    /// Starts a program that reads this file.
    pub fn start(
        &mut self,
        command: &Command,
        limits: &ProcessLimits,
        stdin: &File,
    ) -> Result<Run<'_>> {
        self.start_reading(command, limits, sys::stream(stdin))
    }

    /// Starts a program that gets no input.
    pub fn start_without_input(
        &mut self,
        command: &Command,
        limits: &ProcessLimits,
    ) -> Result<Run<'_>> {
        let nothing =
            File::open(NULL_DEVICE).with_context(|| format!("cannot open {NULL_DEVICE}"))?;
        self.start(command, limits, &nothing)
    }

    pub(super) fn start_reading(
        &mut self,
        command: &Command,
        limits: &ProcessLimits,
        stdin: Stream<'_>,
    ) -> Result<Run<'_>> {
        self.start_on(command, limits, stdin, OutputKind::Pipe)
    }

    pub(super) fn start_on(
        &mut self,
        command: &Command,
        limits: &ProcessLimits,
        stdin: Stream<'_>,
        kind: OutputKind,
    ) -> Result<Run<'_>> {
        let program = PathBuf::from(command.words.first().context("the command is empty")?);
        let cannot_start = || format!("cannot start {}", program.display());
        let stdout =
            if kind == OutputKind::Pipe { Pipe::from_program() } else { Pipe::like_a_terminal() };
        let (stdout, stderr) =
            (stdout.with_context(cannot_start)?, Pipe::from_program().with_context(cannot_start)?);
        let error_stream = if kind == OutputKind::TerminalWithStderr { &stdout } else { &stderr };
        let logging = command.log.as_ref().map(|_| self.with_new_log(command)).transpose()?;
        let limits = self.launch(
            logging.as_ref().unwrap_or(command),
            limits,
            [stdin, stdout.write_end(), error_stream.write_end()],
        )?;
        Ok(Run {
            runner: self,
            program,
            stdout,
            stderr,
            line_ends: Default::default(),
            limits,
            output: Bytes(0),
            printed: Capture::default(),
            captured: Capture::default(),
            unseen_stderr: None,
            files_given: Bytes(0),
            files: Bytes(0),
            made_too_many_files: false,
            files_checked: Instant::now(),
            is_stopping: false,
            state: RunState::Running,
            log: command.log.clone(),
        })
    }

    /// Makes an empty log, and returns the command with the variable that names it.
    fn with_new_log(&self, command: &Command) -> Result<Command> {
        let path = log_path(&self.folder);
        disk::create_anew(&path, false)
            .with_context(|| format!("cannot write {}", path.display()))?;
        let mut command = command.clone();
        command.env.push([LOG_VARIABLE.as_ref(), path.as_os_str()].join("=".as_ref()));
        Ok(command)
    }
}

impl Run<'_> {
    /// Says that the caller put files of this size in the folder, so that they do not count as
    /// output.
    pub fn allow_files(&mut self, size: Bytes) {
        self.files_given = size;
    }

    fn check_files(&mut self) {
        let contents = scratch::contents(&self.runner.folder);
        self.runner.is_folder_fresh = self.has_ended() && matches!(contents, FolderContents::Fresh);
        match contents {
            FolderContents::Fresh => {}
            FolderContents::Files(size) => {
                self.files = self.files.max(Bytes(size.0.saturating_sub(self.files_given.0)));
            }
            FolderContents::TooManyFiles => self.made_too_many_files = true,
        }
        self.files_checked = Instant::now();
        if (self.made_too_many_files || self.files > self.limits.output) && !self.has_ended() {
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
        self.runner.cancel.check()?;
        let program = self.program.display();
        let finished = match &self.state {
            RunState::Ended(end) => *end,
            RunState::Failed(error) => bail!("cannot run {program}: {error}"),
            RunState::Lost | RunState::Running => {
                bail!("the supervisor process was killed while it ran {program}")
            }
        };
        if finished.stopped == Some(Stop::Starved) {
            bail!("the machine was too busy to run {program}");
        }
        if finished.usage.lacks_cpu_time && self.limits.kind != ProgramKind::Tool {
            HAS_JUDGED_WALL_TIME.store(true, Relaxed);
        }
        Ok(Outcome {
            ending: finished.ending,
            stopped: finished.stopped,
            usage: finished.usage,
            output: self.output.max(self.files),
            made_too_many_files: self.made_too_many_files,
            was_confined: self.limits.is_confined,
            stdout: std::mem::take(&mut self.printed),
            stderr: std::mem::take(&mut self.captured),
        })
    }

    /// From now on, notices if the program closes its stdout.
    pub(super) fn watch_for_closed_stdout(&mut self) {
        self.stdout.close_write_end();
    }

    pub(super) fn has_closed_stdout(&self) -> bool {
        self.stdout.is_at_end()
    }

    pub(super) fn has_ended(&self) -> bool {
        !matches!(self.state, RunState::Running)
    }

    /// How the program ended, if it has ended without being stopped.
    pub(super) fn ending(&self) -> Option<Ending> {
        match self.state {
            RunState::Ended(ProcessEnd { ending, stopped: None, .. }) => Some(ending),
            _ => None,
        }
    }

    /// The streams to wait for: stdout, and then the three that
    /// [`handle_events`](Self::handle_events) deals with.
    pub(super) fn interests(&self) -> [Interest<'_>; 4] {
        let Some(supervisor) = self.runner.supervisor.as_ref().filter(|_| !self.has_ended()) else {
            return [Interest::Nothing; 4];
        };
        let unless_stopping =
            |stream| if self.is_stopping { Interest::Nothing } else { Interest::Read(stream) };
        [
            if self.has_closed_stdout() {
                Interest::Nothing
            } else {
                unless_stopping(self.stdout.read_end())
            },
            Interest::Read(self.stderr.read_end()),
            Interest::Read(supervisor.stream()),
            unless_stopping(self.runner.cancel.waker().stream()),
        ]
    }

    pub(super) fn handle_events(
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
        // The rest of stderr is read in a bounded number of steps, because a supervisor that was
        // killed may have left a process that is still writing.
        for _ in 0..if has_reply { 64 } else { usize::from(has_stderr) } {
            if !self.capture_stderr()? {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn stop(&mut self) {
        if let Some(supervisor) = &self.runner.supervisor
            && !self.is_stopping
            && !self.has_ended()
        {
            supervisor.stop_program();
        }
        self.is_stopping = true;
    }

    fn receive_reply(&mut self) {
        let Some(supervisor) = &self.runner.supervisor else { return };
        self.state = match supervisor.wait_for_program() {
            Some(reply) => reply.map_or_else(RunState::Failed, RunState::Ended),
            None => {
                self.runner.supervisor = None;
                RunState::Lost
            }
        };
    }

    /// Takes one chunk of stderr, and tells whether there was any.
    fn capture_stderr(&mut self) -> io::Result<bool> {
        let mut chunk = [0; 16 << 10];
        let has_ended = self.has_ended();
        let count =
            self.line_ends[1].read(&mut chunk, has_ended, |space| self.stderr.read(space))?;
        self.captured.push(&chunk[..count]);
        self.unseen_stderr.iter_mut().for_each(|unseen| unseen.extend(&chunk[..count]));
        Ok(count > 0)
    }

    /// Reads what is there now, which may be nothing.
    pub(super) fn read_stdout(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_stopping {
            return Ok(0);
        }
        let has_ended = self.has_ended();
        let count = self.line_ends[0].read(buffer, has_ended, |space| self.stdout.read(space))?;
        self.printed.push(&buffer[..count]);
        let before = self.output.0;
        self.output.0 += count as u64;
        if before <= LARGE_OUTPUT && self.output.0 > LARGE_OUTPUT {
            self.stdout.enlarge();
        }
        if self.output > self.limits.output {
            self.stop();
        }
        Ok(count)
    }
}

impl Read for Run<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended() && !buffer.is_empty() {
            // A program that prints this much nearly always has more ready, and waiting before each
            // read would double the system calls.
            if self.output.0 > LARGE_OUTPUT
                && self.files_checked.elapsed() < FILE_CHECK_INTERVAL
                && let count @ 1.. = self.read_stdout(buffer)?
            {
                return Ok(count);
            }
            let [has_stdout, others @ ..] =
                sys::wait_for(self.interests(), Some(FILE_CHECK_INTERVAL))?;
            self.handle_events(others)?;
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
        if !self.has_ended() {
            self.stop();
            self.receive_reply();
        }
        if let Some(log) = &self.log {
            log.add(&fs::read(log_path(&self.runner.folder)).unwrap_or_default());
        }
    }
}
