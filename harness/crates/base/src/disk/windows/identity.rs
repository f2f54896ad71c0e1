//! Which file a path leads to, and when it last changed. Here only an open file tells either.

use std::fs::{File, Metadata};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::time::{Duration, SystemTime};

use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS,
    FILE_FLAG_OPEN_REPARSE_POINT, FILE_READ_ATTRIBUTES, FileBasicInfo, GetFileInformationByHandle,
    GetFileInformationByHandleEx,
};

use crate::disk::FileIdentity;

/// Files' times are counted in units of 100 ns from 1601, which is this many before 1970.
const UNIX_EPOCH: i64 = 116_444_736_000_000_000;
/// They come from a clock that may be this far behind the one that the harness reads.
const CLOCK_LAG: Duration = Duration::from_millis(16);

/// `metadata` is the path's own, and says whether a link itself is meant.
pub fn identity(path: &Path, metadata: &Metadata) -> Option<FileIdentity> {
    let open = |flags| {
        let flags = FILE_FLAG_BACKUP_SEMANTICS | flags;
        File::options().access_mode(FILE_READ_ATTRIBUTES).custom_flags(flags).open(path).ok()
    };
    // The alias of a program from the Store is no link, and yet cannot be followed.
    let followed = if metadata.is_symlink() { None } else { open(0) };
    let file = followed.or_else(|| open(FILE_FLAG_OPEN_REPARSE_POINT))?;
    let (mut place, mut times) =
        (BY_HANDLE_FILE_INFORMATION::default(), FILE_BASIC_INFO::default());
    let (handle, size) = (file.as_raw_handle(), size_of_val(&times) as u32);
    // SAFETY: each call only fills in its record, and the second is given that of its class.
    let is_known = unsafe {
        GetFileInformationByHandle(handle, &mut place) != 0
            && GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut times).cast(), size)
                != 0
    };
    // FAT has no time of change, and keeps that of writing to two seconds.
    let (ticks, margin) = match times.ChangeTime {
        0 => (times.LastWriteTime.max(times.CreationTime), Duration::from_secs(2)),
        changed => (changed, CLOCK_LAG),
    };
    // Nor does it note when a folder gains a file, so that may have been just now.
    let is_undated = times.ChangeTime == 0 && metadata.is_dir();
    let since_1970 = ticks.saturating_sub(UNIX_EPOCH).max(0) as u64;
    let changed =
        SystemTime::UNIX_EPOCH + Duration::from_nanos(since_1970.saturating_mul(100)) + margin;
    is_known.then(|| FileIdentity {
        device: place.dwVolumeSerialNumber.into(),
        number: u64::from(place.nFileIndexHigh) << 32 | u64::from(place.nFileIndexLow),
        changed: if is_undated { SystemTime::now() } else { changed },
    })
}
