//! What the crate needs of Linux and macOS. The folder `windows` has the same exports.
//!
//! The files here serve both systems. What differs between them is in the module `platform`, which
//! is the folder `linux` or the file `macos.rs`.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;

mod clocks;
mod enforcement;
mod foreground;
mod hard_limits;
mod key_mode;
mod keyboard;
mod pipe;
mod reap;
mod signals;
mod supervisor;
mod terminal;
mod tool;
mod waiting;

use std::io;

pub(crate) use clocks::own_cpu_time;
pub use enforcement::{can_isolate, confinement, enforcement};
pub use foreground::run_in_foreground;
pub use hard_limits::hard_limits;
pub use key_mode::KeyMode;
pub use keyboard::Keyboard;
pub(crate) use pipe::Pipe;
pub(crate) use platform::own_executable;
pub use signal_hook::low_level::exit as exit_at_once;
pub(crate) use signals::on_interrupt;
pub(crate) use supervisor::Supervisor;
pub use supervisor::supervise_if_asked;
pub use terminal::{
    clipboard_text, discard_typed_input, open_terminal_input, open_terminal_output, set_clipboard,
};
pub(crate) use tool::{BeforeTool, ask_to_end, tool_shares_ctrl_c};
pub(crate) use waiting::{Interest, Stream, stream, wait_for};

/// Whether a program can be linked statically with the C library, which makes it start sooner.
pub const CAN_LINK_STATICALLY: bool = cfg!(target_os = "linux");

/// Whether a program can copy itself with `fork`.
pub const CAN_FORK: bool = true;

/// Whether the usual runtimes write each line end as CRLF.
pub(crate) const WRITES_CRLF: bool = false;

/// What sampling a running program can see on this machine.
#[derive(Default)]
pub(crate) struct SamplingSupport {
    /// Whether it sees the threads and processes that the program has started.
    sees_descendants: bool,
    /// Whether it sees the time that a thread has spent waiting for a core.
    sees_queueing: bool,
    /// Whether it sees which pages several processes share.
    sees_shared_pages: bool,
}

/// The error of a sample that found more processes and threads than the program may have.
pub(crate) struct TooManyTasks;

/// Sets up what the whole process needs before it runs programs. On Unix that is nothing.
pub fn prepare_process() {}

/// Turns the -1 with which a system call fails into the error in `errno`.
fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// The `errno` of an error, or `EIO` if it has none. This number is all that a child can tell its
/// supervisor of an error, or a supervisor its runner.
fn errno_of(error: &io::Error) -> i32 {
    error.raw_os_error().unwrap_or(libc::EIO)
}

/// The exit code of a child that could not become the program. A shell uses the same for a command
/// that it cannot find.
const EXEC_FAILED: libc::c_int = 127;
