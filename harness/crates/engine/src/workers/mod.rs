//! The threads that run programs, and running a doubtful timeout again while they all wait.

mod pool;
mod rerun;

pub use pool::{OrderedResults, Pool};
pub use rerun::RerunLock;
