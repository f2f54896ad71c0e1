//! One machine's share of a run.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A share of the problems. A problem's shard depends on its name alone, so adding one moves no
/// other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shard {
    /// Which shard this is, from 1.
    pub index: u32,
    /// How many shards there are.
    pub count: u32,
    /// A hash of the names of all the problems. It shows whether two shards belong to one run.
    pub selection: String,
}

impl Shard {
    /// Shard `index` of `count`. `problems` are the names of all the problems that are shared out.
    pub fn new<'a>(index: u32, count: u32, problems: impl Iterator<Item = &'a str>) -> Self {
        let mut hash = 0;
        for name in problems {
            hash = xxh3_64_with_seed(name.as_bytes(), hash);
        }
        Self { index, count, selection: format!("{hash:016x}") }
    }

    /// Whether the problem with this name falls to this shard.
    pub fn has(&self, problem: &str) -> bool {
        let hash = xxh3_64_with_seed(problem.as_bytes(), 0);
        let owner = hash % u64::from(self.count) + 1;
        owner == u64::from(self.index)
    }
}
