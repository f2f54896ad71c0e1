//! Linux: vfork, pidfds, a subreaper and `/proc`.

mod landlock;
mod procfs;
mod shared_memory;
mod vfork;

use std::ffi::{c_int, c_void};
use std::os::fd::{BorrowedFd, OwnedFd, RawFd};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{fs, io, ptr, slice};

use rustix::net::RecvFlags;
use rustix::process::{self, Pid, PidfdFlags, Signal};

pub use self::landlock::{Confiner, confine, version as confinement_version};
pub(super) use procfs::{end_session, is_parent_suspended, own_children, sample, sampling_support};
pub use shared_memory::SharedMemory;
pub use vfork::Forker;
pub const RECEIVE_FLAGS: RecvFlags = RecvFlags::CMSG_CLOEXEC;

/// This name still works after Cargo has replaced the binary.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// # Safety
///
/// Nothing in this process may own a descriptor above 2.
pub unsafe fn become_supervisor() -> io::Result<()> {
    // Descriptors that the harness itself inherited would leak into every program.
    // SAFETY: the caller promises that nothing owns these.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
    _ = rustix::thread::set_name(c"harness-helper");
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

/// Lowers the supervisor's peak memory, since every program's peak starts there. Most of it is code
/// that ran only at start-up or for sampling. This drops all read-only pages, which are read back
/// from their files when needed, and has the kernel reset the peak.
pub fn release_code_pages() {
    const PIECE: usize = 64 << 10;
    static IS_SPLIT: AtomicBool = AtomicBool::new(false);
    unsafe extern "C" fn release_pages(
        object: *mut libc::dl_phdr_info,
        _: usize,
        _: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader passes a valid description of one loaded object.
        let (base, segments) = unsafe {
            (
                (*object).dlpi_addr as usize,
                slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into()),
            )
        };
        let page = rustix::param::page_size();
        for segment in segments
            .iter()
            .filter(|segment| segment.p_type == libc::PT_LOAD && segment.p_flags & libc::PF_W == 0)
        {
            let start = base + segment.p_vaddr as usize;
            let (first, end) =
                (start.next_multiple_of(page), (start + segment.p_filesz as usize) / page * page);
            // A page fault also maps the pages around it, up to megabytes within one mapping.
            // Calling `madvise` on every other piece splits the mapping into small ones, which
            // limits that.
            let pieces = (first..end.saturating_sub(PIECE)).step_by(2 * PIECE);
            for piece in pieces.take_while(|_| !IS_SPLIT.load(Relaxed)) {
                // SAFETY: this advice changes no content.
                unsafe { libc::madvise(piece as *mut c_void, PIECE, libc::MADV_RANDOM) };
            }
            // SAFETY: these whole pages were never writable, so their file has the same bytes.
            unsafe {
                libc::madvise(first as *mut c_void, end.saturating_sub(first), libc::MADV_DONTNEED)
            };
        }
        0
    }
    // SAFETY: the callback has the signature that the loader expects.
    unsafe { libc::dl_iterate_phdr(Some(release_pages), ptr::null_mut()) };
    IS_SPLIT.store(true, Relaxed);
    _ = fs::write("/proc/self/clear_refs", "5");
}

pub fn prepare_child(_received: &[RawFd]) -> io::Result<()> {
    Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

/// A descriptor that becomes readable when the process exits. Kernels before 5.3 have none.
pub fn exit_notice(child: Pid) -> Option<OwnedFd> {
    process::pidfd_open(child, PidfdFlags::empty()).ok()
}

pub fn enlarge_pipe(pipe: BorrowedFd<'_>) {
    _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 << 10);
}
