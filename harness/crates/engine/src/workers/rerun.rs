//! Keeps a busy machine from turning AC into TLE.
//!
//! Programs that run side by side share caches, memory bandwidth and sometimes a core, which
//! inflates even their CPU time. So a doubtful timeout is run again while all other workers wait.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{PoisonError, RwLock};

use harness_model::Verdict;

use crate::judge::Judgement;

#[derive(Default)]
pub struct RerunLock {
    machine: RwLock<()>,
    running: AtomicUsize,
    started: AtomicUsize,
}

impl RerunLock {
    /// Returns the judgement that stands, and whether it came from a second run.
    ///
    /// Once a solution has one certain timeout, a run that had to be stopped is accepted as TLE,
    /// and only a near miss is run again. Otherwise a slow solution would have every case run
    /// twice, one at a time.
    pub fn judge(
        &self,
        has_certain_timeout: &AtomicBool,
        mut run: impl FnMut() -> Judgement,
    ) -> (Judgement, bool) {
        let (first, overlapped) = self.run_and_note_overlap(&mut run);
        if first.verdict != Verdict::Tle {
            return (first, false);
        }
        let was_starved = first.usage.queued > first.usage.wall / 10;
        let is_accepted = || first.was_stopped && has_certain_timeout.load(SeqCst);
        if (overlapped || was_starved) && !is_accepted() {
            let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
            // Another worker may have confirmed a timeout of this solution during the wait.
            if !is_accepted() {
                let second = run();
                has_certain_timeout.fetch_or(second.verdict == Verdict::Tle, SeqCst);
                return (second, true);
            }
        }
        has_certain_timeout.store(true, SeqCst);
        (first, false)
    }

    /// Runs something beside the other workers, but never beside a second run.
    pub fn alongside_others<T>(&self, run: impl FnOnce() -> T) -> T {
        self.run_and_note_overlap(run).0
    }

    /// Returns the result, and whether any other run overlapped this one.
    fn run_and_note_overlap<T>(&self, run: impl FnOnce() -> T) -> (T, bool) {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let ticket = self.started.fetch_add(1, SeqCst);
        let others = self.running.fetch_add(1, SeqCst);
        let result = run();
        self.running.fetch_sub(1, SeqCst);
        (result, others > 0 || self.started.load(SeqCst) > ticket + 1)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use harness_exec::Usage;

    use super::*;

    fn judgement(verdict: Verdict, queued_ms: u64, was_stopped: bool) -> Judgement {
        let usage = Usage {
            wall: Duration::from_secs(2),
            queued: Duration::from_millis(queued_ms),
            ..Usage::default()
        };
        Judgement { verdict, was_stopped, ..Judgement::accepted(usage) }
    }

    /// The verdict when the first run is as given and a second would pass.
    fn settle(first: Judgement, is_certain: bool, overlaps: bool) -> (Verdict, bool) {
        let lock = RerunLock::default();
        lock.running.store(usize::from(overlaps), SeqCst);
        let mut runs = [first, judgement(Verdict::Ac, 0, false)].into_iter();
        let (judgement, rerun) = lock.judge(&AtomicBool::new(is_certain), || runs.next().unwrap());
        (judgement.verdict, rerun)
    }

    #[test]
    fn only_a_doubtful_timeout_is_run_again() {
        let (again, believed) = ((Verdict::Ac, true), (Verdict::Tle, false));
        assert_eq!(settle(judgement(Verdict::Tle, 0, true), false, false), believed);
        assert_eq!(settle(judgement(Verdict::Tle, 0, true), false, true), again);
        assert_eq!(settle(judgement(Verdict::Tle, 900, true), false, false), again);
        assert_eq!(settle(judgement(Verdict::Tle, 0, true), true, true), believed);
        assert_eq!(settle(judgement(Verdict::Tle, 0, false), true, true), again);
        assert_eq!(settle(judgement(Verdict::Wa, 900, false), false, true), (Verdict::Wa, false));
    }
}
