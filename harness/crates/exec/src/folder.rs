//! Measures and removes the files that a program makes in its scratch folder.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

use harness_base::disk;
use harness_base::units::Bytes;
use walkdir::WalkDir;

/// A program that makes more files than this has too much output, whatever their size.
pub const MOST_FILES: usize = 10_000;

/// A program that nests folders deeper than this has too much output, whatever their size.
pub const DEEPEST_FOLDER: usize = 64;

/// How often the files of a running program are measured.
pub(crate) const FILE_CHECK_INTERVAL: Duration = Duration::from_millis(25);

/// Leaves an empty folder at `path`, whatever a program did to it.
pub(crate) fn make_empty(path: &Path) -> io::Result<()> {
    // The program may have removed the folder, replaced it, or taken away its permissions.
    if !disk::is_usable_folder(path) {
        disk::remove(path)?;
        return fs::create_dir(path);
    }
    // The folder itself stays if it can. On Windows, a folder that another program has open is not
    // gone until that program has closed it.
    for entry in fs::read_dir(path)? {
        disk::remove(&entry?.path())?;
    }
    Ok(())
}

/// What a scratch folder holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FolderContents {
    /// The folder is as empty and as usable as a new one.
    Fresh,
    /// The folder is not fresh, and its files have this size together.
    Files(Bytes),
    /// The folder is beyond [`MOST_FILES`] or [`DEEPEST_FOLDER`].
    TooManyFiles,
}

/// Looks at what the folder holds. Whatever cannot be read counts as nothing.
pub(crate) fn contents(path: &Path) -> FolderContents {
    if disk::is_usable_folder(path) && is_empty(path) {
        return FolderContents::Fresh;
    }

    let entries = WalkDir::new(path).min_depth(1).into_iter().filter_map(Result::ok);
    let mut total_size = 0u64;
    for (index, entry) in entries.enumerate() {
        if index == MOST_FILES || entry.depth() > DEEPEST_FOLDER {
            return FolderContents::TooManyFiles;
        }
        // The size is not taken from the listing. On Windows, that has the size that an open file
        // had when it was opened.
        if let Ok(metadata) = entry.path().symlink_metadata()
            && metadata.is_file()
        {
            total_size = total_size.saturating_add(metadata.len());
        }
    }
    FolderContents::Files(Bytes(total_size))
}

fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}

/// The most that one program has been seen to keep in its scratch folder.
pub(crate) struct FileUsage {
    /// The size of the files that were put in the folder for the program. They do not count.
    pub given_size: Bytes,
    /// The largest size that the program's own files have had together.
    pub peak_size: Bytes,
    /// Whether the folder was ever beyond [`MOST_FILES`] or [`DEEPEST_FOLDER`].
    pub had_too_many_files: bool,
    checked_at: Instant,
}

impl FileUsage {
    /// For a program that starts now.
    pub fn new() -> Self {
        Self {
            given_size: Bytes(0),
            peak_size: Bytes(0),
            had_too_many_files: false,
            checked_at: Instant::now(),
        }
    }

    /// Whether it is time to look at the folder again.
    pub fn is_check_due(&self) -> bool {
        self.checked_at.elapsed() >= FILE_CHECK_INTERVAL
    }

    /// Takes in what the folder has just been found to hold.
    pub fn record(&mut self, contents: FolderContents) {
        match contents {
            FolderContents::Fresh => {}
            FolderContents::Files(size) => {
                let own_size = Bytes(size.0.saturating_sub(self.given_size.0));
                self.peak_size = self.peak_size.max(own_size);
            }
            FolderContents::TooManyFiles => self.had_too_many_files = true,
        }
        self.checked_at = Instant::now();
    }

    /// Whether the program's files have been too many, or larger than `limit` together.
    pub fn exceeds(&self, limit: Bytes) -> bool {
        self.had_too_many_files || self.peak_size > limit
    }
}
