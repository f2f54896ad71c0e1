//! The helper process that starts a program, watches it, and ends all that it left behind.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Instant;

use rustix::process::{Signal, WaitId, kill_process, kill_process_group, waitid};

use super::watch::{PEEK, Watch};
use super::wire::{self, Finished, Order, Reply, Request};
use super::{Usage, sys};

/// The hidden first argument that makes the harness's binary a supervisor.
pub const SUPERVISOR_ARGUMENT: &str = "__supervise";

/// Serves the socket on stdin until it closes.
pub fn supervise() -> io::Result<()> {
    let spawner = sys::Spawner::new()?;
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut server = Server { spawner, socket, has_grown: true };
    while let Some(order) = wire::receive_order(&server.socket)? {
        if let Order::Start(request) = order {
            let reply = server.serve(request);
            wire::send_reply(&server.socket, &reply)?;
        }
    }
    Ok(())
}

struct Server {
    spawner: sys::Spawner,
    socket: UnixStream,
    /// Whether it has run code, to start or to sample, whose pages would count in a program's peak.
    has_grown: bool,
}

impl Server {
    fn shrink(&mut self) {
        if std::mem::take(&mut self.has_grown) {
            sys::shed_memory();
        }
    }

    fn serve(&mut self, request: Request) -> Reply {
        let budget = request.budget;
        if !budget.is_for_tool() {
            self.shrink();
        }
        let started = Instant::now();
        let program = self.spawner.spawn(&request);
        drop(request);
        let program = program?;
        // A tool's peak need not be exact, so it does not wait for this.
        self.shrink();

        let mut watch = Watch::new(program, budget, started);
        let stopped = watch.until_it_ends(&self.socket);
        let wall = watch.wall();
        self.has_grown = wall >= budget.sample_interval;

        // The program is not reaped yet, so its id cannot have passed to another process.
        _ = kill_process_group(program, Signal::KILL);
        _ = kill_process(program, Signal::KILL);
        let (ending, own) = sys::reap(program)?;
        let left_behind = end_descendants()?;

        let usage = Usage {
            cpu: (own.cpu + left_behind.cpu).max(watch.seen.cpu),
            wall,
            queued: watch.seen.queued.min(wall),
            memory: own.memory.max(left_behind.memory).max(watch.seen.memory),
        };
        Ok(Finished { ending, stopped: stopped?, usage })
    }
}

/// Orphans become the supervisor's children, even those that left the process group. Each
/// round ends one generation of them.
fn end_descendants() -> io::Result<Usage> {
    let mut total = Usage::default();
    while has_children() {
        let children = sys::own_children();
        if children.is_empty() {
            break;
        }
        for &child in &children {
            _ = kill_process(child, Signal::KILL);
        }
        for child in children {
            let (_, usage) = sys::reap(child)?;
            total.cpu += usage.cpu;
            total.memory = total.memory.max(usage.memory);
        }
    }
    Ok(total)
}

fn has_children() -> bool {
    waitid(WaitId::All, PEEK).is_ok()
}
