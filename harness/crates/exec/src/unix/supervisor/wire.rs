//! The messages between a worker and its supervisor. Both ends are the same binary.

use std::ffi::CStr;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use harness_base::units::Bytes;
use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, SendAncillaryBuffer, SendAncillaryMessage,
};

use crate::outcome::ProcessEnd;
use crate::sys::platform;
use crate::sys::reap::ending_by_signal;
use crate::{Command, Ending, ProcessLimits, ProgramKind, Stop, Usage};

/// Every message begins with one of these; a request is followed by its strings.
type Header = [u64; 14];
const HEADER_SIZE: usize = size_of::<Header>();
const STOPS: [Stop; 6] =
    [Stop::Cpu, Stop::Wall, Stop::Memory, Stop::Tasks, Stop::Starved, Stop::Asked];

pub enum Message {
    Start(Request),
    /// A stop may arrive just after the program has ended, so an idle supervisor ignores it.
    Stop,
}

pub struct Request {
    pub limits: ProcessLimits,
    pub needs_shared_memory: bool,
    /// Stdin, stdout and stderr.
    pub streams: [OwnedFd; 3],
    /// How many words, hidden paths and readable paths there are.
    counts: [usize; 3],
    /// The working folder, then those three lists, then the environment. Each is ended by NUL.
    strings: Vec<u8>,
}

impl Request {
    pub fn strings(&self) -> impl Iterator<Item = &CStr> {
        self.strings
            .split_inclusive(|&byte| byte == 0)
            .filter_map(|string| CStr::from_bytes_with_nul(string).ok())
    }

    pub fn folder(&self) -> &CStr {
        self.strings().next().unwrap_or_default()
    }

    pub fn words(&self) -> impl Iterator<Item = &CStr> {
        self.list(0)
    }

    pub fn hidden(&self) -> impl Iterator<Item = &CStr> {
        self.list(1)
    }

    pub fn readable(&self) -> impl Iterator<Item = &CStr> {
        self.list(2)
    }

    fn list(&self, index: usize) -> impl Iterator<Item = &CStr> {
        self.strings().skip(1 + self.counts[..index].iter().sum::<usize>()).take(self.counts[index])
    }

    pub fn env(&self) -> impl Iterator<Item = &CStr> {
        self.strings().skip(1 + self.counts.iter().sum::<usize>())
    }
}

/// `Err` means that the program could not be started or watched.
pub type SupervisorReply = io::Result<ProcessEnd>;

/// Fills a header with these fields, and zeros after them.
fn encode(fields: &[u64]) -> [u8; HEADER_SIZE] {
    std::array::from_fn(|at| fields.get(at / 8).map_or(0, |field| field.to_le_bytes()[at % 8]))
}

fn decode(bytes: [u8; HEADER_SIZE]) -> Header {
    std::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index]))
}

fn micros(time: Duration) -> u64 {
    time.as_micros() as u64
}

pub fn send_start(
    mut socket: &UnixStream,
    command: &Command,
    scratch: &Path,
    limits: &ProcessLimits,
    streams: [BorrowedFd<'_>; 3],
) -> io::Result<()> {
    let temp = [b"TMPDIR=", scratch.as_os_str().as_bytes()].concat();
    let folder = command.folder.as_deref().unwrap_or(scratch).as_os_str().as_bytes();
    let (hidden, readable) = match &command.isolation {
        Some(isolation) => (&isolation.hidden[..], &isolation.readable[..]),
        None => (&[][..], &[][..]),
    };
    let paths = hidden.iter().chain(readable).map(|path| path.as_os_str().as_bytes());
    let [words, env] =
        [&command.words, &command.env].map(|list| list.iter().map(|it| it.as_bytes()));
    let given = words.chain(paths).chain(env);
    let mut message = vec![0; HEADER_SIZE];
    for string in [folder].into_iter().chain(given).chain([&temp[..]]) {
        if string.contains(&0) {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "the command holds a NUL byte",
            ));
        }
        message.extend_from_slice(string);
        message.push(0);
    }
    let (is_tool, stack) = match limits.kind {
        ProgramKind::Measured { stack } => (false, stack),
        ProgramKind::Tool => (true, Bytes(0)),
    };
    let header = encode(&[
        (message.len() - HEADER_SIZE) as u64,
        command.words.len() as u64,
        micros(limits.cpu),
        micros(limits.wall),
        limits.memory.0,
        is_tool.into(),
        stack.0,
        limits.output.0,
        limits.tasks as u64,
        micros(limits.sample_interval),
        limits.is_confined.into(),
        command.needs_shared_memory.into(),
        hidden.len() as u64,
        readable.len() as u64,
    ]);
    message[..HEADER_SIZE].copy_from_slice(&header);

    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&streams));
    let sent = rustix::io::retry_on_intr(|| {
        net::sendmsg(socket, &[IoSlice::new(&message)], &mut control, net::SendFlags::empty())
    })?;
    socket.write_all(&message[sent..])
}

pub fn send_stop(mut socket: &UnixStream) -> io::Result<()> {
    socket.write_all(&encode(&[]))
}

/// `None` when the harness has gone.
pub fn receive_message(mut socket: &UnixStream) -> io::Result<Option<Message>> {
    let mut header = [0; HEADER_SIZE];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = rustix::io::retry_on_intr(|| {
        net::recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut header)],
            &mut control,
            platform::RECEIVE_FLAGS,
        )
    })?;
    if received.bytes == 0 {
        return Ok(None);
    }
    socket.read_exact(&mut header[received.bytes..])?;
    let [
        length,
        word_count,
        cpu,
        wall,
        memory,
        is_tool,
        stack,
        output,
        tasks,
        interval,
        is_confined,
        needs_shared_memory,
        hidden_count,
        readable_count,
    ] = decode(header);
    if length == 0 {
        return Ok(Some(Message::Stop));
    }
    let mut strings = vec![0; length as usize];
    socket.read_exact(&mut strings)?;
    let streams: Vec<OwnedFd> = match control.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(descriptors)) => descriptors.collect(),
        _ => Vec::new(),
    };
    Ok(Some(Message::Start(Request {
        limits: ProcessLimits {
            cpu: Duration::from_micros(cpu),
            wall: Duration::from_micros(wall),
            memory: Bytes(memory),
            kind: if is_tool == 1 {
                ProgramKind::Tool
            } else {
                ProgramKind::Measured { stack: Bytes(stack) }
            },
            output: Bytes(output),
            tasks: tasks as usize,
            sample_interval: Duration::from_micros(interval),
            is_confined: is_confined == 1,
        },
        needs_shared_memory: needs_shared_memory == 1,
        // The kernel drops descriptors that the receiver has no room for.
        streams: streams.try_into().map_err(|_| rustix::io::Errno::MFILE)?,
        counts: [word_count, hidden_count, readable_count].map(|count| count as usize),
        strings,
    })))
}

pub fn send_reply(mut socket: &UnixStream, reply: &SupervisorReply) -> io::Result<()> {
    let header = match reply {
        Err(error) => encode(&[0, error.raw_os_error().unwrap_or(libc::EIO) as u64]),
        Ok(ProcessEnd { ending, stopped, usage }) => {
            let (kind, number) = match *ending {
                Ending::Exited(code) => (1, code),
                Ending::Crashed(crash) => (2, crash.code),
            };
            let stop = STOPS.iter().position(|&stop| Some(stop) == *stopped).unwrap_or(STOPS.len());
            let [cpu, wall, queued] = [usage.cpu, usage.wall, usage.queued].map(micros);
            encode(&[kind, number as u64, stop as u64, cpu, wall, queued, usage.memory.0])
        }
    };
    socket.write_all(&header)
}

pub fn receive_reply(mut socket: &UnixStream) -> io::Result<SupervisorReply> {
    let mut header = [0; HEADER_SIZE];
    socket.read_exact(&mut header)?;
    let [kind, number, stop, cpu, wall, queued, memory, ..] = decode(header);
    let ending = match kind {
        0 => return Ok(Err(io::Error::from_raw_os_error(number as i32))),
        1 => Ending::Exited(number as i32),
        _ => ending_by_signal(number as i32),
    };
    let [cpu, wall, queued] = [cpu, wall, queued].map(Duration::from_micros);
    let usage = Usage { cpu, wall, queued, memory: Bytes(memory), lacks_cpu_time: false };
    Ok(Ok(ProcessEnd { ending, stopped: STOPS.get(stop as usize).copied(), usage }))
}
