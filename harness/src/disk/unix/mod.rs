//! What `disk` needs of Linux and macOS. Another system is another folder with these functions.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::units::Bytes;

pub const NULL_DEVICE: &str = "/dev/null";

/// With less than this free, a program's write has most likely failed.
const FULL_DISK: Bytes = Bytes::from_kib(256);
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

pub fn is_owned_by_user(metadata: &Metadata) -> bool {
    metadata.uid() == rustix::process::geteuid().as_raw()
}

/// Whether a file can be renamed from one of these folders into the other.
pub fn is_same_device(first: &Path, second: &Path) -> bool {
    let device = |folder: &Path| folder.metadata().ok().map(|folder| folder.dev());
    device(first) == device(second)
}

/// Whether the disk that holds this folder has run out of space or of inodes.
pub fn is_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        let lacks_space = disk.f_bavail.saturating_mul(disk.f_frsize) < FULL_DISK.0;
        (disk.f_blocks > 0 && lacks_space) || (disk.f_files > 0 && disk.f_favail == 0)
    })
}

/// When a file was last written, renamed or replaced. Unlike the time of modification, no program
/// can set this back. Where a file system keeps only whole seconds, or even ones, this is the latest
/// time that it may have been.
pub fn change_time(metadata: &Metadata) -> SystemTime {
    let (seconds, nanoseconds) = (metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH
        + Duration::new(seconds + if nanoseconds == 0 { 2 } else { 0 }, nanoseconds)
}

/// Tells a file from every other that exists at the same time.
pub fn file_id(metadata: &Metadata) -> (u64, u64) {
    (metadata.dev(), metadata.ino())
}

pub fn is_executable(metadata: &Metadata) -> bool {
    metadata.mode() & 0o100 != 0
}

/// The path that a compiler printed as these bytes.
pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}
