//! The system's well-known places, and the form that its paths take.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{env, io};

/// The file that reads as empty and discards whatever is written to it.
pub const NULL_DEVICE: &str = "/dev/null";
/// The environment variable that names the folder for temporary files.
pub const TEMP_VARIABLE: &str = "TMPDIR";

/// The absolute path with no link in it.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// The folder for this user's caches.
pub fn user_caches() -> Option<PathBuf> {
    user_folder("XDG_CACHE_HOME", ".cache")
}

/// The folder for this user's settings.
pub fn user_settings() -> Option<PathBuf> {
    user_folder("XDG_CONFIG_HOME", ".config")
}

/// The folder that an environment variable names, or else the given one in the home folder.
fn user_folder(variable: &str, name_in_home: &str) -> Option<PathBuf> {
    if let Some(value) = env::var_os(variable)
        && let Ok(folder) = std::path::absolute(value)
    {
        return Some(folder);
    }
    let home = env::home_dir()?;
    Some(home.join(name_in_home))
}

/// The path that a compiler printed as these bytes.
pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}
