//! Tells from a file's metadata that it has not changed, which saves reading it again.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use harness_base::{Fingerprint, disk};

/// A file's times come from a clock that ticks. Within this long of a change, a second change might
/// get the same times.
const CLOCK_TICK: Duration = Duration::from_millis(50);

/// A fingerprint of the identity, size and time of change of a file or a folder. While that stays the
/// same, so does the content. Something that has only just changed has no stamp.
pub(super) fn stamp(path: &Path, metadata: &Metadata) -> Option<Fingerprint> {
    let identity = disk::identity(path, metadata)?;
    if identity.changed + CLOCK_TICK >= SystemTime::now() {
        return None;
    }
    Some(Fingerprint::of(&(identity, metadata.len())))
}
