//! Reads the number that a checker may give a case, and settles the verdict by its score.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use harness_base::text::{clip, visible};
use harness_model::{CaseScoring, Points, Verdict};

use super::judgement::Decision;
use crate::score::{Award, CaseScore, score_case};

const TESTLIB_POINTS: i32 = 7;
/// What testlib adds to the exit code of `_pc`, without and with `TESTSYS` defined.
const PARTIAL_CODE_BASES: [i32; 2] = [0, 50];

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
        let is_accepted = self.verdict == Verdict::Ac;
        let CaseScore { score, is_pass } =
            match score_case(scoring, is_accepted, self.award, of_answer) {
                Ok(scored) => scored,
                Err(why) => {
                    *self = Self::new(
                        Verdict::Je,
                        format!("the checker's score cannot be used: {why}"),
                    );
                    return;
                }
            };
        if score.is_some() {
            self.score = score;
        }
        if !is_accepted {
            return;
        }
        if is_pass {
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

    use super::Award::{Multiplier, Percent};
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
