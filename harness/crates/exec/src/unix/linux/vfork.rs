//! Starts children as vfork does, which spares copying the page tables.

use std::convert::Infallible;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicI32, Ordering};
use std::{io, ptr};

use rustix::mm::{self, MapFlags, MprotectFlags, ProtFlags};
use rustix::param::page_size;
use rustix::process::Pid;

use crate::sys::check;
use crate::sys::reap::reap;

const STACK_SIZE: usize = 64 << 10;

pub struct Forker {
    /// A guard page, and above it the stack that a child runs on until `exec`. The child shares the
    /// supervisor's memory, so an overflow must end it and not overwrite anything.
    mapping: *mut c_void,
}

/// What the parent and the child both see.
struct SharedState<'a> {
    become_program: &'a dyn Fn() -> io::Result<Infallible>,
    errno: AtomicI32,
}

fn mapping_size() -> usize {
    page_size() + STACK_SIZE
}

impl Forker {
    pub fn new() -> io::Result<Self> {
        let (access, flags) =
            (ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE | MapFlags::STACK);
        // SAFETY: the kernel chooses the address, so no existing memory is replaced.
        let mapping =
            unsafe { mm::mmap_anonymous(ptr::null_mut(), mapping_size(), access, flags) }?;
        let forker = Self { mapping };
        // SAFETY: this is the lowest page of the new mapping, which nothing uses.
        unsafe { mm::mprotect(forker.mapping, page_size(), MprotectFlags::empty()) }?;
        Ok(forker)
    }

    /// Runs `become_program` in a new child, where it must call `exec` or return an error.
    ///
    /// # Safety
    ///
    /// This process must have one thread and no signal handlers, and `become_program` must not
    /// allocate or unwind.
    pub unsafe fn start(
        &mut self,
        become_program: &dyn Fn() -> io::Result<Infallible>,
    ) -> io::Result<Pid> {
        extern "C" fn child(shared: *mut c_void) -> c_int {
            // SAFETY: the parent is suspended, and keeps this alive until exec or exit.
            let shared = unsafe { &*shared.cast::<SharedState<'_>>() };
            let Err(error) = (shared.become_program)();
            shared.errno.store(error.raw_os_error().unwrap_or(libc::EIO), Ordering::Relaxed);
            127
        }

        let shared = SharedState { become_program, errno: AtomicI32::new(0) };
        let top = self.mapping.wrapping_byte_add(mapping_size());
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the child runs on a stack of its own, and the caller promises that nothing else
        // touches the memory meanwhile.
        let id = check(unsafe {
            libc::clone(child, top, flags, (&raw const shared).cast_mut().cast())
        })?;
        let child = Pid::from_raw(id).ok_or(io::ErrorKind::InvalidData)?;
        match shared.errno.load(Ordering::Relaxed) {
            0 => Ok(child),
            errno => reap(child).and(Err(io::Error::from_raw_os_error(errno))),
        }
    }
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

    #[test]
    fn the_page_below_the_stack_cannot_be_touched() {
        let forker = Forker::new().unwrap();
        let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
        let access_at = |offset: usize| {
            maps.lines().find_map(|line| {
                let (range, rest) = line.split_once(' ')?;
                let (start, end) = range.split_once('-')?;
                let [start, end] = [start, end].map(|hex| usize::from_str_radix(hex, 16).unwrap());
                (start..end).contains(&(forker.mapping as usize + offset)).then(|| &rest[..3])
            })
        };
        let offsets = [page_size() - 1, page_size(), mapping_size() - 1];
        assert_eq!(offsets.map(access_at), ["---", "rw-", "rw-"].map(Some));
    }
}
