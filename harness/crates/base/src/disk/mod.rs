//! Changes to the disk that leave nothing half done, and noticing changes that others make.
//!
//! What differs between systems is in `sys`, which is one folder for each family of systems.

mod ignored;
mod names;
mod patience;
mod remove;
mod stamps;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs", allow(unsafe_code))]
mod sys;
mod temp_folder;
mod write;

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::units::Bytes;
pub use ignored::is_ignored_name;
pub use names::check_names;
pub use patience::{create_anew, patiently, rename};
pub use remove::remove;
pub use stamps::{FileStamps, are_unchanged_since};
pub use sys::{
    NULL_DEVICE, TEMP_VARIABLE, check_write_access, create_new, identity, is_executable,
    is_usable_folder, open_to_mark, open_without_waiting, path_from_bytes, user_caches,
    user_settings,
};
pub use temp_folder::TempFolder;
pub use write::{NewFiles, check_writable, replace};

/// With less than this free, a program's write has most likely failed.
const FULL_DISK: Bytes = Bytes::from_kib(256);

/// Tells a file from every other that exists at the same time, and from itself before a change.
#[derive(Clone, Copy, Hash)]
pub struct FileIdentity {
    device: u64,
    number: u64,
    /// When it was last written, renamed or replaced, or the latest time that this may have been.
    /// Unlike the time of modification, copying and unpacking do not set it back.
    pub changed: SystemTime,
}

pub trait RealPath {
    /// The absolute path with no link in it, in a form that other programs take.
    fn real(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real(&self) -> io::Result<PathBuf> {
        sys::real_path(self)
    }
}

/// Cleans up for a process that is about to exit without unwinding. It waits for any write to the
/// user's files to end, and removes every temporary folder. Both locks stay held, so no other
/// write or folder can begin.
pub fn clean_up_before_exit() {
    let (write_lock, mut folders) = (write::write_lock(), temp_folder::live());
    folders.drain(..).map(|(folder, _held)| folder).for_each(|folder| _ = remove(&folder));
    std::mem::forget((write_lock, folders));
}

/// Whether the disk that holds this folder has run out of room.
pub fn is_full(folder: &Path) -> bool {
    sys::free_space(folder).is_some_and(|free| free < FULL_DISK)
}

/// Whether a file can be renamed from one of these folders into the other.
pub fn is_same_device(first: &Path, second: &Path) -> bool {
    let device = |folder: &Path| Some(identity(folder, &folder.metadata().ok()?)?.device);
    device(first) == device(second)
}

/// Whether every program can open this path. On Windows, C and Java get their arguments in the
/// system's code page, which may lack any letter but ASCII.
pub fn suits_every_program(path: &Path) -> bool {
    !cfg!(windows) || path.as_os_str().is_ascii()
}

pub fn is_empty_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() == 0)
}
