//! The facts of a finished run.

use std::fmt;
use std::time::Duration;

use harness_base::units::Bytes;

use super::Capture;

/// Everything that is known about a finished run.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub ending: Ending,
    pub stopped: Option<Stop>,
    pub usage: Usage,
    /// How much was written to stdout, or to files if that is more.
    pub output: Bytes,
    /// Whether the program made more than [`MOST_FILES`](super::MOST_FILES), or nested folders
    /// below [`DEEPEST_FOLDER`](super::DEEPEST_FOLDER).
    pub made_too_many_files: bool,
    pub was_confined: bool,
    pub stdout: Capture,
    pub stderr: Capture,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0) && self.stopped.is_none()
    }

    pub fn crashed_with(&self, kind: CrashKind) -> bool {
        matches!(self.ending, Ending::Crashed(crash) if crash.kind == kind)
    }
}

/// The part of an [`Outcome`] that the supervisor reports.
#[derive(Clone, Copy)]
pub struct ProcessEnd {
    pub ending: Ending,
    pub stopped: Option<Stop>,
    pub usage: Usage,
}

/// How a program's first process ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    Crashed(Crash),
}

/// An ending that the system forced, such as by a signal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crash {
    pub kind: CrashKind,
    /// The system's own number and name for it.
    pub code: i32,
    pub name: Option<&'static str>,
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => f.write_str(name),
            None if cfg!(windows) => write!(f, "exception {:#010X}", self.code),
            None => write!(f, "signal {}", self.code),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(dead_code, reason = "no system tells all of these apart")]
pub enum CrashKind {
    /// An access to memory that the program does not have. On Unix that includes a stack overflow.
    SegmentationFault,
    StackOverflow,
    /// The program never began, because a library that it needs is missing or is another version.
    MissingLibrary,
    BusError,
    Arithmetic,
    Aborted,
    /// An instruction that compilers put where the program must never arrive.
    Trap,
    /// A write past the limit on a file's size.
    FileTooLarge,
    /// Ended from outside, with no chance to react.
    Killed,
    Other,
}

/// Why the supervisor ended a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Tasks,
    /// The machine was too busy for the program to reach any limit. This becomes an error, so no
    /// [`Outcome`] has it.
    Starved,
    /// The harness asked: there was too much output, or the result was no longer wanted.
    Asked,
}

/// What a program used, with all its threads and child processes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// The part of `wall` spent ready to run, with no core free.
    pub queued: Duration,
    /// The peak of resident memory.
    pub memory: Bytes,
    /// Whether the system would not tell the CPU time, so that `cpu` holds wall time.
    pub lacks_cpu_time: bool,
}
