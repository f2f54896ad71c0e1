//! What `/proc` says of a supervisor's descendants. A process may vanish at any moment, so
//! whatever cannot be read counts as nothing.

use std::fs;
use std::path::Path;
use std::time::Duration;

use harness_base::units::Bytes;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, PidfdFlags, Signal, getpid, getppid, pidfd_open, pidfd_send_signal};

use crate::Usage;
use crate::sys::SamplingSupport;

// Field numbers of `/proc/PID/stat`, as in proc_pid_stat(5).
const PARENT: usize = 4;
const SESSION: usize = 6;
const CPU_TICKS: [usize; 4] = [14, 15, 16, 17];
const RESIDENT_PAGES: usize = 24;

struct Stat {
    /// A letter: `T` for stopped, `Z` for ended and not yet reaped.
    state: char,
    fields: Vec<u64>,
}

impl Stat {
    fn of(process: Pid) -> Option<Self> {
        let line = fs::read(format!("/proc/{process}/stat")).ok()?;
        // Field 2 is a name in brackets, which may itself hold anything.
        let rest = str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
        Some(Self {
            state: rest.trim_start().chars().next()?,
            fields: rest.split_whitespace().map(|field| field.parse().unwrap_or(0)).collect(),
        })
    }

    fn field(&self, number: usize) -> u64 {
        self.fields.get(number - 3).copied().unwrap_or(0)
    }
}

/// The entries of a folder that are named by an id.
fn ids_in(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| parse_id(entry.file_name().to_str()?))
}

fn parse_id(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

fn threads(process: Pid) -> Vec<Pid> {
    ids_in(&format!("/proc/{process}/task")).collect()
}

fn children(process: Pid, threads: &[Pid]) -> Vec<Pid> {
    // The `children` files are a kernel option; without it, ask every process for its parent.
    if !Path::new("/proc/thread-self/children").exists() {
        let is_child = |&other: &Pid| {
            Stat::of(other).is_some_and(|stat| stat.field(PARENT) == process.as_raw_pid() as u64)
        };
        return ids_in("/proc").filter(is_child).collect();
    }
    let mut children = Vec::new();
    for thread in threads {
        let list = fs::read_to_string(format!("/proc/{process}/task/{thread}/children"))
            .unwrap_or_default();
        children.extend(list.split_whitespace().filter_map(parse_id));
    }
    children
}

pub(in crate::sys) fn sampling_support() -> SamplingSupport {
    let [descendants, queueing, shared_memory] = ["task", "schedstat", "smaps_rollup"]
        .map(|file| Path::new("/proc/self/").join(file).exists());
    SamplingSupport { descendants, queueing, shared_memory }
}

pub fn own_children() -> Vec<Pid> {
    children(getpid(), &[getpid()])
}

/// Whether the harness has been stopped, as by Ctrl-Z.
pub fn is_parent_suspended() -> bool {
    getppid().and_then(Stat::of).is_some_and(|stat| stat.state == 'T')
}

/// Ends what is left in the session of a supervisor that has died and has not been reaped.
pub fn end_session(supervisor: Pid) {
    /// Each round kills the processes that were started during the round before, up to this many
    /// rounds.
    const MOST_ROUNDS: usize = 100;
    let is_member = |&process: &Pid| {
        Stat::of(process).is_some_and(|stat| {
            stat.field(SESSION) == supervisor.as_raw_pid() as u64 && stat.state != 'Z'
        })
    };
    // The descriptor pins the process, so that its id cannot pass to a stranger before the signal.
    let end = |&process: &Pid| {
        pidfd_open(process, PidfdFlags::empty()).is_ok_and(|pinned| {
            is_member(&process) && pidfd_send_signal(pinned, Signal::KILL).is_ok()
        })
    };
    for _ in 0..MOST_ROUNDS {
        if ids_in("/proc").filter(is_member).filter(end).count() == 0 {
            break;
        }
    }
}

/// The present usage of the program and of every process that it started. `None` if they
/// have more threads than `most_tasks` among them.
pub fn sample(_program: Pid, most_tasks: usize) -> Option<Usage> {
    let (mut usage, mut tasks) = (Usage::default(), 0);
    let mut processes = own_children();
    let mut next = 0;
    // Parents come first, so a child that is reaped meanwhile is missed once, never counted twice.
    while let Some(&process) = processes.get(next) {
        next += 1;
        let Some(stat) = Stat::of(process) else { continue };
        let ticks: u64 = CPU_TICKS.iter().map(|&field| stat.field(field)).sum();
        usage.cpu += Duration::from_micros(ticks * 1_000_000 / clock_ticks_per_second());
        usage.memory.0 += stat.field(RESIDENT_PAGES) * page_size() as u64;
        let threads = threads(process);
        tasks += if stat.state == 'Z' { 0 } else { threads.len() };
        if tasks > most_tasks {
            return None;
        }
        for &thread in &threads {
            usage.queued = usage.queued.max(time_queued(process, thread).unwrap_or_default());
        }
        processes.extend(children(process, &threads));
    }
    // One process's exact peak comes at its exit; a sample only has to notice a runaway. With
    // several, pages shared since a fork must count once.
    if processes.len() > 1 {
        usage.memory = Bytes::from_kib(processes.into_iter().filter_map(proportional_kib).sum());
    }
    Some(usage)
}

fn time_queued(process: Pid, thread: Pid) -> Option<Duration> {
    let times = fs::read_to_string(format!("/proc/{process}/task/{thread}/schedstat")).ok()?;
    times.split_whitespace().nth(1)?.parse().ok().map(Duration::from_nanos)
}

fn proportional_kib(process: Pid) -> Option<u64> {
    let totals = fs::read_to_string(format!("/proc/{process}/smaps_rollup")).ok()?;
    let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    line.split_whitespace().next()?.parse().ok()
}
