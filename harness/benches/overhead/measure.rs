//! Takes measurements and prints them. It also has the floor, the baseline that only runs a
//! solution and does no judging.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

/// The bound that the ratio of a measurement to its baseline should meet.
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

/// Returns the median time of each piece of work, in milliseconds. The pieces take turns, so that
/// changes in the machine's load affect all alike. An extra first round warms the caches.
pub fn median_times<const N: usize>(rounds: usize, mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for round in 0..=rounds {
        for (work, times) in works.iter_mut().zip(&mut times) {
            let started = Instant::now();
            work();
            times.extend((round > 0).then(|| started.elapsed().as_secs_f64() * 1000.0));
        }
    }
    times.map(median)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints one row of the Markdown table, and marks a target that was missed.
pub fn print_row(work: &str, [measured, baseline]: [f64; 2], unit: &str, target: Target) {
    let ratio = measured / baseline;
    let marked =
        |bound: f64, holds| format!("{bound:.2}{}", if holds { "" } else { ", **missed**" });
    let target = match target {
        Target::AtMost(most) => marked(most, ratio <= most),
        Target::AtLeast(least) => marked(least, ratio >= least),
        Target::None => String::new(),
    };
    let digits = usize::from(["ms", "MB"].contains(&unit));
    println!(
        "| {work} | {measured:.digits$} {unit} | {baseline:.digits$} {unit} | {ratio:.2} | {target} |"
    );
}

/// Runs a command with its output discarded, and panics unless it exits with `code`.
pub fn run_expecting(command: &mut Command, code: i32) {
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert_eq!(status.expect("it starts").code(), Some(code), "{command:?}");
}

/// Does the least that any judge must do: on every core, it spawns the program on each input,
/// drains its output and waits. It sets no limits and compares nothing.
pub fn run_floor(program: &[&Path], inputs: &[PathBuf]) {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut buffer = vec![0; 64 << 10];
        while let Some(input) = inputs.get(next.fetch_add(1, Ordering::Relaxed)) {
            let mut command = Command::new(program[0]);
            // The environment is cleared because Cargo's library path would slow down every start,
            // and make the harness look better than it is.
            command
                .args(&program[1..])
                .env_clear()
                .stdin(File::open(input).expect("an input"))
                .stdout(Stdio::piped());
            let mut child = command.spawn().expect("it starts");
            let mut stdout = child.stdout.take().expect("a pipe");
            while stdout.read(&mut buffer).expect("output") > 0 {}
            assert!(child.wait().expect("it ends").success());
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..std::thread::available_parallelism().map_or(1, usize::from).min(inputs.len()) {
            scope.spawn(work);
        }
        work();
    });
}

/// Runs a command under GNU time, and returns its CPU milliseconds and its peak memory in MB.
pub fn gnu_time(command: &Command) -> [f64; 2] {
    let mut timed = Command::new("/usr/bin/time");
    timed
        .args(["-f", "%U %S %M"])
        .arg(command.get_program())
        .args(command.get_args())
        .stdout(Stdio::null());
    timed
        .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    let report =
        String::from_utf8(timed.output().expect("GNU time is installed").stderr).expect("text");
    let figures: Vec<f64> = report
        .lines()
        .next_back()
        .expect("a line")
        .split(' ')
        .map(|figure| figure.parse().expect("a number"))
        .collect();
    [(figures[0] + figures[1]) * 1000.0, figures[2] / 1024.0]
}
