//! Which of a solution's cases need not run, once an earlier one has failed.
//!
//! The workers share one of these, and learn of failures in any order. The collector has its own,
//! and goes through the cases in order. The workers can only ever skip less than it does.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use harness_model::{Expectation, GroupId, SelectedProblem, Verbosity, Verdict};

use super::JudgeOptions;
use crate::judge::Judgement;
use crate::score::{ScoredFailure, groups_settled_by};

pub struct Cutoffs {
    /// For each group, the index of the last case that is needed for it.
    last_needed: Vec<AtomicUsize>,
    options: JudgeOptions,
}

impl Cutoffs {
    pub fn new(selected: &SelectedProblem, options: JudgeOptions) -> Self {
        Self {
            last_needed: selected.groups.ids().map(|_| AtomicUsize::new(usize::MAX)).collect(),
            options,
        }
    }

    pub fn is_needed(&self, selected: &SelectedProblem, case: usize) -> bool {
        let is_open = |group: GroupId| case <= self.last_needed[group.index()].load(Relaxed);
        selected.cases[case].groups().any(|group| selected.groups.upwards(group).all(is_open))
    }

    /// Whether no later case is needed at all.
    pub fn is_settled(&self) -> bool {
        self.last_needed[GroupId::TOP.index()].load(Relaxed) < usize::MAX
    }

    pub fn note(
        &self,
        selected: &SelectedProblem,
        expected: &Expectation,
        case: usize,
        judgement: &Judgement,
    ) {
        let (groups, verdict) = (&selected.groups, judgement.verdict);
        let close = |group: GroupId| _ = self.last_needed[group.index()].fetch_min(case, Relaxed);
        if verdict != Verdict::Ac && self.options.fail_fast && !expected.allows_failing() {
            close(GroupId::TOP);
        }
        // A later case may be slower still.
        let is_to_be_measured =
            self.options.headroom && verdict == Verdict::Tle && !judgement.was_stopped;
        if matches!(verdict, Verdict::Ac | Verdict::Je) || is_to_be_measured {
            return;
        }
        if !groups.is_scored() {
            if expected.is_met_by(verdict) && !expected.needs_every_case() {
                close(GroupId::TOP);
            }
            return;
        }
        // Someone who has asked to see cases wants each of them run.
        if self.options.verbosity > Verbosity::Nothing {
            return;
        }
        let is_only_for_points = !expected.needs_every_case()
            && (expected.is_met_by(verdict) || !expected.allows_failing());
        let failure = ScoredFailure {
            case: &selected.cases[case],
            scored_nothing: judgement.score.is_some_and(|score| score.points.0 == 0.0),
            is_only_for_points,
        };
        for group in groups_settled_by(groups, &failure) {
            close(group);
        }
    }
}
