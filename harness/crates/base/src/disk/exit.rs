//! Leaves the disk in order when the process exits without running destructors.

use std::mem;

use super::remove::remove;
use super::temp_folder::{LiveFolder, lock_live_folders};
use super::write::lock_writes;

/// Cleans up for a process that is about to exit without unwinding. It waits for any write to the
/// user's files to end, and removes every temporary folder. After it, a thread that tries to begin
/// another write or folder blocks for ever.
pub fn clean_up_before_exit() {
    let writes = lock_writes();
    let mut live_folders = lock_live_folders();
    for LiveFolder { path, hold } in live_folders.drain(..) {
        // `hold` is the open handle that marks the folder as in use. It is closed first, because
        // Windows cannot remove the folder while it is open.
        drop(hold);
        _ = remove(&path);
    }
    // Both locks stay taken until the process ends.
    mem::forget(writes);
    mem::forget(live_folders);
}
