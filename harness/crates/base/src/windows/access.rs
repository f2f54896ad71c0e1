//! Permissions, and what else may keep this user from a file or a folder.

use std::fs::{self, Metadata};
use std::io;
use std::path::Path;

use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_DELETE_PENDING, ERROR_DIR_NOT_EMPTY, ERROR_LOCK_VIOLATION,
    ERROR_SHARING_VIOLATION, ERROR_USER_MAPPED_FILE,
};
use windows_sys::Win32::Storage::FileSystem::FILE_ADD_FILE;

use super::open::folder_options;

/// Whether an error may only mean that another program has the file open for a moment.
pub(crate) fn may_be_in_use(error: &io::Error) -> bool {
    let Some(code) = error.raw_os_error() else {
        return false;
    };
    matches!(
        code as u32,
        ERROR_SHARING_VIOLATION
            | ERROR_LOCK_VIOLATION
            | ERROR_ACCESS_DENIED
            | ERROR_USER_MAPPED_FILE
            | ERROR_DELETE_PENDING
            | ERROR_DIR_NOT_EMPTY
    )
}

/// Clears a folder's read-only attribute, so that the folder can be removed.
#[allow(clippy::permissions_set_readonly_false, reason = "on Windows that is only an attribute")]
pub(crate) fn restore_access(folder: &Path) -> io::Result<()> {
    let mut permissions = folder.metadata()?.permissions();
    if !permissions.readonly() {
        return Ok(());
    }
    permissions.set_readonly(false);
    fs::set_permissions(folder, permissions)
}

/// Whether this is a real folder, and not a link.
pub fn is_usable_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir())
}

/// Fails unless this user may add files to the folder.
pub fn check_write_access(folder: &Path) -> io::Result<()> {
    folder_options(FILE_ADD_FILE).open(folder)?;
    Ok(())
}

/// Whether the file's permissions mark it as a program. On Windows they never do, because a file's
/// name says that.
pub fn is_executable(_metadata: &Metadata) -> bool {
    false
}
