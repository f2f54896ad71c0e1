//! The number that a checker may give a case, and the score and the verdict that follow from it.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use harness_base::text::{clip, visible};
use harness_model::{CaseScoring, CheckerScale, Points, Score, Verdict};

use super::judgement::{Award, Decision};

const TESTLIB_POINTS: i32 = 7;
/// What testlib adds to the exit code of `_pc`, without and with `TESTSYS` defined.
const PARTIAL_CODE_BASES: [i32; 2] = [0, 50];
/// A share that is this close to 1 is full marks.
const ROUNDING: f64 = 1e-9;

/// `_pc(n)` exits with `n` itself, so only its words tell it from a verdict.
pub fn of_testlib(code: i32, stderr: &str, message: &str) -> Option<Award> {
    let percent = |line: &str| {
        let (_, rest) = line.split_once("partially correct (")?;
        rest.split_once(')')?.0.parse::<i32>().ok()
    };
    let is_its_code =
        |n: &i32| PARTIAL_CODE_BASES.iter().any(|base| n.wrapping_add(*base) & 255 == code);
    if let Some(percent) = stderr.lines().rev().find_map(percent).filter(is_its_code) {
        return Some(Award::Percent(percent.into()));
    }
    let line = stderr.lines().rfind(|line| line.starts_with("points ")).unwrap_or(message);
    let number = line.trim_start_matches("points").split_whitespace().next()?;
    Points::parse(number).ok().filter(|_| code == TESTLIB_POINTS).map(|it| Award::Points(it.0))
}

/// `read` gives the text of a file in the feedback folder, if it is there.
pub fn of_kattis(read: impl Fn(&Path) -> Option<String>) -> Result<Option<Award>> {
    let number = |name: &str| {
        let parse = |text: String| {
            let shown = clip(&visible(text.trim()), 40);
            Points::parse(&text)
                .map_err(|_| anyhow!("its {name} holds `{shown}`, which is no number"))
        };
        read(name.as_ref()).map(parse).transpose()
    };
    Ok(match (number("score.txt")?, number("score_multiplier.txt")?) {
        (Some(_), Some(_)) => bail!("it wrote both score.txt and score_multiplier.txt"),
        (score, multiplier) => {
            score.map(|it| Award::Score(it.0)).or(multiplier.map(|it| Award::Multiplier(it.0)))
        }
    })
}

impl Decision {
    /// Turns the award into a score. Under testlib, less than full marks is then WA; under Kattis,
    /// what a validator accepts stays AC. `of_answer` is what the checker gives the answer itself.
    pub fn settle(&mut self, scoring: Option<CaseScoring>, of_answer: Option<f64>) {
        let is_full = match scoring.map(|scoring| self.score_by(scoring, of_answer)) {
            Some(Ok((score, is_full))) => {
                self.score = Some(score);
                is_full
            }
            Some(Err(why)) => {
                return *self =
                    Self::new(Verdict::Je, format!("the checker's score cannot be used: {why}"));
            }
            // Nothing says what full marks are here. Checkers score out of 1 or out of 100.
            None => match self.award {
                Some(Award::Points(points)) => points == 1.0 || points >= 100.0,
                Some(Award::Percent(_)) => false,
                _ => true,
            },
        };
        if self.verdict == Verdict::Ac && is_full {
            self.message = None;
            (self.details.output, self.details.answer) = Default::default();
        } else if self.verdict == Verdict::Ac {
            self.verdict = Verdict::Wa;
        }
    }

    /// Also returns whether the case counts as passed.
    fn score_by(&self, scoring: CaseScoring, of_answer: Option<f64>) -> Result<(Score, bool)> {
        let CaseScoring { for_pass, for_failure, scale } = scoring;
        let most = match scale {
            CheckerScale::Unbounded => None,
            CheckerScale::PointsOfAnswer => for_pass.or(Some(Points(of_answer.unwrap_or(0.0)))),
            _ => for_pass,
        };
        let award = self.award.filter(|_| scale != CheckerScale::Ignored);
        if self.verdict != Verdict::Ac {
            let is_lenient = scale == CheckerScale::Unbounded && for_pass.is_some();
            ensure!(award.is_none() || is_lenient, "it rejected the output, and wrote a score too");
            return Ok((Score { points: for_failure, most }, false));
        }
        let full = most.map_or(0.0, |most| most.0);
        let of_share = |share: f64| {
            ensure!(share >= 0.0, "it is below 0");
            Ok((full * share.min(1.0), share >= 1.0 - ROUNDING))
        };
        let (points, is_full) = match (award, scale) {
            (None, _) => {
                (for_pass.or(most).ok_or_else(|| anyhow!("it wrote no score.txt"))?.0, true)
            }
            (_, CheckerScale::Forbidden) => {
                bail!("it wrote one, in a group that only passes or fails")
            }
            (Some(Award::Score(points)), _) => {
                ensure!(points >= 0.0 || (most.is_none() && for_pass.is_some()), "it is below 0");
                let is_within =
                    most.is_none() || Points(points).rounded() <= Points(full).rounded();
                ensure!(is_within, "{points} is more than the case's {} points", Points(full));
                (points, true)
            }
            (Some(Award::Multiplier(share)), _) => {
                ensure!(
                    most.is_some(),
                    "it is a multiplier, and the case has no points to multiply"
                );
                ensure!((0.0..=1.0).contains(&share), "the multiplier {share} is not from 0 to 1");
                (full * share, true)
            }
            (Some(Award::Percent(percent)), _)
            | (Some(Award::Points(percent)), CheckerScale::Percent) => {
                ensure!(percent <= 100.0, "{percent} is more than 100 percent");
                of_share(percent / 100.0)?
            }
            (Some(Award::Points(share)), CheckerScale::Fraction) => {
                ensure!(
                    share <= 1.0,
                    "it gave {share} points, where a subtask needs a fraction, as in `quitp(0.5)`, or a percentage, as in `_pc(50)`"
                );
                of_share(share)?
            }
            (Some(Award::Points(points)), _) => {
                match if scale == CheckerScale::PointsOfAnswer {
                    of_answer
                } else {
                    most.map(|it| it.0)
                } {
                    Some(top) if top > 0.0 => of_share(points / top)?,
                    _ => (if most.is_some() { full } else { points }, true),
                }
            }
        };
        Ok((Score { points: Points(points), most }, is_full))
    }
}

#[cfg(test)]
mod tests {
    use super::Award::{Multiplier, Percent};
    use super::CheckerScale::{Forbidden, Fraction, Ignored, PointsOfAnswer, Unbounded};
    use super::*;

    #[test]
    fn only_its_words_tell_a_partial_score_from_a_verdict() {
        assert_eq!(of_testlib(0, "partially correct (0) no", ""), Some(Percent(0.0)));
        assert_eq!(of_testlib(53, "debug\npartially correct (3) so", ""), Some(Percent(3.0)));
        assert_eq!(of_testlib(7, "debug\npoints 2.5 fair", ""), Some(Award::Points(2.5)));
        assert_eq!(of_testlib(0, "ok it says partially correct (5)", ""), None);
        assert_eq!(of_testlib(1, "points 5", "points 5"), None);
    }

    #[test]
    fn each_scale_reads_a_number_in_its_own_way() {
        let (testlib, kattis) = (|it| Some(Award::Points(it)), |it| Some(Award::Score(it)));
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
            let mut decision = Decision { award, ..Decision::accepted() };
            decision.settle(Some(CaseScoring::new(for_pass.map(Points), scale)), Some(6.0));
            let score = decision.score.map_or_else(String::new, |it| format!(" {}", it.points));
            assert_eq!(format!("{}{score}", decision.verdict), expected, "{scale:?} {award:?}");
        }
    }
}
