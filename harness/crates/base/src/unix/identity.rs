//! Which file a path leads to, and when it last changed.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::file_identity::FileIdentity;

/// The most by which a file's recorded time may be too early. Some file systems round times down to
/// whole seconds, and some to even ones.
const COARSEST_ROUNDING: Duration = Duration::from_secs(2);

/// The identity of the file at a path, given that path's metadata. On Unix the metadata is enough,
/// so this never returns `None`.
pub fn identity(_path: &Path, metadata: &Metadata) -> Option<FileIdentity> {
    let seconds = metadata.ctime().max(0) as u64;
    let nanoseconds = metadata.ctime_nsec() as u32;
    let mut changed = SystemTime::UNIX_EPOCH + Duration::new(seconds, nanoseconds);
    if nanoseconds == 0 {
        // The time looks rounded, so the change may have come later than it says.
        changed += COARSEST_ROUNDING;
    }
    Some(FileIdentity { device: metadata.dev(), number: metadata.ino(), changed })
}
