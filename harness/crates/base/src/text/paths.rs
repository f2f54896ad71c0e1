//! Paths as text, in the same form on every system.

use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use super::visible::escape_invalid_bytes;

/// A file's name or path as text, with `/` on every system. Invalid bytes become escapes such as
/// `\xff`, so that two names never collide.
pub fn name_of(name: impl AsRef<OsStr>) -> String {
    let name = name.as_ref();
    match name.to_str() {
        Some(text) => text.replace(MAIN_SEPARATOR, "/"),
        None => escape_invalid_bytes(name.as_encoded_bytes()),
    }
}

/// A path as the user would type it: relative to the current folder if it lies below that folder,
/// and otherwise whole.
pub fn display_path(path: &Path) -> String {
    static CURRENT_FOLDER: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| std::env::current_dir().ok());
    let Some(current_folder) = CURRENT_FOLDER.as_ref() else {
        return name_of(path);
    };
    match path.strip_prefix(current_folder) {
        Ok(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
        Ok(relative) => name_of(relative),
        Err(_) => name_of(path),
    }
}

/// A path as text: relative to `root` if it lies below that folder, and otherwise whole.
pub fn relative_name(path: &Path, root: &Path) -> String {
    name_of(path.strip_prefix(root).unwrap_or(path))
}
