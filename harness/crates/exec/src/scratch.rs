//! The temporary folder in which a harness process keeps its scratch folders and files.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use harness_base::disk::{TEMP_VARIABLE, TempFolder};

/// One temporary folder that holds all that a harness process needs for a while. Dropping it
/// removes the folder.
pub struct Scratch {
    root: TempFolder,
    /// How many paths [`Self::new_path`] has given out. Each is named by its number.
    paths_given: AtomicUsize,
}

impl Scratch {
    /// Makes the folder within the system's temporary folder, after removing any that earlier
    /// harness processes have abandoned there.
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

    /// The folder's absolute path.
    pub fn path(&self) -> &Path {
        self.root.path()
    }

    /// A path inside this folder that no other caller gets. Nothing is there yet.
    pub fn new_path(&self) -> PathBuf {
        let number = self.paths_given.fetch_add(1, Ordering::Relaxed);
        self.path().join(number.to_string())
    }
}
