//! Makes temporary files and folders, and tells a folder that is in use from an abandoned one.
//!
//! A process holds its folder by a lock on it, which the system releases however the process ends.

use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use super::access::{NEW_FILE_MODE, OWNER_ONLY};

/// A builder of temporary folders that only this user can enter.
pub(crate) fn private_builder() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(OWNER_ONLY));
    builder
}

/// A builder of temporary files with the permissions that any new file of this user's would have.
pub(crate) fn ordinary_builder() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(NEW_FILE_MODE));
    builder
}

/// Marks a folder as in use for as long as the returned file is open. Returns `None` if another
/// process has removed the folder.
pub(crate) fn hold_folder(path: &Path) -> io::Result<Option<File>> {
    let folder = match File::open(path) {
        Ok(folder) => folder,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
    };
    // A failure is harmless: on a file system with no locks, `remove_if_abandoned` cannot get its
    // lock either, and so removes nothing.
    _ = folder.lock();
    // Another process may have had the lock first, and removed the folder while this one waited.
    if !path.exists() {
        return Ok(None);
    }
    Ok(Some(folder))
}

/// Calls `remove` on a folder if it is this user's and no process [holds](hold_folder) it.
pub(crate) fn remove_if_abandoned(path: &Path, metadata: &Metadata, remove: impl FnOnce(&Path)) {
    if metadata.uid() == rustix::process::geteuid().as_raw()
        && let Ok(folder) = File::open(path)
        && folder.try_lock().is_ok()
    {
        remove(path);
    }
}
