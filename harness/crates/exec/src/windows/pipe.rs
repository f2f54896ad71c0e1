//! A pipe between the harness and a program, whose harness end never blocks and can be waited for.
//!
//! An anonymous pipe can do neither, so this is a named one. The program's end is an ordinary
//! handle. The harness's end is *overlapped*: a read or a write there starts an operation that goes
//! on in the background, and signals an event when it is done. That event is what the harness waits
//! for.
//!
//! To wait for output, the harness leaves a read of no bytes under way. Such a read is done as soon
//! as there is something to read, so it stands in for `poll`.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};

use harness_base::Waker;
use windows_sys::Win32::Foundation::{
    ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, GENERIC_READ, GENERIC_WRITE, HANDLE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_READ_ATTRIBUTES,
    FILE_WRITE_ATTRIBUTES, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS, PIPE_TYPE_BYTE, PeekNamedPipe,
};

use super::command_line::nul_terminated;
use super::{Stream, check, own_handle};

/// How much can be written to a pipe before the writer has to wait.
const PIPE_SIZE: u32 = 256 << 10;

/// The buffer of a read of no bytes. Nothing writes to it, but it must outlast the read.
static UNUSED_BUFFER: u8 = 0;

#[derive(Clone, Copy)]
enum Direction {
    FromProgram,
    ToProgram,
}

/// What to do about an operation that is still under way when its result is asked for.
#[derive(PartialEq)]
enum IfPending {
    Wait,
    Return,
}

/// Both ends of a pipe.
pub(crate) struct Pipe {
    /// The harness's end. `None` once it has been closed.
    own_end: Option<OwnedHandle>,
    /// The harness's copy of the program's end. `None` once it has been closed.
    programs_end: Option<File>,
    direction: Direction,
    /// The event that is signalled unless an operation is under way.
    idle: Waker,
    /// The system's record of the operation. It is not moved or touched while `is_busy`.
    operation: *mut OVERLAPPED,
    /// The bytes of the write that is under way. They are not moved or touched while `is_busy`.
    outgoing: Vec<u8>,
    /// Whether an operation has been started, and its result has not been taken.
    is_busy: bool,
    is_at_end: bool,
}

// SAFETY: `operation` is an allocation of the pipe's own, and any thread may wait for its end.
unsafe impl Send for Pipe {}

impl Pipe {
    /// A pipe that a program writes to, and the harness reads.
    pub fn from_program() -> io::Result<Self> {
        Self::new(Direction::FromProgram)
    }

    /// A pipe that the harness writes to, and a program reads.
    pub fn to_program() -> io::Result<Self> {
        Self::new(Direction::ToProgram)
    }

    /// On Unix this is a pseudo-terminal. Here it is a plain pipe from a program, because a
    /// pseudoconsole would redraw the program's output as a screen.
    pub fn like_a_terminal() -> io::Result<Self> {
        Self::from_program()
    }

    fn new(direction: Direction) -> io::Result<Self> {
        let random = RandomState::new().hash_one(());
        let name = format!(r"\\.\pipe\harness-{}-{random:x}", std::process::id());
        let own_end = create_own_end(&name, direction)?;
        let programs_end = open_programs_end(&name, direction)?;

        let idle = Waker::new()?;
        idle.wake();
        Ok(Self {
            own_end: Some(own_end),
            programs_end: Some(programs_end),
            direction,
            idle,
            operation: Box::into_raw(Box::default()),
            outgoing: Vec::new(),
            is_busy: false,
            is_at_end: false,
        })
    }

    /// The read end: a handle to hand over if it is the program's, or else an event to wait for.
    pub fn read_end(&self) -> Stream<'_> {
        match self.direction {
            Direction::FromProgram => self.idle.stream(),
            Direction::ToProgram => self.programs_stream(),
        }
    }

    /// The write end: a handle to hand over if it is the program's, or else an event to wait for.
    pub fn write_end(&self) -> Stream<'_> {
        match self.direction {
            Direction::FromProgram => self.programs_stream(),
            Direction::ToProgram => self.idle.stream(),
        }
    }

    fn programs_stream(&self) -> Stream<'_> {
        let end = self.programs_end.as_ref().expect("an end is not used after it is closed");
        end.as_handle()
    }

    /// Closes the harness's copy of the write end. The reader then comes to the pipe's end as soon
    /// as no program has a copy either.
    pub fn close_write_end(&mut self) {
        match self.direction {
            Direction::FromProgram => self.programs_end = None,
            Direction::ToProgram => {
                self.cancel_operation();
                self.own_end = None;
            }
        }
    }

    /// Whether a read has found that nothing can write to the pipe any more.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// Reads what is there without waiting, which may be nothing.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.read_available(buffer) {
            // This error is how Windows reports the end of a pipe.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.cancel_operation();
                self.idle.wake();
                self.is_at_end = true;
                Ok(0)
            }
            other => other,
        }
    }

    /// Reads only bytes that are known to be in the pipe, so the only read that is ever left under
    /// way asks for none. No bytes can be in transit, and an empty pipe after the program's end
    /// means that all of its output has been read.
    fn read_available(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let pipe = self.own_raw_handle()?;
        let mut available = 0;
        // SAFETY: the handle is open, and only the count is asked for.
        check(unsafe {
            PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut available, null_mut())
        })?;
        let room = u32::try_from(buffer.len()).unwrap_or(u32::MAX);
        let count = available.min(room);
        if count == 0 {
            self.watch_for_output(pipe)?;
            return Ok(0);
        }

        self.cancel_operation();
        let start = buffer.as_mut_ptr();
        // SAFETY: the buffer has room for `count` bytes, and the read is waited for just below.
        self.start_operation(|record| unsafe { ReadFile(pipe, start, count, null_mut(), record) })?;
        let read_count = self.take_result(IfPending::Wait)?;
        Ok(read_count.unwrap_or(0))
    }

    /// Starts a read of no bytes, unless one is still under way. It signals `idle` once there is
    /// something to read.
    fn watch_for_output(&mut self, pipe: HANDLE) -> io::Result<()> {
        if self.is_busy && self.take_result(IfPending::Return)?.is_none() {
            return Ok(());
        }
        let start = (&raw const UNUSED_BUFFER).cast_mut();
        // SAFETY: a read of no bytes writes none.
        self.start_operation(|record| unsafe { ReadFile(pipe, start, 0, null_mut(), record) })?;
        self.take_result(IfPending::Return)?;
        Ok(())
    }

    /// Writes what there is room for without waiting, and returns how many bytes have arrived.
    ///
    /// After a 0, the next call must begin with the same bytes. They are already on their way, and
    /// a later call counts them once they have arrived.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let pipe = self.own_raw_handle()?;
        if !self.is_busy {
            let count = bytes.len().min(PIPE_SIZE as usize);
            self.outgoing = bytes[..count].to_vec();
            let start = self.outgoing.as_ptr();
            // SAFETY: `outgoing` stays as it is until the operation has ended.
            self.start_operation(|record| unsafe {
                WriteFile(pipe, start, count as u32, null_mut(), record)
            })?;
        }
        let written_count = self.take_result(IfPending::Return)?;
        Ok(written_count.unwrap_or(0))
    }

    /// Does nothing, because the room of a pipe is fixed on Windows.
    pub fn enlarge(&self) {}

    /// The handle of the harness's end. Fails if that has been closed.
    fn own_raw_handle(&self) -> io::Result<HANDLE> {
        match &self.own_end {
            Some(end) => Ok(end.as_raw_handle()),
            None => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    /// Has `call` start a read or a write with the pipe's record, which resets `idle` until the
    /// operation is done. No other operation may be under way.
    fn start_operation(&mut self, call: impl FnOnce(*mut OVERLAPPED) -> i32) -> io::Result<()> {
        let event = self.idle.stream().as_raw_handle();
        // SAFETY: no operation is under way, so nothing else uses the record.
        unsafe { self.operation.write(OVERLAPPED { hEvent: event, ..OVERLAPPED::default() }) };
        if let Err(error) = check(call(self.operation))
            && !has_code(&error, ERROR_IO_PENDING)
        {
            return Err(error);
        }
        self.is_busy = true;
        Ok(())
    }

    /// How many bytes the operation has moved, or `None` if it is still under way.
    fn take_result(&mut self, if_pending: IfPending) -> io::Result<Option<usize>> {
        let pipe = self.own_raw_handle()?;
        let waits = if_pending == IfPending::Wait;
        let mut count = 0;
        // SAFETY: an operation was started on this handle with this record.
        let result =
            check(unsafe { GetOverlappedResult(pipe, self.operation, &mut count, waits.into()) });
        if let Err(error) = &result
            && has_code(error, ERROR_IO_INCOMPLETE)
        {
            return Ok(None);
        }
        self.is_busy = false;
        result?;
        Ok(Some(count as usize))
    }

    /// Cancels the operation that is under way, if any, and waits until the system is done with it.
    fn cancel_operation(&mut self) {
        if self.is_busy
            && let Ok(pipe) = self.own_raw_handle()
        {
            // SAFETY: the operation is this handle's.
            unsafe { CancelIoEx(pipe, self.operation) };
            _ = self.take_result(IfPending::Wait);
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        self.cancel_operation();
        // SAFETY: the record came from a box, and the system is done with it.
        drop(unsafe { Box::from_raw(self.operation) });
    }
}

/// Creates the named pipe, and returns the harness's overlapped end of it.
fn create_own_end(name: &str, direction: Direction) -> io::Result<OwnedHandle> {
    let name = nul_terminated(name.as_ref())?;
    let access = match direction {
        Direction::FromProgram => PIPE_ACCESS_INBOUND,
        Direction::ToProgram => PIPE_ACCESS_OUTBOUND,
    };
    let flags = access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
    let mode = PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS;
    let most_instances = 1;
    let default_timeout = 0;
    // SAFETY: the name ends with NUL, and the handle is new, so nothing else owns it.
    unsafe {
        own_handle(CreateNamedPipeW(
            name.as_ptr(),
            flags,
            mode,
            most_instances,
            PIPE_SIZE,
            PIPE_SIZE,
            default_timeout,
            null(),
        ))
    }
}

/// Opens the program's end. The pipe has one instance, so this fails if anything else has connected
/// first.
fn open_programs_end(name: &str, direction: Direction) -> io::Result<File> {
    // Runtimes ask for the attributes of their streams, or set them.
    let access = match direction {
        Direction::FromProgram => GENERIC_WRITE | FILE_READ_ATTRIBUTES,
        Direction::ToProgram => GENERIC_READ | FILE_WRITE_ATTRIBUTES,
    };
    File::options().access_mode(access).open(name)
}

/// Whether the error is the system's error of this number.
fn has_code(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}
