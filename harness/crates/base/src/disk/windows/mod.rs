//! What `disk` needs of Windows.

mod identity;

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf, Prefix};
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_DELETE_PENDING, ERROR_DIR_NOT_EMPTY, ERROR_LOCK_VIOLATION,
    ERROR_SHARING_VIOLATION, ERROR_USER_MAPPED_FILE, GENERIC_READ,
};
use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ADD_FILE, FILE_FLAG_BACKUP_SEMANTICS, FILE_LIST_DIRECTORY, FILE_SHARE_READ,
    FILE_SHARE_WRITE, FILE_WRITE_ATTRIBUTES, GetDiskFreeSpaceExW,
};

use crate::units::Bytes;
pub use identity::identity;

pub const NULL_DEVICE: &str = r"\\.\NUL";
pub const TEMP_VARIABLE: &str = "TMP";

/// A new folder takes its parent's permissions, and the user's temporary folder is private.
pub fn private_builder() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

pub fn ordinary_builder() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

/// Creates a file, and fails if there is one. Here its name says whether it is a program.
pub fn create_new(path: &Path, _is_executable: bool) -> io::Result<File> {
    File::create_new(path)
}

/// Opens a file to read. Here no pipe can take its place.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Opens a file to read it and to set its times.
pub fn open_to_mark(path: &Path) -> io::Result<File> {
    File::options().access_mode(GENERIC_READ | FILE_WRITE_ATTRIBUTES).open(path)
}

fn folder_options(access: u32) -> fs::OpenOptions {
    let mut options = File::options();
    options.access_mode(access).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    options
}

/// Marks a folder as in use while the file is open: no other process may open it to delete it.
/// `None` if one is removing it, or has done so.
pub fn hold_folder(path: &Path) -> io::Result<Option<File>> {
    let shared = FILE_SHARE_READ | FILE_SHARE_WRITE;
    match folder_options(FILE_LIST_DIRECTORY).share_mode(shared).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Calls `remove` on a folder if nothing [holds](hold_folder) it. It is renamed first, which only such
/// a folder can be, and after which a process that has only just made it cannot take hold.
pub fn remove_if_abandoned(path: &Path, _metadata: &Metadata, remove: impl FnOnce(&Path)) {
    // The ending differs from the last one, in case that removal was cut short.
    let taken = path.with_extension(if path.extension().is_some() { "" } else { "taken" });
    if fs::rename(path, &taken).is_ok() {
        remove(&taken);
    }
}

/// Whether this error may only mean that another program has the file open for a moment.
pub fn may_be_in_use(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(|code| code as u32);
    matches!(
        code,
        Some(
            ERROR_SHARING_VIOLATION
                | ERROR_LOCK_VIOLATION
                | ERROR_ACCESS_DENIED
                | ERROR_USER_MAPPED_FILE
                | ERROR_DELETE_PENDING
                | ERROR_DIR_NOT_EMPTY
        )
    )
}

/// Lets a read-only folder be removed.
#[allow(clippy::permissions_set_readonly_false, reason = "here that is only an attribute")]
pub fn restore_access(folder: &Path) -> io::Result<()> {
    let mut permissions = folder.metadata()?.permissions();
    if !permissions.readonly() {
        return Ok(());
    }
    permissions.set_readonly(false);
    fs::set_permissions(folder, permissions)
}

/// Whether this is a real folder, and not a link.
pub fn is_usable_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|folder| folder.is_dir())
}

pub fn check_write_access(folder: &Path) -> io::Result<()> {
    folder_options(FILE_ADD_FILE).open(folder).map(drop)
}

/// The space that this user may still take on the disk that holds this folder.
pub fn free_space(folder: &Path) -> Option<Bytes> {
    let (name, mut free) =
        (Vec::from_iter(folder.join("").as_os_str().encode_wide().chain([0])), 0);
    // SAFETY: the name ends with NUL, and only the first figure is asked for.
    let is_known = unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) };
    (is_known != 0).then_some(Bytes(free))
}

pub fn is_executable(_metadata: &Metadata) -> bool {
    false
}

/// The path with no link in it, as the disk spells it. It is without the `\\?\` that the system puts
/// first, which compilers do not take and people do not type.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = match path.canonicalize() {
        // Some RAM disks and network drives cannot tell.
        Err(_) if path.exists() => return std::path::absolute(path),
        real => real?,
    };
    let mut parts = real.components();
    match parts.next() {
        Some(Component::Prefix(prefix)) if let Prefix::VerbatimDisk(drive) = prefix.kind() => {
            Ok(Path::new(&format!("{}:", char::from(drive))).join(parts.as_path()))
        }
        // A network drive keeps its letter, because `cmd` cannot work in a folder that has none.
        _ => std::path::absolute(path),
    }
}

/// The folder for this user's caches.
pub fn user_caches() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// The folder for this user's settings.
pub fn user_settings() -> Option<PathBuf> {
    std::env::var_os("APPDATA").map(PathBuf::from)
}

/// The path that a compiler printed as these bytes. GCC prints in the system's code page before
/// version 13, and every other tool in UTF-8.
pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8(bytes).map(PathBuf::from).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let (length, mut wide) = (bytes.len() as i32, vec![0; bytes.len()]);
        // SAFETY: both lengths are those of the buffers.
        let count = unsafe {
            MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, wide.as_mut_ptr(), length)
        };
        OsString::from_wide(&wide[..count as usize]).into()
    })
}
