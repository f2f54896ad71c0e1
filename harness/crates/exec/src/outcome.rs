//! The facts of a finished run.

use std::fmt;
use std::time::Duration;

use harness_base::units::Bytes;

use crate::Capture;

/// Everything that is known about a finished run.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// How the program ended. One that was stopped seems to have crashed, so look at `stopped`
    /// first.
    pub ending: Ending,
    /// Why the program was stopped, or `None` if it ended by itself.
    pub stopped: Option<Stop>,
    /// The time and memory that the program used.
    pub usage: Usage,
    /// How much was written to stdout, or to files if that is more.
    pub output: Bytes,
    /// Whether the program made more than [`MOST_FILES`](crate::MOST_FILES) files, or nested
    /// folders deeper than [`DEEPEST_FOLDER`](crate::DEEPEST_FOLDER).
    pub made_too_many_files: bool,
    /// Whether both the limits and the runner asked for the program to be confined.
    pub was_confined: bool,
    /// The beginning and the end of its stdout.
    pub stdout: Capture,
    /// The beginning and the end of its stderr.
    pub stderr: Capture,
}

impl Outcome {
    /// Whether the program exited by itself, with code 0.
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0) && self.stopped.is_none()
    }

    /// Whether the program ended in this kind of crash.
    pub fn crashed_with(&self, kind: CrashKind) -> bool {
        matches!(self.ending, Ending::Crashed(crash) if crash.kind == kind)
    }
}

/// How a program's first process ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// It exited with this code.
    Exited(i32),
    /// The system ended it.
    Crashed(Crash),
}

/// An ending that the system forced: a signal on Unix, or an exception on Windows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crash {
    /// What went wrong, in terms that are the same on every system.
    pub kind: CrashKind,
    /// The system's number for the signal or the exception.
    pub code: i32,
    /// The system's name for it, such as `SIGSEGV`, if that is known.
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

/// The cause of a crash. No one system tells all of these apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrashKind {
    /// An access to memory that the program does not have. On Unix that includes a stack overflow.
    SegmentationFault,
    /// The stack ran out. Only Windows reports this as such.
    StackOverflow,
    /// The program never began, because a library that it needs is missing or is another version.
    MissingLibrary,
    /// An access to memory that is misaligned, or that is mapped from a file which cannot be read.
    BusError,
    /// An integer division by zero, or one that overflows.
    Arithmetic,
    /// The program called `abort`, as a failed assertion does.
    Aborted,
    /// An illegal instruction or a breakpoint. Compilers put one where the program must never
    /// arrive.
    Trap,
    /// A write past the limit on a file's size.
    FileTooLarge,
    /// The program was ended from outside, with no chance to react.
    Killed,
    /// Any other signal or exception.
    Other,
}

/// Why the supervisor ended a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// It passed its limit on CPU time.
    Cpu,
    /// It passed its limit on wall time.
    Wall,
    /// It passed its limit on memory.
    Memory,
    /// It had too many processes and threads.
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
    /// CPU time, in user mode and in the kernel together.
    pub cpu: Duration,
    /// The time from its start to its end, without any time for which the harness was suspended.
    pub wall: Duration,
    /// The part of `wall` that it spent ready to run, with no core free.
    pub queued: Duration,
    /// The peak of resident memory.
    pub memory: Bytes,
    /// Whether the system would not tell the CPU time, so that `cpu` holds wall time.
    pub lacks_cpu_time: bool,
}
