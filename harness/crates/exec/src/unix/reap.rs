//! Collects a child process that has ended: how it ended, and what it used.

use std::io;
use std::mem::MaybeUninit;
use std::time::Duration;

use harness_base::units::Bytes;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use super::check;
use crate::{Crash, CrashKind, Ending};

/// The bytes in one unit of `ru_maxrss`, which is in bytes on macOS and in KiB on Linux.
const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// The options with which `waitid` neither waits for a child nor reaps it.
const ONLY_LOOK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

/// What the kernel tells of a child that has ended. The figures include the child's own children,
/// as far as it waited for them.
pub(super) struct Reaped {
    pub ending: Ending,
    pub cpu: Duration,
    /// The highest resident memory of any one of those processes.
    pub peak_memory: Bytes,
}

/// Waits for a child to end, and reaps it. From then on, its id may pass to another process.
pub(super) fn reap(child: Pid) -> io::Result<Reaped> {
    let mut status = 0;
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    loop {
        // SAFETY: both pointers are to live values of the right types.
        let result = unsafe { libc::wait4(child.as_raw_pid(), &mut status, 0, usage.as_mut_ptr()) };
        match check(result) {
            Ok(_) => break,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        }
    }
    // SAFETY: `rusage` is plain numbers, so it was valid even when zeroed.
    let usage = unsafe { usage.assume_init() };

    let ending = if libc::WIFSIGNALED(status) {
        ending_by_signal(libc::WTERMSIG(status))
    } else {
        Ending::Exited(libc::WEXITSTATUS(status))
    };
    Ok(Reaped {
        ending,
        cpu: duration_of(usage.ru_utime) + duration_of(usage.ru_stime),
        peak_memory: Bytes(usage.ru_maxrss as u64 * MAXRSS_UNIT),
    })
}

fn duration_of(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Whether a child has ended. It is neither waited for nor reaped.
pub(super) fn has_ended(child: Pid) -> io::Result<bool> {
    Ok(waitid(WaitId::Pid(child), ONLY_LOOK)?.is_some())
}

/// Whether this process has any child that it has not reaped, running or not.
pub(super) fn has_children() -> bool {
    // With no child, the call fails with `ECHILD`.
    waitid(WaitId::All, ONLY_LOOK).is_ok()
}

/// The ending of a process that this signal has ended.
pub(super) fn ending_by_signal(signal: i32) -> Ending {
    let kind = match signal {
        libc::SIGSEGV => CrashKind::SegmentationFault,
        libc::SIGBUS => CrashKind::BusError,
        libc::SIGFPE => CrashKind::Arithmetic,
        libc::SIGABRT => CrashKind::Aborted,
        libc::SIGILL | libc::SIGTRAP => CrashKind::Trap,
        libc::SIGXFSZ => CrashKind::FileTooLarge,
        libc::SIGKILL => CrashKind::Killed,
        _ => CrashKind::Other,
    };
    let name = signal_hook::low_level::signal_name(signal);
    Ending::Crashed(Crash { kind, code: signal, name })
}
