//! What judging found. These types are also the JSON format: add fields, and change none.
//! Text that a program wrote is held as a bounded excerpt, already safe to print.

use std::path::Path;

use harness_base::text::relative_name;
use harness_compare::DiffLine;
use serde::{Deserialize, Serialize};

use super::{
    Expectation, Headroom, LoadedProblem, Missing, MissingKind, Points, Role, SelectedProblem,
    Shard, Verdict,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub problems: Vec<ProblemResult>,
    /// The errors that belong to no problem, such as a filter that matches nothing.
    #[serde(default)]
    pub errors: Vec<String>,
    #[serde(default)]
    pub interrupted: bool,
    /// The root's path, relative to the current folder if it lies in that.
    #[serde(default)]
    pub root: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProblemResult {
    pub name: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub error: Option<String>,
    pub skipped: Option<Skip>,
    /// What it lacks, if that is the reason for the error or the skip.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing: Option<MissingKind>,
    pub time_limit_ms: u64,
    pub memory_limit_kib: u64,
    #[serde(default)]
    pub helpers: Vec<HelperInUse>,
    #[serde(default)]
    pub warnings: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub solutions: Vec<SolutionResult>,
    /// The solutions that an interrupt left with some cases judged and no verdict.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<Unfinished>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub headroom: Option<Headroom>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HelperInUse {
    pub role: Role,
    pub name: String,
    /// The source's path, relative to the root if it lies in that.
    pub file: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unfinished {
    pub name: String,
    pub finished_cases: usize,
    pub all_cases: usize,
}

/// Why a problem was not judged. In JSON it is one string.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Skip {
    /// `--fail-fast` or an interrupt ended the run first.
    #[serde(rename = "the run stopped before it was judged")]
    NotReached,
    /// The problem's own `skip`, or what it lacks under `--allow-incomplete`.
    #[serde(untagged)]
    Reason(String),
}

impl Skip {
    pub fn reason(&self) -> &str {
        match self {
            Self::NotReached => "the run stopped before it was judged",
            Self::Reason(reason) => reason,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SolutionResult {
    pub name: String,
    /// The source's path, relative to the root if it lies in that.
    pub file: Option<String>,
    pub verdict: Verdict,
    pub expected: Expectation,
    pub ok: bool,
    /// The part of its expectation that failed, where its verdict alone does not show that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmet: Option<String>,
    /// Only a scored problem has one, and only when no case was left out by a flag.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Points>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_score: Option<Points>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupResult>,
    /// What concerns no single case, such as the compiler's words.
    pub message: Option<String>,
    /// The problem's limits, as its language changes them.
    pub time_limit_ms: u64,
    pub memory_limit_kib: u64,
    pub cases: Vec<CaseResult>,
    #[serde(default)]
    pub unanswered: Vec<Unanswered>,
    /// Whether it failed as an empty source or an untouched template.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsolved: bool,
    /// If it failed, what the compiler warned of in its own file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    /// If it was not judged in full, the failure that made the rest needless.
    pub verdict: Verdict,
    /// `None` if it depends on cases that a flag left out.
    pub score: Option<Points>,
    pub max_score: Option<Points>,
    /// The group whose failure leaves this one with nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
}

/// A case that was run, and has no answer to judge it by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unanswered {
    pub name: String,
    /// The first lines.
    pub output: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<String>,
    /// Why the run did not end well, if it did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// In a scored problem, the first group that it counts for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Points>,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    /// Whether the system would not tell the CPU time, so that `cpu_ms` holds the wall time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wall_judged: bool,
    pub memory_kib: u64,
    pub cached: bool,
    pub message: Option<String>,
    /// Whether this is a second run, made alone because the first timed out in doubtful conditions.
    pub rerun: bool,
    /// The reference that supplied the answer, when none is stored.
    pub answer_from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<Box<Details>>,
}

/// The evidence for a failure, or what a pass printed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Details {
    pub input: Vec<String>,
    pub diff: Vec<DiffLine>,
    /// The first lines of the output and of the answer, when a checker decided and there is no
    /// diff. After a crash or at a limit, the output's last lines.
    pub output: Vec<String>,
    pub answer: Vec<String>,
    /// Lines from the solution begin with `> `, and lines to it with `< `.
    pub transcript: Vec<String>,
    pub stderr: Vec<String>,
    pub hint: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test_case: Option<FailedTestCase>,
    /// The line of the answer, from 1, at which the output first differs from it.
    #[serde(skip)]
    pub answer_line: Option<usize>,
}

/// The test case, among the `t` of one input, whose line of the output is the first to be wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedTestCase {
    /// From 1.
    pub number: usize,
    pub count: usize,
    /// False if the input could as well be one case with that many rows.
    pub is_certain: bool,
    pub input: Vec<String>,
}

/// How much is kept of a case that passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Verbosity {
    #[default]
    Nothing,
    Stderr,
    /// Its input, its output and its stderr.
    Everything,
}

/// How a problem ended. Each has exactly one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProblemStatus {
    Passed,
    Failed,
    Error,
    Skipped,
}

/// Every field but `cases` counts problems. `errors` also counts the errors of the run itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    pub problems: usize,
    pub cases: usize,
    pub passed: usize,
    pub failed: usize,
    pub errors: usize,
    pub skipped: usize,
}

impl SolutionResult {
    pub fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::Je || self.cases.iter().any(|case| case.verdict == Verdict::Je)
    }

    /// Whether it ran, but only on cases with no answer.
    pub fn has_no_verdict(&self) -> bool {
        self.cases.is_empty() && !self.unanswered.is_empty()
    }

    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.verdict != Verdict::Ac)
    }
}

impl ProblemResult {
    /// What `list` shows of a problem.
    pub fn listed(loaded: &LoadedProblem, root: &Path) -> Self {
        let missing = loaded.missing.first().filter(|_| loaded.error.is_none()).map(Missing::kind);
        Self {
            error: loaded.fault(),
            missing,
            ..Self::unjudged(&loaded.selected, &loaded.warnings, root)
        }
    }

    pub fn unjudged(selected: &SelectedProblem, warnings: &[String], root: &Path) -> Self {
        let problem = &selected.problem;
        let helpers = selected.helpers_by_role().into_iter().map(|(role, helper)| HelperInUse {
            role,
            name: helper.name.clone(),
            file: helper.source.path().map(|path| relative_name(path, root)),
        });
        Self {
            helpers: helpers.collect(),
            warnings: warnings.to_vec(),
            unfinished: Vec::new(),
            headroom: None,
            notes: selected.notes(),
            name: problem.name.clone(),
            title: problem.title.clone(),
            url: problem.url.clone(),
            error: None,
            missing: None,
            skipped: problem.skip.clone().map(Skip::Reason),
            time_limit_ms: selected.limits_for(None).time.as_millis() as u64,
            memory_limit_kib: problem.limits.memory.kib(),
            solutions: Vec::new(),
        }
    }

    pub fn status(&self) -> ProblemStatus {
        if self.error.is_some() || self.solutions.iter().any(SolutionResult::has_judge_error) {
            ProblemStatus::Error
        } else if self.solutions.iter().any(|solution| !solution.ok) {
            ProblemStatus::Failed
        } else if self.skipped.is_some() {
            ProblemStatus::Skipped
        } else {
            ProblemStatus::Passed
        }
    }
}

impl Report {
    /// Judging nothing is an error, except in a shard, which may well be empty.
    pub fn require_results(&mut self) {
        if !self.interrupted
            && self.shard.is_none()
            && self.summary().errors == 0
            && self.solutions().next().is_none()
        {
            self.errors.push("nothing was judged: every problem was skipped".to_owned());
        }
    }

    /// The solutions that did not get what was expected of them, and need an explanation.
    pub fn failed(&self) -> impl Iterator<Item = (&ProblemResult, &SolutionResult)> {
        self.problems.iter().flat_map(|problem| {
            problem
                .solutions
                .iter()
                .filter(|solution| !solution.ok && !solution.unsolved && !solution.has_no_verdict())
                .map(move |solution| (problem, solution))
        })
    }

    pub fn summary(&self) -> Summary {
        let count =
            |status| self.problems.iter().filter(|problem| problem.status() == status).count();
        let unfinished = self.problems.iter().flat_map(|problem| &problem.unfinished);
        let cases = self.solutions().map(|solution| solution.cases.len());
        Summary {
            problems: self.problems.len(),
            cases: cases.chain(unfinished.map(|solution| solution.finished_cases)).sum(),
            passed: count(ProblemStatus::Passed),
            failed: count(ProblemStatus::Failed),
            errors: count(ProblemStatus::Error) + self.errors.len(),
            skipped: count(ProblemStatus::Skipped),
        }
    }

    pub fn solutions(&self) -> impl Iterator<Item = &SolutionResult> {
        self.problems.iter().flat_map(|problem| &problem.solutions)
    }
}
