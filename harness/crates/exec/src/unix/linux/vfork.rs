//! Starts children as vfork does, which spares copying the page tables.
//!
//! The child runs in the supervisor's memory, on a stack of its own. The supervisor is suspended
//! until the child has called `exec` or has exited.

use std::convert::Infallible;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicI32, Ordering};
use std::{io, ptr};

use rustix::mm::{self, MapFlags, MprotectFlags, ProtFlags};
use rustix::param::page_size;
use rustix::process::Pid;

use crate::sys::reap::reap;
use crate::sys::{EXEC_FAILED, check, errno_of};

/// The size of the stack that a child runs on until `exec`.
const STACK_SIZE: usize = 64 << 10;

/// Starts children, one at a time, and owns the stack that they run on.
pub(crate) struct Forker {
    /// A guard page, and above it the stack. The child shares the supervisor's memory, so an
    /// overflow must end the child and not overwrite anything.
    mapping: *mut c_void,
}

/// What the parent and the child both see.
struct SharedState<'a> {
    become_program: &'a dyn Fn() -> io::Result<Infallible>,
    /// Why the child could not become the program. It stays 0 if the child could.
    errno: AtomicI32,
}

/// The size of the guard page and the stack together.
fn mapping_size() -> usize {
    page_size() + STACK_SIZE
}

impl Forker {
    pub fn new() -> io::Result<Self> {
        let access = ProtFlags::READ | ProtFlags::WRITE;
        let flags = MapFlags::PRIVATE | MapFlags::STACK;
        // SAFETY: the kernel chooses the address, so no existing memory is replaced.
        let mapping =
            unsafe { mm::mmap_anonymous(ptr::null_mut(), mapping_size(), access, flags) }?;
        // From here on, an error drops the forker, which removes the mapping.
        let forker = Self { mapping };
        // SAFETY: this is the lowest page of the new mapping, which nothing uses.
        unsafe { mm::mprotect(forker.mapping, page_size(), MprotectFlags::empty()) }?;
        Ok(forker)
    }

    /// Runs `become_program` in a new child, where it must call `exec` or return an error. Returns
    /// the child's id, or that error.
    ///
    /// # Safety
    ///
    /// This process must have one thread and no signal handlers, and `become_program` must not
    /// allocate or unwind.
    pub unsafe fn start(
        &mut self,
        become_program: &dyn Fn() -> io::Result<Infallible>,
    ) -> io::Result<Pid> {
        let shared = SharedState { become_program, errno: AtomicI32::new(0) };
        let argument: *mut c_void = (&raw const shared).cast_mut().cast();
        // A stack grows downwards.
        let stack_top = self.mapping.wrapping_byte_add(mapping_size());
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the child runs on a stack of its own, and the caller promises that nothing else
        // touches the memory meanwhile.
        let id = check(unsafe { libc::clone(run_child, stack_top, flags, argument) })?;
        let child = Pid::from_raw(id).ok_or(io::ErrorKind::InvalidData)?;

        let errno = shared.errno.load(Ordering::Relaxed);
        if errno != 0 {
            reap(child)?;
            return Err(io::Error::from_raw_os_error(errno));
        }
        Ok(child)
    }
}

/// The child's entry point, whose argument points to a [`SharedState`]. It returns, with the
/// child's exit code, only if the program could not be started.
extern "C" fn run_child(argument: *mut c_void) -> c_int {
    // SAFETY: the parent is suspended, and keeps the state alive until exec or exit.
    let shared = unsafe { &*argument.cast::<SharedState<'_>>() };
    let Err(error) = (shared.become_program)();
    shared.errno.store(errno_of(&error), Ordering::Relaxed);
    EXEC_FAILED
}

impl Drop for Forker {
    fn drop(&mut self) {
        // SAFETY: `start` returns only after its child has left this stack.
        _ = unsafe { mm::munmap(self.mapping, mapping_size()) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The access to an address, such as `rw-`, according to the text of `/proc/self/maps`.
    fn access_at(maps: &str, address: usize) -> Option<&str> {
        for line in maps.lines() {
            let (range, rest) = line.split_once(' ')?;
            let (start, end) = range.split_once('-')?;
            let start = usize::from_str_radix(start, 16).unwrap();
            let end = usize::from_str_radix(end, 16).unwrap();
            if (start..end).contains(&address) {
                return Some(&rest[..3]);
            }
        }
        None
    }

    #[test]
    fn the_page_below_the_stack_cannot_be_touched() {
        let forker = Forker::new().unwrap();
        let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
        let start = forker.mapping as usize;
        assert_eq!(access_at(&maps, start + page_size() - 1), Some("---"));
        assert_eq!(access_at(&maps, start + page_size()), Some("rw-"));
        assert_eq!(access_at(&maps, start + mapping_size() - 1), Some("rw-"));
    }
}
