//! The cache's folder, while this harness is using it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use harness_base::disk::{self, TempFolder};

/// Every harness holds a shared lock on this file, so the one that prunes knows that it is alone. It
/// stays empty, because on Windows nothing may write to a file under such a lock.
const LOCK: &str = "lock";
/// This file holds numbers, one a line, whose sum is at least the size of the cache.
pub(super) const USAGE: &str = "usage";
const DRAFTS: &str = "drafts";
/// A file takes up a whole number of these.
const BLOCK: u64 = 4096;

pub(super) struct CacheFolder {
    path: PathBuf,
    pub lock: File,
    pub usage: File,
    /// This harness's own folder, and how many paths in it have been handed out.
    drafts: Mutex<(Option<TempFolder>, u64)>,
}

impl CacheFolder {
    pub fn open(path: &Path) -> io::Result<Self> {
        // Compilers are given paths in it. rustc splits one at a comma, and Java as it does `PATH`.
        let (marks, listed) = if cfg!(windows) {
            (&[',', ';'][..], "`,` or `;`")
        } else {
            (&[',', ':', '\\'][..], "`,`, `:` or `\\`")
        };
        if path.to_str().is_none_or(|path| path.contains(marks)) {
            return Err(io::Error::other(format!(
                "compilers need its path in UTF-8, with no {listed}"
            )));
        }
        fs::create_dir_all(path)?;
        disk::check_write_access(path)?;
        let open =
            |name| File::options().read(true).append(true).create(true).open(path.join(name));
        let (lock, usage) = (open(LOCK)?, open(USAGE)?);
        // Where a file system has no locks, nothing is pruned either.
        _ = lock.lock_shared();
        Ok(Self { path: path.to_owned(), lock, usage, drafts: Mutex::default() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A path in the cache that nothing else uses. Whatever is put there is removed when this
    /// harness ends.
    pub fn draft_path(&self) -> io::Result<PathBuf> {
        let (folder, count) = &mut *self.drafts.lock().unwrap_or_else(PoisonError::into_inner);
        // The whole cache may have been deleted since the folder was made.
        let own = match folder.take().filter(|folder| folder.path().exists()) {
            Some(own) => own,
            None => {
                let drafts = self.path.join(DRAFTS);
                TempFolder::sweep(&drafts);
                fs::create_dir_all(&drafts).and_then(|()| TempFolder::new_in(&drafts))?
            }
        };
        *count += 1;
        Ok(folder.insert(own).path().join(count.to_string()))
    }

    /// Notes that files of these lengths were added.
    pub fn add_usage(&self, lengths: impl IntoIterator<Item = u64>) {
        let size: u64 = lengths.into_iter().map(size_on_disk).sum();
        _ = (&self.usage).write_all(format!("{size}\n").as_bytes());
    }
}

pub(super) fn size_on_disk(length: u64) -> u64 {
    length.next_multiple_of(BLOCK)
}
