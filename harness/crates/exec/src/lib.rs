//! Runs a program under limits, and returns the facts: how it ended, what it used and what it
//! wrote. This crate knows no verdicts.
//!
//! A [`Runner`] starts one [`Command`] at a time under [`ProcessLimits`]. The resulting [`Run`] can
//! be read for the program's stdout, and finishes with an [`Outcome`]. [`interact`] connects two
//! programs to each other, and a [`Service`] stays running to answer requests.
//!
//! A runner does not start programs itself. It has a *supervisor*, which starts the program,
//! samples what it uses, stops it at a limit, and ends whatever it leaves behind:
//!
//! ```text
//! worker thread --- command, limits, streams ---> supervisor --- starts ---> program
//!    (Runner)   <-- ending, time, memory --------
//!               <-- pipes: stdout, stderr -----------------------------------
//! ```
//!
//! On Windows a supervisor is a thread. On Unix it is another process of the current executable,
//! so `main` must begin by calling [`supervise_if_asked`]:
//!
//! ```standalone_crate
//! use std::env;
//! use std::ffi::OsString;
//! use std::time::Duration;
//!
//! use harness_base::Cancel;
//! use harness_exec::{Command, Ending, ProcessLimits, Runner, Scratch, supervise_if_asked};
//!
//! fn main() -> anyhow::Result<()> {
//!     let arguments: Vec<OsString> = env::args_os().collect();
//!     if let Some(served) = supervise_if_asked(&arguments) {
//!         return Ok(served?);
//!     }
//!     // This executable is also the program that the example runs.
//!     if arguments.iter().any(|argument| argument == "greet") {
//!         println!("hello");
//!         std::process::exit(3);
//!     }
//!
//!     let scratch = Scratch::new()?;
//!     let may_confine = true;
//!     let mut runner = Runner::new(&scratch, &Cancel::new()?, may_confine);
//!     let words = vec![env::current_exe()?.into(), "greet".into()];
//!     let command = Command { words, ..Command::default() };
//!     let limits = ProcessLimits::for_tool(Duration::from_secs(10));
//!
//!     let outcome = runner.start_without_input(&command, &limits)?.finish()?;
//!     assert_eq!(outcome.ending, Ending::Exited(3));
//!     assert_eq!(outcome.stdout.text(), "hello\n");
//!     Ok(())
//! }
//! ```
//!
//! The files beside this one are the same on every system. They reach the system only through the
//! module `sys`, which is the folder `unix` or the folder `windows`.

#![warn(missing_docs)]

mod capture;
mod command;
mod dialogue;
mod enforcement;
mod events;
mod folder;
mod interaction;
mod interrupt;
mod isolation;
mod known_load;
mod limits;
mod line_ends;
mod outcome;
mod reply;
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
mod tool;
mod watched;

pub use capture::Capture;
pub use command::Command;
pub use dialogue::{Dialogue, Side};
pub use enforcement::Enforcement;
pub use folder::{DEEPEST_FOLDER, MOST_FILES};
pub use interaction::{Backlog, Coupling, Interaction, Participant, Waits, interact};
pub use interrupt::{Follower, cancel_on_interrupt, wait_until_set};
pub use isolation::Isolation;
pub use known_load::{KnownLoad, run_known_load_if_asked};
pub use limits::{HardLimits, ProcessLimits, ProgramKind};
pub use line_ends::ProgramOutput;
pub use outcome::{Crash, CrashKind, Ending, Outcome, Stop, Usage};
pub use run::{OutputKind, Run, has_judged_wall_time};
pub use run_log::RunLog;
pub use runner::Runner;
pub use scratch::Scratch;
pub use service::{Replies, Service};
pub use sys::{
    CAN_FORK, CAN_LINK_STATICALLY, KeyMode, Keyboard, can_isolate, clipboard_text, confinement,
    discard_typed_input, enforcement, exit_at_once, hard_limits, open_terminal_input,
    open_terminal_output, prepare_process, run_in_foreground, set_clipboard, supervise_if_asked,
};
pub use tool::{ToolEnding, run_tool, wait_for_tool};
pub use watched::{Channel, WatchedInput};
