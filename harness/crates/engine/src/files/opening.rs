//! Opens a file to read it, with errors that name the file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::disk;
use harness_base::text::display_path;
use harness_base::units::Bytes;

/// A file that a program can be given in either way: open, as its stdin, or by its path.
pub(crate) struct OpenedFile {
    pub file: File,
    pub path: PathBuf,
}

impl OpenedFile {
    pub fn open(path: PathBuf) -> Result<Self> {
        let (file, _size) = open_regular(&path)?;
        Ok(Self { file, path })
    }
}

/// Whether a regular file is at this very path. A program may leave a pipe or a link in place of a file
/// that it is to write, and reading that would hang, or read something else.
pub(crate) fn is_regular_file(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file())
}

/// Opens a file, and returns its size too. A pipe or a device is refused, as reading it could hang.
pub(super) fn open_regular(path: &Path) -> Result<(File, Bytes)> {
    let file = disk::open_without_waiting(path).with_context(|| cannot_read(path))?;
    let metadata = file.metadata().with_context(|| cannot_read(path))?;
    ensure!(metadata.is_file(), "{} is not a regular file", display_path(path));
    Ok((file, Bytes(metadata.len())))
}

pub(super) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", display_path(path))
}
