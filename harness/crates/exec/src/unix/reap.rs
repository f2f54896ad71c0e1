//! Collects a child that has ended: how it ended, and what it used.

use std::io;
use std::mem::MaybeUninit;
use std::time::Duration;

use harness_base::units::Bytes;
use rustix::process::Pid;

use super::{MAXRSS_UNIT, check};
use crate::{Crash, CrashKind, Ending, Usage};

/// Waits for a child. The usage includes that of the children that it waited for.
pub fn reap(child: Pid) -> io::Result<(Ending, Usage)> {
    let mut status = 0;
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are to live values of the right types.
    let mut wait =
        || unsafe { libc::wait4(child.as_raw_pid(), &mut status, 0, usage.as_mut_ptr()) };
    while let Err(error) = check(wait()) {
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    // SAFETY: `rusage` is plain numbers, so it was valid even when zeroed.
    let usage = unsafe { usage.assume_init() };
    let time = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let ending = if libc::WIFSIGNALED(status) {
        ending_by_signal(libc::WTERMSIG(status))
    } else {
        Ending::Exited(libc::WEXITSTATUS(status))
    };
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    let memory = Bytes(usage.ru_maxrss as u64 * MAXRSS_UNIT);
    Ok((ending, Usage { cpu, memory, ..Usage::default() }))
}

pub fn ending_by_signal(signal: i32) -> Ending {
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
    Ending::Crashed(Crash { kind, code: signal, name: signal_hook::low_level::signal_name(signal) })
}
