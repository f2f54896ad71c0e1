//! Which file a path leads to, and when it last changed. On Windows only an open file tells either.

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

use crate::file_identity::FileIdentity;

/// A file's times are counted in ticks of this length, from the start of 1601.
const NANOSECONDS_PER_TICK: u64 = 100;
const TICKS_BEFORE_1970: i64 = 116_444_736_000_000_000;
/// A file's times come from a clock that may be this far behind the one that the harness reads.
const CLOCK_LAG: Duration = Duration::from_millis(16);
/// FAT keeps the time of writing only to this precision.
const FAT_ROUNDING: Duration = Duration::from_secs(2);

/// The identity of the file at a path, given that path's metadata. If the metadata is a link's,
/// the link itself is meant. Returns `None` if the system does not tell.
pub fn identity(path: &Path, metadata: &Metadata) -> Option<FileIdentity> {
    let file = open_for_attributes(path, metadata)?;
    let information = file_information(&file)?;
    let times = file_times(&file)?;
    let index_high = u64::from(information.nFileIndexHigh);
    let index_low = u64::from(information.nFileIndexLow);
    Some(FileIdentity {
        device: information.dwVolumeSerialNumber.into(),
        number: (index_high << u32::BITS) | index_low,
        changed: latest_change(&times, metadata),
    })
}

/// Opens a file, a folder or a link, with no right but to read its attributes.
fn open_for_attributes(path: &Path, metadata: &Metadata) -> Option<File> {
    let mut options = File::options();
    options.access_mode(FILE_READ_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    if !metadata.is_symlink()
        && let Ok(file) = options.open(path)
    {
        return Some(file);
    }
    // A link is opened without following it. So is the alias of a program from the Microsoft Store,
    // which does not count as a link and yet cannot be followed.
    options.custom_flags(FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    options.open(path).ok()
}

/// The record that has a file's volume and its index on that volume.
fn file_information(file: &File) -> Option<BY_HANDLE_FILE_INFORMATION> {
    let mut information = BY_HANDLE_FILE_INFORMATION::default();
    // SAFETY: the handle is open, and the call only fills in the record.
    let status = unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut information) };
    if status == 0 { None } else { Some(information) }
}

fn file_times(file: &File) -> Option<FILE_BASIC_INFO> {
    let mut times = FILE_BASIC_INFO::default();
    let size = size_of_val(&times) as u32;
    let handle = file.as_raw_handle();
    // SAFETY: the handle is open, and the call only fills in the record, which is of the class and
    // the size that it is told.
    let status = unsafe {
        GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut times).cast(), size)
    };
    if status == 0 { None } else { Some(times) }
}

/// The latest moment at which a file with these times may have changed.
fn latest_change(times: &FILE_BASIC_INFO, metadata: &Metadata) -> SystemTime {
    if times.ChangeTime != 0 {
        return time_from_ticks(times.ChangeTime) + CLOCK_LAG;
    }
    // FAT has no time of change. Nor does it note when a folder gains a file, so a folder may have
    // changed just now.
    if metadata.is_dir() {
        return SystemTime::now();
    }
    time_from_ticks(times.LastWriteTime.max(times.CreationTime)) + FAT_ROUNDING
}

/// Converts a file's time. One before 1970 becomes the start of that year.
fn time_from_ticks(ticks: i64) -> SystemTime {
    let ticks_since_1970 = ticks.saturating_sub(TICKS_BEFORE_1970).max(0) as u64;
    let nanoseconds = ticks_since_1970.saturating_mul(NANOSECONDS_PER_TICK);
    SystemTime::UNIX_EPOCH + Duration::from_nanos(nanoseconds)
}
