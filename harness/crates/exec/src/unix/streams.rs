//! Pipes, and waiting for several of them at once.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::io::FdFlags;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};

use super::{check, platform};

/// An open file, pipe or socket that can be waited for, or handed to a program.
pub type Stream<'a> = BorrowedFd<'a>;

pub fn stream(open: &impl AsFd) -> Stream<'_> {
    open.as_fd()
}

/// Both ends of a pipe. The harness's end never blocks.
pub struct Pipe {
    reader: PipeReader,
    writer: Option<PipeWriter>,
    is_at_end: bool,
}

impl Pipe {
    pub fn from_program() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self { reader, writer: Some(writer), is_at_end: false })
    }

    /// A pipe from a program that takes it for a terminal. Bytes pass through it unchanged.
    pub fn like_a_terminal() -> io::Result<Self> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&master, FdFlags::CLOEXEC)?;
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master))?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let writer = rustix::fs::open(pty::ptsname(&master, Vec::new())?, flags, Mode::empty())?;
        let mut mode = termios::tcgetattr(&writer)?;
        mode.make_raw();
        termios::tcsetattr(&writer, OptionalActions::Now, &mode)?;
        rustix::io::ioctl_fionbio(&master, true)?;
        Ok(Self { reader: master.into(), writer: Some(writer.into()), is_at_end: false })
    }

    pub fn to_program() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        Ok(Self { reader, writer: Some(writer), is_at_end: false })
    }

    pub fn read_end(&self) -> Stream<'_> {
        self.reader.as_fd()
    }

    pub fn write_end(&self) -> Stream<'_> {
        self.writer.as_ref().expect("the write end is not used after it is closed").as_fd()
    }

    /// Lets the pipe come to its end as soon as the program has closed its own write end.
    pub fn close_write_end(&mut self) {
        self.writer = None;
    }

    /// Whether a read has found that nothing can write to the pipe any more.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// Reads what is there now, which may be nothing.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.reader.read(buffer);
        self.is_at_end |= matches!(read, Ok(0)) && !buffer.is_empty();
        zero_if_blocked(read)
    }

    /// Writes what there is room for now, which may be nothing.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        zero_if_blocked(self.writer.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write(bytes))
    }

    /// Gives the pipe more room, where the system allows it. Only speed depends on that.
    pub fn enlarge(&self) {
        platform::enlarge_pipe(self.read_end());
    }
}

fn zero_if_blocked(result: io::Result<usize>) -> io::Result<usize> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(0),
        other => other,
    }
}

/// What to wait for on one stream.
#[derive(Clone, Copy)]
pub enum Interest<'a> {
    Nothing,
    Read(Stream<'a>),
    Write(Stream<'a>),
}

/// Waits, and tells which streams are ready or closed. After a timeout or a signal, none is.
pub fn wait_for<const N: usize>(
    interests: [Interest<'_>; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let mut polled = interests.map(|interest| {
        let (fd, events) = match interest {
            Interest::Nothing => (-1, 0),
            Interest::Read(fd) => (fd.as_raw_fd(), libc::POLLIN),
            Interest::Write(fd) => (fd.as_raw_fd(), libc::POLLOUT),
        };
        libc::pollfd { fd, events, revents: 0 }
    });
    let timeout = timeout.map_or(-1, |time| time.as_millis() as libc::c_int);
    // SAFETY: the array has N entries, and `poll` skips negative descriptors.
    match check(unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, timeout) }) {
        Err(error) if error.kind() != io::ErrorKind::Interrupted => Err(error),
        _ => Ok(polled.map(|entry| entry.revents != 0)),
    }
}
