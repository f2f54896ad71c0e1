//! A pipe whose one end never blocks and can be waited for.
//!
//! An anonymous pipe can do neither, so this is a named one. The harness's end is overlapped, and
//! the program's is an ordinary handle.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};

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

use super::{Stream, Waker, check, own};

/// How much a program can write before it has to wait.
const ROOM: u32 = 256 << 10;
/// The buffer of a read that asks for no bytes, which must outlast it all the same.
static NOWHERE: u8 = 0;

/// Both ends of a pipe. The harness's end stands as an event wherever it is waited for.
pub struct Pipe {
    own_end: Option<OwnedHandle>,
    programs_end: Option<File>,
    is_from_program: bool,
    /// Signalled unless an operation is under way.
    idle: Waker,
    /// While `is_busy`, the system may use this and `unsent`, so neither is moved or touched.
    operation: *mut OVERLAPPED,
    unsent: Vec<u8>,
    is_busy: bool,
    is_at_end: bool,
}

// SAFETY: `operation` is an allocation of the pipe's own, and any thread may wait for its end.
unsafe impl Send for Pipe {}

impl Pipe {
    pub fn from_program() -> io::Result<Self> {
        Self::new(true)
    }

    /// A plain pipe, because a pseudoconsole would redraw the program's output as a screen.
    pub fn like_a_terminal() -> io::Result<Self> {
        Self::new(true)
    }

    pub fn to_program() -> io::Result<Self> {
        Self::new(false)
    }

    fn new(is_from_program: bool) -> io::Result<Self> {
        // Runtimes ask for the attributes of their streams, or set them.
        let (direction, access) = if is_from_program {
            (PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES)
        } else {
            (PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES)
        };
        let random = RandomState::new().hash_one(());
        let name = format!(r"\\.\pipe\harness-{}-{random:x}", std::process::id());
        let wide = Vec::from_iter(name.encode_utf16().chain([0]));
        let flags = direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        let mode = PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS;
        // SAFETY: the name ends with NUL, and the handle is new.
        let own_end =
            unsafe { own(CreateNamedPipeW(wide.as_ptr(), flags, mode, 1, ROOM, ROOM, 0, null())) }?;
        // It has one instance, so this fails if anything else has connected first.
        let programs_end = File::options().access_mode(access).open(name)?;
        let idle = Waker::new()?;
        idle.wake();
        Ok(Self {
            own_end: Some(own_end),
            programs_end: Some(programs_end),
            is_from_program,
            idle,
            operation: Box::into_raw(Box::default()),
            unsent: Vec::new(),
            is_busy: false,
            is_at_end: false,
        })
    }

    pub fn read_end(&self) -> Stream<'_> {
        self.end(self.is_from_program)
    }

    pub fn write_end(&self) -> Stream<'_> {
        self.end(!self.is_from_program)
    }

    fn end(&self, is_own: bool) -> Stream<'_> {
        let programs_end = self.programs_end.as_ref();
        let open = || programs_end.expect("an end is not used after it is closed").as_handle();
        if is_own { self.idle.stream() } else { open() }
    }

    /// Lets the pipe come to its end as soon as the program has closed its own write end.
    pub fn close_write_end(&mut self) {
        if self.is_from_program {
            self.programs_end = None;
        } else {
            self.abandon();
            self.own_end = None;
        }
    }

    /// Whether a read has found that nothing can write to the pipe any more.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// Reads what is there now, which may be nothing.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.read_available(buffer) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.abandon();
                self.idle.wake();
                self.is_at_end = true;
                Ok(0)
            }
            other => other,
        }
    }

    /// The only read that is left waiting asks for no bytes. So none is ever on its way, and an empty
    /// pipe after the program's end means that all of its output has been read.
    fn read_available(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (pipe, mut available) = (self.handle()?, 0);
        // SAFETY: the handle is open, and only the count is asked for.
        check(unsafe {
            PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut available, null_mut())
        })?;
        let count = available.min(buffer.len().try_into().unwrap_or(u32::MAX));
        if count > 0 {
            self.abandon();
        } else if self.is_busy && self.result(false)?.is_none() {
            return Ok(0);
        }
        let start = if count > 0 { buffer.as_mut_ptr() } else { (&raw const NOWHERE).cast_mut() };
        // SAFETY: a read of no bytes writes none, and any other is waited for.
        self.begin(|operation| unsafe { ReadFile(pipe, start, count, null_mut(), operation) })?;
        Ok(self.result(count > 0)?.unwrap_or(0))
    }

    /// Writes what there is room for now, which may be nothing. After nothing, the next call must
    /// begin with the same bytes: they are on their way, and are counted once they have arrived.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let pipe = self.handle()?;
        if !self.is_busy {
            self.unsent = bytes[..bytes.len().min(ROOM as usize)].to_vec();
            let (start, count) = (self.unsent.as_ptr(), self.unsent.len() as u32);
            // SAFETY: `unsent` stays as it is until the operation has ended.
            self.begin(|operation| unsafe {
                WriteFile(pipe, start, count, null_mut(), operation)
            })?;
        }
        Ok(self.result(false)?.unwrap_or(0))
    }

    /// The room of a pipe is fixed here.
    pub fn enlarge(&self) {}

    fn handle(&self) -> io::Result<HANDLE> {
        Ok(self.own_end.as_ref().ok_or(io::ErrorKind::BrokenPipe)?.as_raw_handle())
    }

    /// Starts an operation, which resets the event until it has ended.
    fn begin(&mut self, start: impl FnOnce(*mut OVERLAPPED) -> i32) -> io::Result<()> {
        let event = self.idle.stream().as_raw_handle();
        // SAFETY: no operation is under way, so nothing else uses it.
        unsafe { self.operation.write(OVERLAPPED { hEvent: event, ..OVERLAPPED::default() }) };
        match check(start(self.operation)) {
            Err(error) if error.raw_os_error() != Some(ERROR_IO_PENDING as i32) => Err(error),
            _ => {
                self.is_busy = true;
                Ok(())
            }
        }
    }

    /// How many bytes the operation moved, or `None` if it is still under way.
    fn result(&mut self, waits: bool) -> io::Result<Option<usize>> {
        let mut count = 0;
        // SAFETY: an operation was begun on this handle with this record.
        let result = check(unsafe {
            GetOverlappedResult(self.handle()?, self.operation, &mut count, waits.into())
        });
        if result.as_ref().is_err_and(|it| it.raw_os_error() == Some(ERROR_IO_INCOMPLETE as i32)) {
            return Ok(None);
        }
        self.is_busy = false;
        result.map(|()| Some(count as usize))
    }

    /// Returns once no operation is under way.
    fn abandon(&mut self) {
        if self.is_busy
            && let Ok(pipe) = self.handle()
        {
            // SAFETY: the operation is this handle's.
            unsafe { CancelIoEx(pipe, self.operation) };
            _ = self.result(true);
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        self.abandon();
        // SAFETY: it came from a box, and the system has done with it.
        drop(unsafe { Box::from_raw(self.operation) });
    }
}
