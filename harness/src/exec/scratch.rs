//! The folders that programs run in.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::disk::{self, Temporary};
use crate::units::Bytes;

/// More files than this, or folders nested deeper, are too much output whatever their size.
pub const MOST_FILES: usize = 10_000;
pub const DEEPEST_FOLDER: usize = 64;

/// One temporary folder that holds all that a harness process needs for a while.
pub struct Scratch {
    root: Temporary,
    places_given: AtomicUsize,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let parent = std::path::absolute(std::env::temp_dir())?;
        Temporary::sweep(&parent);
        let root = Temporary::new_in(&parent).with_context(|| {
            format!(
                "cannot make a scratch folder in {}; set TMPDIR to a writable folder",
                parent.display()
            )
        })?;
        Ok(Self { root, places_given: AtomicUsize::new(0) })
    }

    /// A path of its own inside this folder. Nothing is there yet.
    pub fn place(&self) -> PathBuf {
        self.root.path().join(self.places_given.fetch_add(1, Ordering::Relaxed).to_string())
    }
}

/// Leaves an empty folder at `path`, whatever a program did to it.
pub(super) fn empty(path: &Path) -> io::Result<()> {
    disk::remove(path)?;
    fs::create_dir(path)
}

pub(super) enum Contents {
    /// As empty and usable as a new folder.
    Fresh,
    Files(Bytes),
    Sprawl,
}

pub(super) fn contents(path: &Path) -> Contents {
    let is_usable = fs::symlink_metadata(path)
        .is_ok_and(|folder| folder.is_dir() && folder.permissions().mode() & 0o700 == 0o700);
    if is_usable && fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none()) {
        return Contents::Fresh;
    }
    let mut total = 0u64;
    for (count, entry) in WalkDir::new(path).min_depth(1).into_iter().flatten().enumerate() {
        if count == MOST_FILES || entry.depth() > DEEPEST_FOLDER {
            return Contents::Sprawl;
        }
        let file = entry.metadata().ok().filter(|file| file.is_file());
        total = total.saturating_add(file.map_or(0, |file| file.len()));
    }
    Contents::Files(Bytes(total))
}
