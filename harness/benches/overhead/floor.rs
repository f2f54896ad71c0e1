//! The floor: the baseline that only runs a solution, and does no judging.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::measure::core_count;

/// As much as a pipe holds on Linux, by default.
const BUFFER_BYTES: usize = 64 << 10;

/// Does the least that any judge must do: on every core, it starts the program on each input,
/// drains its output and waits. It sets no limits and compares nothing.
///
/// `words` are the program and its arguments.
pub fn run_floor(words: &[&Path], inputs: &[PathBuf]) {
    let next_index = AtomicUsize::new(0);
    let take_inputs = || {
        let mut buffer = vec![0; BUFFER_BYTES];
        while let Some(input) = inputs.get(next_index.fetch_add(1, Ordering::Relaxed)) {
            run_and_drain(words, input, &mut buffer);
        }
    };
    let threads = core_count().min(inputs.len());
    thread::scope(|scope| {
        // This thread is one of the workers, so a single input starts no other.
        for _ in 1..threads {
            scope.spawn(take_inputs);
        }
        take_inputs();
    });
}

fn run_and_drain(words: &[&Path], input: &Path, buffer: &mut [u8]) {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]);
    // Cargo's library path would slow down every start, and make the harness look better than it is.
    command.env_clear();
    command.stdin(File::open(input).expect("an input")).stdout(Stdio::piped());
    let mut child = command.spawn().expect("it starts");
    let mut stdout = child.stdout.take().expect("a pipe");
    while stdout.read(buffer).expect("output") > 0 {}
    assert!(child.wait().expect("it ends").success());
}
