//! Changes to the disk that leave nothing half done, and noticing changes that others make.
//!
//! What differs between systems is in `sys`, which is one folder for each family of systems.

mod remove;
mod stamps;
#[cfg_attr(unix, path = "unix/mod.rs")]
mod sys;
mod temp_folder;
mod write;

use std::path::Path;

pub use remove::remove;
pub use stamps::{FileStamps, are_unchanged_since};
pub use sys::{
    NULL_DEVICE, change_time, check_write_access, create_new, file_id, is_executable, is_full,
    is_same_device, is_usable_folder, open_without_waiting, path_from_bytes,
};
pub use temp_folder::TempFolder;
pub use write::{NewFiles, check_writable, replace};

/// Cleans up for a process that is about to exit without unwinding. It waits for any write to the
/// user's files to end, and removes every temporary folder. Both locks stay held, so no other
/// write or folder can begin.
pub fn clean_up_before_exit() {
    let (write_lock, folders) = (write::write_lock(), temp_folder::live());
    folders.iter().for_each(|folder| _ = remove(folder));
    std::mem::forget((write_lock, folders));
}

pub fn is_empty_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() == 0)
}
