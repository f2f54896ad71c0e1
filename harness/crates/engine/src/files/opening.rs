//! Opens a file to read it, with errors that name the file.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use harness_base::disk;
use harness_base::text::display_path;
use harness_base::units::Bytes;

/// Opens a file, and returns its size too. A pipe or a device is refused, as reading it could hang.
pub(super) fn open_regular(path: &Path) -> Result<(File, Bytes)> {
    let unreadable = || format!("cannot read {}", display_path(path));
    let file = disk::open_without_waiting(path).with_context(unreadable)?;
    let metadata = file.metadata().with_context(unreadable)?;
    ensure!(metadata.is_file(), "{} is not a regular file", display_path(path));
    Ok((file, Bytes(metadata.len())))
}
