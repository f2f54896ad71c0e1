//! Temporary folders that the next run clears if this one is killed.
//!
//! Each is locked for as long as its owner lives, so one that can be locked has been abandoned.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

const PREFIX: &str = ".harness-temporary-";

pub struct Temporary {
    path: PathBuf,
    _lock: File,
}

impl Temporary {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        loop {
            let path = tempfile::Builder::new()
                .prefix(PREFIX)
                .permissions(Permissions::from_mode(0o700))
                .tempdir_in(parent)?
                .keep();
            // Another harness may have swept it away before it was locked.
            match File::open(&path) {
                Ok(lock) => {
                    // Where a file system has no locks, nothing is swept either.
                    _ = lock.lock();
                    if path.exists() {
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

    /// Removes the user's abandoned folders.
    pub fn sweep(parent: &Path) {
        let ours =
            fs::read_dir(parent).into_iter().flatten().flatten().filter(|entry| {
                entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            });
        for entry in ours.filter(|entry| {
            entry.metadata().is_ok_and(|folder| {
                folder.is_dir() && folder.uid() == rustix::process::geteuid().as_raw()
            })
        }) {
            if let Some(_lock) =
                File::open(entry.path()).ok().filter(|lock| lock.try_lock().is_ok())
            {
                _ = remove(&entry.path());
            }
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        _ = remove(&self.path);
    }
}

/// Removes whatever is at `path`, even if a program made parts of it read-only.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            unlock(path).and_then(|()| fs::remove_dir_all(path))
        }
        other => other,
    }
}

fn unlock(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            unlock(&entry.path())?;
        }
    }
    Ok(())
}
