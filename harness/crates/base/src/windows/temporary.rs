//! Makes temporary files and folders, and tells a folder that is in use from an abandoned one.
//!
//! A process holds its folder by keeping it open in a way that forbids deleting or renaming it.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_LIST_DIRECTORY, FILE_SHARE_READ, FILE_SHARE_WRITE,
};

use super::open::folder_options;

/// A builder of temporary folders that only this user can enter. It needs no settings: a new folder
/// takes its parent's permissions, and the user's temporary folder is private.
pub(crate) fn private_builder() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

/// A builder of temporary files with the permissions that any new file of this user's would have.
pub(crate) fn ordinary_builder() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

/// Marks a folder as in use for as long as the returned file is open. Returns `None` if another
/// process is removing the folder, or has done so.
pub(crate) fn hold_folder(path: &Path) -> io::Result<Option<File>> {
    let all_but_delete = FILE_SHARE_READ | FILE_SHARE_WRITE;
    match folder_options(FILE_LIST_DIRECTORY).share_mode(all_but_delete).open(path) {
        Ok(folder) => Ok(Some(folder)),
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Calls `remove` on a folder if no process [holds](hold_folder) it.
///
/// The folder is renamed first. That fails if it is held, and it keeps a process that has only just
/// made the folder from taking hold of it during the removal.
pub(crate) fn remove_if_abandoned(path: &Path, _metadata: &Metadata, remove: impl FnOnce(&Path)) {
    // `x` is renamed to `x.taken`. If a removal was cut short, the folder is `x.taken` already, and
    // is renamed to `x`, so that the new name always differs from the old.
    let extension = if path.extension().is_some() { "" } else { "taken" };
    let renamed = path.with_extension(extension);
    if fs::rename(path, &renamed).is_ok() {
        remove(&renamed);
    }
}
