//! How much room is left on a disk.

use std::path::Path;

use crate::units::Bytes;

/// The space that this user may still take on the disk that holds this folder, which is zero if the
/// disk has run out of inodes. Returns `None` if the file system does not say.
pub(crate) fn free_space(folder: &Path) -> Option<Bytes> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    // A file system that does not count its inodes or its blocks gives 0 as their total.
    let is_out_of_inodes = disk.f_files > 0 && disk.f_favail == 0;
    if is_out_of_inodes {
        return Some(Bytes(0));
    }
    if disk.f_blocks == 0 {
        return None;
    }
    Some(Bytes(disk.f_bavail.saturating_mul(disk.f_frsize)))
}
