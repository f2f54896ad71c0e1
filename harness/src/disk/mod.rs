//! Changes to the disk that leave nothing half done, and noticing changes that others make.

mod remove;
mod stamps;
mod temporary;
mod whole;

use std::path::Path;

pub use remove::remove;
pub use stamps::Stamps;
pub use temporary::Temporary;
pub use whole::{Additions, check_writable, replace};

/// For a process that is about to exit without unwinding. It waits for a write to the user's
/// files to end, removes every temporary folder, and lets no more of either begin.
pub fn abandon() {
    let (turn, live) = (whole::turn(), temporary::live());
    live.iter().for_each(|folder| _ = remove(folder));
    std::mem::forget((turn, live));
}

pub fn is_empty_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() == 0)
}
