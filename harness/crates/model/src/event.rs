//! Progress, as the work reports it.

use super::ProblemResult;

/// What a run or a search tells the one thread that prints.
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
    /// Something doubtful that only judging could show.
    Warning(&'a str),
    /// Problems finish in their order.
    Problem(&'a ProblemResult),
}
