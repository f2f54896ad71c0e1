//! A verdict while it is still being worked out.

use harness_exec::Outcome;
use harness_model::{CaseScoring, Details, Score, Verdict};

use crate::score::{Award, score_case};

/// A program's run, and what was decided about it.
pub(super) struct DecidedRun {
    pub decision: Decision,
    pub outcome: Outcome,
}

/// A verdict with its cause, before the evidence that every failure has is added.
#[derive(Clone)]
pub(super) struct Decision {
    /// With an award, AC stands only once the score has been [settled](Self::settle_score).
    pub verdict: Verdict,
    /// Whether this is a JE only because no checker can say if the output is another right answer.
    pub needs_checker: bool,
    /// The number that a checker or an interactor gave the case.
    pub award: Option<Award>,
    /// Set when the score is settled, and only in a scored problem.
    pub score: Option<Score>,
    /// What Kattis validators wrote for the judges.
    pub feedback: String,
    /// The cause of a failure.
    pub message: Option<String>,
    /// The evidence that is known so far, such as a diff.
    pub details: Details,
    /// The beginning of the solution's output, if it was kept.
    pub output: Vec<u8>,
}

impl Decision {
    pub fn accepted() -> Self {
        Self {
            verdict: Verdict::Ac,
            needs_checker: false,
            award: None,
            score: None,
            feedback: String::new(),
            message: None,
            details: Details::default(),
            output: Vec::new(),
        }
    }

    pub fn new(verdict: Verdict, message: String) -> Self {
        Self { verdict, message: Some(message), ..Self::accepted() }
    }

    /// Combines this acceptance with the decision of the next checker. This one's award stands unless
    /// the next rejects, or gives its own. The feedback of both is kept.
    pub fn followed_by(self, next: Self) -> Self {
        let feedback = [self.feedback.as_str(), &next.feedback].concat();
        let next_only_accepts = next.verdict == Verdict::Ac && next.award.is_none();
        let standing = if next_only_accepts { self } else { next };
        Self { feedback, ..standing }
    }

    /// Turns the award into a score. Under testlib, less than full marks is then WA; under Kattis,
    /// what a validator accepts stays AC. An award that breaks the problem's rules is JE.
    ///
    /// `points_of_answer` is what the checker gives the answer itself.
    pub fn settle_score(&mut self, scoring: Option<CaseScoring>, points_of_answer: Option<f64>) {
        let is_accepted = self.verdict == Verdict::Ac;
        let scored = match score_case(scoring, is_accepted, self.award, points_of_answer) {
            Ok(scored) => scored,
            Err(why) => {
                let message = format!("the checker's score cannot be used: {why}");
                *self = Self::new(Verdict::Je, message);
                return;
            }
        };
        self.score = scored.score;
        if !is_accepted {
            return;
        }
        if scored.is_pass {
            // These were kept in case the award fell short.
            self.message = None;
            self.details.output.clear();
            self.details.answer.clear();
        } else {
            self.verdict = Verdict::Wa;
        }
    }
}

#[cfg(test)]
mod tests {
    use harness_model::CheckerScale::{
        self, Forbidden, Fraction, Ignored, PointsOfAnswer, Unbounded,
    };
    use harness_model::Points;

    use super::Award::{Multiplier, Percent};
    use super::*;

    const POINTS_OF_ANSWER: f64 = 6.0;

    fn testlib(points: f64) -> Option<Award> {
        Some(Award::Points(points))
    }

    fn kattis(score: f64) -> Option<Award> {
        Some(Award::Score(score))
    }

    /// The verdict and the score of an accepted output with this award, such as `WA 0.25`.
    fn settled(scale: CheckerScale, for_pass: Option<f64>, award: Option<Award>) -> String {
        let scoring = CaseScoring::new(for_pass.map(Points), scale);
        let mut decision = Decision { award, ..Decision::accepted() };
        decision.settle_score(Some(scoring), Some(POINTS_OF_ANSWER));
        match decision.score {
            Some(score) => format!("{} {}", decision.verdict, score.points),
            None => decision.verdict.to_string(),
        }
    }

    #[test]
    fn each_scale_reads_a_number_in_its_own_way() {
        for (scale, for_pass, award, expected) in [
            (Fraction, Some(1.0), testlib(0.25), "WA 0.25"),
            (Fraction, Some(1.0), Some(Percent(100.0)), "AC 1"),
            (Fraction, Some(1.0), testlib(50.0), "JE"),
            (CheckerScale::Percent, Some(8.0), testlib(1.0), "WA 0.08"),
            (CheckerScale::Points, Some(10.0), testlib(1.0), "WA 1"),
            (CheckerScale::Points, Some(10.0), testlib(10.0), "AC 10"),
            (CheckerScale::Points, Some(10.0), testlib(-1.0), "JE"),
            (CheckerScale::Points, Some(10.0), kattis(4.0), "AC 4"),
            (CheckerScale::Points, Some(10.0), kattis(11.0), "JE"),
            (CheckerScale::Points, Some(10.0), Some(Multiplier(0.5)), "AC 5"),
            (CheckerScale::Points, Some(10.0), Some(Multiplier(1.5)), "JE"),
            (PointsOfAnswer, None, testlib(3.0), "WA 3"),
            (PointsOfAnswer, Some(0.0), testlib(6.0), "AC 0"),
            (Unbounded, Some(1.0), kattis(70.0), "AC 70"),
            (Unbounded, Some(1.0), None, "AC 1"),
            (Unbounded, None, None, "JE"),
            (Unbounded, None, Some(Multiplier(1.0)), "JE"),
            (Forbidden, Some(5.0), kattis(5.0), "JE"),
            (Ignored, Some(0.0), kattis(5.0), "AC 0"),
        ] {
            assert_eq!(settled(scale, for_pass, award), expected, "{scale:?} {award:?}");
        }
    }
}
