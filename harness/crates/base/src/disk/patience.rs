//! Waits for another program to let go of a file.
//!
//! On Windows, a file that is open elsewhere often cannot be renamed, removed or written. Virus
//! scanners and indexers open every new file for a moment.

use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

use super::sys;

/// Each pause is twice the last, so all of them together are about a second.
const PAUSES: u32 = 10;

/// Tries again for as long as the error may pass, and there is time. On Unix no such error does.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in 0..PAUSES {
        match attempt() {
            Err(error) if sys::may_be_in_use(&error) => {
                thread::sleep(Duration::from_millis(1 << pause))
            }
            result => return result,
        }
    }
    attempt()
}

/// Makes a new file in place of any old one. Truncating the old one would have ext4 flush it to disk.
pub fn create_anew(path: &Path, is_executable: bool) -> io::Result<fs::File> {
    patiently(|| {
        let removed = fs::remove_file(path);
        // If the old one is still there, why it could not be removed is the cause.
        sys::create_new(path, is_executable).map_err(|error| match removed {
            Err(cause) if error.kind() == io::ErrorKind::AlreadyExists => cause,
            _ => error,
        })
    })
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // A folder in the way gives the same error as a file in use, and is not worth waiting for.
    patiently(|| match fs::rename(from, to) {
        Err(error) if to.is_dir() => Ok(Err(error)),
        result => result.map(Ok),
    })?
}
