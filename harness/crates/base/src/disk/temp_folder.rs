//! Temporary folders that the next run clears if this one is killed.
//!
//! Each is held open for as long as its owner lives, so one that is not has been abandoned.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{remove, sys};

const PREFIX: &str = ".harness-temporary-";

/// This process's folders that have not been dropped.
pub(super) fn live() -> MutexGuard<'static, Vec<(PathBuf, File)>> {
    static LIVE: Mutex<Vec<(PathBuf, File)>> = Mutex::new(Vec::new());
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct TempFolder {
    path: PathBuf,
}

impl TempFolder {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let mut live = live();
        loop {
            let path = sys::private_builder().prefix(PREFIX).tempdir_in(parent)?.keep();
            match sys::hold_folder(&path) {
                Ok(Some(held)) => {
                    live.push((path.clone(), held));
                    return Ok(Self { path });
                }
                // Another harness has swept it away before it was held.
                Ok(None) => {}
                Err(error) => return fs::remove_dir(&path).and(Err(error)),
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes the temporary folders in `parent` that this user's killed runs left behind.
    pub fn sweep(parent: &Path) {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        for entry in
            entries.filter(|it| it.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()))
        {
            if let Some(folder) = entry.metadata().ok().filter(fs::Metadata::is_dir) {
                sys::remove_if_abandoned(&entry.path(), &folder, |path| _ = remove(path));
            }
        }
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        // Windows removes no folder that is held. The list stays locked meanwhile, so that an exit
        // does not leave this one half removed.
        let mut live = live();
        live.retain(|(path, _)| *path != self.path);
        _ = remove(&self.path);
    }
}
