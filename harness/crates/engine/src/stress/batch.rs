//! Tries numbered inputs on all workers, until a solution fails.
//!
//! Results are read in order, so the first failure is the same however many workers there are.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::seeds::SeedResult;
use super::tester::Failure;
use crate::deadline::Deadline;
use crate::workers::{Pool, Worker};

/// A failure, and the index of the work that led to it.
pub struct IndexedFailure {
    pub index: usize,
    pub failure: Failure,
}

/// Calls `try_index` for each index below `count`, until one has a failure or the deadline passes. The
/// first is tried however short the time. `on_result` is given each result in order.
pub fn try_batch(
    pool: &Pool,
    count: usize,
    deadline: Deadline,
    try_index: impl Fn(&mut Worker, usize) -> Result<SeedResult> + Sync,
    mut on_result: impl FnMut(&SeedResult),
) -> Result<Option<IndexedFailure>> {
    // The indices after this one need not start, as it ends the batch.
    let last_wanted = AtomicUsize::new(usize::MAX);
    let work = |worker: &mut Worker, index: usize| {
        if index > last_wanted.load(Relaxed) || (index > 0 && deadline.has_passed()) {
            return None;
        }
        let result = try_index(worker, index);
        let has_passed = result.as_ref().is_ok_and(|result| result.failure.is_none());
        if !has_passed {
            last_wanted.fetch_min(index, Relaxed);
        }
        Some(result)
    };
    pool.stream_while(count, work, |results| {
        for (index, result) in results.enumerate() {
            let result = result?;
            on_result(&result);
            if let Some(failure) = result.failure {
                return Ok(Some(IndexedFailure { index, failure: *failure }));
            }
        }
        Ok(None)
    })
}
