//! Writes to the user's folders, whole or not at all.
//!
//! A file is first written as a draft, which is a hidden file beside it, and is then renamed.
//! On Windows, `patiently` and `rename` try again for about a second while a file is open elsewhere.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::names::check_names;
use super::remove::remove;
use super::retry::{patiently, rename};
use crate::sys;
use crate::text::display_path;

/// How many times a move is tried before its error is returned. Each try waits for about a second,
/// but a virus scanner may keep a folder of new files open for several.
const MOVE_ATTEMPTS: usize = 4;

/// Takes the lock that is held for as long as something is half written.
pub(super) fn lock_writes() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// New files and folders that stay only if all of them can be made. Nothing is overwritten.
pub struct NewFiles {
    /// What has been written or moved in.
    added: Vec<PathBuf>,
    /// The folders that were made to hold those, outermost first.
    parents: Vec<PathBuf>,
}

impl NewFiles {
    /// Calls `add_files`. If that fails, all that it has added is removed again.
    pub fn all_or_none<T>(add_files: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let _lock = lock_writes();
        let mut new_files = Self { added: Vec::new(), parents: Vec::new() };
        let result = add_files(&mut new_files);
        if result.is_err() {
            new_files.undo();
        }
        result
    }

    /// Writes a file, making any folders above it. Fails if the path is taken.
    pub fn write(&mut self, path: &Path, content: &[u8]) -> Result<()> {
        self.add(path, || write_new(path, content))
    }

    /// Moves a file or a whole folder to `path`, making any folders above it. Fails if the path is
    /// taken.
    pub fn move_in(&mut self, from: &Path, path: &Path) -> Result<()> {
        ensure!(path.symlink_metadata().is_err(), "{} already exists", display_path(path));
        self.add(path, || rename_with_retries(from, path))
    }

    /// Makes the folders above `path`, has `make` put something there, and records it.
    fn add(&mut self, path: &Path, make: impl FnOnce() -> io::Result<()>) -> Result<()> {
        check_new_names(path)?;
        self.make_parents(path).with_context(|| cannot_write(path))?;
        make().with_context(|| cannot_write(path))?;
        self.added.push(path.to_owned());
        Ok(())
    }

    fn make_parents(&mut self, path: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = folder_of(path)
            .ancestors()
            .take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists())
            .collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            self.parents.push(folder.to_owned());
        }
        Ok(())
    }

    /// Removes what was added, and each folder that was made for it and is then empty.
    fn undo(&self) {
        for path in &self.added {
            _ = remove(path);
        }
        for folder in self.parents.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}

/// Writes a file in one step, and fails if the path is taken.
fn write_new(path: &Path, content: &[u8]) -> io::Result<()> {
    patiently(|| {
        let draft = write_draft(path, content)?;
        draft.persist_noclobber(path)?;
        Ok(())
    })
}

fn rename_with_retries(from: &Path, to: &Path) -> io::Result<()> {
    for _ in 1..MOVE_ATTEMPTS {
        if rename(from, to).is_ok() {
            return Ok(());
        }
    }
    rename(from, to)
}

/// Fails if [`replace`] could not write this file, as far as can be told beforehand. Like
/// `replace`, it makes any folders above the file.
pub fn check_writable(path: &Path) -> Result<()> {
    with_draft(path, &[], |_draft| Ok(()))
}

/// Writes a file in one step, in place of any old one, making any folders above it.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    with_draft(path, content, |draft| Ok(draft.persist(path)?))
}

/// Makes the folders above `path`, writes a draft there, and hands the draft to `finish`.
fn with_draft(
    path: &Path,
    content: &[u8],
    finish: impl Fn(TempPath) -> io::Result<()>,
) -> Result<()> {
    let _lock = lock_writes();
    check_new_names(path)?;
    fs::create_dir_all(folder_of(path)).with_context(|| cannot_write(path))?;
    let finished = patiently(|| {
        let draft = write_draft(path, content)?;
        finish(draft)
    });
    finished.with_context(|| cannot_write(path))
}

/// Fails if the system forbids a name in the path. A drive, a root, `.` and `..` are not names.
fn check_new_names(path: &Path) -> Result<()> {
    let names: PathBuf =
        path.components().filter(|part| matches!(part, Component::Normal(_))).collect();
    check_names(&names).with_context(|| cannot_write(path))
}

/// Writes a hidden file beside `path`. It is removed when dropped, unless it has been renamed.
fn write_draft(path: &Path, content: &[u8]) -> io::Result<TempPath> {
    // The draft gets the permissions of any new file, and not the private ones of a temporary file.
    let builder = sys::ordinary_builder();
    let (mut file, draft) = builder.tempfile_in(folder_of(path))?.into_parts();
    file.write_all(content)?;
    Ok(draft)
}

/// The folder that holds a path, which is `.` for a bare name.
fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", display_path(path))
}
