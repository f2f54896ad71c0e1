//! How cases and groups are scored. Every format's rules are put in these terms.

use serde::{Deserialize, Serialize};

use super::Points;

/// What a case or a group got, and the most that it could have, if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub points: Points,
    pub most: Option<Points>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct CaseScoring {
    /// What a pass gets, unless the checker names a score. With `None`, the checker must name one.
    pub for_pass: Option<Points>,
    pub for_failure: Points,
    pub scale: CheckerScale,
}

impl CaseScoring {
    pub fn new(for_pass: Option<Points>, scale: CheckerScale) -> Self {
        Self { for_pass, for_failure: Points(0.0), scale }
    }
}

/// What the number means that a checker gives a case.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum CheckerScale {
    /// A share of the case's points, from 0 to 1.
    Fraction,
    Percent,
    /// Points, up to those of the case.
    Points,
    /// Points, up to those that the checker gives the answer itself.
    PointsOfAnswer,
    /// Points, with no bound.
    Unbounded,
    /// The case passes or fails, and a number is an error.
    Forbidden,
    Ignored,
}

/// How a group's score and verdict follow from those of its *members*: its cases and its groups.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupScoring {
    pub combine: Combine,
    /// The least and the most that it can score, where they are stated.
    pub least: Option<Points>,
    pub most: Option<Points>,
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

    pub fn subtask(combine: Combine, most: Option<Points>) -> Self {
        Self { is_subtask: true, ..Self::new(combine, most) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Combine {
    Sum,
    Average,
    Min,
    Max,
    /// The group's points, times the least share of its own points that a member got.
    LeastShare,
    /// The group's points, times the members' average share.
    AverageShare,
    /// The problem's scorer gives the score and the verdict. These are its arguments.
    Scorer(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GroupVerdict {
    FirstFailure,
    WorstFailure,
    AlwaysAccepted,
}
