//! Wakes threads that wait for handles.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::ptr::null;

use windows_sys::Win32::System::Threading::{CreateEventW, ResetEvent, SetEvent};

/// An event. Once woken, it stays so for every thread that waits, until it is reset.
pub struct Waker(OwnedHandle);

impl Waker {
    /// Makes a waker that has not been woken.
    pub fn new() -> io::Result<Self> {
        let manual_reset = true.into();
        let initially_set = false.into();
        // SAFETY: the call takes only flags and null pointers.
        let handle = unsafe { CreateEventW(null(), manual_reset, initially_set, null()) };
        if handle.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is new, so nothing else owns it.
        Ok(Self(unsafe { OwnedHandle::from_raw_handle(handle) }))
    }

    /// Another handle to the same event.
    pub fn try_clone(&self) -> io::Result<Self> {
        self.0.try_clone().map(Self)
    }

    /// Wakes every thread that waits on [`Self::stream`], now or later.
    pub fn wake(&self) {
        // SAFETY: the handle is open.
        unsafe { SetEvent(self.0.as_raw_handle()) };
    }

    /// Undoes [`Self::wake`], so that threads wait again.
    pub fn reset(&self) {
        // SAFETY: the handle is open.
        unsafe { ResetEvent(self.0.as_raw_handle()) };
    }

    /// The handle to wait on.
    pub fn stream(&self) -> BorrowedHandle<'_> {
        self.0.as_handle()
    }
}
