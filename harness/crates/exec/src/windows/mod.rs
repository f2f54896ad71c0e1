//! What the crate needs of Windows 10 and later. The folder `unix` has the same exports.

mod attribute_list;
mod clocks;
mod command_line;
mod console;
mod ending;
mod enforcement;
mod interrupt;
mod job;
mod key_mode;
mod keyboard;
mod pipe;
mod spawn;
mod supervisor;
mod tool;
mod waiting;

pub(crate) use std::env::current_exe as own_executable;
use std::ffi::OsString;
use std::io;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::path::Path;

use harness_base::disk::RealPath;
use windows_sys::Win32::Foundation::{FALSE, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};

pub(crate) use self::clocks::own_cpu_time;
pub use self::console::{
    clipboard_text, discard_typed_input, open_terminal_input, open_terminal_output, set_clipboard,
};
pub use self::enforcement::{can_isolate, confinement, enforcement, hard_limits};
pub(crate) use self::interrupt::on_interrupt;
pub use self::interrupt::{exit_at_once, run_in_foreground};
pub use self::key_mode::KeyMode;
pub use self::keyboard::Keyboard;
pub(crate) use self::pipe::Pipe;
pub(crate) use self::supervisor::Supervisor;
pub(crate) use self::tool::{BeforeTool, ask_to_end, tool_shares_ctrl_c};
pub(crate) use self::waiting::{Interest, Stream, stream, wait_for};

/// Whether a program would start sooner if it were also linked statically. On Windows the built-in
/// languages always link statically, so there is no faster build to try.
pub const CAN_LINK_STATICALLY: bool = false;

/// Whether a program can copy itself with `fork`.
pub const CAN_FORK: bool = false;

/// Whether the usual runtimes write each line end as CRLF.
pub(crate) const WRITES_CRLF: bool = true;

/// Sets up what the whole process needs before it runs programs.
pub fn prepare_process() {
    // Programs inherit this mode. Without it, a crash or a missing DLL opens a dialog and waits.
    let no_dialogs = SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX;
    // SAFETY: the call takes only flags.
    unsafe { SetErrorMode(no_dialogs) };

    console::enable_escape_sequences();

    // A shell passes the current folder on as it was typed: in upper or lower case, with short
    // names or through a link. Paths below it are compared with real paths, so it must be real too.
    if let Ok(real_folder) = Path::new(".").real() {
        _ = std::env::set_current_dir(real_folder);
    }
}

/// Returns `None`. On Unix this turns the process into a supervisor if it was started as one, but
/// on Windows supervisors are threads.
pub fn supervise_if_asked(_arguments: &[OsString]) -> Option<io::Result<()>> {
    None
}

/// Turns the `FALSE` with which a call fails into the thread's last error.
fn check(result: i32) -> io::Result<()> {
    if result == FALSE { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Takes ownership of the handle that a call has just returned, or gives the call's error. Some
/// calls fail with a null handle, and others with `INVALID_HANDLE_VALUE`.
///
/// # Safety
///
/// Nothing else may own the handle.
unsafe fn own_handle(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller promises that it has no other owner.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
