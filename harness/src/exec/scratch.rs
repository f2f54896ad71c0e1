//! The folders that programs run in.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

/// One temporary folder that holds all that a harness process needs for a while.
pub struct Scratch {
    root: PathBuf,
    folders_made: AtomicUsize,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let parent = std::path::absolute(std::env::temp_dir())?;
        let root = tempfile::Builder::new()
            .prefix("harness-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(&parent)
            .with_context(|| {
                format!(
                    "cannot make a scratch folder in {}; set TMPDIR to a writable folder",
                    parent.display()
                )
            })?;
        Ok(Self { root: root.keep(), folders_made: AtomicUsize::new(0) })
    }

    /// A new empty folder inside this one.
    pub fn folder(&self) -> Result<PathBuf> {
        let path = self.root.join(self.folders_made.fetch_add(1, Ordering::Relaxed).to_string());
        fs::create_dir(&path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = remove(&self.root);
    }
}

/// Leaves an empty folder at `path`, whatever a program did to it.
pub(super) fn empty(path: &Path) -> io::Result<()> {
    let is_untouched = fs::symlink_metadata(path)
        .is_ok_and(|folder| folder.is_dir() && folder.permissions().mode() & 0o700 == 0o700)
        && fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
    if is_untouched {
        return Ok(());
    }
    remove(path)?;
    fs::create_dir(path)
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            unlock(path)?;
            fs::remove_dir_all(path)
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
