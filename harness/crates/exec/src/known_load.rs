//! A program of known time and memory, by which the harness checks its own measurements.
//!
//! The program is the harness's binary under a hidden argument, so no compiler is needed.

use std::ffi::OsString;
use std::hint::black_box;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use harness_base::units::Bytes;

use crate::{Command, ProcessLimits, ProgramKind, Runner, Usage, sys};

/// The hidden first argument that makes the harness's binary this program.
const KNOWN_LOAD_ARGUMENT: &str = "__known-load";
/// The second argument with which the program only sleeps, to show what it needs in any case.
const IDLE_ARGUMENT: &str = "idle";

/// The limit on the program's wall time.
const TIME_LIMIT: Duration = Duration::from_secs(30);
/// The interval at which solutions are sampled too.
const SAMPLE_OFTEN: Duration = Duration::from_millis(10);
/// At this interval, the program has ended before its first sample is due.
const SAMPLE_NEVER: Duration = TIME_LIMIT;

/// How many steps the program spins between two looks at its CPU time.
const STEPS_PER_SPIN: i32 = 100_000;

/// What the harness measured of the program of known time and memory. Both figures for memory
/// leave out what the program needs when it is idle.
pub struct KnownLoad {
    /// What the program used in a run that was sampled as usual.
    pub usage: Usage,
    /// Its peak memory in another run, which was never sampled and so was measured only at exit.
    pub memory_at_exit: Bytes,
}

impl KnownLoad {
    /// The CPU time that the program uses.
    pub const CPU: Duration = Duration::from_millis(200);
    /// How long the program also sleeps, so that wall time cannot pass for CPU time.
    pub const SLEEP: Duration = Duration::from_millis(100);
    /// The memory that the program fills.
    pub const MEMORY: Bytes = Bytes::from_mb(64);

    /// Runs the program and measures it. `env` is the environment that programs start with.
    pub fn measure(runner: &mut Runner, env: Vec<OsString>) -> Result<Self> {
        let words = vec![sys::own_executable()?.into(), KNOWN_LOAD_ARGUMENT.into()];
        let command = Command { words, env, ..Command::default() };

        let idle = measure_run(runner, &command.with_args([IDLE_ARGUMENT]), SAMPLE_OFTEN)?;
        let sampled = measure_run(runner, &command, SAMPLE_OFTEN)?;
        let unsampled = measure_run(runner, &command, SAMPLE_NEVER)?;

        let beyond_idle = |memory: Bytes| Bytes(memory.0.saturating_sub(idle.memory.0));
        Ok(Self {
            usage: Usage { memory: beyond_idle(sampled.memory), ..sampled },
            memory_at_exit: beyond_idle(unsampled.memory),
        })
    }
}

fn measure_run(runner: &mut Runner, command: &Command, sample_interval: Duration) -> Result<Usage> {
    let limits = ProcessLimits {
        kind: ProgramKind::Measured { stack: KnownLoad::MEMORY },
        sample_interval,
        ..ProcessLimits::for_tool(TIME_LIMIT)
    };
    let outcome = runner.start_without_input(command, &limits)?.finish()?;
    ensure!(outcome.succeeded(), "the harness could not run itself as a program");
    Ok(outcome.usage)
}

/// If this process's arguments say that it was started by [`KnownLoad::measure`], uses the known
/// time and memory, and returns true. The caller should then exit.
pub fn run_known_load_if_asked(arguments: &[OsString]) -> bool {
    let is_asked = arguments.get(1).is_some_and(|argument| argument == KNOWN_LOAD_ARGUMENT);
    if !is_asked {
        return false;
    }
    let is_idle = arguments.get(2).is_some_and(|argument| argument == IDLE_ARGUMENT);
    if !is_idle {
        use_memory();
        use_cpu_time();
    }
    thread::sleep(KnownLoad::SLEEP);
    true
}

fn use_memory() {
    let size = KnownLoad::MEMORY.0 as usize;
    // This memory must count in the peak, although it is freed again.
    drop(black_box(vec![1u8; size]));
    // This memory must not count, because it is never touched. It is several times larger, so that
    // counting it would be plain to see.
    drop(black_box(Vec::<u8>::with_capacity(4 * size)));
}

fn use_cpu_time() {
    while sys::own_cpu_time() < KnownLoad::CPU {
        for step in 0..STEPS_PER_SPIN {
            black_box(step);
        }
    }
}
