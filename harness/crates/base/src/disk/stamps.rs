//! Notices that a file has changed or gone since the harness first looked at it.

use std::collections::HashSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};

use crate::sys;
use crate::text::display_path;

/// What shows, without reading a file, that it has been written or replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stamp {
    device: u64,
    /// The file's number on its device, such as its inode.
    number: u64,
    size: u64,
    modified: SystemTime,
}

impl Stamp {
    /// Returns `None` if the file is missing or cannot be examined.
    fn of(file: &Path) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        let identity = sys::identity(file, &metadata)?;
        Some(Self {
            device: identity.device,
            number: identity.number,
            size: metadata.len(),
            modified: metadata.modified().ok()?,
        })
    }
}

#[derive(Clone, Debug)]
struct StampedFile {
    path: PathBuf,
    /// `None` if the file was missing when it was added.
    stamp: Option<Stamp>,
}

/// Some files, each with the identity, size and time of modification that it had when it was added.
#[derive(Clone, Debug, Default)]
pub struct FileStamps(Vec<StampedFile>);

impl FileStamps {
    /// Records these files as they are now.
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut stamps = Self::default();
        for file in files {
            stamps.add(file);
        }
        stamps
    }

    /// Records one more file as it is now.
    pub fn add(&mut self, file: PathBuf) {
        let stamp = Stamp::of(&file);
        self.0.push(StampedFile { path: file, stamp });
    }

    /// Fails unless every file is still there, as it was.
    pub fn check(&self) -> Result<()> {
        for file in &self.0 {
            let Some(current) = Stamp::of(&file.path) else {
                bail!("{} vanished during the run", display_path(&file.path));
            };
            if file.stamp != Some(current) {
                bail!("{} changed during the run", display_path(&file.path));
            }
        }
        Ok(())
    }
}

/// Whether each of these files is there, and neither it nor a link on the way to it has changed
/// since that time.
pub fn are_unchanged_since<'a>(
    files: impl IntoIterator<Item = &'a Path>,
    time: SystemTime,
) -> bool {
    let mut visited = HashSet::new();
    for file in files {
        let Ok(metadata) = file.metadata() else {
            return false;
        };
        if !last_changed_before(file, &metadata, time) {
            return false;
        }
        for ancestor in file.ancestors() {
            if !visited.insert(ancestor) {
                // This path and all above it were checked for an earlier file.
                break;
            }
            if let Ok(metadata) = ancestor.symlink_metadata()
                && metadata.is_symlink()
                && !last_changed_before(ancestor, &metadata, time)
            {
                return false;
            }
        }
    }
    true
}

fn last_changed_before(path: &Path, metadata: &Metadata, time: SystemTime) -> bool {
    sys::identity(path, metadata).is_some_and(|identity| identity.changed < time)
}
