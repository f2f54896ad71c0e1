//! Finds the file that a program's name stands for.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use harness_base::disk::is_empty_file;

/// The absolute path of a program. A name with a slash is a path from the root; any other is looked for
/// on `PATH`.
pub fn program(root: &Path, name: &OsStr) -> Option<PathBuf> {
    let is_path = name.to_string_lossy().contains(std::path::is_separator);
    let wanted = if is_path { root.join(name) } else { name.into() };
    let found = which::which(wanted).ok()?;
    std::path::absolute(found).ok()
}

/// The programs that a name may stand for, the likeliest first. Only Python on Windows has several.
pub fn candidates(root: &Path, name: &OsStr) -> Vec<PathBuf> {
    if cfg!(windows) && (name == "python3" || name == "python") {
        return pythons_on_windows(name);
    }
    match program(root, name) {
        Some(found) => vec![found],
        None => Vec::new(),
    }
}

/// On Windows, Python 3 has any of three names. Two of them are also those of empty files that open
/// the Store, or else start the Python that came from there. So those files come last.
fn pythons_on_windows(wanted_name: &OsStr) -> Vec<PathBuf> {
    let other_name = if wanted_name == "python" { "python3" } else { "python" };
    let mut pythons = Vec::new();
    for name in [wanted_name, OsStr::new(other_name), OsStr::new("py")] {
        let Ok(found) = which::which_all(name) else { continue };
        pythons.extend(found.filter_map(|path| std::path::absolute(path).ok()));
    }
    pythons.sort_by_key(|python| is_empty_file(python));
    pythons
}
