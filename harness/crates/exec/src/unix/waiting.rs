//! Waits for several streams at once, with `poll`.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::time::Duration;

use super::check;

/// `poll` skips an entry whose descriptor is negative.
const NO_DESCRIPTOR: RawFd = -1;
/// With a negative timeout, `poll` waits for as long as it takes.
const NO_TIMEOUT: libc::c_int = -1;

/// An open file, pipe or socket that can be waited for, or handed to a program.
pub(crate) type Stream<'a> = BorrowedFd<'a>;

/// Borrows an open file, pipe or socket as a [`Stream`].
pub(crate) fn stream(open: &impl AsFd) -> Stream<'_> {
    open.as_fd()
}

/// What to wait for on one stream.
#[derive(Clone, Copy)]
pub(crate) enum Interest<'a> {
    /// A placeholder, which is never ready.
    Nothing,
    /// The stream has something to read.
    Read(Stream<'a>),
    /// The stream has room to write.
    Write(Stream<'a>),
}

/// Waits until a stream is ready or closed, and tells for each interest whether its stream is.
/// After a timeout or a signal, none is.
pub(crate) fn wait_for<const N: usize>(
    interests: [Interest<'_>; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let mut entries = interests.map(poll_entry);
    let timeout_ms = match timeout {
        Some(timeout) => timeout.as_millis() as libc::c_int,
        None => NO_TIMEOUT,
    };
    // SAFETY: the array has N entries.
    let result = unsafe { libc::poll(entries.as_mut_ptr(), N as libc::nfds_t, timeout_ms) };
    if let Err(error) = check(result)
        && error.kind() != io::ErrorKind::Interrupted
    {
        return Err(error);
    }
    Ok(entries.map(|entry| entry.revents != 0))
}

fn poll_entry(interest: Interest<'_>) -> libc::pollfd {
    let (fd, events) = match interest {
        Interest::Nothing => (NO_DESCRIPTOR, 0),
        Interest::Read(stream) => (stream.as_raw_fd(), libc::POLLIN),
        Interest::Write(stream) => (stream.as_raw_fd(), libc::POLLOUT),
    };
    libc::pollfd { fd, events, revents: 0 }
}
