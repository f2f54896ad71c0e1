//! Removes a file or a folder, in whatever state a program has left it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::retry::patiently;
use crate::sys;

/// A folder that is nested deeper than this is moved directly under the top folder before it is
/// emptied. So no path grows too long for the system, however deep the tree is.
const MAX_DEPTH: usize = 2;

/// Removes a file, a link or a whole folder. It is no error if nothing is there.
///
/// Unlike [`fs::remove_dir_all`], this also copes with read-only folders, and with a tree that is
/// deeper than the stack or the number of descriptors allows.
pub fn remove(path: &Path) -> io::Result<()> {
    // On Windows, this tries again for about a second while another program has a file open.
    patiently(|| match unless_missing(fs::symlink_metadata(path))? {
        Some(metadata) if metadata.is_dir() => remove_tree(path),
        Some(_) => remove_file_or_link(path),
        None => Ok(()),
    })
}

fn remove_file_or_link(path: &Path) -> io::Result<()> {
    let Err(error) = unless_missing(fs::remove_file(path)) else {
        return Ok(());
    };
    // On Windows, a link to a folder is removed as a folder is.
    if fs::remove_dir(path).is_ok() {
        return Ok(());
    }
    Err(error)
}

/// Turns "not found" into `None`, since another thread may have just removed the same thing.
fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Work that is still to be done on one folder of a tree.
enum Step {
    /// Remove the folder's files, and add steps for the folders in it.
    Empty { folder: PathBuf, depth: usize },
    /// Remove the folder itself, which is empty by then.
    Remove(PathBuf),
}

fn remove_tree(top: &Path) -> io::Result<()> {
    make_accessible(top);
    let mut next_number = 0;
    let mut stack = vec![Step::Empty { folder: top.to_owned(), depth: 0 }];
    while let Some(step) = stack.pop() {
        let (folder, depth) = match step {
            Step::Empty { folder, depth } => (folder, depth),
            Step::Remove(folder) => {
                unless_missing(fs::remove_dir(folder))?;
                continue;
            }
        };
        let Some(entries) = unless_missing(fs::read_dir(&folder))? else {
            continue;
        };
        stack.push(Step::Remove(folder));
        for entry in entries {
            let entry = entry?;
            let path = entry.path();
            if !entry.file_type()?.is_dir() {
                remove_file_or_link(&path)?;
                continue;
            }
            make_accessible(&path);
            if depth < MAX_DEPTH {
                stack.push(Step::Empty { folder: path, depth: depth + 1 });
            } else {
                let moved = unused_path_in(top, &mut next_number);
                unless_missing(fs::rename(path, &moved))?;
                stack.push(Step::Empty { folder: moved, depth: 1 });
            }
        }
    }
    Ok(())
}

/// The first free path of `.0`, `.1`, `.2` and so on in a folder, counting from `next_number`.
fn unused_path_in(folder: &Path, next_number: &mut u64) -> PathBuf {
    loop {
        let path = folder.join(format!(".{next_number}"));
        *next_number += 1;
        if path.symlink_metadata().is_err() {
            return path;
        }
    }
}

/// Undoes any permissions that would keep a folder from being emptied. A failure is ignored: if it
/// matters, reading or removing the folder fails next and says why.
fn make_accessible(folder: &Path) {
    _ = sys::restore_access(folder);
}
