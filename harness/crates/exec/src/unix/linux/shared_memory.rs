//! Gives a confined program a `/dev/shm` of its own, where named semaphores and shared memory live.
//!
//! The program gets a mount namespace in which its scratch folder is mounted there too. So Landlock
//! lets it write there, and what it leaves is counted and removed with its other files.

use std::ffi::CStr;
use std::{io, ptr};

use rustix::fs::{Mode, OFlags};
use rustix::process::{getegid, geteuid};

use crate::sys::check;

const SHARED_MEMORY: &CStr = c"/dev/shm";

pub struct SharedMemory {
    /// The lines that map this user and group to themselves in a user namespace.
    user_map: String,
    group_map: String,
}

impl SharedMemory {
    pub fn new() -> Self {
        let [user_map, group_map] =
            [geteuid().as_raw(), getegid().as_raw()].map(|id| format!("{id} {id} 1"));
        Self { user_map, group_map }
    }

    /// Whether the mount would hide something that this word of a command names.
    pub fn would_hide(word: &CStr) -> bool {
        memchr::memmem::find(word.to_bytes(), SHARED_MEMORY.to_bytes()).is_some()
    }

    /// Mounts the folder for the calling process. The child calls this between vfork and exec. It
    /// fails where the kernel gives an ordinary user no namespace, or no rights in one.
    pub fn mount(&self, folder: &CStr) -> io::Result<()> {
        // SAFETY: `unshare` takes only flags. The process has one thread, and these flags leave its
        // memory and its descriptors as they are.
        let unshare = |flags| check(unsafe { libc::unshare(flags) });
        // Root needs no user namespace, and in one could no longer read other users' files.
        if unshare(libc::CLONE_NEWNS).is_err() {
            unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNS)?;
            for (file, text) in [
                (c"/proc/self/uid_map", self.user_map.as_str()),
                (c"/proc/self/setgroups", "deny"),
                (c"/proc/self/gid_map", &self.group_map),
            ] {
                rustix::io::write(
                    rustix::fs::open(file, OFlags::WRONLY, Mode::empty())?,
                    text.as_bytes(),
                )?;
            }
        }
        let mount = |source: &CStr, target: &CStr, flags| {
            // SAFETY: both strings end in NUL, and these flags need no type and no data.
            check(unsafe {
                libc::mount(source.as_ptr(), target.as_ptr(), ptr::null(), flags, ptr::null())
            })
        };
        // Without this, the mount could spread to the rest of the system.
        mount(c"none", c"/", libc::MS_REC | libc::MS_SLAVE)?;
        mount(folder, SHARED_MEMORY, libc::MS_BIND).map(drop)
    }
}
