//! What is kept of an input once it has been tried.

use std::sync::Arc;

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
pub struct Trial {
    pub id: InputId,
    pub length: usize,
    pub fate: Fate,
}

impl Trial {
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
