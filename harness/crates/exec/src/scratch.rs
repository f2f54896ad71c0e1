//! The folders that programs run in.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use anyhow::{Context, Result};
use harness_base::disk::{self, TEMP_VARIABLE, TempFolder};
use harness_base::units::Bytes;
use walkdir::WalkDir;

/// More files than this, or folders nested deeper, are too much output whatever their size.
pub const MOST_FILES: usize = 10_000;
pub const DEEPEST_FOLDER: usize = 64;

/// One temporary folder that holds all that a harness process needs for a while.
pub struct Scratch {
    root: TempFolder,
    paths_given: AtomicUsize,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let parent = std::path::absolute(std::env::temp_dir())?;
        TempFolder::sweep(&parent);
        let root = TempFolder::new_in(&parent).with_context(|| {
            format!(
                "cannot make a scratch folder in {}; set {TEMP_VARIABLE} to a writable folder",
                parent.display()
            )
        })?;
        Ok(Self { root, paths_given: AtomicUsize::new(0) })
    }

    pub fn path(&self) -> &Path {
        self.root.path()
    }

    /// A path inside this folder that no other caller gets. Nothing is there yet.
    pub fn new_path(&self) -> PathBuf {
        self.root.path().join(self.paths_given.fetch_add(1, Ordering::Relaxed).to_string())
    }
}

/// Leaves an empty folder at `path`, whatever a program did to it.
pub(super) fn empty(path: &Path) -> io::Result<()> {
    // The folder itself stays if it can. On Windows, one that another program has open is not gone
    // until that has closed it.
    if disk::is_usable_folder(path) {
        return fs::read_dir(path)?.try_for_each(|entry| disk::remove(&entry?.path()));
    }
    disk::remove(path)?;
    fs::create_dir(path)
}

pub(super) enum FolderContents {
    /// As empty and usable as a new folder.
    Fresh,
    Files(Bytes),
    TooManyFiles,
}

pub(super) fn contents(path: &Path) -> FolderContents {
    if disk::is_usable_folder(path)
        && fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none())
    {
        return FolderContents::Fresh;
    }
    let mut total = 0u64;
    for (count, entry) in WalkDir::new(path).min_depth(1).into_iter().flatten().enumerate() {
        if count == MOST_FILES || entry.depth() > DEEPEST_FOLDER {
            return FolderContents::TooManyFiles;
        }
        // On Windows, a listing has the size that an open file had when it was opened.
        let file = entry.path().symlink_metadata().ok().filter(|file| file.is_file());
        total = total.saturating_add(file.map_or(0, |file| file.len()));
    }
    FolderContents::Files(Bytes(total))
}
