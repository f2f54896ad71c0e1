//! Runs a program under limits and returns the facts. It knows no verdicts.
//!
//! ```text
//! worker thread --- socket: command, budget, descriptors ---> supervisor --- vfork ---> program
//!    (Runner)   <-- socket: ending, time, memory ------------
//!               <-- pipes: stdout, stderr ---------------------------------------------
//! ```
//!
//! A child's peak memory starts at its parent's, so one large comparison in the harness would
//! give every later program a false peak. Programs are therefore started by a supervisor: a
//! small single-threaded process, one per worker, that never touches test data. When its socket
//! closes it ends the program and exits, so nothing outlives even a harness that was killed.

mod cancel;
mod capture;
mod ceilings;
mod conversation;
mod enforcement;
mod run;
mod runner;
mod scratch;
mod service;
mod supervisor;
#[allow(unsafe_code)]
mod sys;
mod watch;
mod wire;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

pub use cancel::Cancel;
pub use capture::Capture;
pub use ceilings::Ceilings;
pub use conversation::{Conversation, Party, converse};
pub use enforcement::{confinement, enforcement};
pub use runner::Runner;
pub use scratch::{DEEPEST_FOLDER, MOST_FILES, Scratch};
pub use service::Service;
pub use supervisor::{SUPERVISOR_ARGUMENT, supervise};
pub use sys::signal_name;

use crate::units::Bytes;

/// A program to start. The first word is a path; nothing is looked up and no shell is involved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    pub words: Vec<OsString>,
    /// The whole environment, as `NAME=value`. `TMPDIR` is added.
    pub env: Vec<OsString>,
    /// Where to run, if not in the scratch folder.
    pub folder: Option<PathBuf>,
}

impl Command {
    /// The same command with more arguments.
    pub fn with_args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut command = self.clone();
        command.words.extend(args.into_iter().map(Into::into));
        command
    }
}

/// How much a program may use before it is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    pub cpu: Duration,
    /// Time spent waiting for a free core does not count towards this.
    pub wall: Duration,
    pub memory: Bytes,
    /// `None` leaves the stack's limit as it is.
    pub stack: Option<Bytes>,
    /// Applies to stdout, and to all files in the scratch folder together.
    pub output: Bytes,
    /// How many processes and threads it may have at once.
    pub tasks: usize,
    /// How often it is sampled. A program that ends sooner than this never is.
    pub sample_interval: Duration,
    /// Whether it may write only in its scratch folder, and reach no other process or TCP port.
    pub is_confined: bool,
}

impl Budget {
    /// For compilers and the like, which only need to be kept from hanging.
    pub const fn for_tool(time: Duration) -> Self {
        let plenty = Bytes::from_mb(1 << 20);
        Self {
            cpu: time.saturating_mul(64),
            wall: time,
            memory: plenty,
            stack: None,
            output: plenty,
            tasks: usize::MAX,
            sample_interval: Duration::from_millis(100),
            is_confined: false,
        }
    }

    /// Only a tool leaves the stack as it is.
    fn is_for_tool(&self) -> bool {
        self.stack.is_none()
    }
}

/// How a program's first process ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
}

/// Why the supervisor ended a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Tasks,
    /// The machine was too busy for it to reach any limit. No [`Outcome`] has this.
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
}

/// Everything that is known about a finished run.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub ending: Ending,
    pub stopped: Option<Stop>,
    pub usage: Usage,
    /// How much was written to stdout, or to files if that is more.
    pub output: Bytes,
    /// Whether it made more than [`MOST_FILES`], or nested them below [`DEEPEST_FOLDER`].
    pub has_sprawled: bool,
    pub was_confined: bool,
    pub stderr: Capture,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0) && self.stopped.is_none()
    }
}
