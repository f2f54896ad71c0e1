//! What is kept of an input once it has been tried.

use std::sync::Arc;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::tester::Discard;

/// Tells one input from another. White space at the end makes no difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InputId(u64);

impl InputId {
    pub fn of(text: &[u8]) -> Self {
        Self(xxh3_64(text.trim_ascii_end()))
    }
}

/// One input, and what became of it.
#[derive(Clone)]
pub struct Trial {
    pub id: InputId,
    pub length: usize,
    pub fate: Fate,
    /// It is known only if the solutions had ordinary runs, and none failed.
    pub slowest_run: Option<RunTime>,
}

/// The time that a solution took.
#[derive(Clone, Copy)]
pub struct RunTime {
    /// An index into the tester's solutions.
    pub solution: usize,
    pub cpu: Duration,
    pub share_of_limit: f64,
}

impl Trial {
    /// The trial of an input that was not timed.
    pub fn new(text: &[u8], fate: Fate) -> Self {
        Self { id: InputId::of(text), length: text.len(), fate, slowest_run: None }
    }

    pub fn is_discarded(&self) -> bool {
        matches!(self.fate, Fate::Discarded(_))
    }
}

#[derive(Clone)]
pub enum Fate {
    /// It was given to no solution.
    Discarded(Arc<Discard>),
    /// The solutions' outputs were checked, and are right.
    Compared,
    /// The solutions ran cleanly, but there was no answer to hold their outputs to.
    Unanswered,
    /// An output differs from the answer, and only a checker could judge it.
    NeedsChecker,
    Failed,
}
