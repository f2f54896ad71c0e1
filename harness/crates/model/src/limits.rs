//! What a program may use on one case.

use std::time::Duration;

use harness_base::units::Bytes;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const DEFAULT_MEMORY: Bytes = Bytes::from_mb(256);

/// The limit on wall time is this many times that on CPU time, plus [`EXTRA_WALL_TIME`].
const WALL_TIME_FACTOR: u32 = 2;
const EXTRA_WALL_TIME: Duration = Duration::from_secs(1);

/// With no stated limit, an output may be this many times as long as the answer, or [`LEAST_OUTPUT`] if
/// that is more.
const OUTPUT_FACTOR: u64 = 2;
const LEAST_OUTPUT: Bytes = Bytes::from_mb(64);

/// What `--debug` multiplies the limits by, and the memory that it then adds.
const DEBUG_TIME_FACTOR: u32 = 10;
const DEBUG_MEMORY_FACTOR: u64 = 4;
const DEBUG_EXTRA_MEMORY: Bytes = Bytes::from_mb(512);

/// The limits that a verdict goes by.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Limits {
    /// The limit on CPU time.
    pub time: Duration,
    /// The limit on the peak of resident memory.
    pub memory: Bytes,
    /// The limit on what is written. `None` leaves it to depend on the answer's size.
    pub output: Option<Bytes>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: DEFAULT_TIME, memory: DEFAULT_MEMORY, output: None }
    }
}

impl Limits {
    /// The limits under `--debug`, which are larger because sanitizers and checked containers cost
    /// more.
    pub fn relaxed(self) -> Self {
        Self {
            time: self.time * DEBUG_TIME_FACTOR,
            memory: Bytes(self.memory.0 * DEBUG_MEMORY_FACTOR + DEBUG_EXTRA_MEMORY.0),
            output: self.output,
        }
    }

    /// The limit on wall time, which stops a program that waits and uses no CPU time.
    pub fn wall(&self) -> Duration {
        self.time * WALL_TIME_FACTOR + EXTRA_WALL_TIME
    }

    /// The limit on the output, for a case whose answer has this size.
    pub fn output_for(&self, answer: Bytes) -> Bytes {
        match self.output {
            Some(stated) => stated,
            None => Bytes(answer.0.saturating_mul(OUTPUT_FACTOR)).max(LEAST_OUTPUT),
        }
    }
}
