//! Keeps a busy machine from turning AC into TLE.
//!
//! Programs that run side by side share caches, memory bandwidth and sometimes a core, which
//! inflates even their CPU time. So a doubtful timeout is run again while all other workers wait.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use harness_model::Verdict;

use super::Judgement;
use crate::workers::Machine;

/// A run was starved if it waited for a core for more than one part in this many of its wall time.
const STARVED_ONE_PART_IN: u32 = 10;

/// Calls `run`, and calls it again alone if it gave a doubtful timeout. Returns the judgement that
/// stands, and whether that came from the second run.
///
/// Once a solution has one certain timeout, a run that had to be stopped is accepted as TLE, and only
/// a near miss is run again. Otherwise a slow solution would have every case run twice, one at a time.
pub fn judge_with_rerun(
    machine: &Machine,
    has_certain_timeout: &AtomicBool,
    mut run: impl FnMut() -> Judgement,
) -> (Judgement, bool) {
    let (first, overlapped) = machine.share_and_note_overlap(&mut run);
    if first.verdict != Verdict::Tle {
        return (first, false);
    }
    let was_starved = first.usage.queued > first.usage.wall / STARVED_ONE_PART_IN;
    let is_believed = || first.was_stopped && has_certain_timeout.load(SeqCst);
    if (overlapped || was_starved) && !is_believed() {
        let _alone = machine.take_alone();
        // Another worker may have confirmed a timeout of this solution during the wait.
        if !is_believed() {
            let second = run();
            if second.verdict == Verdict::Tle {
                has_certain_timeout.store(true, SeqCst);
            }
            return (second, true);
        }
    }
    has_certain_timeout.store(true, SeqCst);
    (first, false)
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
        let machine = if overlaps { Machine::with_a_run_in_progress() } else { Machine::default() };
        let mut runs = [first, judgement(Verdict::Ac, 0, false)].into_iter();
        let (judgement, rerun) =
            judge_with_rerun(&machine, &AtomicBool::new(is_certain), || runs.next().unwrap());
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
