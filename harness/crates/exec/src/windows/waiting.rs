//! Waits for several handles at once.

use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, RawHandle};
use std::time::Duration;
use std::{io, thread};

use windows_sys::Win32::Foundation::{FALSE, WAIT_FAILED, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::{
    INFINITE, WaitForMultipleObjects, WaitForSingleObject,
};

/// A handle that can be waited for, or one that can be handed to a program.
pub(crate) type Stream<'a> = BorrowedHandle<'a>;

/// Borrows an open file, pipe or console as a [`Stream`].
pub(crate) fn stream(open: &impl AsHandle) -> Stream<'_> {
    open.as_handle()
}

/// What to wait for on one stream. Reading and writing differ only on Unix: here both wait for the
/// handle to be signalled.
#[derive(Clone, Copy)]
pub(crate) enum Interest<'a> {
    /// A placeholder, which is never ready.
    Nothing,
    Read(Stream<'a>),
    Write(Stream<'a>),
}

impl Interest<'_> {
    fn handle(self) -> Option<RawHandle> {
        match self {
            Self::Nothing => None,
            Self::Read(stream) | Self::Write(stream) => Some(stream.as_raw_handle()),
        }
    }

    /// Whether the stream is ready at this moment.
    fn is_ready(self) -> bool {
        let Some(handle) = self.handle() else {
            return false;
        };
        // SAFETY: the interest borrows the handle, so that is open.
        let result = unsafe { WaitForSingleObject(handle, 0) };
        result == WAIT_OBJECT_0
    }
}

/// Waits until a stream is ready, and tells for each interest whether its stream is. After a
/// timeout, none is.
pub(crate) fn wait_for<const N: usize>(
    interests: [Interest<'_>; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    // The call takes no handle twice, and no empty list.
    let mut handles: Vec<RawHandle> = interests.into_iter().filter_map(Interest::handle).collect();
    handles.sort_unstable();
    handles.dedup();
    if handles.is_empty() {
        thread::sleep(timeout.unwrap_or_default());
        return Ok([false; N]);
    }

    let timeout_ms = match timeout {
        Some(timeout) => u32::try_from(timeout.as_millis()).unwrap_or(INFINITE),
        None => INFINITE,
    };
    let wait_for_all = FALSE;
    // SAFETY: the handles are borrowed for this call, and the count is theirs.
    let result = unsafe {
        WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), wait_for_all, timeout_ms)
    };
    match result {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        WAIT_TIMEOUT => Ok([false; N]),
        // The result names only the first handle that is ready, so each is asked in turn. That
        // works because the kinds of handle used here stay signalled after a wait.
        _ => Ok(interests.map(Interest::is_ready)),
    }
}
