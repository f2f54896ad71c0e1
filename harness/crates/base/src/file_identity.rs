//! What tells one file on the disk from another, whatever their paths.

use std::time::SystemTime;

/// Tells a file from every other that exists at the same time, and from itself before a change.
#[derive(Clone, Copy, Hash)]
pub struct FileIdentity {
    /// The device or volume that holds the file.
    pub(crate) device: u64,
    /// The file's number on that device: its inode on Unix, and its file index on Windows.
    pub(crate) number: u64,
    /// When the file was last written, renamed or replaced, or the latest time that this may have
    /// been. Unlike the time of modification, copying and unpacking do not set it back.
    pub changed: SystemTime,
}
