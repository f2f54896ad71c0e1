//! What judging found. These types are also the JSON format: add fields, and change none.
//! Text that a program wrote is held as a bounded excerpt, already safe to print.

use std::path::Path;

use harness_base::text::relative_name;
use harness_compare::DiffLine;
use serde::{Deserialize, Serialize};

use crate::{
    Expectation, Headroom, LoadedProblem, Missing, MissingKind, Points, Role, SelectedProblem,
    Shard, Verdict,
};

/// The results of one run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// The result of each problem, in order.
    pub problems: Vec<ProblemResult>,
    /// The errors that belong to no problem, such as a filter that matches nothing.
    #[serde(default)]
    pub errors: Vec<String>,
    /// Whether an interrupt ended the run early.
    #[serde(default)]
    pub interrupted: bool,
    /// The root's path, relative to the current folder if it lies in that.
    #[serde(default)]
    pub root: String,
    /// The share of the problems that this run had, under `--shard`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

/// The results of one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProblemResult {
    /// The problem's name.
    pub name: String,
    /// Its title, if it has one.
    pub title: Option<String>,
    /// Its page on the site that it comes from.
    pub url: Option<String>,
    /// The name of the site that it is judged as.
    #[serde(default)]
    pub site: Option<String>,
    /// Why it could not be judged.
    pub error: Option<String>,
    /// Why it was left out.
    pub skipped: Option<Skip>,
    /// What it lacks, if that is the reason for the error or the skip.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing: Option<MissingKind>,
    /// Its limit on CPU time, before a language changes that.
    pub time_limit_ms: u64,
    /// Its limit on memory, before a language changes that.
    pub memory_limit_kib: u64,
    /// Its programs that are not solutions.
    #[serde(default)]
    pub helpers: Vec<HelperInUse>,
    /// What is doubtful about it, but did not stop it from being judged.
    #[serde(default)]
    pub warnings: Vec<String>,
    /// The rules for judging it that were worked out, such as an inferred time limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The result of each solution that was judged.
    pub solutions: Vec<SolutionResult>,
    /// The solutions that an interrupt left with some cases judged and no verdict.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<Unfinished>,
    /// The time limits that would suit its solutions, under `--headroom`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub headroom: Option<Headroom>,
}

/// A helper, as a report lists it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HelperInUse {
    /// What it does.
    pub role: Role,
    /// Its name, such as `checker.cpp`.
    pub name: String,
    /// The source's path, relative to the root if it lies in that.
    pub file: Option<String>,
}

/// A solution that an interrupt left with some cases judged and no verdict.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unfinished {
    /// The solution's name.
    pub name: String,
    /// How many cases were judged.
    pub finished_cases: usize,
    /// How many there were to judge.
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
    /// The words that a report gives for it.
    pub fn reason(&self) -> &str {
        match self {
            Self::NotReached => "the run stopped before it was judged",
            Self::Reason(reason) => reason,
        }
    }
}

/// The results of one solution.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SolutionResult {
    /// The solution's name.
    pub name: String,
    /// The source's path, relative to the root if it lies in that.
    pub file: Option<String>,
    /// Its verdict on the whole problem.
    pub verdict: Verdict,
    /// What it was meant to get.
    pub expected: Expectation,
    /// Whether it met its expectation.
    pub ok: bool,
    /// The part of its expectation that failed, where its verdict alone does not show that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmet: Option<String>,
    /// Its score. Only a scored problem has one, and only when no case was left out by a flag.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Points>,
    /// The most that it could have scored, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_score: Option<Points>,
    /// What it got on each subtask.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupResult>,
    /// What concerns no single case, such as the compiler's words.
    pub message: Option<String>,
    /// The problem's limit on CPU time, as the solution's language changes it.
    pub time_limit_ms: u64,
    /// The problem's limit on memory, as the solution's language changes it.
    pub memory_limit_kib: u64,
    /// The cases that were judged, in order.
    pub cases: Vec<CaseResult>,
    /// The cases that were run, and have no answer to judge them by.
    #[serde(default)]
    pub unanswered: Vec<Unanswered>,
    /// Whether it failed as an empty source or an untouched template.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsolved: bool,
    /// If it failed, what the compiler warned of in its own file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// What a solution got on one subtask.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupResult {
    /// The group's whole name, such as `secret/small`.
    pub name: String,
    /// Its verdict. If it was not judged in full, this is the failure that made the rest needless.
    pub verdict: Verdict,
    /// Its score, or `None` if that depends on cases that a flag left out.
    pub score: Option<Points>,
    /// The most that it could have scored, if that is known.
    pub max_score: Option<Points>,
    /// The group whose failure leaves this one with nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
}

/// A case that was run, and has no answer to judge it by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unanswered {
    /// The case's name.
    pub name: String,
    /// The first lines of the solution's output.
    pub output: Vec<String>,
    /// What the solution wrote to stderr.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<String>,
    /// Why the run did not end well, if it did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

/// What a solution got on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    /// The case's name.
    pub name: String,
    /// The solution's verdict on it.
    pub verdict: Verdict,
    /// In a scored problem, the first group that it counts for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// In a scored problem, the points that it earned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Points>,
    /// The CPU time that the solution used.
    pub cpu_ms: f64,
    /// The time from the solution's start to its end.
    pub wall_ms: f64,
    /// Whether the system would not tell the CPU time, so that `cpu_ms` holds the wall time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wall_judged: bool,
    /// The solution's peak of memory.
    pub memory_kib: u64,
    /// Whether this is a pass from an earlier run, so that the solution was not run again.
    pub cached: bool,
    /// The cause of a failure.
    pub message: Option<String>,
    /// Whether this is a second run, made alone because the first timed out in doubtful conditions.
    pub rerun: bool,
    /// The reference that supplied the answer, when none is stored.
    pub answer_from: Option<String>,
    /// The evidence for a failure, or what a pass printed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<Box<Details>>,
}

/// The evidence for a failure, or what a pass printed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Details {
    /// The first lines of the input.
    pub input: Vec<String>,
    /// The lines of the output and of the answer around their first difference.
    pub diff: Vec<DiffLine>,
    /// The first lines of the output, when a checker decided and there is no diff. After a crash or
    /// at a limit, its last lines.
    pub output: Vec<String>,
    /// The first lines of the answer, when a checker decided.
    pub answer: Vec<String>,
    /// The talk with an interactor. Lines from the solution begin with `> `, and lines to it with
    /// `< `.
    pub transcript: Vec<String>,
    /// What the solution wrote to stderr.
    pub stderr: Vec<String>,
    /// What to try next, if the failure has a usual cause.
    pub hint: Option<String>,
    /// The test case that is to blame, if the input holds several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test_case: Option<FailedTestCase>,
    /// The line of the answer, from 1, at which the output first differs from it.
    #[serde(skip)]
    pub answer_line: Option<usize>,
}

/// The test case, among the `t` of one input, whose line of the output is the first to be wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedTestCase {
    /// Its place among them, from 1.
    pub number: usize,
    /// How many test cases the input holds.
    pub count: usize,
    /// False if the input could as well be one case with that many rows.
    pub is_certain: bool,
    /// The first lines of its part of the input.
    pub input: Vec<String>,
}

/// How a problem ended. Each has exactly one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProblemStatus {
    /// Every solution got what was expected of it.
    Passed,
    /// Some solution did not.
    Failed,
    /// The problem could not be read, or the judging itself failed.
    Error,
    /// The problem was left out, or the run stopped before its end.
    Skipped,
}

/// The totals of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// How many problems there were.
    pub problems: usize,
    /// How many results of cases there are, with those of unfinished solutions.
    pub cases: usize,
    /// How many problems passed.
    pub passed: usize,
    /// How many problems failed.
    pub failed: usize,
    /// How many problems had an error, plus the errors that belong to no problem.
    pub errors: usize,
    /// How many problems were skipped.
    pub skipped: usize,
}

impl SolutionResult {
    /// Whether the judging itself failed, on the whole or on any case.
    pub fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::Je || self.cases.iter().any(|case| case.verdict == Verdict::Je)
    }

    /// Whether it ran, but only on cases with no answer.
    pub fn has_no_verdict(&self) -> bool {
        self.cases.is_empty() && !self.unanswered.is_empty()
    }

    /// The cases that it did not pass.
    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.verdict != Verdict::Ac)
    }

    /// Whether it missed its expectation. An untouched template does not count, nor does a solution
    /// whose cases have no answers.
    fn needs_explanation(&self) -> bool {
        !self.ok && !self.unsolved && !self.has_no_verdict()
    }
}

impl ProblemResult {
    /// What `list` shows of a problem.
    pub fn listed(loaded: &LoadedProblem, root: &Path) -> Self {
        let mut result = Self::unjudged(&loaded.selected, &loaded.warnings, root);
        result.error = loaded.fault();
        if loaded.error.is_none() {
            result.missing = loaded.missing.first().map(Missing::kind);
        }
        result
    }

    /// All that can be said of a problem before any solution is judged.
    pub fn unjudged(selected: &SelectedProblem, warnings: &[String], root: &Path) -> Self {
        let problem = &selected.problem;
        let mut helpers = Vec::new();
        for (role, helper) in selected.helpers_by_role() {
            let file = helper.source.path().map(|path| relative_name(path, root));
            helpers.push(HelperInUse { role, name: helper.name.clone(), file });
        }
        Self {
            name: problem.name.clone(),
            title: problem.title.clone(),
            url: problem.url.clone(),
            site: problem.site_rules.site.map(|site| site.name.to_owned()),
            error: None,
            skipped: problem.skip.clone().map(Skip::Reason),
            missing: None,
            time_limit_ms: selected.limits_for(None).time.as_millis() as u64,
            memory_limit_kib: problem.limits.memory.kib(),
            helpers,
            warnings: warnings.to_vec(),
            notes: selected.notes(),
            solutions: Vec::new(),
            unfinished: Vec::new(),
            headroom: None,
        }
    }

    /// How it ended. An error counts before a failure, and a failure before a skip.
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
    /// Adds an error if nothing was judged and nothing else explains that. An interrupted run or a
    /// shard may rightly have no results.
    pub fn require_results(&mut self) {
        let may_be_empty = self.interrupted || self.shard.is_some();
        let has_results = self.solutions().next().is_some();
        if !may_be_empty && !has_results && self.summary().errors == 0 {
            self.errors.push("nothing was judged: every problem was skipped".to_owned());
        }
    }

    /// The solutions that did not get what was expected of them, and need an explanation.
    pub fn failed(&self) -> impl Iterator<Item = (&ProblemResult, &SolutionResult)> {
        self.problems.iter().flat_map(|problem| {
            let failed = problem.solutions.iter().filter(|solution| solution.needs_explanation());
            failed.map(move |solution| (problem, solution))
        })
    }

    /// Counts the problems by how they ended, and the cases.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary {
            problems: self.problems.len(),
            errors: self.errors.len(),
            ..Summary::default()
        };
        for problem in &self.problems {
            match problem.status() {
                ProblemStatus::Passed => summary.passed += 1,
                ProblemStatus::Failed => summary.failed += 1,
                ProblemStatus::Error => summary.errors += 1,
                ProblemStatus::Skipped => summary.skipped += 1,
            }
            for solution in &problem.solutions {
                summary.cases += solution.cases.len();
            }
            for solution in &problem.unfinished {
                summary.cases += solution.finished_cases;
            }
        }
        summary
    }

    /// The solutions of all problems, in order.
    pub fn solutions(&self) -> impl Iterator<Item = &SolutionResult> {
        self.problems.iter().flat_map(|problem| &problem.solutions)
    }
}
