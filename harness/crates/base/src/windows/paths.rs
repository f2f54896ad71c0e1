//! The system's well-known places, and the form that its paths take.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::{Component, Path, PathBuf, Prefix};
use std::{env, io};

use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};

/// The file that reads as empty and discards whatever is written to it.
pub const NULL_DEVICE: &str = r"\\.\NUL";
/// The environment variable that names the folder for temporary files.
pub const TEMP_VARIABLE: &str = "TMP";

/// The absolute path with no link in it, as the disk spells it. It lacks the `\\?\` that the system
/// puts first, which compilers do not take and people do not type.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = match path.canonicalize() {
        Ok(real) => real,
        // Some RAM disks and network drives cannot resolve a path, although it exists.
        Err(_) if path.exists() => return std::path::absolute(path),
        Err(error) => return Err(error),
    };
    let mut components = real.components();
    if let Some(Component::Prefix(prefix)) = components.next()
        && let Prefix::VerbatimDisk(letter) = prefix.kind()
    {
        let drive = format!("{}:", char::from(letter));
        return Ok(Path::new(&drive).join(components.as_path()));
    }
    // A network drive resolves to a path with no letter, such as `\\?\UNC\host\share`. The path as
    // it was given keeps the letter, without which `cmd` cannot work in a folder.
    std::path::absolute(path)
}

/// The folder for this user's caches.
pub fn user_caches() -> Option<PathBuf> {
    env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// The folder for this user's settings.
pub fn user_settings() -> Option<PathBuf> {
    env::var_os("APPDATA").map(PathBuf::from)
}

/// The path that a compiler printed as these bytes. GCC prints in the system's code page before
/// version 13, and every other tool in UTF-8.
pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    match String::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(error) => decode_system_code_page(error.as_bytes()).into(),
    }
}

fn decode_system_code_page(bytes: &[u8]) -> OsString {
    let length = bytes.len() as i32;
    let mut wide = vec![0; bytes.len()];
    // SAFETY: both buffers have the length that the call is told.
    let count = unsafe {
        MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, wide.as_mut_ptr(), length)
    };
    OsString::from_wide(&wide[..count as usize])
}
