//! A shortcut for problems with many cases: a statically linked build, which starts sooner.
//!
//! It may only confirm a pass. Every failure comes from the ordinary build.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use harness_base::units::Bytes;
use harness_model::Verdict;

use crate::judge::Judgement;
use crate::prepare::{PreparedCase, PreparedProblem, Timeouts};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A static pass counts only if it leaves this much of the memory limit unused. That is more than C's
/// and C++'s shared libraries add to the ordinary build.
const SHARED_LIBRARIES: Bytes = Bytes::from_mb(8);
/// One case in this many is left to the ordinary build, as the static one might hide a read of memory
/// that was never set.
const CASES_PER_ORDINARY: usize = 31;

/// A solution that was linked statically.
pub struct StaticBuild {
    runnable: Runnable,
    /// Set once either build of the solution has not passed some case.
    is_given_up: AtomicBool,
}

impl StaticBuild {
    pub fn new(runnable: Runnable) -> Self {
        Self { runnable, is_given_up: AtomicBool::new(false) }
    }

    /// Judges the case that has this index. Returns `None` if the ordinary build has to decide: the
    /// case was not tried, was not passed, or left no room for the shared libraries in the memory limit.
    pub fn pass(
        &self,
        worker: &mut Worker,
        prepared: &PreparedProblem,
        index: usize,
        case: &PreparedCase,
    ) -> Option<Judgement> {
        if index.is_multiple_of(CASES_PER_ORDINARY) || self.is_given_up.load(Relaxed) {
            return None;
        }
        let judgement = prepared.judge.run_one_off(worker, &self.runnable, case, Timeouts::Trusted);
        let memory_with_libraries = judgement.usage.memory.0 + SHARED_LIBRARIES.0;
        let has_room = memory_with_libraries <= self.runnable.limits.memory.0;
        if judgement.verdict == Verdict::Ac && has_room {
            return Some(judgement);
        }
        self.give_up();
        None
    }

    /// Leaves all later cases to the ordinary build.
    pub fn give_up(&self) {
        self.is_given_up.store(true, Relaxed);
    }
}
