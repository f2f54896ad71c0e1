//! How cases and groups are scored. Every format's rules are put in these terms.

use serde::{Deserialize, Serialize};

use crate::Points;

/// What a case or a group got, and the most that it could have, if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// What it got.
    pub points: Points,
    /// The most that it could have got.
    pub most: Option<Points>,
}

/// What one case scores.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct CaseScoring {
    /// What a pass gets, unless the checker names a score. With `None`, the checker must name one.
    pub for_pass: Option<Points>,
    /// What a failure gets.
    pub for_failure: Points,
    /// What a number from the checker means.
    pub scale: CheckerScale,
}

impl CaseScoring {
    /// A scoring in which a failure gets nothing.
    pub fn new(for_pass: Option<Points>, scale: CheckerScale) -> Self {
        Self { for_pass, for_failure: Points(0.0), scale }
    }
}

/// What the number means that a checker gives a case.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum CheckerScale {
    /// A share of the case's points, from 0 to 1.
    Fraction,
    /// A share of the case's points, from 0 to 100.
    Percent,
    /// Points, up to those of the case.
    Points,
    /// Points, up to those that the checker gives the answer itself.
    PointsOfAnswer,
    /// Points, with no bound.
    Unbounded,
    /// The case passes or fails, and a number is an error.
    Forbidden,
    /// The case passes or fails, and a number means nothing.
    Ignored,
}

/// How a group's score and verdict follow from those of its *members*: its cases and its groups.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupScoring {
    /// How the members' scores make the group's.
    pub combine: Combine,
    /// The least that it can score, if that is stated.
    pub least: Option<Points>,
    /// The most that it can score, if that is stated.
    pub most: Option<Points>,
    /// How the members' verdicts make the group's.
    pub verdict: GroupVerdict,
    /// Whether one member that is accepted makes the group accepted.
    pub accepts_any: bool,
    /// Whether the members after the first that fails are left out.
    pub stops_at_failure: bool,
    /// Whether only the last member counts, so that the samples do not.
    pub counts_only_last: bool,
    /// Whether it scores nothing unless it is accepted.
    pub must_be_accepted: bool,
    /// Whether reports show it.
    pub is_subtask: bool,
}

impl GroupScoring {
    /// A group that has the verdict of its first failure, and that reports do not show.
    pub fn new(combine: Combine, most: Option<Points>) -> Self {
        Self {
            combine,
            least: None,
            most,
            verdict: GroupVerdict::FirstFailure,
            accepts_any: false,
            stops_at_failure: false,
            counts_only_last: false,
            must_be_accepted: false,
            is_subtask: false,
        }
    }

    /// Like [`new`](Self::new), for a group that reports show.
    pub fn subtask(combine: Combine, most: Option<Points>) -> Self {
        Self { is_subtask: true, ..Self::new(combine, most) }
    }
}

/// How the scores of a group's members make the group's own.
#[derive(Clone, Debug, PartialEq)]
pub enum Combine {
    /// Their sum.
    Sum,
    /// Their average.
    Average,
    /// The lowest of them.
    Min,
    /// The highest of them.
    Max,
    /// The group's points, times the least share of its own points that a member got.
    LeastShare,
    /// The group's points, times the members' average share.
    AverageShare,
    /// The problem's scorer gives the score and the verdict. These are its arguments.
    Scorer(Vec<String>),
}

/// Which verdict a group gets when some of its members fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GroupVerdict {
    /// That of the first member that fails.
    FirstFailure,
    /// The worst of the members' verdicts.
    WorstFailure,
    /// AC, whatever the members get.
    AlwaysAccepted,
}
