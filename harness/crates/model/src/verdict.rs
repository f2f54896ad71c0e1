//! Verdicts.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    /// The solution does not compile.
    Ce,
    /// The judging itself failed.
    Je,
    Tle,
    Mle,
    Ole,
    Re,
    Wa,
    Ac,
}

impl Verdict {
    /// The verdicts that a solution can be expected to get. JE is left out, as it is never the
    /// solution's fault.
    pub const OF_SOLUTIONS: [Self; 7] =
        [Self::Ac, Self::Wa, Self::Re, Self::Ole, Self::Mle, Self::Tle, Self::Ce];

    /// The verdicts with which a solution fails a case. CE is left out, because no case has run.
    pub const FAILURES: [Self; 5] = [Self::Wa, Self::Re, Self::Ole, Self::Mle, Self::Tle];

    pub const OF_CASES: [Self; 6] = [Self::Ac, Self::Wa, Self::Re, Self::Ole, Self::Mle, Self::Tle];

    /// Such as `WA or TLE`.
    pub fn any_of(verdicts: &[Self]) -> String {
        if verdicts == Self::FAILURES {
            return "a failure".to_owned();
        }
        Vec::from_iter(verdicts.iter().map(|verdict| verdict.name())).join(" or ")
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Ce => "CE",
            Self::Je => "JE",
            Self::Tle => "TLE",
            Self::Mle => "MLE",
            Self::Ole => "OLE",
            Self::Re => "RE",
            Self::Wa => "WA",
            Self::Ac => "AC",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
