//! The verdict and the score of one case or group.

use harness_model::{CheckerScale, Points, Score, SelectedProblem, Verdict};

/// What a case or a group got.
#[derive(Clone, Copy)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: Score,
}

impl Mark {
    /// No points, for the case with this index. It is for a case that has no score of its own, such as
    /// one that was not run because of an earlier failure with this verdict.
    pub fn without_points(selected: &SelectedProblem, case: usize, verdict: Verdict) -> Self {
        let rules = selected.groups.rules(selected.cases[case].group);
        let most = match rules.scoring {
            Some(scoring) if scoring.scale == CheckerScale::Unbounded => None,
            Some(scoring) => scoring.for_pass,
            None => Some(Points(0.0)),
        };
        Self { verdict, score: Score { points: Points(0.0), most } }
    }

    pub(super) fn is_accepted(self) -> bool {
        self.verdict == Verdict::Ac
    }

    /// The part of its points that it got, from 0 to 1. With no points to get, the verdict decides.
    pub(super) fn share(self) -> f64 {
        match self.score.most {
            Some(most) if most.0 > 0.0 => self.score.points.0 / most.0,
            _ if self.is_accepted() => 1.0,
            _ => 0.0,
        }
    }

    /// How it failed, unless it passed in full. AC with only a part of the points counts as WA.
    pub(super) fn failure(self) -> Option<Verdict> {
        if !self.is_accepted() {
            return Some(self.verdict);
        }
        let most = self.score.most?;
        if self.score.points.rounded() < most.rounded() { Some(Verdict::Wa) } else { None }
    }
}
