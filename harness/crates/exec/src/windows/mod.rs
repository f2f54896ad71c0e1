//! What `exec` needs of Windows 10 and later.

mod clocks;
mod command_line;
mod console;
mod ending;
mod enforcement;
mod interrupt;
mod job;
mod keyboard;
mod pipe;
mod spawn;
mod supervisor;
mod waiting;

use std::ffi::OsString;
use std::io;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::path::Path;

pub use clocks::own_cpu_time;
pub use console::{KeyMode, discard_typed_input, open_terminal, set_clipboard};
pub use enforcement::{can_isolate, confinement, enforcement, hard_limits};
use harness_base::Waker;
use harness_base::disk::RealPath;
pub use interrupt::{exit_at_once, on_interrupt, run_in_foreground};
pub use keyboard::Keyboard;
pub use pipe::Pipe;
pub use std::env::current_exe as own_executable;
pub use supervisor::Supervisor;
pub use waiting::{Interest, Stream, stream, wait_for};
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};

/// The built-in rows always link statically here, so there is no faster build to try.
pub const CAN_LINK_STATICALLY: bool = false;
pub const CAN_FORK: bool = false;
/// Whether the usual runtimes write each line end as CRLF.
pub const WRITES_CRLF: bool = true;

/// Sets up what the whole process needs.
pub fn prepare_process() {
    // Programs inherit this mode. Without it, a crash or a missing DLL opens a dialog and waits.
    // SAFETY: it takes only flags.
    unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX)
    };
    console::enable_escape_sequences();
    // A shell passes the current folder on as it was typed: in any case, shortened or through a
    // link. Paths below it are compared with real ones.
    _ = Path::new(".").real().and_then(std::env::set_current_dir);
}

/// Supervisors are threads here, so no process is ever started as one.
pub fn supervise_if_asked(_arguments: &[OsString]) -> Option<io::Result<()>> {
    None
}

/// Turns a call's `FALSE` into its error.
fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Takes what a call that makes a handle has just returned. They fail with one of two values.
///
/// # Safety
///
/// Nothing else may own the handle.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller promises that it has no other owner.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
