//! macOS: fork, and `libproc` for the program's first process alone. It compiles, but is untested.

use std::convert::Infallible;
use std::io::{self, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd, RawFd};
use std::path::PathBuf;
use std::time::Duration;

use harness_base::units::Bytes;
use rustix::net::RecvFlags;
use rustix::process::Pid;

use super::reap::reap;
use super::{SamplingSupport, check};
use crate::Usage;

pub const RECEIVE_FLAGS: RecvFlags = RecvFlags::empty();

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// There is no subreaper here: a descendant that leaves the process group is not found.
///
/// # Safety
///
/// None is needed here; the signature is the same as on Linux.
pub unsafe fn become_supervisor() -> io::Result<()> {
    Ok(())
}

/// Closes the received descriptors, because macOS cannot receive them with close-on-exec set.
pub fn prepare_child(received: &[RawFd]) -> io::Result<()> {
    // SAFETY: these are the child's own copies, and it has duplicated them already.
    received.iter().try_for_each(|&fd| check(unsafe { libc::close(fd) }).map(drop))
}

pub fn exit_notice(_child: Pid) -> Option<OwnedFd> {
    None
}

pub fn enlarge_pipe(_pipe: BorrowedFd<'_>) {}

pub(super) fn sampling_support() -> SamplingSupport {
    SamplingSupport::default()
}

pub fn own_children() -> Vec<Pid> {
    Vec::new()
}

pub fn end_session(_supervisor: Pid) {}

pub fn sample(program: Pid, _most_tasks: usize) -> Option<Usage> {
    let mut info = MaybeUninit::<libc::proc_taskinfo>::zeroed();
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    // SAFETY: the buffer has the size given, and is plain numbers, valid even when zeroed.
    let info = unsafe {
        libc::proc_pidinfo(
            program.as_raw_pid(),
            libc::PROC_PIDTASKINFO,
            0,
            info.as_mut_ptr().cast(),
            size,
        );
        info.assume_init()
    };
    // A tick is 1 ns on Intel and longer on Arm, so this never overstates. `RLIMIT_CPU` stops
    // what it misses, and the verdict comes from the exact figure at exit.
    let cpu = Duration::from_nanos(info.pti_total_user + info.pti_total_system);
    Some(Usage { cpu, memory: Bytes(info.pti_resident_size), ..Usage::default() })
}

pub struct Forker;

impl Forker {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    /// Runs `become_program` in a new child, where it must call `exec` or return an error.
    ///
    /// # Safety
    ///
    /// This process must have one thread.
    pub unsafe fn start(
        &mut self,
        become_program: &dyn Fn() -> io::Result<Infallible>,
    ) -> io::Result<Pid> {
        // Closed by a successful exec; otherwise it carries the error.
        let (mut failure, mut report) = io::pipe()?;
        // SAFETY: the caller promises that this process has one thread.
        let Some(child) = Pid::from_raw(check(unsafe { libc::fork() })?) else {
            let Err(error) = become_program();
            _ = report.write(&error.raw_os_error().unwrap_or(libc::EIO).to_ne_bytes());
            // SAFETY: ends the child without running the supervisor's exit handlers.
            unsafe { libc::_exit(127) }
        };
        drop(report);
        let mut errno = [0; 4];
        match failure.read_exact(&mut errno) {
            Ok(()) => reap(child).and(Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno)))),
            Err(_) => Ok(child),
        }
    }
}

pub fn is_parent_suspended() -> bool {
    false
}

pub fn confinement_version() -> u32 {
    0
}

/// There is no Landlock here.
#[derive(Default)]
pub struct Confiner {}

impl Confiner {
    pub fn rules_for(
        &mut self,
        _folder: &std::ffi::CStr,
        _is_confined: bool,
        _paths: [Vec<&std::ffi::CStr>; 2],
    ) -> io::Result<Option<RawFd>> {
        Ok(None)
    }
}

pub fn confine(_rules: RawFd) -> io::Result<()> {
    Ok(())
}

pub fn release_code_pages() {}

/// Nothing is confined here, so programs have the system's shared memory.
pub struct SharedMemory;

impl SharedMemory {
    pub fn new() -> Self {
        Self
    }

    pub fn would_hide(_word: &std::ffi::CStr) -> bool {
        false
    }

    pub fn mount(&self, _folder: &std::ffi::CStr) -> io::Result<()> {
        Ok(())
    }
}
