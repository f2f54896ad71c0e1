//! Runs commands, and measures their time and memory.

use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use serde_json::Value;

/// A measurement, and the baseline that it is compared with.
#[derive(Clone, Copy)]
pub struct Figures {
    pub measured: f64,
    pub baseline: f64,
}

/// What one run of a program used.
pub struct Usage {
    pub cpu_ms: f64,
    pub peak_memory_mb: f64,
}

/// Returns the median time of each piece of work, in milliseconds. The two take turns, so that
/// changes in the machine's load affect both alike. An extra first round warms the caches.
pub fn median_times(
    rounds: usize,
    mut measured: impl FnMut(),
    mut baseline: impl FnMut(),
) -> Figures {
    measured();
    baseline();
    medians_in_turns(rounds, || time_ms(&mut measured), || time_ms(&mut baseline))
}

/// Calls the two functions in turns, and returns the median of each one's results.
pub fn medians_in_turns(
    rounds: usize,
    mut measured: impl FnMut() -> f64,
    mut baseline: impl FnMut() -> f64,
) -> Figures {
    let mut measured_values = Vec::new();
    let mut baseline_values = Vec::new();
    for _ in 0..rounds {
        measured_values.push(measured());
        baseline_values.push(baseline());
    }
    Figures { measured: median(measured_values), baseline: median(baseline_values) }
}

/// Calls `measure` so many times, and returns the median of its results.
pub fn median_of(rounds: usize, mut measure: impl FnMut() -> f64) -> f64 {
    let mut values = Vec::new();
    for _ in 0..rounds {
        values.push(measure());
    }
    median(values)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Does the work once to warm the caches, and returns the milliseconds that it takes a second time.
pub fn warm_time_ms(mut work: impl FnMut()) -> f64 {
    work();
    time_ms(work)
}

pub fn time_ms(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    milliseconds_since(started)
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn core_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs a command with its output discarded, and panics unless it exits with `code`.
pub fn run_expecting(command: &mut Command, code: i32) {
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert_eq!(status.expect("it starts").code(), Some(code), "{command:?}");
}

/// Runs a command, and parses what it prints as JSON. Its exit code is not checked.
pub fn json_report(command: &mut Command) -> Value {
    let output = command.output().expect("it starts");
    serde_json::from_slice(&output.stdout).expect("a report")
}

/// Runs a command under GNU time.
pub fn gnu_time(command: &Command) -> Usage {
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%U %S %M"]).arg(command.get_program()).args(command.get_args());
    timed.stdout(Stdio::null());
    for (name, value) in command.get_envs() {
        if let Some(value) = value {
            timed.env(name, value);
        }
    }
    if let Some(folder) = command.get_current_dir() {
        timed.current_dir(folder);
    }
    let output = timed.output().expect("GNU time is installed");
    parse_usage(&String::from_utf8(output.stderr).expect("text"))
}

/// GNU time prints its figures on the last line, after whatever the command wrote to stderr.
fn parse_usage(stderr: &str) -> Usage {
    let line = stderr.lines().next_back().expect("a line");
    let figures: Vec<f64> = line.split(' ').map(|word| word.parse().expect("a number")).collect();
    let [user_seconds, system_seconds, peak_kib] = figures[..] else {
        panic!("GNU time printed {line:?}");
    };
    Usage { cpu_ms: (user_seconds + system_seconds) * 1000.0, peak_memory_mb: peak_kib / 1024.0 }
}
