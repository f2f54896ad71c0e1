//! Tells a crash from an exit. Here both are an exit code.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};

use windows_sys::Win32::Foundation::{self as status, NTSTATUS};
use windows_sys::Win32::System::Threading::GetExitCodeProcess;

use super::check;
use crate::{Crash, CrashKind, Ending};

/// The code with which the harness ends a program.
pub const STOPPED: NTSTATUS = status::STATUS_CANCELLED;

macro_rules! crashes {
    ($($kind:ident: $($name:ident)*,)*) => {
        &[$($((status::$name, stringify!($name), CrashKind::$kind),)*)*]
    };
}

const CRASHES: &[(NTSTATUS, &str, CrashKind)] = crashes! {
    SegmentationFault: STATUS_ACCESS_VIOLATION STATUS_GUARD_PAGE_VIOLATION STATUS_HEAP_CORRUPTION,
    StackOverflow: STATUS_STACK_OVERFLOW,
    BusError: STATUS_IN_PAGE_ERROR STATUS_DATATYPE_MISALIGNMENT,
    Arithmetic: STATUS_INTEGER_DIVIDE_BY_ZERO STATUS_INTEGER_OVERFLOW,
    // Despite its name, the first is how Rust and the newer C runtime abort.
    Aborted: STATUS_STACK_BUFFER_OVERRUN STATUS_FATAL_APP_EXIT STATUS_ASSERTION_FAILURE
        STATUS_INVALID_CRUNTIME_PARAMETER,
    Trap: STATUS_ILLEGAL_INSTRUCTION STATUS_PRIVILEGED_INSTRUCTION STATUS_BREAKPOINT,
    MissingLibrary: STATUS_DLL_NOT_FOUND STATUS_ENTRYPOINT_NOT_FOUND STATUS_ORDINAL_NOT_FOUND
        STATUS_INVALID_IMAGE_FORMAT STATUS_DLL_INIT_FAILED,
    Other: STATUS_CANCELLED STATUS_CONTROL_C_EXIT STATUS_NO_MEMORY STATUS_COMMITMENT_LIMIT
        STATUS_FLOAT_DIVIDE_BY_ZERO STATUS_FLOAT_INVALID_OPERATION,
};

/// How a process that is no longer running ended.
pub fn of(process: &OwnedHandle) -> io::Result<Ending> {
    let mut code = 0;
    // SAFETY: it only fills in the code.
    check(unsafe { GetExitCodeProcess(process.as_raw_handle(), &mut code) })?;
    Ok(by_code(code as i32))
}

fn by_code(code: i32) -> Ending {
    match CRASHES.iter().find(|(known, ..)| *known == code) {
        Some(&(_, name, kind)) => Ending::Crashed(Crash { kind, code, name: Some(name) }),
        // The system's own errors begin with this byte, and `return -1` does not.
        None if code as u32 >> 24 == 0xc0 => {
            Ending::Crashed(Crash { kind: CrashKind::Other, code, name: None })
        }
        None => Ending::Exited(code),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_systems_own_codes_are_crashes() {
        let shown = |code: u32| match by_code(code as i32) {
            Ending::Crashed(crash) => crash.to_string(),
            Ending::Exited(code) => code.to_string(),
        };
        assert_eq!(
            [3, 0xffff_ffff, 0xc000_00fd, 0xc000_0abc].map(shown),
            ["3", "-1", "STATUS_STACK_OVERFLOW", "exception 0xC0000ABC"]
        );
    }
}
