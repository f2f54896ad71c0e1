//! Temporary folders that the next run clears if this one is killed.
//!
//! A process holds each of its folders open, so a folder that nothing holds has been abandoned.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::remove::remove;
use crate::sys;

/// How the name of every temporary folder begins.
const PREFIX: &str = ".harness-temporary-";

/// A temporary folder of this process that has not been removed yet.
pub(super) struct LiveFolder {
    pub(super) path: PathBuf,
    /// While this is open, no other harness takes the folder for an abandoned one.
    pub(super) hold: File,
}

/// Locks the list of this process's temporary folders.
pub(super) fn lock_live_folders() -> MutexGuard<'static, Vec<LiveFolder>> {
    static LIVE_FOLDERS: Mutex<Vec<LiveFolder>> = Mutex::new(Vec::new());
    LIVE_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A private folder that is removed, with all that is in it, when this value is dropped.
pub struct TempFolder {
    path: PathBuf,
}

impl TempFolder {
    /// Makes an empty folder with a random name in `parent`.
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let mut live_folders = lock_live_folders();
        loop {
            let folder = sys::private_builder().prefix(PREFIX).tempdir_in(parent)?;
            // `keep` stops `tempfile` from removing the folder, which `Drop` does here instead.
            let path = folder.keep();
            match sys::hold_folder(&path) {
                Ok(Some(hold)) => {
                    live_folders.push(LiveFolder { path: path.clone(), hold });
                    return Ok(Self { path });
                }
                // Another harness swept the folder away before it was held.
                Ok(None) => continue,
                Err(error) => {
                    fs::remove_dir(&path)?;
                    return Err(error);
                }
            }
        }
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes the temporary folders in `parent` that this user's killed runs left behind.
    pub fn sweep(parent: &Path) {
        let Ok(entries) = fs::read_dir(parent) else {
            return;
        };
        for entry in entries.flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
                && let Ok(metadata) = entry.metadata()
                && metadata.is_dir()
            {
                sys::remove_if_abandoned(&entry.path(), &metadata, |path| _ = remove(path));
            }
        }
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        // Taking the folder off the list closes its handle, without which Windows cannot remove it.
        // The list stays locked to the end, so that an exit does not leave the folder half removed.
        let mut live_folders = lock_live_folders();
        live_folders.retain(|folder| folder.path != self.path);
        _ = remove(&self.path);
    }
}
