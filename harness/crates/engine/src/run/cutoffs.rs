//! Which of a solution's cases need not run, once an earlier one has failed.
//!
//! The workers share one of these, and learn of failures in any order. The collector has its own,
//! and goes through the cases in order. The workers can only ever skip less than it does.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use harness_model::{Combine, Expectation, GroupId, GroupVerdict, Problem, Verbosity, Verdict};

use super::JudgeOptions;
use crate::judge::Judgement;

pub struct Cutoffs {
    /// For each group, the index of the last case that is needed for it.
    last_needed: Vec<AtomicUsize>,
    options: JudgeOptions,
}

impl Cutoffs {
    pub fn new(problem: &Problem, options: JudgeOptions) -> Self {
        Self {
            last_needed: problem.groups.ids().map(|_| AtomicUsize::new(usize::MAX)).collect(),
            options,
        }
    }

    pub fn is_needed(&self, problem: &Problem, case: usize) -> bool {
        let is_open = |group: GroupId| case <= self.last_needed[group.index()].load(Relaxed);
        problem.cases[case].groups().any(|group| problem.groups.upwards(group).all(is_open))
    }

    /// Whether no later case is needed at all.
    pub fn is_settled(&self) -> bool {
        self.last_needed[GroupId::TOP.index()].load(Relaxed) < usize::MAX
    }

    pub fn note(
        &self,
        problem: &Problem,
        expected: &Expectation,
        case: usize,
        judgement: &Judgement,
    ) {
        let (groups, verdict) = (&problem.groups, judgement.verdict);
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
        let has_nothing = judgement.score.is_some_and(|score| score.points.0 == 0.0);
        for own in problem.cases[case].groups() {
            let mut failed = groups.scored_at(own);
            while let Some((group, scoring)) =
                failed.and_then(|it| Some((it, groups[it].scoring.as_ref()?)))
            {
                let is_lost = scoring.combine == Combine::LeastShare
                    && failed == groups.scored_at(own)
                    && has_nothing;
                if scoring.stops_at_failure || (is_lost && is_only_for_points) {
                    close(group);
                }
                let may_be_accepted = scoring.verdict == GroupVerdict::AlwaysAccepted
                    || scoring.accepts_any
                    || matches!(scoring.combine, Combine::Scorer(_));
                failed = groups.scored_above(group).filter(|_| !may_be_accepted);
            }
        }
        let holds_it = |need: &GroupId| groups.holds(*need, &problem.cases[case]);
        let needy =
            groups.ids().filter(|&group| is_only_for_points && !groups[group].needs.is_empty());
        needy.filter(|&group| groups.all_needs(group).iter().any(holds_it)).for_each(close);
    }
}
