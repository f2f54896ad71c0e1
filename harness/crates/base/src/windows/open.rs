//! Ways to open a file that need the system's own flags.

use std::fs::{File, OpenOptions};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use windows_sys::Win32::Foundation::GENERIC_READ;
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_BACKUP_SEMANTICS, FILE_WRITE_ATTRIBUTES};

/// Creates a file to write, and fails if the path is taken. On Windows the file's name alone says
/// whether it is a program.
pub fn create_new(path: &Path, _is_executable: bool) -> io::Result<File> {
    File::create_new(path)
}

/// Opens a file to read. On Windows no pipe can take a file's place, so this never waits.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Opens a file to read it and to set its times, by which the cache marks an entry as used.
pub fn open_to_mark(path: &Path) -> io::Result<File> {
    File::options().access_mode(GENERIC_READ | FILE_WRITE_ATTRIBUTES).open(path)
}

/// Options that open a folder, with these access rights.
pub(super) fn folder_options(access: u32) -> OpenOptions {
    let mut options = File::options();
    options.access_mode(access).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    options
}
