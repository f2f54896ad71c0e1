//! One machine's share of a run.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A share of the problems. It depends on a problem's name alone, so adding one moves no other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u32,
    pub count: u32,
    /// The same for all shards of one set of problems.
    pub selection: String,
}

impl Shard {
    pub fn new<'a>(index: u32, count: u32, problems: impl Iterator<Item = &'a str>) -> Self {
        Self {
            index,
            count,
            selection: format!(
                "{:016x}",
                problems.fold(0, |hash, name| xxh3_64_with_seed(name.as_bytes(), hash))
            ),
        }
    }

    pub fn has(&self, problem: &str) -> bool {
        xxh3_64_with_seed(problem.as_bytes(), 0) % u64::from(self.count) + 1
            == u64::from(self.index)
    }
}
