//! What a program may use.

use std::time::Duration;

use harness_base::units::Bytes;

/// A tool's limit on CPU time is this many times its limit on wall time. It is that high so that the
/// limit on wall time is the one that stops a tool, even one that uses many cores.
const TOOL_CPU_FACTOR: u32 = 64;
/// A tool's limit on memory and on output: 1024 GB, which is as good as none.
const TOOL_SIZE_LIMIT: Bytes = Bytes::from_mb(1 << 20);
/// A tool is sampled seldom, because it only has to be kept from hanging.
const TOOL_SAMPLE_INTERVAL: Duration = Duration::from_millis(100);

/// How much a program may use before it is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct ProcessLimits {
    /// Whether the program is measured exactly, and how large its stack may grow.
    pub kind: ProgramKind,
    /// The limit on the CPU time of all its threads and processes together.
    pub cpu: Duration,
    /// The limit on wall time. Time spent waiting for a free core does not count towards it.
    pub wall: Duration,
    /// The limit on resident memory.
    pub memory: Bytes,
    /// The limit on stdout, and also on all files in the scratch folder together.
    pub output: Bytes,
    /// How many processes and threads the program may have at once.
    pub tasks: usize,
    /// How often its usage is sampled. A program that ends sooner than this is never sampled.
    pub sample_interval: Duration,
    /// Whether it may write only in its scratch folder, and reach no other process or TCP port.
    pub is_confined: bool,
}

/// What a program is to the harness, which decides how it is started and measured.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum ProgramKind {
    /// A solution, or a problem's helper such as a checker. Its peak memory is exact.
    Measured {
        /// The size to which its stack may grow.
        stack: Bytes,
    },
    /// A compiler or the like. It keeps the usual stack, and its peak memory may read a little
    /// high.
    Tool,
}

impl ProcessLimits {
    /// The limit on wall time of a program that a person types into. It is a week, which stands for
    /// as long as they may take.
    pub(crate) const TYPING_TIME: Duration = Duration::from_secs(7 * 24 * 3600);

    /// The limits of a compiler or the like, which only needs to be kept from hanging. `time` is
    /// its limit on wall time.
    pub const fn for_tool(time: Duration) -> Self {
        Self {
            kind: ProgramKind::Tool,
            cpu: time.saturating_mul(TOOL_CPU_FACTOR),
            wall: time,
            memory: TOOL_SIZE_LIMIT,
            output: TOOL_SIZE_LIMIT,
            tasks: usize::MAX,
            sample_interval: TOOL_SAMPLE_INTERVAL,
            is_confined: false,
        }
    }
}

/// The limits that the harness itself was started under, which no program can be allowed to
/// exceed. `None` means that there is no such limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct HardLimits {
    /// The limit on a process's CPU time (`ulimit -Ht`).
    pub cpu: Option<Duration>,
    /// The limit on the stack (`ulimit -Hs`).
    pub stack: Option<Bytes>,
    /// The limit on virtual memory (`ulimit -Hv`).
    pub address_space: Option<Bytes>,
    /// The limit on the data segment, which includes the heap (`ulimit -Hd`).
    pub data: Option<Bytes>,
    /// The limit on the size of one file (`ulimit -Hf`).
    pub file: Option<Bytes>,
}
