//! What a solution is meant to get.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{GroupId, Points, Verdict};

/// In JSON it is the list of its verdicts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Expectation {
    /// Some case must get one of these failures, unless AC is listed and all cases pass.
    pub verdicts: Vec<Verdict>,
    /// All of these must hold too.
    #[serde(skip)]
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// Every one of these cases has one of these verdicts.
    Only(CaseSet, Vec<Verdict>),
    /// Some one of them has.
    Some(CaseSet, Vec<Verdict>),
    /// The checker's message for some one of them holds this text.
    Message(CaseSet, String),
    /// The group's score is from the first number to the second.
    Score(GroupId, Points, Points),
    /// The score is the best that there is, where that is known.
    BestScore,
    /// The top group is accepted, with a score that is not the best.
    PartialScore,
}

/// All of a problem's cases, or those that a pattern has matched.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseSet(Option<Arc<(String, HashSet<String>)>>);

impl CaseSet {
    pub const ALL: Self = Self(None);

    pub fn new<'a>(pattern: &str, names: impl Iterator<Item = &'a String>) -> Self {
        Self(Some(Arc::new((pattern.to_owned(), names.cloned().collect()))))
    }

    pub fn has(&self, case: &str) -> bool {
        self.0.as_ref().is_none_or(|matched| matched.1.contains(case))
    }

    /// A closing clause for a message.
    pub fn clause(&self) -> String {
        self.0.as_ref().map_or_else(String::new, |matched| format!(" in {}", matched.0))
    }
}

impl Default for Expectation {
    fn default() -> Self {
        Self::of(&[Verdict::Ac]).and(Condition::BestScore)
    }
}

impl Expectation {
    pub fn of(verdicts: &[Verdict]) -> Self {
        Self { verdicts: verdicts.to_vec(), conditions: Vec::new() }
    }

    pub fn any_failure() -> Self {
        Self::of(&Verdict::FAILURES)
    }

    /// Any verdict of a solution that compiles.
    pub fn anything() -> Self {
        Self::of(&Verdict::OF_CASES)
    }

    pub fn and(mut self, condition: Condition) -> Self {
        self.conditions.push(condition);
        self
    }

    /// Forbids every failure that is not listed.
    pub fn with_no_other_failures(self) -> Self {
        let is_allowed =
            |verdict: &Verdict| *verdict == Verdict::Ac || self.verdicts.contains(verdict);
        let allowed = Vec::from_iter(Verdict::OF_CASES.into_iter().filter(is_allowed));
        if !self.allows_failing() || allowed.len() == Verdict::OF_CASES.len() {
            return self;
        }
        self.and(Condition::Only(CaseSet::ALL, allowed))
    }

    /// Whether this is one of the failures that are listed.
    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        verdict != Verdict::Ac && self.verdicts.contains(&verdict)
    }

    /// Whether a condition is about the verdicts or the messages of single cases, so that any case
    /// may decide it.
    pub fn needs_every_case(&self) -> bool {
        self.conditions.iter().any(|condition| {
            matches!(condition, Condition::Only(..) | Condition::Some(..) | Condition::Message(..))
        })
    }

    pub fn needs_messages(&self) -> bool {
        self.conditions.iter().any(|condition| matches!(condition, Condition::Message(..)))
    }

    pub fn allows_passing(&self) -> bool {
        self.verdicts.contains(&Verdict::Ac)
    }

    pub fn allows_failing(&self) -> bool {
        self.verdicts.iter().any(|&verdict| verdict != Verdict::Ac)
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Verdict::any_of(&self.verdicts))
    }
}
