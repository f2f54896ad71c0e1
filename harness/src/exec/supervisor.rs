//! The helper process that starts a program, watches it, and ends all that it left behind.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::sys::Want;
use super::wire::{self, Finished, Order, Reply, Request};
use super::{Budget, Stop, Usage, sys};
use crate::units::Bytes;

/// The hidden first argument that makes the harness's binary a supervisor.
pub const SUPERVISOR_ARGUMENT: &str = "__supervise";

/// A program that ends sooner than this is never sampled.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// Used only where the system has no descriptor that signals an exit.
const EXIT_CHECK_INTERVAL: Duration = Duration::from_millis(1);
/// However busy the machine is, a run ends after this many times its wall budget.
const PATIENCE: u32 = 20;

/// Serves the socket on stdin until it closes.
pub fn supervise() -> io::Result<()> {
    let mut spawner = sys::Spawner::new()?;
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    while let Some(order) = wire::receive_order(&socket)? {
        if let Order::Start(request) = order {
            let reply = serve(&mut spawner, request, &socket);
            wire::send_reply(&socket, &reply)?;
            if reply.is_ok_and(|finished| finished.usage.wall >= SAMPLE_INTERVAL) {
                sys::shed_memory();
            }
        }
    }
    Ok(())
}

fn serve(spawner: &mut sys::Spawner, request: Request, socket: &UnixStream) -> Reply {
    let budget = request.budget;
    let started = Instant::now();
    let program = spawner.spawn(&request);
    drop(request);
    let program = program?;

    let mut watch = Watch {
        program,
        exit: sys::exit_notice(program),
        started,
        seen: Usage::default(),
        last_memory: Bytes(0),
        last_sampled: Duration::ZERO,
        suspended: Duration::ZERO,
    };
    let stopped = watch.until_it_ends(&budget, socket);
    let wall = started.elapsed() - watch.suspended;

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

const PEEK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

fn has_children() -> bool {
    waitid(WaitId::All, PEEK).is_ok()
}

struct Watch {
    program: Pid,
    exit: Option<OwnedFd>,
    started: Instant,
    /// The highest figures in any sample.
    seen: Usage,
    last_memory: Bytes,
    last_sampled: Duration,
    /// How long the harness was suspended, and so not reading the program's output.
    suspended: Duration,
}

impl Watch {
    /// Returns when the program has exited, or with the reason to end it.
    fn until_it_ends(&mut self, budget: &Budget, socket: &UnixStream) -> io::Result<Option<Stop>> {
        let interval = if self.exit.is_some() { SAMPLE_INTERVAL } else { EXIT_CHECK_INTERVAL };
        let exit = self.exit.take();
        loop {
            let [asked, exited] = sys::wait_for(
                [
                    Want::Read(socket.as_fd()),
                    exit.as_ref().map_or(Want::Nothing, |exit| Want::Read(exit.as_fd())),
                ],
                Some(interval),
            )?;
            if exited || (exit.is_none() && waitid(WaitId::Pid(self.program), PEEK)?.is_some()) {
                return Ok(None);
            }
            // A stop order or the end of the stream; either is read once the program is gone.
            if asked {
                return Ok(Some(Stop::Asked));
            }
            if let Some(stop) = self.sample(budget) {
                return Ok(Some(stop));
            }
        }
    }

    fn sample(&mut self, budget: &Budget) -> Option<Stop> {
        let elapsed = self.started.elapsed();
        if sys::is_parent_suspended() {
            self.suspended += elapsed - self.last_sampled;
        }
        self.last_sampled = elapsed;
        let wall = elapsed - self.suspended;
        let now = sys::sample(self.program);
        self.seen.cpu = self.seen.cpu.max(now.cpu);
        self.seen.queued = self.seen.queued.max(now.queued);
        // Between vfork and exec two processes show the same memory, so a figure must hold twice.
        self.seen.memory = self.seen.memory.max(now.memory.min(self.last_memory));
        self.last_memory = now.memory;

        if self.seen.cpu > budget.cpu {
            Some(Stop::Cpu)
        } else if self.seen.memory > budget.memory {
            Some(Stop::Memory)
        } else if wall.saturating_sub(self.seen.queued) > budget.wall
            || wall > budget.wall * PATIENCE
        {
            Some(Stop::Wall)
        } else {
            None
        }
    }
}
