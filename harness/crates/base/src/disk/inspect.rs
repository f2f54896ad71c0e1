//! Questions about a path and the disk that it lies on.

use std::io;
use std::path::{Path, PathBuf};

use crate::sys;
use crate::units::Bytes;

/// A disk with less free space than this counts as full, because a program's write to it has most
/// likely failed. The value is a rule of thumb.
const LEAST_FREE_SPACE: Bytes = Bytes::from_kib(256);

/// Gives [`Path`] a method to use in place of `canonicalize`, whose result on Windows begins with a
/// `\\?\` that compilers do not take.
pub trait RealPath {
    /// The absolute path with no link in it, in a form that other programs take.
    fn real(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real(&self) -> io::Result<PathBuf> {
        sys::real_path(self)
    }
}

/// Whether the disk that holds this folder has run out of room.
pub fn is_full(folder: &Path) -> bool {
    sys::free_space(folder).is_some_and(|free| free < LEAST_FREE_SPACE)
}

/// Whether a file can be renamed from one of these folders into the other.
pub fn is_same_device(first: &Path, second: &Path) -> bool {
    device_of(first) == device_of(second)
}

fn device_of(folder: &Path) -> Option<u64> {
    let metadata = folder.metadata().ok()?;
    let identity = sys::identity(folder, &metadata)?;
    Some(identity.device)
}

/// Whether the file exists and has no content.
pub fn is_empty_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() == 0)
}
