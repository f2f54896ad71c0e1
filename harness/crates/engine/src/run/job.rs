//! One solution on one case: the piece of work that a worker is given.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use harness_base::text::visible_name;
use harness_base::units::Bytes;
use harness_model::{CasePart, Expectation, Problem, Solution, Unanswered, Verdict};

use super::JudgeOptions;
use super::cutoffs::Cutoffs;
use super::reuse::{self, PassRecords};
use crate::cache::Cache;
use crate::judge::{Judgement, first_lines};
use crate::prepare::{PrepareError, PreparedCase, PreparedProblem};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// More than the memory that C's and C++'s shared libraries add to a program.
const SHARED_LIBRARIES: Bytes = Bytes::from_mb(8);
/// One case in this many is left to the ordinary build, as the static one might hide a read of memory
/// that was never set.
const CASES_PER_ORDINARY: usize = 31;

/// A problem's cases, which all its solutions share.
pub struct ProblemCases {
    problem: PreparedProblem,
    /// Each is prepared by the first job that needs it.
    cases: Vec<OnceLock<Result<PreparedCase, PrepareError>>>,
    /// The files of each one that had to be cleaned, if that matters.
    cleaned: Vec<OnceLock<Vec<CasePart>>>,
    /// The checker is tried once, with nonsense as the output of the first case.
    checker_warning: OnceLock<Option<String>>,
}

impl ProblemCases {
    pub fn new(problem: PreparedProblem) -> Self {
        Self {
            cases: problem.selected.cases.iter().map(|_| OnceLock::new()).collect(),
            cleaned: problem.selected.cases.iter().map(|_| OnceLock::new()).collect(),
            problem,
            checker_warning: OnceLock::new(),
        }
    }
}

/// What the jobs of one solution share.
pub struct SolutionRun {
    cases: Arc<ProblemCases>,
    runnable: Runnable,
    /// The same solution, linked statically. Only its passes count.
    static_build: Option<Runnable>,
    /// Whether either build has not passed some case, after which the static one is not tried.
    has_failed: AtomicBool,
    pub expected: Expectation,
    pub cutoffs: Cutoffs,
    has_certain_timeout: AtomicBool,
    passes: PassRecords,
}

impl SolutionRun {
    pub fn new(
        solution: &Solution,
        runnable: Runnable,
        static_build: Option<Runnable>,
        cases: Arc<ProblemCases>,
        options: JudgeOptions,
    ) -> Self {
        Self {
            cutoffs: Cutoffs::new(&cases.problem.selected, options),
            cases,
            runnable,
            static_build,
            has_failed: AtomicBool::new(false),
            expected: solution.expected.clone(),
            has_certain_timeout: AtomicBool::new(false),
            passes: PassRecords::default(),
        }
    }

    /// The static build's judgement, if it passes with room for the libraries that it does not load.
    fn static_pass(
        &self,
        worker: &mut Worker,
        index: usize,
        case: &PreparedCase,
    ) -> Option<Judgement> {
        let is_ordinary = index.is_multiple_of(CASES_PER_ORDINARY) || self.has_failed.load(Relaxed);
        let build = self.static_build.as_ref().filter(|_| !is_ordinary)?;
        let (judgement, _) = self.problem().judge.run(worker, build, case, &AtomicBool::new(true));
        let has_room = judgement.usage.memory.0 + SHARED_LIBRARIES.0 <= build.limits.memory.0;
        let is_pass = judgement.verdict == Verdict::Ac && has_room;
        self.has_failed.fetch_or(!is_pass, Relaxed);
        is_pass.then_some(judgement)
    }

    pub fn problem(&self) -> &PreparedProblem {
        &self.cases.problem
    }

    /// The files of a case that has been run which were cleaned, where its own judge would not.
    pub fn cleaned_parts(&self, case: usize) -> &[CasePart] {
        self.cases.cleaned[case].get().map_or(&[], Vec::as_slice)
    }

    pub fn store_passes(&self, cache: &Cache) {
        self.passes.store(cache, &self.cases.problem, &self.runnable);
    }

    pub fn compiler_warnings(&self) -> &[String] {
        &self.runnable.program.warnings
    }

    pub fn checker_warning(&self) -> Option<&String> {
        self.cases.checker_warning.get()?.as_ref()
    }
}

pub struct CaseJob {
    pub solution: Arc<SolutionRun>,
    /// An index into the problem's cases.
    pub case: usize,
}

pub enum JobOutcome {
    Judged(JudgedCase),
    Unanswered(Unanswered),
}

pub struct JudgedCase {
    pub judgement: Judgement,
    pub rerun: bool,
    pub is_reused: bool,
    pub answer_from: Option<String>,
}

impl CaseJob {
    pub fn run(&self, worker: &mut Worker, cache: &Cache, reuses_passes: bool) -> JobOutcome {
        let SolutionRun { cases, runnable, passes, has_certain_timeout, .. } = &*self.solution;
        let (problem, case) = (&cases.problem, &cases.problem.selected.cases[self.case]);
        let outcome =
            |judgement| JudgedCase { judgement, rerun: false, is_reused: false, answer_from: None };
        let prepared =
            match cases.cases[self.case].get_or_init(|| problem.prepare_listed(worker, case)) {
                Ok(prepared) => prepared,
                Err(error) => return JobOutcome::Judged(outcome(error.judgement(case))),
            };
        if let Problem { is_for_kattis: true, helpers, kind, .. } = &*problem.selected.problem {
            // A comparison gives the same result for an answer that is not cleaned.
            let is_answer_read = case.answer.is_some()
                && (!helpers.checkers.is_empty() || kind.interactor().is_some());
            let parts =
                [CasePart::Input].into_iter().chain(is_answer_read.then_some(CasePart::Answer));
            cases.cleaned[self.case]
                .get_or_init(|| parts.filter(|&part| prepared.files().is_cleaned(part)).collect());
        }
        if problem.selected.lacks_answer(case) {
            let (Judgement { verdict, message, output, details, .. }, _) =
                problem.judge.run(worker, runnable, prepared, has_certain_timeout);
            let (name, output) = (case.name.clone(), first_lines(&output, "…"));
            let message = message.map(|message| format!("{verdict}: {message}"));
            return JobOutcome::Unanswered(Unanswered {
                name,
                output,
                message,
                stderr: details.map(|details| details.stderr).unwrap_or_default(),
            });
        }
        let answer_from = prepared.answer_from.clone();
        if self.case == 0 {
            cases.checker_warning.get_or_init(|| {
                problem.judge.doubt_about_checker(worker, &problem.selected.problem.name, prepared)
            });
        }

        let key = reuse::case_fingerprint(prepared.files(), reuses_passes);
        let earlier_pass = passes.recall(cache, problem, runnable, &case.name, key);
        // A pass is stored without the validator's message.
        let needs_messages = self.solution.expected.needs_messages();
        if let Some(pass) = earlier_pass.filter(|_| reuses_passes && !needs_messages) {
            return JobOutcome::Judged(JudgedCase {
                is_reused: true,
                answer_from,
                ..outcome(pass)
            });
        }
        let (mut judgement, rerun) = match self.solution.static_pass(worker, self.case, prepared) {
            Some(pass) => (pass, false),
            None => problem.judge.run(worker, runnable, prepared, has_certain_timeout),
        };
        self.solution.has_failed.fetch_or(judgement.verdict != Verdict::Ac, Relaxed);
        // A judge error, such as an interruption, says nothing about an earlier pass.
        if judgement.verdict != Verdict::Je {
            let pass = key.filter(|_| judgement.verdict == Verdict::Ac);
            passes.record(&case.name, pass.map(|key| (key, &judgement)));
        }
        if !needs_messages {
            judgement.feedback = String::new();
        }
        if let Some(details) = &mut judgement.details {
            problem.reader.point_out_test_case(prepared, details);
        }
        if let Some((part, message)) = judgement.faulty_part.zip(judgement.message.as_mut()) {
            let data =
                case.answer.as_ref().filter(|_| part == CasePart::Answer).unwrap_or(&case.input);
            *message = format!("{}: {message}", visible_name(&data.origin()));
        }
        JobOutcome::Judged(JudgedCase { rerun, answer_from, ..outcome(judgement) })
    }
}
