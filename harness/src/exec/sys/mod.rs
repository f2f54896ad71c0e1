//! Every `unsafe` block and every difference between platforms.

#[cfg(target_os = "linux")]
mod landlock;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;
#[cfg(target_os = "linux")]
mod procfs;
mod spawn;

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::Duration;

pub use platform::{
    RECEIVE_FLAGS, confinement_version, end_session, enlarge_pipe, exit_notice,
    is_parent_suspended, own_children, own_executable, sample, shed_memory, sight,
};
use rustix::process::Pid;
pub use spawn::Spawner;

use super::{Ending, Usage};
use crate::units::Bytes;

/// What sampling can see on this machine.
#[derive(Default)]
pub struct Sight {
    pub descendants: bool,
    pub queueing: bool,
    pub shared_memory: bool,
}

/// Turns a system call's -1 into its error.
fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

#[derive(Clone, Copy)]
pub enum Want<'a> {
    Nothing,
    Read(BorrowedFd<'a>),
    Write(BorrowedFd<'a>),
}

/// Which descriptors are ready, or have closed. None is, after a timeout or a signal.
pub fn wait_for<const N: usize>(
    wants: [Want<'_>; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let mut polled = wants.map(|want| {
        let (fd, events) = match want {
            Want::Nothing => (-1, 0),
            Want::Read(fd) => (fd.as_raw_fd(), libc::POLLIN),
            Want::Write(fd) => (fd.as_raw_fd(), libc::POLLOUT),
        };
        libc::pollfd { fd, events, revents: 0 }
    });
    let timeout = timeout.map_or(-1, |time| time.as_millis() as libc::c_int);
    // SAFETY: the array has N entries, and `poll` skips negative descriptors.
    match check(unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, timeout) }) {
        Err(error) if error.kind() != io::ErrorKind::Interrupted => Err(error),
        _ => Ok(polled.map(|entry| entry.revents != 0)),
    }
}

/// Waits for a child. The usage is its own, with that of the children that it waited for.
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
        Ending::Signalled(libc::WTERMSIG(status))
    } else {
        Ending::Exited(libc::WEXITSTATUS(status))
    };
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    let memory = Bytes(usage.ru_maxrss as u64 * platform::MAXRSS_UNIT.0);
    Ok((ending, Usage { cpu, memory, ..Usage::default() }))
}

pub fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action this only fills in `action`, which is valid even when zeroed.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr()) == 0
            && action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}

/// `SIGSEGV`, or `signal 42` for one with no name.
pub fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), str::to_owned)
}
