//! Writes to the user's folders, whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::{check_names, patiently, remove, rename, sys};
use crate::text::display_path;

/// Held for as long as something is half written.
pub(super) fn write_lock() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// New files and folders that stay only if all of them can be made. Nothing is overwritten.
pub struct NewFiles {
    files: Vec<PathBuf>,
    /// The folders that were made to hold the files, outermost first.
    folders: Vec<PathBuf>,
}

impl NewFiles {
    pub fn all_or_none<T>(add: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let _lock_guard = write_lock();
        let mut made = Self { files: Vec::new(), folders: Vec::new() };
        add(&mut made).inspect_err(|_| {
            made.files.iter().for_each(|file| _ = remove(file));
            made.folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
        })
    }

    pub fn write(&mut self, path: &Path, content: &[u8]) -> Result<()> {
        self.add(path, || patiently(|| Ok(draft(path, content)?.persist_noclobber(path)?)))
    }

    /// Moves a file or a whole folder into place.
    pub fn move_in(&mut self, from: &Path, path: &Path) -> Result<()> {
        ensure!(path.symlink_metadata().is_err(), "{} already exists", display_path(path));
        // A scanner may take some seconds over a folder of new files.
        self.add(path, || {
            (1..4).fold(rename(from, path), |last, _| last.or_else(|_| rename(from, path)))
        })
    }

    fn add(&mut self, path: &Path, make: impl FnOnce() -> io::Result<()>) -> Result<()> {
        check_new_names(path)?;
        self.make_parents(path).and_then(|()| make()).with_context(|| cannot_write(path))?;
        self.files.push(path.to_owned());
        Ok(())
    }

    fn make_parents(&mut self, path: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = folder_of(path)
            .ancestors()
            .take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists())
            .collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            self.folders.push(folder.to_owned());
        }
        Ok(())
    }
}

/// Whether [`replace`] could write here, as far as can be told beforehand.
pub fn check_writable(path: &Path) -> Result<()> {
    with_draft(path, &[], |_| Ok(()))
}

pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    with_draft(path, content, |draft| Ok(draft.persist(path)?))
}

fn with_draft(
    path: &Path,
    content: &[u8],
    finish: impl Fn(TempPath) -> io::Result<()>,
) -> Result<()> {
    let _lock_guard = write_lock();
    check_new_names(path)?;
    fs::create_dir_all(folder_of(path))
        .and_then(|()| patiently(|| draft(path, content).and_then(&finish)))
        .with_context(|| cannot_write(path))
}

fn check_new_names(path: &Path) -> Result<()> {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    check_names(&PathBuf::from_iter(names)).with_context(|| cannot_write(path))
}

/// A hidden file beside `path`, with this content, ready to be renamed.
fn draft(path: &Path, content: &[u8]) -> io::Result<TempPath> {
    let (mut file, draft) = sys::ordinary_builder().tempfile_in(folder_of(path))?.into_parts();
    file.write_all(content)?;
    Ok(draft)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", display_path(path))
}
