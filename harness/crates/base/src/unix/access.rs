//! Permissions, and what else may keep this user from a file or a folder.

use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

/// The mode `rwx------`.
pub(super) const OWNER_ONLY: u32 = 0o700;
/// The mode `rw-rw-rw-`, which an ordinary new file has before the umask is applied.
pub(super) const NEW_FILE_MODE: u32 = 0o666;
/// The mode `rwxrwxrwx`, which a new program has before the umask is applied.
pub(super) const NEW_PROGRAM_MODE: u32 = 0o777;
const OWNER_MAY_EXECUTE: u32 = 0o100;

/// Whether an error may only mean that another program has the file open. On Unix none does,
/// because an open file can still be renamed, removed and written.
pub(crate) fn may_be_in_use(_error: &io::Error) -> bool {
    false
}

/// Lets the owner list, enter and change a folder again.
pub(crate) fn restore_access(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(OWNER_ONLY))
}

/// Whether this is a real folder, not a link, that its owner can list, enter and change.
pub fn is_usable_folder(path: &Path) -> bool {
    let Ok(metadata) = fs::symlink_metadata(path) else {
        return false;
    };
    metadata.is_dir() && metadata.mode() & OWNER_ONLY == OWNER_ONLY
}

/// Fails unless this user may add files to the folder.
pub fn check_write_access(folder: &Path) -> io::Result<()> {
    rustix::fs::access(folder, rustix::fs::Access::WRITE_OK)?;
    Ok(())
}

/// Whether the file's permissions let its owner run it.
pub fn is_executable(metadata: &Metadata) -> bool {
    metadata.mode() & OWNER_MAY_EXECUTE != 0
}
