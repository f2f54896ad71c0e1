//! Wakes threads that wait in `poll`.

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

/// A stream that becomes readable when it is woken. Nothing reads it, so it stays readable for
/// every thread that waits.
pub struct Waker {
    receiver: UnixStream,
    sender: UnixStream,
}

impl Waker {
    pub fn new() -> io::Result<Self> {
        UnixStream::pair().map(|(receiver, sender)| Self { receiver, sender })
    }

    pub fn wake(&self) {
        _ = (&self.sender).write(&[1]);
    }

    /// The end that wakes this when a byte is written to it, for a signal handler to keep.
    pub fn sender(&self) -> io::Result<UnixStream> {
        self.sender.try_clone()
    }

    pub fn stream(&self) -> BorrowedFd<'_> {
        self.receiver.as_fd()
    }
}
