//! The verdicts that a case or a solution can get.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a program's run went wrong: it broke a limit, crashed, or gave no usable output.
#[derive(Debug)]
pub struct RunFailure {
    /// The verdict that it gets for that.
    pub verdict: Verdict,
    /// What happened, such as `wrote more than the limit of 64 MB`.
    pub cause: String,
}

/// What judging found of a case or of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    /// Compile error: the solution does not compile.
    Ce,
    /// Judge error: the judging itself failed.
    Je,
    /// Time limit exceeded.
    Tle,
    /// Memory limit exceeded.
    Mle,
    /// Output limit exceeded.
    Ole,
    /// Runtime error: the program crashed, or exited with a code other than 0.
    Re,
    /// Wrong answer.
    Wa,
    /// Accepted.
    Ac,
}

impl Verdict {
    /// The verdicts that a solution can be expected to get. JE is left out, as it is never the
    /// solution's fault.
    pub const OF_SOLUTIONS: [Self; 7] =
        [Self::Ac, Self::Wa, Self::Re, Self::Ole, Self::Mle, Self::Tle, Self::Ce];

    /// The verdicts with which a solution fails a case. CE is left out, because no case has run.
    pub const FAILURES: [Self; 5] = [Self::Wa, Self::Re, Self::Ole, Self::Mle, Self::Tle];

    /// The verdicts that a solution can earn on one case: AC and the failures.
    pub const OF_CASES: [Self; 6] = [Self::Ac, Self::Wa, Self::Re, Self::Ole, Self::Mle, Self::Tle];

    /// Names a choice of verdicts for a message, such as `WA or TLE`.
    pub fn any_of(verdicts: &[Self]) -> String {
        if verdicts == Self::FAILURES {
            return "a failure".to_owned();
        }
        let names: Vec<&str> = verdicts.iter().map(|verdict| verdict.name()).collect();
        names.join(" or ")
    }

    /// Its abbreviation in reports, such as `TLE`.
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
