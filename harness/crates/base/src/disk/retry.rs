//! Tries a change to a file again while another program has the file open.
//!
//! On Windows, a file that is open elsewhere often cannot be renamed, removed or written. Virus
//! scanners and indexers open every new file for a moment. On Unix nothing is ever tried twice.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use crate::sys;

const FIRST_PAUSE: Duration = Duration::from_millis(1);
/// How many times to pause and try again before an error is returned. Each pause is twice the last,
/// so all of them together take about a second.
const MOST_PAUSES: u32 = 10;

/// Calls `attempt`, and calls it again for up to about a second while its error may only mean that
/// another program has a file open.
pub fn patiently<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_while(sys::may_be_in_use, attempt)
}

/// Calls `attempt` until it succeeds, its error is not a temporary one, or the pauses are used up.
fn retry_while<T>(
    is_temporary: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    let mut pause = FIRST_PAUSE;
    for _ in 0..MOST_PAUSES {
        match attempt() {
            Err(error) if is_temporary(&error) => thread::sleep(pause),
            result => return result,
        }
        pause *= 2;
    }
    attempt()
}

/// Creates a file in place of any old one. The old file is removed and not truncated, because
/// truncating it would make ext4 flush it to the disk.
pub fn create_anew(path: &Path, is_executable: bool) -> io::Result<File> {
    patiently(|| {
        let removed = fs::remove_file(path);
        let created = sys::create_new(path, is_executable);
        if created.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists) {
            // The old file is still there, so the useful error is why it could not be removed.
            removed?;
        }
        created
    })
}

/// Like [`fs::rename`], but waits for another program to close the file.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // A folder in the way gives the same error as a file in use, and is not worth waiting for.
    let is_temporary = |error: &io::Error| sys::may_be_in_use(error) && !to.is_dir();
    retry_while(is_temporary, || fs::rename(from, to))
}
