//! Keeps the cache within its limit.
//!
//! Nothing is removed while another harness is using the cache. The last one to end does it.

use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use harness_base::units::Bytes;
use walkdir::WalkDir;

use super::entries::MANIFEST;
use super::folder::{CacheFolder, USAGE, size_on_disk};
use super::notes::NOTE_EXTENSION;
use super::{Cache, Fingerprint};

/// An entry or a note.
struct Stored {
    path: PathBuf,
    last_used: Option<SystemTime>,
    size: u64,
}

impl Cache {
    pub fn size(&self) -> Result<Bytes> {
        Ok(Bytes(list(self.folder()?).iter().map(|stored| stored.size).sum()))
    }

    /// Removes everything, and returns how much that was.
    pub fn clear(&self) -> Result<Bytes> {
        let folder = self.open()?;
        ensure!(
            take_alone(folder),
            "another harness is using {}; try again when it has ended",
            folder.path().display()
        );
        prune(folder, 0).with_context(|| format!("cannot clear {}", folder.path().display()))
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if let Some(Ok(folder)) = self.chosen.get()
            && recorded_size(folder).is_none_or(|size| size > self.limit.0)
            && take_alone(folder)
        {
            _ = prune(folder, self.limit.0);
        }
    }
}

fn take_alone(folder: &CacheFolder) -> bool {
    // If the shared lock stays, the other cannot be had.
    _ = folder.lock.unlock();
    folder.lock.try_lock().is_ok()
}

/// `None` if the cache has never been measured, or the record is damaged. A measurement writes a
/// line with `0` first.
fn recorded_size(folder: &CacheFolder) -> Option<u64> {
    let (mut file, mut text) = (&folder.usage, String::new());
    file.rewind().and_then(|()| file.read_to_string(&mut text)).ok()?;
    text.strip_prefix("0\n")?
        .lines()
        .try_fold(0u64, |sum, line| sum.checked_add(line.parse().ok()?))
}

/// Measures the cache. If it is past the limit, removes what has been unused for longest, and a
/// tenth more, so that the next run need not measure it again. Returns how much was removed.
fn prune(folder: &CacheFolder, limit: u64) -> Result<Bytes> {
    let mut all = list(folder.path());
    let total: u64 = all.iter().map(|stored| stored.size).sum();
    let (mut left, target) = (total, if total > limit { limit / 10 * 9 } else { limit });
    all.sort_by_key(|stored| stored.last_used);
    let mut failure = None;
    for stored in all {
        if left <= target && limit > 0 {
            break;
        }
        // The rename is instant, so no half-removed entry is ever seen.
        // On Windows, one that another program has open cannot be moved, and the rest still can.
        match fs::rename(&stored.path, folder.draft_path()?) {
            Ok(()) => left -= stored.size,
            Err(error) => failure = Some((error, stored.path)),
        }
    }
    fs::write(folder.path().join(USAGE), format!("0\n{left}\n"))?;
    _ = folder.lock.unlock();
    match failure {
        Some((error, path)) => Err(error).context(format!("cannot remove {}", path.display())),
        None => Ok(Bytes(total - left)),
    }
}

/// Only what is named by a fingerprint is the harness's own; the folder may hold other things.
fn list(folder: &Path) -> Vec<Stored> {
    let stored = |found: fs::DirEntry| {
        let (path, name) = (found.path(), found.file_name().into_string().ok()?);
        let note = name.strip_suffix(NOTE_EXTENSION).and_then(|name| name.strip_suffix('.'));
        Fingerprint::is_name(note.unwrap_or(&name)).then_some(())?;
        let marked = if note.is_some() { path.clone() } else { path.join(MANIFEST) };
        let files = WalkDir::new(&path).into_iter().filter_map(|file| file.ok()?.metadata().ok());
        Some(Stored {
            last_used: marked.metadata().and_then(|file| file.modified()).ok(),
            size: files.filter(|file| file.is_file()).map(|file| size_on_disk(file.len())).sum(),
            path,
        })
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(stored).collect()
}
