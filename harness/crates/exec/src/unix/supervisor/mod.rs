//! The process that starts programs on a worker's behalf.
//!
//! A child's peak memory starts at its parent's, so one large comparison in the harness would
//! give every later program a false peak. Programs are therefore started by a supervisor: a
//! small single-threaded process, one per worker, that never touches test data. When its socket
//! closes it ends the program and exits, so nothing outlives even a harness that was killed.

mod client;
mod monitor;
mod server;
mod spawn;
mod wire;

pub use client::Supervisor;
pub use server::supervise_if_asked;

/// The hidden first argument that makes the harness's binary a supervisor.
const SUPERVISOR_ARGUMENT: &str = "__supervise";
