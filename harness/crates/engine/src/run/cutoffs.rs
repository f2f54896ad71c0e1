//! Which of a solution's cases need not run, once an earlier one has failed. A group of cases is *cut
//! off* at a case when none of the group's later cases is needed.
//!
//! The workers share one [`Cutoffs`] for each solution, and learn of failures in any order. The thread
//! that gathers the results has its own, and goes through the cases in order. It alone decides which
//! cases count, so the results do not depend on timing. The workers never skip more than it does.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use harness_model::{Expectation, GroupId, SelectedProblem, Verbosity, Verdict};

use super::JudgeOptions;
use crate::judge::Judgement;
use crate::score::{ScoredFailure, groups_settled_by};

/// The last case needed of a group that no failure has cut off.
const NOT_CUT_OFF: usize = usize::MAX;

/// Where each group of one solution's cases is cut off. Cases are known by their indices.
pub struct Cutoffs {
    /// For each group, the last case that is needed for it.
    last_needed: Vec<AtomicUsize>,
    options: JudgeOptions,
}

impl Cutoffs {
    /// At first every case is needed.
    pub fn new(selected: &SelectedProblem, options: JudgeOptions) -> Self {
        let last_needed = selected.groups.ids().map(|_| AtomicUsize::new(NOT_CUT_OFF)).collect();
        Self { last_needed, options }
    }

    /// Whether the case must run. It must if one of its groups is still open: neither that group nor any
    /// above it has been cut off at an earlier case.
    pub fn is_needed(&self, selected: &SelectedProblem, case: usize) -> bool {
        let is_still_open = |group: GroupId| case <= self.last_needed_for(group);
        selected.cases[case].groups().any(|own| selected.groups.upwards(own).all(is_still_open))
    }

    /// Whether the whole problem is cut off after some case.
    pub fn is_settled(&self) -> bool {
        self.last_needed_for(GroupId::TOP) != NOT_CUT_OFF
    }

    /// Takes in the judgement of a case, and cuts off the groups whose later cases it makes needless.
    pub fn note(
        &self,
        selected: &SelectedProblem,
        expected: &Expectation,
        case: usize,
        judgement: &Judgement,
    ) {
        let verdict = judgement.verdict;
        let is_skipped = judgement.needs_checker && self.options.allow_incomplete;
        if verdict == Verdict::Ac || is_skipped {
            return;
        }
        if self.options.fail_fast && !expected.allows_failing() {
            self.cut_off(GroupId::TOP, case);
        }
        // `--headroom` looks for the slowest case. After a timeout that ended by itself, a later case
        // may be slower still.
        let is_still_measuring =
            self.options.headroom && verdict == Verdict::Tle && !judgement.was_stopped;
        if verdict == Verdict::Je || is_still_measuring {
            return;
        }
        if selected.groups.is_scored() {
            self.note_scored_failure(selected, expected, case, judgement);
            return;
        }
        let has_met_expectation = expected.is_met_by(verdict) && !expected.needs_every_case();
        // A solution that is meant to be slow takes a time limit for each case, so it is not run on
        // once it has missed its expectation.
        if has_met_expectation || expected.is_spoilt_by(verdict) {
            self.cut_off(GroupId::TOP, case);
        }
    }

    /// Cuts off the groups whose score no later case can change.
    fn note_scored_failure(
        &self,
        selected: &SelectedProblem,
        expected: &Expectation,
        case: usize,
        judgement: &Judgement,
    ) {
        // Someone who has asked to see cases wants each of them run.
        if self.options.verbosity > Verbosity::Nothing {
            return;
        }
        // The failure either is one that was expected, or shows that a solution which must pass does not.
        let decides_expectation =
            expected.is_met_by(judgement.verdict) || !expected.allows_failing();
        let is_expectation_settled = expected.is_spoilt_by(judgement.verdict)
            || (decides_expectation && !expected.needs_every_case());
        let failure = ScoredFailure {
            case: &selected.cases[case],
            scored_nothing: judgement.score.is_some_and(|score| score.points.0 == 0.0),
            is_only_for_points: is_expectation_settled,
        };
        for group in groups_settled_by(&selected.groups, &failure) {
            self.cut_off(group, case);
        }
    }

    fn last_needed_for(&self, group: GroupId) -> usize {
        self.last_needed[group.index()].load(Relaxed)
    }

    /// Makes the group need no case after `last_case`.
    fn cut_off(&self, group: GroupId, last_case: usize) {
        self.last_needed[group.index()].fetch_min(last_case, Relaxed);
    }
}
