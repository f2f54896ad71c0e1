//! How much room is left on a disk.

use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;

use crate::units::Bytes;

/// The space that this user may still take on the disk that holds this folder. Returns `None` if
/// the system does not say.
pub(crate) fn free_space(folder: &Path) -> Option<Bytes> {
    let with_final_separator = folder.join("");
    let mut name: Vec<u16> = with_final_separator.as_os_str().encode_wide().collect();
    name.push(0);
    let mut free = 0;
    // SAFETY: the name ends with NUL, and the two figures that are not wanted may be null.
    let status = unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, null_mut(), null_mut()) };
    if status == 0 { None } else { Some(Bytes(free)) }
}
