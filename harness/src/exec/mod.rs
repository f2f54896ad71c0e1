//! Runs a program under limits and returns the facts. It knows no verdicts.
//!
//! ```text
//! worker thread --- command, limits, streams ---> supervisor --- starts ---> program
//!    (Runner)   <-- ending, time, memory --------
//!               <-- pipes: stdout, stderr -----------------------------------
//! ```
//!
//! The files here are the same on every system. They reach the system only through `sys`, which
//! is one folder for each family of systems.

mod cancel;
mod capture;
mod command;
mod interaction;
mod limits;
mod outcome;
mod run;
mod run_log;
mod runner;
mod scratch;
mod service;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[allow(unsafe_code)]
mod sys;
mod watched;

pub use cancel::Cancel;
pub use capture::Capture;
pub use command::Command;
pub use interaction::{Interaction, Participant, interact};
pub use limits::{Enforcement, HardLimits, ProcessLimits, ProgramKind};
pub use outcome::{Crash, CrashKind, Ending, Outcome, Stop, Usage};
pub use run::OutputKind;
pub use run_log::RunLog;
pub use runner::Runner;
pub use scratch::{DEEPEST_FOLDER, MOST_FILES, Scratch};
pub use service::Service;
pub use sys::{
    CAN_LINK_STATICALLY, KeyMode, can_isolate, confinement, discard_typed_input, enforcement,
    exit_at_once, hard_limits, open_terminal, run_in_foreground, supervise_if_asked, today,
};
pub use watched::{Channel, WatchedInput};
