//! Wakes threads that wait for handles.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::ptr::null;

use windows_sys::Win32::System::Threading::{CreateEventW, ResetEvent, SetEvent};

/// An event. Once woken, it stays so for every thread that waits, until it is reset.
pub struct Waker(OwnedHandle);

impl Waker {
    pub fn new() -> io::Result<Self> {
        // SAFETY: it takes only flags and null pointers.
        let handle = unsafe { CreateEventW(null(), true.into(), false.into(), null()) };
        if handle.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is new, so nothing else owns it.
        Ok(Self(unsafe { OwnedHandle::from_raw_handle(handle) }))
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        self.0.try_clone().map(Self)
    }

    pub fn wake(&self) {
        // SAFETY: the handle is open.
        unsafe { SetEvent(self.0.as_raw_handle()) };
    }

    pub fn reset(&self) {
        // SAFETY: the handle is open.
        unsafe { ResetEvent(self.0.as_raw_handle()) };
    }

    pub fn stream(&self) -> BorrowedHandle<'_> {
        self.0.as_handle()
    }
}
