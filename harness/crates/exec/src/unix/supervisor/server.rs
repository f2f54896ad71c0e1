//! The supervisor's own loop: start a program, watch it, and end all that it left behind.

use std::ffi::OsString;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::process::{Signal, WaitId, kill_process, kill_process_group, waitid};

use super::SUPERVISOR_ARGUMENT;
use super::monitor::{Monitor, PEEK};
use super::spawn::Spawner;
use super::wire::{self, Message, Request, SupervisorReply};
use crate::outcome::ProcessEnd;
use crate::sys::reap::reap;
use crate::sys::{Interest, platform, wait_for};
use crate::{ProgramKind, Usage};

/// If these arguments say that this process was started as a supervisor, serves until the harness
/// hangs up. It must be the first thing that `main` does.
pub fn supervise_if_asked(arguments: &[OsString]) -> Option<io::Result<()>> {
    arguments.get(1).filter(|&argument| argument == SUPERVISOR_ARGUMENT)?;
    // SAFETY: the process has only just started, so it has one thread and has opened nothing.
    Some(unsafe { Spawner::new() }.and_then(serve_stdin))
}

fn serve_stdin(spawner: Spawner) -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut server = Server { spawner, socket, has_grown: true };
    while let Some(message) = server.next_message()? {
        if let Message::Start(request) = message {
            let reply = server.serve(request);
            wire::send_reply(&server.socket, &reply)?;
        }
    }
    Ok(())
}

struct Server {
    spawner: Spawner,
    socket: UnixStream,
    /// Whether the supervisor has run its start-up or sampling code since it last shrank. Those
    /// pages would count in the next program's peak memory.
    has_grown: bool,
}

impl Server {
    /// Shrinks first if there is time for that, so that the next program need not wait for it.
    fn next_message(&mut self) -> io::Result<Option<Message>> {
        let is_waiting =
            |socket: &UnixStream| wait_for([Interest::Read(socket.as_fd())], Some(Duration::ZERO));
        if self.has_grown && is_waiting(&self.socket)? == [false] {
            self.shrink();
        }
        wire::receive_message(&self.socket)
    }
    fn shrink(&mut self) {
        if std::mem::take(&mut self.has_grown) {
            platform::release_code_pages();
        }
    }

    fn serve(&mut self, request: Request) -> SupervisorReply {
        let limits = request.limits;
        if limits.kind != ProgramKind::Tool {
            self.shrink();
        }
        let started = Instant::now();
        let program = self.spawner.spawn(&request);
        drop(request);
        let program = program?;
        // A tool's peak need not be exact, so the supervisor shrinks only once the tool is running.
        self.shrink();

        let mut monitor = Monitor::new(program, limits, started);
        let stopped = monitor.until_it_ends(&self.socket);
        let (wall, seen) = (monitor.samples.wall(), monitor.samples.highest);
        self.has_grown = wall >= limits.sample_interval;

        // The program is not reaped yet, so its id cannot have passed to another process.
        _ = kill_process_group(program, Signal::KILL);
        _ = kill_process(program, Signal::KILL);
        let (ending, own) = reap(program)?;
        let left_behind = end_descendants()?;

        let usage = Usage {
            cpu: (own.cpu + left_behind.cpu).max(seen.cpu),
            wall,
            queued: seen.queued.min(wall),
            memory: own.memory.max(left_behind.memory).max(seen.memory),
            lacks_cpu_time: false,
        };
        Ok(ProcessEnd { ending, stopped: stopped?, usage })
    }
}

/// Orphans become the supervisor's children, even those that left the process group. Each
/// round ends one generation of them.
fn end_descendants() -> io::Result<Usage> {
    let mut total = Usage::default();
    while has_children() {
        let children = platform::own_children();
        if children.is_empty() {
            break;
        }
        for &child in &children {
            _ = kill_process(child, Signal::KILL);
        }
        for child in children {
            let (_, usage) = reap(child)?;
            total.cpu += usage.cpu;
            total.memory = total.memory.max(usage.memory);
        }
    }
    Ok(total)
}

fn has_children() -> bool {
    waitid(WaitId::All, PEEK).is_ok()
}
