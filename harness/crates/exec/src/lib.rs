//! Runs a program under limits and returns the facts. It knows no verdicts.
//!
//! ```text
//! worker thread --- command, limits, streams ---> supervisor --- starts ---> program
//!    (Runner)   <-- ending, time, memory --------
//!               <-- pipes: stdout, stderr -----------------------------------
//! ```
//!
//! The files here are the same on every system. They reach the system only through `sys`, which
//! is one folder for each family of systems. A supervisor is a process on Unix, and a thread on
//! Windows.

use harness_base::Cancel;

mod capture;
mod command;
mod interaction;
mod interrupt;
mod isolation;
mod known_load;
mod limits;
mod line_ends;
mod outcome;
mod run;
mod run_log;
mod runner;
mod samples;
mod scratch;
mod service;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
#[allow(unsafe_code)]
mod sys;
mod watched;

pub use capture::Capture;
pub use command::Command;
pub use interaction::{Interaction, Participant, interact};
pub use interrupt::{cancel_on_interrupt, wait_until_set};
pub use isolation::Isolation;
pub use known_load::{KnownLoad, run_known_load_if_asked};
pub use limits::{Enforcement, HardLimits, ProcessLimits, ProgramKind};
pub use line_ends::ProgramOutput;
pub use outcome::{Crash, CrashKind, Ending, Outcome, Stop, Usage};
pub use run::{OutputKind, has_judged_wall_time};
pub use run_log::RunLog;
pub use runner::Runner;
pub use scratch::{DEEPEST_FOLDER, MOST_FILES, Scratch};
pub use service::Service;
pub use sys::{
    CAN_FORK, CAN_LINK_STATICALLY, KeyMode, Keyboard, can_isolate, confinement,
    discard_typed_input, enforcement, exit_at_once, hard_limits, open_terminal, prepare_process,
    run_in_foreground, set_clipboard, supervise_if_asked,
};
pub use watched::{Channel, WatchedInput};
