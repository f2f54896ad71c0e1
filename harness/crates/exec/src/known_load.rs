//! A program of known time and memory, by which the harness checks its own figures. It is the
//! harness's binary under a hidden argument, so no compiler is needed.

use std::ffi::OsString;
use std::hint::black_box;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use harness_base::units::Bytes;

use super::{Command, ProcessLimits, ProgramKind, Runner, Usage, sys};

const ARGUMENT: &str = "__known-load";
const IDLE: &str = "idle";

/// What the harness measured of that program. Its memory is without what it needs when it is idle.
pub struct KnownLoad {
    pub usage: Usage,
    /// Its peak memory in another run, which was never sampled.
    pub memory_at_exit: Bytes,
}

impl KnownLoad {
    pub const CPU: Duration = Duration::from_millis(200);
    /// It also sleeps, so that wall time cannot pass for CPU time.
    pub const SLEEP: Duration = Duration::from_millis(100);
    pub const MEMORY: Bytes = Bytes::from_mb(64);

    /// `env` is the environment that programs start with.
    pub fn measure(runner: &mut Runner, env: Vec<OsString>) -> Result<Self> {
        let words = vec![sys::own_executable()?.into(), ARGUMENT.into()];
        let command = Command { words, env, ..Command::default() };
        let (often, never) = (Duration::from_millis(10), Duration::from_secs(30));
        let mut run = |command: &Command, sample_interval| {
            let kind = ProgramKind::Measured { stack: Self::MEMORY };
            let limits = ProcessLimits { kind, sample_interval, ..ProcessLimits::for_tool(never) };
            let outcome = runner.start_without_input(command, &limits)?.finish()?;
            ensure!(outcome.succeeded(), "the harness could not run itself as a program");
            Ok(outcome.usage)
        };
        let idle = run(&command.with_args([IDLE]), often)?;
        let added = |usage: Usage| Bytes(usage.memory.0.saturating_sub(idle.memory.0));
        let (sampled, unsampled) = (run(&command, often)?, run(&command, never)?);
        Ok(Self {
            usage: Usage { memory: added(sampled), ..sampled },
            memory_at_exit: added(unsampled),
        })
    }
}

/// If these arguments ask for it, uses that time and memory, and returns true.
pub fn run_known_load_if_asked(arguments: &[OsString]) -> bool {
    if arguments.get(1).is_none_or(|argument| argument != ARGUMENT) {
        return false;
    }
    if arguments.get(2).is_none_or(|argument| argument != IDLE) {
        // Memory that is freed again counts, and memory that is never touched does not.
        drop(black_box(vec![1u8; KnownLoad::MEMORY.0 as usize]));
        drop(black_box(Vec::<u8>::with_capacity(4 * KnownLoad::MEMORY.0 as usize)));
        while sys::own_cpu_time() < KnownLoad::CPU {
            (0..100_000).for_each(|step| _ = black_box(step));
        }
    }
    thread::sleep(KnownLoad::SLEEP);
    true
}
