//! Ways to open a file that need the system's own flags.

use std::fs::File;
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use super::access::{NEW_FILE_MODE, NEW_PROGRAM_MODE};

/// Creates a file to write, and fails if the path is taken.
pub fn create_new(path: &Path, is_executable: bool) -> io::Result<File> {
    let mode = if is_executable { NEW_PROGRAM_MODE } else { NEW_FILE_MODE };
    File::options().write(true).create_new(true).mode(mode).open(path)
}

/// Opens a file to read. If a pipe has taken the file's place, this does not wait for a writer.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

/// Opens a file to read it and to set its times, by which the cache marks an entry as used.
pub fn open_to_mark(path: &Path) -> io::Result<File> {
    File::open(path)
}
