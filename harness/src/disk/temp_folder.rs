//! Temporary folders that the next run clears if this one is killed.
//!
//! Each is locked for as long as its owner lives, so one that can be locked has been abandoned.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{remove, sys};

const PREFIX: &str = ".harness-temporary-";

/// This process's folders that have not been dropped.
pub(super) fn live() -> MutexGuard<'static, Vec<PathBuf>> {
    static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct TempFolder {
    path: PathBuf,
    _lock: File,
}

impl TempFolder {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let mut live = live();
        loop {
            let path = sys::private_builder().prefix(PREFIX).tempdir_in(parent)?.keep();
            // Another harness may have swept it away before it was locked.
            match File::open(&path) {
                Ok(lock) => {
                    // A failure to lock is harmless: on a file system with no locks, nothing is
                    // swept either.
                    _ = lock.lock();
                    if path.exists() {
                        live.push(path.clone());
                        return Ok(Self { path, _lock: lock });
                    }
                }
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return fs::remove_dir(&path).and(Err(error)),
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes the temporary folders in `parent` that this user's killed runs left behind.
    pub fn sweep(parent: &Path) {
        let is_ours = |entry: &fs::DirEntry| {
            entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
                && entry
                    .metadata()
                    .is_ok_and(|folder| folder.is_dir() && sys::is_owned_by_user(&folder))
        };
        for entry in fs::read_dir(parent).into_iter().flatten().flatten().filter(is_ours) {
            if let Ok(lock) = File::open(entry.path())
                && lock.try_lock().is_ok()
            {
                _ = remove(&entry.path());
            }
        }
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        _ = remove(&self.path);
        live().retain(|path| *path != self.path);
    }
}
