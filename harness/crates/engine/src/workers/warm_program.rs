//! One worker's warm server for one program: what is said to it, and when it is given up.

use std::ffi::OsString;
use std::io::{BufRead, Read};
use std::time::{Duration, Instant};

use harness_base::units::Bytes;
use harness_exec::{ProcessLimits, ProgramOutput, Runner, Service};

use crate::runnable::Runnable;

const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);
/// Sampling only has to stop a runaway, since each reply gives the run's own peak.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(30);
/// A server reads a request in one piece.
const LONGEST_REQUEST: usize = 4096;
/// A run may take this share of the time limit, which leaves room for the start that it was spared.
const SHARE_OF_TIME: f64 = 0.25;
const SHARE_OF_MEMORY: f64 = 0.75;
/// A server is given up after this many wasted runs, and one more for so many that were of use.
const WASTED_RUNS: u32 = 3;
const USEFUL_RUNS_PER_WASTED: u32 = 8;

pub(super) struct WarmProgram {
    /// The command that it stands in for.
    pub words: Vec<OsString>,
    /// Started when it is needed, and again after it was ended.
    service: Option<Service>,
    useful_runs: u32,
    wasted_runs: u32,
}

struct Reply {
    is_clean: bool,
    memory: Bytes,
    output: Vec<u8>,
}

impl WarmProgram {
    pub fn new(words: Vec<OsString>) -> Self {
        Self { words, service: None, useful_runs: 0, wasted_runs: 0 }
    }

    pub fn is_given_up(&self) -> bool {
        self.wasted_runs >= WASTED_RUNS + self.useful_runs / USEFUL_RUNS_PER_WASTED
    }

    /// The output of a run that ended cleanly and well within its limits; otherwise `None`. The
    /// cells are the input's path and the arguments.
    pub fn run(
        &mut self,
        program: &Runnable,
        cells: &[&str],
        new_runner: impl FnOnce() -> Runner,
    ) -> Option<Vec<u8>> {
        let request = cells.join("\t") + "\n";
        if request.len() > LONGEST_REQUEST || cells.iter().any(|it| it.contains(['\t', '\n', '\r']))
        {
            return None;
        }
        let time = program.limits.time.mul_f64(SHARE_OF_TIME);
        // A new JVM's first run is slow. If that ended it, it would never get to a quick one.
        let patience = if self.service.is_some() { time } else { program.limits.time };
        let service = self.service.take().or_else(|| start(program, new_runner()));
        let output = service.and_then(|mut service| {
            let started = Instant::now();
            let Reply { is_clean, memory, output } = exchange(&mut service, &request, patience)?;
            let is_clean = is_clean && started.elapsed() <= time;
            // Both would be there for the next run, so such a server is ended.
            let is_small = (memory.0 as f64) < program.limits.memory.0 as f64 * SHARE_OF_MEMORY;
            self.service = Some((is_small && service.has_left_no_file()).then_some(service)?);
            let is_within_limit = Bytes(output.len() as u64) <= program.process_limits.output;
            (is_clean && is_within_limit && program.stamps.check().is_ok()).then_some(output)
        });
        *(if output.is_some() { &mut self.useful_runs } else { &mut self.wasted_runs }) += 1;
        output
    }
}

fn start(program: &Runnable, runner: Runner) -> Option<Service> {
    let command = program.program.warm_server.as_ref()?.command_for(&program.command)?;
    let limits = ProcessLimits {
        cpu: LIFETIME,
        wall: LIFETIME,
        sample_interval: SAMPLE_INTERVAL,
        ..program.process_limits
    };
    let mut service = Service::start(runner, &command, &limits).ok()?;
    service.ask(b"", program.limits.wall()).ok()?;
    (read_line(&mut service)? == "ready\n").then_some(service)
}

fn read_line(service: &mut Service) -> Option<String> {
    let mut line = String::new();
    service.replies.by_ref().take(64).read_line(&mut line).ok().map(|_| line)
}

fn exchange(service: &mut Service, request: &str, time: Duration) -> Option<Reply> {
    service.ask(request.as_bytes(), time).ok()?;
    let numbers: Option<Vec<u64>> =
        read_line(service)?.split_whitespace().map(|number| number.parse().ok()).collect();
    let [is_clean, memory_kib, length] = numbers?[..] else { return None };
    let mut output = Vec::new();
    let mut sent = service.replies.by_ref().take(length);
    ProgramOutput::new(&mut sent).read_to_end(&mut output).ok()?;
    let (is_clean, memory) = (is_clean == 1, Bytes::from_kib(memory_kib));
    (sent.limit() == 0).then_some(Reply { is_clean, memory, output })
}
