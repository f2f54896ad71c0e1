//! Tells a crash from an exit. Windows reports both as an exit code, which for a crash is the
//! `NTSTATUS` of the exception.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};

use windows_sys::Win32::Foundation::{self as status, NTSTATUS};
use windows_sys::Win32::System::Threading::GetExitCodeProcess;

use super::check;
use crate::{Crash, CrashKind, Ending};

/// The exit code that a program gets when the harness stops it.
pub(super) const STOPPED_CODE: NTSTATUS = status::STATUS_CANCELLED;

/// An exit code with this highest byte is one of the system's errors, and counts as a crash. A test
/// of the sign would not do, because a program that returns -1 has the code 0xffffffff.
const SYSTEM_ERROR_BYTE: u8 = 0xc0;

/// Makes a [`Crash`] of a kind, whose code and name are those of a `STATUS_` constant.
macro_rules! crash {
    ($status:ident, $kind:ident) => {
        Crash { kind: CrashKind::$kind, code: status::$status, name: Some(stringify!($status)) }
    };
}

const KNOWN_CRASHES: &[Crash] = &[
    crash!(STATUS_ACCESS_VIOLATION, SegmentationFault),
    crash!(STATUS_GUARD_PAGE_VIOLATION, SegmentationFault),
    crash!(STATUS_HEAP_CORRUPTION, SegmentationFault),
    crash!(STATUS_STACK_OVERFLOW, StackOverflow),
    crash!(STATUS_IN_PAGE_ERROR, BusError),
    crash!(STATUS_DATATYPE_MISALIGNMENT, BusError),
    crash!(STATUS_INTEGER_DIVIDE_BY_ZERO, Arithmetic),
    crash!(STATUS_INTEGER_OVERFLOW, Arithmetic),
    // Despite its name, this is how Rust and the newer C runtime abort.
    crash!(STATUS_STACK_BUFFER_OVERRUN, Aborted),
    crash!(STATUS_FATAL_APP_EXIT, Aborted),
    crash!(STATUS_ASSERTION_FAILURE, Aborted),
    crash!(STATUS_INVALID_CRUNTIME_PARAMETER, Aborted),
    crash!(STATUS_ILLEGAL_INSTRUCTION, Trap),
    crash!(STATUS_PRIVILEGED_INSTRUCTION, Trap),
    crash!(STATUS_BREAKPOINT, Trap),
    crash!(STATUS_DLL_NOT_FOUND, MissingLibrary),
    crash!(STATUS_ENTRYPOINT_NOT_FOUND, MissingLibrary),
    crash!(STATUS_ORDINAL_NOT_FOUND, MissingLibrary),
    crash!(STATUS_INVALID_IMAGE_FORMAT, MissingLibrary),
    crash!(STATUS_DLL_INIT_FAILED, MissingLibrary),
    crash!(STATUS_CANCELLED, Other),
    crash!(STATUS_CONTROL_C_EXIT, Other),
    crash!(STATUS_NO_MEMORY, Other),
    crash!(STATUS_COMMITMENT_LIMIT, Other),
    crash!(STATUS_FLOAT_DIVIDE_BY_ZERO, Other),
    crash!(STATUS_FLOAT_INVALID_OPERATION, Other),
];

/// How a process that is no longer running ended.
pub(super) fn ending_of(process: &OwnedHandle) -> io::Result<Ending> {
    let mut code = 0;
    // SAFETY: the handle is open, and the call only fills in the code.
    check(unsafe { GetExitCodeProcess(process.as_raw_handle(), &mut code) })?;
    Ok(ending_by_code(code as i32))
}

fn ending_by_code(code: i32) -> Ending {
    if let Some(&crash) = KNOWN_CRASHES.iter().find(|crash| crash.code == code) {
        return Ending::Crashed(crash);
    }
    let highest_byte = code.to_be_bytes()[0];
    if highest_byte == SYSTEM_ERROR_BYTE {
        return Ending::Crashed(Crash { kind: CrashKind::Other, code, name: None });
    }
    Ending::Exited(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(code: u32) -> String {
        match ending_by_code(code as i32) {
            Ending::Crashed(crash) => crash.to_string(),
            Ending::Exited(code) => code.to_string(),
        }
    }

    #[test]
    fn only_the_systems_own_codes_are_crashes() {
        assert_eq!(shown(3), "3");
        assert_eq!(shown(0xffff_ffff), "-1");
        assert_eq!(shown(0xc000_00fd), "STATUS_STACK_OVERFLOW");
        assert_eq!(shown(0xc000_0abc), "exception 0xC0000ABC");
    }
}
