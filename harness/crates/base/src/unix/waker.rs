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
    /// Makes a waker that has not been woken.
    pub fn new() -> io::Result<Self> {
        let (receiver, sender) = UnixStream::pair()?;
        Ok(Self { receiver, sender })
    }

    /// Wakes every thread that waits on [`Self::stream`], now or later.
    pub fn wake(&self) {
        _ = (&self.sender).write(&[1]);
    }

    /// A socket for a signal handler to keep. Writing a byte to it is the same as [`Self::wake`].
    pub fn sender(&self) -> io::Result<UnixStream> {
        self.sender.try_clone()
    }

    /// The descriptor to wait on.
    pub fn stream(&self) -> BorrowedFd<'_> {
        self.receiver.as_fd()
    }
}
