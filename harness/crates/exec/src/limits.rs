//! What a program may use, and how well this machine can hold it to that.

use std::time::Duration;

use harness_base::units::Bytes;

/// How much a program may use before it is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct ProcessLimits {
    pub kind: ProgramKind,
    pub cpu: Duration,
    /// Time spent waiting for a free core does not count towards this.
    pub wall: Duration,
    pub memory: Bytes,
    /// Applies to stdout, and to all files in the scratch folder together.
    pub output: Bytes,
    /// How many processes and threads the program may have at once.
    pub tasks: usize,
    /// How often its usage is sampled. A program that ends sooner than this is never sampled.
    pub sample_interval: Duration,
    /// Whether it may write only in its scratch folder, and reach no other process or TCP port.
    pub is_confined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum ProgramKind {
    /// A solution or a helper. Its stack may grow to this size, and its peak memory is exact.
    Measured { stack: Bytes },
    /// A compiler or the like. It keeps the usual stack, and its peak memory may read a little
    /// high.
    Tool,
}

impl ProcessLimits {
    /// As the limit on wall time, this stands for as long as a person may take to type.
    pub(super) const TYPING_TIME: Duration = Duration::from_secs(7 * 24 * 3600);

    /// For compilers and the like, which only need to be kept from hanging.
    pub const fn for_tool(time: Duration) -> Self {
        let plenty = Bytes::from_mb(1 << 20);
        Self {
            kind: ProgramKind::Tool,
            cpu: time.saturating_mul(64),
            wall: time,
            memory: plenty,
            output: plenty,
            tasks: usize::MAX,
            sample_interval: Duration::from_millis(100),
            is_confined: false,
        }
    }
}

/// The limits that the harness itself was started under, which no program can be allowed to
/// exceed. `None` means that there is no such limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct HardLimits {
    pub cpu: Option<Duration>,
    pub stack: Option<Bytes>,
    pub address_space: Option<Bytes>,
    pub data: Option<Bytes>,
    pub file: Option<Bytes>,
}

/// How one limit is enforced on this machine.
pub struct Enforcement {
    pub subject: &'static str,
    pub description: String,
    /// False where this machine enforces it less well than the manual says.
    pub is_complete: bool,
}
