//! A pipe between the harness and a program.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};

use rustix::fs::{Mode, OFlags};
use rustix::io::FdFlags;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};

use super::{Stream, platform};

/// Both ends of a pipe. The harness's end never blocks, and the program's end does as usual.
pub(crate) struct Pipe {
    reader: PipeReader,
    /// `None` after [`Self::close_write_end`].
    writer: Option<PipeWriter>,
    is_at_end: bool,
}

impl Pipe {
    /// A pipe that a program writes to, and the harness reads.
    pub fn from_program() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        set_nonblocking(&reader)?;
        Ok(Self::new(reader, writer))
    }

    /// A pipe that the harness writes to, and a program reads.
    pub fn to_program() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        set_nonblocking(&writer)?;
        Ok(Self::new(reader, writer))
    }

    /// A pseudo-terminal that serves as a pipe from a program. The program takes it for a terminal,
    /// but bytes pass through it unchanged.
    pub fn like_a_terminal() -> io::Result<Self> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&master, FdFlags::CLOEXEC)?;
        let terminal = open_raw_terminal(&master)?;
        set_nonblocking(&master)?;
        Ok(Self::new(master.into(), terminal.into()))
    }

    fn new(reader: PipeReader, writer: PipeWriter) -> Self {
        Self { reader, writer: Some(writer), is_at_end: false }
    }

    pub fn read_end(&self) -> Stream<'_> {
        self.reader.as_fd()
    }

    pub fn write_end(&self) -> Stream<'_> {
        let writer = self.writer.as_ref().expect("the write end is not used after it is closed");
        writer.as_fd()
    }

    /// Closes the harness's copy of the write end. The reader then comes to the pipe's end as soon
    /// as no program has a copy either.
    pub fn close_write_end(&mut self) {
        self.writer = None;
    }

    /// Whether a read has found that nothing can write to the pipe any more.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// Reads what is there without waiting, which may be nothing.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.reader.read(buffer);
        if matches!(result, Ok(0)) && !buffer.is_empty() {
            self.is_at_end = true;
        }
        zero_if_blocked(result)
    }

    /// Writes what there is room for without waiting, which may be nothing.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(writer) = &mut self.writer else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        zero_if_blocked(writer.write(bytes))
    }

    /// Gives the pipe more room, where the system allows it. Only speed depends on that.
    pub fn enlarge(&self) {
        platform::enlarge_pipe(self.read_end());
    }
}

/// Opens the program's side of a pseudo-terminal, in the mode that changes no bytes.
fn open_raw_terminal(master: &OwnedFd) -> io::Result<OwnedFd> {
    pty::grantpt(master)?;
    pty::unlockpt(master)?;
    let path = pty::ptsname(master, Vec::new())?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = rustix::fs::open(path, flags, Mode::empty())?;

    let mut mode = termios::tcgetattr(&terminal)?;
    mode.make_raw();
    termios::tcsetattr(&terminal, OptionalActions::Now, &mode)?;
    Ok(terminal)
}

fn set_nonblocking(end: &impl AsFd) -> io::Result<()> {
    Ok(rustix::io::ioctl_fionbio(end, true)?)
}

/// Counts a read or a write that would have had to wait as one of no bytes.
fn zero_if_blocked(result: io::Result<usize>) -> io::Result<usize> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(0),
        other => other,
    }
}
