//! Progress, as the work reports it.

use super::ProblemResult;

/// What the scheduler tells the one thread that prints.
pub enum Event<'a> {
    /// A stage with this many steps has begun; zero when that is not known.
    Stage(&'static str, usize),
    Step,
    Searched {
        runs: u64,
        largest_input_bytes: usize,
    },
    Shrunk {
        bytes: usize,
    },
    /// Problems finish in their order.
    Problem(&'a ProblemResult),
    /// The last event of a run. It does not wait for work that an interrupt has made useless.
    Finished(Vec<ProblemResult>),
}
