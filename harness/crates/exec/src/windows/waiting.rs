//! Waiting for several things at once.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::{WAIT_FAILED, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::{
    INFINITE, WaitForMultipleObjects, WaitForSingleObject,
};

/// A handle that can be waited for, or one that can be handed to a program.
pub type Stream<'a> = BorrowedHandle<'a>;

pub fn stream(open: &impl AsHandle) -> Stream<'_> {
    open.as_handle()
}

/// What to wait for on one stream. Here both kinds are a handle that becomes signalled.
#[derive(Clone, Copy)]
pub enum Interest<'a> {
    Nothing,
    Read(Stream<'a>),
    Write(Stream<'a>),
}

/// Waits, and tells which streams are ready. After a timeout, none is.
pub fn wait_for<const N: usize>(
    interests: [Interest<'_>; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let handles = interests.map(|interest| match interest {
        Interest::Nothing => None,
        Interest::Read(stream) | Interest::Write(stream) => Some(stream.as_raw_handle()),
    });
    // The call takes no handle twice, and no empty list.
    let mut distinct = Vec::from_iter(handles.into_iter().flatten());
    distinct.sort_unstable();
    distinct.dedup();
    if distinct.is_empty() {
        std::thread::sleep(timeout.unwrap_or_default());
        return Ok([false; N]);
    }
    let timeout = timeout.map_or(INFINITE, |time| time.as_millis().min(INFINITE.into()) as u32);
    // SAFETY: the handles are borrowed for this call, and the count is theirs.
    let first = unsafe {
        WaitForMultipleObjects(distinct.len() as u32, distinct.as_ptr(), false.into(), timeout)
    };
    // It names only the first that is ready. Waiting for any of these leaves it signalled.
    // SAFETY: as above.
    let is_ready = |handle| unsafe { WaitForSingleObject(handle, 0) } == WAIT_OBJECT_0;
    match first {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        WAIT_TIMEOUT => Ok([false; N]),
        _ => Ok(handles.map(|handle| handle.is_some_and(is_ready))),
    }
}
