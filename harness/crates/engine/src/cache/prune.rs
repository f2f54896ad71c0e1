//! Keeps the cache within its limit.
//!
//! Nothing is removed while another harness is using the cache. The last one to end does it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Error, Result, ensure};
use harness_base::Fingerprint;
use harness_base::units::Bytes;
use walkdir::WalkDir;

use super::Cache;
use super::entries::MANIFEST;
use super::folder::{CacheFolder, size_on_disk};
use super::notes::NOTE_SUFFIX;

/// A cache that is past its limit is pruned to this many tenths of the limit, so that the next run
/// need not measure it again.
const TENTHS_KEPT: u64 = 9;

/// An entry or a note.
struct StoredItem {
    path: PathBuf,
    /// `None` for an entry with no manifest.
    last_used: Option<SystemTime>,
    size: u64,
}

impl Cache {
    /// Measures the space that the cache takes up.
    pub fn size(&self) -> Result<Bytes> {
        let items = stored_items(self.folder()?);
        Ok(Bytes(total_size(&items)))
    }

    /// Removes everything, and returns how much that was. Fails if another harness is using the cache.
    pub fn clear(&self) -> Result<Bytes> {
        let folder = self.open()?;
        ensure!(
            folder.try_lock_alone(),
            "another harness is using {}; try again when it has ended",
            folder.path().display()
        );
        prune(folder, 0).with_context(|| format!("cannot clear {}", folder.path().display()))
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        let Some(Ok(folder)) = self.chosen.get() else { return };
        let may_be_past_limit = folder.recorded_size().is_none_or(|size| size > self.limit.0);
        if may_be_past_limit && folder.try_lock_alone() {
            _ = prune(folder, self.limit.0);
        }
    }
}

/// Measures the cache and, if it is past the limit, removes what has been unused for longest. A limit
/// of zero removes everything. Returns how much was removed.
///
/// The caller must hold the exclusive lock, which this gives up.
fn prune(folder: &CacheFolder, limit: u64) -> Result<Bytes> {
    let mut items = stored_items(folder.path());
    items.sort_by_key(|item| item.last_used);
    let total = total_size(&items);
    let target = if total > limit { limit / 10 * TENTHS_KEPT } else { limit };

    let mut remaining = total;
    let mut last_failure = None;
    for item in items {
        // When everything is to go, so must the items of size zero.
        if remaining <= target && limit > 0 {
            break;
        }
        // The item is moved among the drafts, which are deleted when this harness ends. A rename is
        // instant, so no half-removed entry is ever seen.
        match fs::rename(&item.path, folder.draft_path()?) {
            Ok(()) => remaining -= item.size,
            // On Windows, an item that another program has open cannot be moved. The rest still can.
            Err(error) => {
                let message = format!("cannot remove {}", item.path.display());
                last_failure = Some(Error::new(error).context(message));
            }
        }
    }
    folder.record_measured_size(remaining)?;
    folder.unlock();
    match last_failure {
        Some(failure) => Err(failure),
        None => Ok(Bytes(total - remaining)),
    }
}

fn total_size(items: &[StoredItem]) -> u64 {
    items.iter().map(|item| item.size).sum()
}

/// The entries and notes in the cache's folder.
fn stored_items(folder: &Path) -> Vec<StoredItem> {
    let Ok(listing) = fs::read_dir(folder) else { return Vec::new() };
    listing.flatten().filter_map(|found| StoredItem::at(found.path())).collect()
}

impl StoredItem {
    /// `None` unless the path is named by a fingerprint. Only such things are the harness's own, and
    /// the folder may hold others.
    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let key_of_note = name.strip_suffix(NOTE_SUFFIX);
        if !Fingerprint::is_name(key_of_note.unwrap_or(name)) {
            return None;
        }
        // Each use sets the time of this file.
        let timed_file = if key_of_note.is_some() { path.clone() } else { path.join(MANIFEST) };
        let last_used = timed_file.metadata().and_then(|metadata| metadata.modified()).ok();
        let size = size_of_files_at(&path);
        Some(Self { path, last_used, size })
    }
}

/// The space that a file takes up, or all the files below a folder.
fn size_of_files_at(path: &Path) -> u64 {
    let mut size = 0;
    for found in WalkDir::new(path).into_iter().flatten() {
        if let Ok(metadata) = found.metadata()
            && metadata.is_file()
        {
            size += size_on_disk(metadata.len());
        }
    }
    size
}
