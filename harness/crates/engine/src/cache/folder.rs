//! The cache's folder while this harness is using it: its lock, its drafts and the record of its size.
//! A *draft* is a file or a folder that is still being written, and is then renamed into place.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use harness_base::disk::{self, TempFolder};

/// Every harness holds a shared lock on this file, so the one that prunes knows that it is alone. It
/// stays empty, because on Windows nothing may write to a file under such a lock.
const LOCK: &str = "lock";
/// This file holds numbers, one a line, whose sum is at least the size of the cache.
const USAGE: &str = "usage";
/// The first line of the usage file, once the cache has been measured. Without it, the numbers are only
/// what was added to a cache of unknown size.
const MEASURED_MARK: &str = "0\n";
/// Each harness has a temporary folder in this one, for what it is still writing.
const DRAFTS: &str = "drafts";
/// A file takes up a whole number of blocks of this many bytes.
const BLOCK: u64 = 4096;

pub(super) struct CacheFolder {
    path: PathBuf,
    lock: File,
    usage: File,
    drafts: Mutex<Drafts>,
}

#[derive(Default)]
struct Drafts {
    /// This harness's own folder for drafts, once one has been needed.
    folder: Option<TempFolder>,
    /// How many paths have been handed out. Each is named by its number.
    count: u64,
}

impl CacheFolder {
    /// Makes the folder if need be, and takes the shared lock.
    pub fn open(path: &Path) -> io::Result<Self> {
        check_that_compilers_accept(path)?;
        fs::create_dir_all(path)?;
        disk::check_write_access(path)?;
        let lock = open_to_append(&path.join(LOCK))?;
        let usage = open_to_append(&path.join(USAGE))?;
        // Where a file system has no locks, nothing is pruned either.
        _ = lock.lock_shared();
        Ok(Self { path: path.to_owned(), lock, usage, drafts: Mutex::default() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A path in the cache that nothing else uses. Whatever is left there is removed when this harness
    /// ends.
    pub fn draft_path(&self) -> io::Result<PathBuf> {
        let mut drafts = self.drafts.lock().unwrap_or_else(PoisonError::into_inner);
        // The whole cache may have been deleted since the folder was made.
        let existing = drafts.folder.take().filter(|folder| folder.path().exists());
        let folder = match existing {
            Some(folder) => folder,
            None => self.make_folder_for_drafts()?,
        };
        drafts.count += 1;
        let path = folder.path().join(drafts.count.to_string());
        drafts.folder = Some(folder);
        Ok(path)
    }

    /// Also removes the folders that killed harnesses have left behind.
    fn make_folder_for_drafts(&self) -> io::Result<TempFolder> {
        let parent = self.path.join(DRAFTS);
        TempFolder::sweep(&parent);
        fs::create_dir_all(&parent)?;
        TempFolder::new_in(&parent)
    }

    /// Gives up the shared lock and tries for the exclusive one. Returns `false` if another harness
    /// is using the cache.
    pub fn try_lock_alone(&self) -> bool {
        // This harness's own shared lock would also stand in the way.
        self.unlock();
        self.lock.try_lock().is_ok()
    }

    pub fn unlock(&self) {
        _ = self.lock.unlock();
    }

    /// Records that files of these lengths were added.
    pub fn add_usage(&self, lengths: impl IntoIterator<Item = u64>) {
        let size: u64 = lengths.into_iter().map(size_on_disk).sum();
        _ = (&self.usage).write_all(format!("{size}\n").as_bytes());
    }

    /// Replaces the record of the cache's size with a size that was just measured.
    pub fn record_measured_size(&self, size: u64) -> io::Result<()> {
        fs::write(self.path.join(USAGE), format!("{MEASURED_MARK}{size}\n"))
    }

    /// The last measured size, plus all that was added since. `None` if the cache has never been
    /// measured, or the record is damaged.
    pub fn recorded_size(&self) -> Option<u64> {
        let mut file = &self.usage;
        let mut text = String::new();
        file.rewind().ok()?;
        file.read_to_string(&mut text).ok()?;

        let mut total: u64 = 0;
        for line in text.strip_prefix(MEASURED_MARK)?.lines() {
            let size = line.parse().ok()?;
            total = total.checked_add(size)?;
        }
        Some(total)
    }
}

/// Compilers are given paths in the cache. rustc splits such a path at a comma, and Java splits it as
/// it does `PATH`.
fn check_that_compilers_accept(path: &Path) -> io::Result<()> {
    const FORBIDDEN: &[char] = if cfg!(windows) { &[',', ';'] } else { &[',', ':', '\\'] };
    const IN_WORDS: &str = if cfg!(windows) { "`,` or `;`" } else { "`,`, `:` or `\\`" };
    match path.to_str() {
        Some(text) if !text.contains(FORBIDDEN) => Ok(()),
        _ => Err(io::Error::other(format!("compilers need its path in UTF-8, with no {IN_WORDS}"))),
    }
}

fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

/// The space that a file of this length takes up.
pub(super) fn size_on_disk(length: u64) -> u64 {
    length.next_multiple_of(BLOCK)
}
