//! Removes whatever a program has left.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{patiently, sys};

/// Folders below this depth are moved up before they are emptied, which keeps paths short.
const DEEPEST: usize = 2;

/// Unlike `fs::remove_dir_all`, this also copes with read-only folders, and with a tree that is
/// deeper than the stack or the number of descriptors allows.
pub fn remove(path: &Path) -> io::Result<()> {
    patiently(|| match present(fs::symlink_metadata(path))? {
        Some(found) if found.is_dir() => remove_tree(path),
        Some(_) => unlink(path),
        None => Ok(()),
    })
}

/// Removes a file or a link. On Windows, a link to a folder is removed as a folder is.
fn unlink(path: &Path) -> io::Result<()> {
    present(fs::remove_file(path)).map(drop).or_else(|error| fs::remove_dir(path).or(Err(error)))
}

/// Turns "not found" into `None`, since another thread may have just removed the same thing.
fn present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn remove_tree(top: &Path) -> io::Result<()> {
    let mut free_places = (0u64..)
        .map(|number| top.join(format!(".{number}")))
        .filter(|place| place.symlink_metadata().is_err());
    // Each folder, with its depth, and whether it has been emptied.
    let mut pending: Vec<(PathBuf, usize, bool)> = vec![(top.to_owned(), 0, false)];
    unlock(top);
    while let Some((folder, depth, is_empty)) = pending.pop() {
        if is_empty {
            present(fs::remove_dir(&folder))?;
            continue;
        }
        let Some(entries) = present(fs::read_dir(&folder))? else { continue };
        pending.push((folder, depth, true));
        for entry in entries {
            let entry = entry?;
            let path = entry.path();
            if !entry.file_type()?.is_dir() {
                unlink(&path)?;
                continue;
            }
            unlock(&path);
            if depth < DEEPEST {
                pending.push((path, depth + 1, false));
            } else if let Some(place) = free_places.next() {
                present(fs::rename(path, &place))?;
                pending.push((place, 1, false));
            }
        }
    }
    Ok(())
}

/// A failure is ignored: if it matters, reading or removing the folder fails next and says why.
fn unlock(folder: &Path) {
    _ = sys::restore_access(folder);
}
