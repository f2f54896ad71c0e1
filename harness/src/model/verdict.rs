//! Verdicts, and which of them a solution is meant to get.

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

/// Holds when some case gets one of the failures listed, or when AC is listed and all cases pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation(pub Vec<Verdict>);

impl Default for Expectation {
    fn default() -> Self {
        Self(vec![Verdict::Ac])
    }
}

impl Expectation {
    pub fn any_failure() -> Self {
        Self(Verdict::FAILURES.into())
    }

    /// Whether this one result meets the expectation, whatever the other cases give.
    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        verdict != Verdict::Ac && self.0.contains(&verdict)
    }

    pub fn allows_passing(&self) -> bool {
        self.0.contains(&Verdict::Ac)
    }

    pub fn allows_failing(&self) -> bool {
        self.0.iter().any(|&verdict| verdict != Verdict::Ac)
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::any_failure() {
            return f.pad("a failure");
        }
        let names: Vec<&str> = self.0.iter().map(|verdict| verdict.name()).collect();
        f.pad(&names.join(" or "))
    }
}
