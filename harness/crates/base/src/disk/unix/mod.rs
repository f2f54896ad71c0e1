//! What `disk` needs of Linux and macOS. Another system is another folder with these functions.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::disk::FileIdentity;
use crate::units::Bytes;

pub const NULL_DEVICE: &str = "/dev/null";
pub const TEMP_VARIABLE: &str = "TMPDIR";

const OWNER_ONLY: u32 = 0o700;

/// Makes temporary folders that only this user can enter.
pub fn private_builder() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(OWNER_ONLY));
    builder
}

/// Makes temporary files with the permissions that any new file of this user's would have.
pub fn ordinary_builder() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(Permissions::from_mode(0o666));
    builder
}

/// Creates a file, and fails if there is one.
pub fn create_new(path: &Path, is_executable: bool) -> io::Result<File> {
    let mode = if is_executable { 0o777 } else { 0o666 };
    File::options().write(true).create_new(true).mode(mode).open(path)
}

/// Opens a file to read. If a pipe has taken the file's place, this does not wait for a writer.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

/// Opens a file to read it and to set its times.
pub fn open_to_mark(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Marks a folder as in use while the file is open. `None` if another process has removed it.
pub fn hold_folder(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        opened => {
            let folder = opened?;
            // A failure is harmless: on a file system with no locks, no folder is taken either.
            _ = folder.lock();
            Ok(path.exists().then_some(folder))
        }
    }
}

/// Calls `remove` on a folder of this user's, if nothing [holds](hold_folder) it.
pub fn remove_if_abandoned(path: &Path, metadata: &Metadata, remove: impl FnOnce(&Path)) {
    if metadata.uid() == rustix::process::geteuid().as_raw()
        && let Ok(folder) = File::open(path)
        && folder.try_lock().is_ok()
    {
        remove(path);
    }
}

/// Here a file that is open can still be renamed, removed and written.
pub fn may_be_in_use(_error: &io::Error) -> bool {
    false
}

/// Lets the owner list, enter and change a folder again.
pub fn restore_access(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(OWNER_ONLY))
}

/// Whether this is a real folder, not a link, that its owner can list, enter and change.
pub fn is_usable_folder(path: &Path) -> bool {
    fs::symlink_metadata(path)
        .is_ok_and(|folder| folder.is_dir() && folder.mode() & OWNER_ONLY == OWNER_ONLY)
}

pub fn check_write_access(path: &Path) -> io::Result<()> {
    Ok(rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?)
}

/// The space that this user may still take on the disk that holds this folder, which is none if
/// that has run out of inodes.
pub fn free_space(folder: &Path) -> Option<Bytes> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    if disk.f_files > 0 && disk.f_favail == 0 {
        return Some(Bytes(0));
    }
    (disk.f_blocks > 0).then(|| Bytes(disk.f_bavail.saturating_mul(disk.f_frsize)))
}

pub fn identity(_path: &Path, metadata: &Metadata) -> Option<FileIdentity> {
    let (seconds, nanoseconds) = (metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
    // Some file systems keep only whole seconds, or even ones.
    let since_1970 = Duration::new(seconds + if nanoseconds == 0 { 2 } else { 0 }, nanoseconds);
    let changed = SystemTime::UNIX_EPOCH + since_1970;
    Some(FileIdentity { device: metadata.dev(), number: metadata.ino(), changed })
}

pub fn is_executable(metadata: &Metadata) -> bool {
    metadata.mode() & 0o100 != 0
}

/// The path with no link in it.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// The folder for this user's caches.
pub fn user_caches() -> Option<PathBuf> {
    user_folder("XDG_CACHE_HOME", ".cache")
}

/// The folder for this user's settings.
pub fn user_settings() -> Option<PathBuf> {
    user_folder("XDG_CONFIG_HOME", ".config")
}

fn user_folder(variable: &str, below_home: &str) -> Option<PathBuf> {
    let named = std::env::var_os(variable).and_then(|folder| std::path::absolute(folder).ok());
    named.or_else(|| Some(std::env::home_dir()?.join(below_home)))
}

/// The path that a compiler printed as these bytes.
pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}
