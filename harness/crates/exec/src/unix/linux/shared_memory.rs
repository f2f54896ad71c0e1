//! Gives a confined program a `/dev/shm` of its own, where named semaphores and shared memory live.
//!
//! The program gets a mount namespace in which its scratch folder is also mounted at `/dev/shm`. So
//! Landlock lets it write there, and what it leaves is counted and removed with its other files.
//!
//! The child does the mounting between vfork and exec, so that code must not allocate.

use std::ffi::{CStr, c_int, c_ulong};
use std::{io, ptr};

use rustix::fs::{Mode, OFlags};
use rustix::process::{getegid, geteuid};

use crate::sys::check;

const SHARED_MEMORY: &CStr = c"/dev/shm";

/// What a child needs in order to mount a `/dev/shm` of its own, prepared beforehand.
pub(crate) struct SharedMemory {
    /// The line that maps this user to itself in a user namespace.
    user_map: String,
    /// The line that maps this group to itself in a user namespace.
    group_map: String,
}

impl SharedMemory {
    pub fn new() -> Self {
        Self {
            user_map: map_to_itself(geteuid().as_raw()),
            group_map: map_to_itself(getegid().as_raw()),
        }
    }

    /// Whether a word, a path or a variable of a command mentions the real `/dev/shm`, which the
    /// mount would hide.
    pub fn would_hide(string: &CStr) -> bool {
        memchr::memmem::find(string.to_bytes(), SHARED_MEMORY.to_bytes()).is_some()
    }

    /// Mounts the folder at `/dev/shm`, for the calling process alone. This fails where the kernel
    /// gives an ordinary user no namespace, or no rights in one.
    pub fn mount(&self, folder: &CStr) -> io::Result<()> {
        self.enter_mount_namespace()?;
        // Without this, the next mount could spread to the rest of the system.
        mount(c"none", c"/", libc::MS_REC | libc::MS_SLAVE)?;
        mount(folder, SHARED_MEMORY, libc::MS_BIND)
    }

    fn enter_mount_namespace(&self) -> io::Result<()> {
        // Root needs no user namespace, and in one could no longer read other users' files.
        if enter_namespaces(libc::CLONE_NEWNS).is_ok() {
            return Ok(());
        }
        enter_namespaces(libc::CLONE_NEWUSER | libc::CLONE_NEWNS)?;
        write_setting(c"/proc/self/uid_map", &self.user_map)?;
        // An ordinary user may map a group only after giving up `setgroups`.
        write_setting(c"/proc/self/setgroups", "deny")?;
        write_setting(c"/proc/self/gid_map", &self.group_map)
    }
}

/// A line of `uid_map` or `gid_map`: the first id inside, the first id outside, and how many ids.
fn map_to_itself(id: u32) -> String {
    format!("{id} {id} 1")
}

/// Moves the calling process into new namespaces of these kinds.
fn enter_namespaces(kinds: c_int) -> io::Result<()> {
    // SAFETY: `unshare` takes only flags. The process has one thread, and new namespaces leave its
    // memory and its descriptors as they are.
    check(unsafe { libc::unshare(kinds) })?;
    Ok(())
}

/// Writes to a file of `/proc` in a single call, as the kernel requires.
fn write_setting(path: &CStr, text: &str) -> io::Result<()> {
    let file = rustix::fs::open(path, OFlags::WRONLY, Mode::empty())?;
    rustix::io::write(file, text.as_bytes())?;
    Ok(())
}

/// Calls `mount` with flags that need no type of file system and no data.
fn mount(source: &CStr, target: &CStr, flags: c_ulong) -> io::Result<()> {
    // SAFETY: both strings end in NUL, and the other two pointers may be null.
    let result =
        unsafe { libc::mount(source.as_ptr(), target.as_ptr(), ptr::null(), flags, ptr::null()) };
    check(result)?;
    Ok(())
}
