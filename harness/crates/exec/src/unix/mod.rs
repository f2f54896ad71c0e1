//! What `exec` needs of Linux and macOS. Another system is another folder with these exports.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;

mod clocks;
mod enforcement;
mod hard_limits;
mod reap;
mod signals;
mod streams;
mod supervisor;
mod terminal;

use std::io;

use harness_base::Waker;

pub use clocks::own_cpu_time;
pub use enforcement::{can_isolate, confinement, enforcement};
pub use hard_limits::hard_limits;
pub use platform::own_executable;
pub use signal_hook::low_level::exit as exit_at_once;
pub use signals::on_interrupt;
pub use streams::{Interest, Pipe, Stream, stream, wait_for};
pub use supervisor::{Supervisor, supervise_if_asked};
pub use terminal::{
    KeyMode, Keyboard, discard_typed_input, open_terminal, run_in_foreground, set_clipboard,
};

/// What sampling a running program can see on this machine.
#[derive(Default)]
struct SamplingSupport {
    descendants: bool,
    /// The time that a thread spent waiting for a core.
    queueing: bool,
    /// Which pages several processes share.
    shared_memory: bool,
}

/// The bytes in one unit of `ru_maxrss`.
const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
/// Whether a program can take the C library into its own file, and then starts sooner.
pub const CAN_LINK_STATICALLY: bool = cfg!(target_os = "linux");

pub const CAN_FORK: bool = true;
/// Whether the usual runtimes write each line end as CRLF.
pub const WRITES_CRLF: bool = false;

/// Sets up what the whole process needs, which here is nothing.
pub fn prepare_process() {}

/// Turns a system call's -1 into its error.
fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
