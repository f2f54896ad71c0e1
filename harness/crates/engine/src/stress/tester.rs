//! Tries solutions on one input.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use harness_model::{FoundBy, Verdict};
use harness_spec::Spec;
use harness_statement::InferredSpec;

use super::closer_look::{CloserLook, Pass};
use super::doubts::Doubters;
use super::lone_checker::{CheckedJudgement, LoneChecker, has_lone_checker};
use super::trial::{Fate, RunTime};
use super::warm_pass::{WarmRuns, pass_warm};
use crate::judge::Judgement;
use crate::prepare::{GeneratedInput, PrepareError, PreparedCase, PreparedProblem, Timeouts};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A timeout beside other runs is repeated alone, after the others have ended. That takes up to this many
/// times as long as one.
const RUNS_TO_CONFIRM_A_TIMEOUT: u32 = 3;
const TIMED_ONCE: &str = "it was timed only once, as --duration left no time for a second run";

/// An input on which a solution fails.
#[derive(Clone)]
pub struct Failure {
    /// The input.
    pub input: GeneratedInput,
    /// The right output, if anything supplied one.
    pub answer: Option<Vec<u8>>,
    /// Why the solution may not be at fault.
    pub doubts: Vec<String>,
    /// What showed the failure.
    pub found_by: FoundBy,
    /// The input that the same process must be given first, for a pasted class that keeps state.
    pub earlier_input: Option<Vec<u8>>,
    /// The name of the reference that supplied the answer.
    pub(super) reference: Option<String>,
    /// An index into [`Tester::solutions`].
    pub(super) solution: usize,
    pub(super) judgement: Judgement,
}

/// What came of trying solutions on an input.
pub(super) enum TestResult {
    /// No solution failed. `fate` says how well their outputs could be checked.
    Passed {
        fate: Fate,
        slowest_run: Option<RunTime>,
    },
    Failed(Box<Failure>),
    Discarded(Discard),
}

/// Why an input that was generated was given to no solution.
pub(super) struct Discard {
    pub why: String,
    pub cause: DiscardCause,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum DiscardCause {
    /// A spec made an illegal input.
    Illegal,
    /// A generator made an input that is not for the subtask.
    OutsideGroup,
    ReferenceFailed,
}

/// Which solutions are tried on an input, and how closely.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tested {
    /// Each of them.
    All,
    /// Each of them, with a closer look if it passes.
    AllClosely,
    /// The same, on one of the problem's own cases.
    AllOnStoredCase,
    /// Only the one with this index, which is known to fail in this way on some other input.
    OnlyFailed(usize, FoundBy),
}

/// A problem, and the solutions to try on its inputs.
pub struct Tester {
    pub(super) prepared: PreparedProblem,
    /// They are tried in this order, and the first that fails on an input is the one reported.
    pub solutions: Vec<Runnable>,
    pub(super) lone_checker: LoneChecker,
    pub(super) doubters: Doubters,
    /// The inferred spec with larger bounds than it has guessed, once those have been worked out.
    pub(super) widened_spec: OnceLock<Arc<Spec>>,
    /// The forms of a query that shaped inputs leave out, worked out likewise.
    pub(super) refused_forms: OnceLock<BTreeSet<usize>>,
    /// One for each solution.
    pub(super) closer_looks: Vec<CloserLook>,
    /// Whether the solutions have passed some case that printing nothing would not have passed.
    has_passed_real_answer: AtomicBool,
}

impl Tester {
    /// A reference is not used if it is the only solution, because it would always agree with itself.
    pub fn new(mut prepared: PreparedProblem, solutions: Vec<Runnable>) -> Self {
        prepared.retain_references(|reference| {
            solutions.iter().any(|solution| *solution.source != *reference.source)
        });
        Self {
            prepared,
            closer_looks: solutions.iter().map(|_| CloserLook::default()).collect(),
            solutions,
            lone_checker: LoneChecker::default(),
            doubters: Doubters::default(),
            widened_spec: OnceLock::new(),
            refused_forms: OnceLock::new(),
            has_passed_real_answer: AtomicBool::new(false),
        }
    }

    /// Tells it what the inferred specs rest on, so that it can say why an input may be illegal.
    pub fn doubt_by(&mut self, inferred: InferredSpec) {
        self.doubters.inferred = Some(inferred);
    }

    /// Validates and answers an input, and tries the solutions on it. It fails if a helper does, or if
    /// the input is illegal and no spec made it.
    pub(super) fn test(
        &self,
        worker: &mut Worker,
        input: GeneratedInput,
        tested: Tested,
        warm_runs: WarmRuns,
    ) -> Result<TestResult> {
        let mut case = match self.prepared.prepare_unanswered(worker, &input) {
            Ok(case) => case,
            Err(error) => return discard_or_fail(error, &input),
        };
        let solutions = &self.solutions[self.indices_of(tested)];
        if warm_runs == WarmRuns::TriedFirst
            && let Some(passed) = pass_warm(worker, &self.prepared, solutions, &input, &case)
        {
            self.note_pass(&passed);
            let fate = if self.can_check(&passed) { Fate::Compared } else { Fate::Unanswered };
            return Ok(TestResult::Passed { fate, slowest_run: None });
        }
        if let Err(error) = self.prepared.references().add_answer(worker, &mut case) {
            return discard_or_fail(error, &input);
        }
        let context = format!("on the input from {}", input.origin);
        self.test_prepared(worker, &case, tested, input).context(context)
    }

    /// Runs the solutions on a case that is ready, until one fails. `input` is the case's input.
    pub(super) fn test_prepared(
        &self,
        worker: &mut Worker,
        case: &PreparedCase,
        tested: Tested,
        input: GeneratedInput,
    ) -> Result<TestResult> {
        let mut were_all_checked = true;
        let mut needs_checker = false;
        let mut slowest_run: Option<RunTime> = None;
        for solution in self.indices_of(tested) {
            let can_time_twice = self.can_time_twice(solution);
            // A solution that is known to fail is not given a second run after each timeout.
            let is_searching = !matches!(tested, Tested::OnlyFailed(..));
            let is_doubted = is_searching && can_time_twice;
            let timeouts = if is_doubted { Timeouts::Doubted } else { Timeouts::Trusted };
            let CheckedJudgement { judgement, was_checked } =
                self.judge(worker, solution, case, timeouts)?;
            if judgement.verdict != Verdict::Ac && !judgement.needs_checker {
                let is_timed_once = judgement.was_stopped && is_searching && !can_time_twice;
                let doubt = if is_timed_once { Some(TIMED_ONCE.to_owned()) } else { None };
                let failure = self.failure(solution, case, input, judgement)?;
                return Ok(self.doubted(worker, failure, case, doubt));
            }
            let pass = Pass {
                prepared: &self.prepared,
                solution: &self.solutions[solution],
                case,
                text: &input.text,
                judgement: &judgement,
                is_confirmed: was_checked && !judgement.needs_checker,
                is_stored: tested == Tested::AllOnStoredCase,
                is_part_of_search: is_searching,
                has_varied: &self.closer_looks[solution].has_varied,
            };
            if let Some(fault) = self.closer_looks[solution].fault(worker, &pass, tested) {
                let judgement = fault.judgement(&pass);
                let mut failure = self.failure(solution, case, input, judgement)?;
                failure.found_by = fault.found_by;
                failure.earlier_input = fault.earlier_input;
                return Ok(self.doubted(worker, failure, case, fault.doubt));
            }
            needs_checker |= judgement.needs_checker;
            were_all_checked &= was_checked;
            let time = self.time_of(solution, judgement.usage.cpu);
            if slowest_run.is_none_or(|slowest| time.share_of_limit > slowest.share_of_limit) {
                slowest_run = Some(time);
            }
        }
        if needs_checker {
            return Ok(TestResult::Passed { fate: Fate::NeedsChecker, slowest_run });
        }
        self.note_pass(case);
        let fate = if were_all_checked { Fate::Compared } else { Fate::Unanswered };
        Ok(TestResult::Passed { fate, slowest_run })
    }

    pub(super) fn time_of(&self, solution: usize, cpu: Duration) -> RunTime {
        let share_of_limit = cpu.div_duration_f64(self.solutions[solution].limits.time);
        RunTime { solution, cpu, share_of_limit }
    }

    /// Whether the command's time allows for a timeout of this solution, and for a second run after it.
    fn can_time_twice(&self, solution: usize) -> bool {
        let needed = self.solutions[solution].process_limits.cpu * RUNS_TO_CONFIRM_A_TIMEOUT;
        let budget = self.prepared.references().budget();
        budget.is_none_or(|budget| budget.deadline.leaves(needed))
    }

    /// The failure that this judgement is, with its evidence and no doubts yet.
    fn failure(
        &self,
        solution: usize,
        case: &PreparedCase,
        input: GeneratedInput,
        mut judgement: Judgement,
    ) -> Result<Failure> {
        if let Some(details) = &mut judgement.details {
            self.prepared.reader.point_out_test_case(case, details);
        }
        Ok(Failure {
            input,
            answer: case.read_answer()?,
            doubts: Vec::new(),
            found_by: FoundBy::of_ordinary_run(judgement.verdict),
            earlier_input: None,
            reference: case.answer_from.clone(),
            solution,
            judgement,
        })
    }

    /// The failure with its doubts, and with `own_doubt` among them, unless its input is to be discarded.
    fn doubted(
        &self,
        worker: &mut Worker,
        mut failure: Failure,
        case: &PreparedCase,
        own_doubt: Option<String>,
    ) -> TestResult {
        if let Some(cause) = self.add_doubts(worker, &mut failure, case) {
            let why = format!("on the input from {}, {cause}", failure.input.origin);
            return TestResult::Discarded(Discard { why, cause: DiscardCause::ReferenceFailed });
        }
        failure.doubts.extend(own_doubt);
        TestResult::Failed(Box::new(failure))
    }

    /// Whether a closer look can find anything that an ordinary run cannot.
    pub(super) fn gains_by_a_closer_look(&self) -> bool {
        let has_checked_build =
            self.closer_looks.iter().any(|look| look.checked_build.get().is_some());
        let has_test_cases = self.closer_looks.iter().any(|look| look.independence.inputs() > 0);
        has_checked_build || has_test_cases || self.prepared.selected().is_function_style()
    }

    fn note_pass(&self, case: &PreparedCase) {
        if !self.has_passed_real_answer.load(Relaxed)
            && case.has_answer()
            && !case.has_blank_answer()
        {
            self.has_passed_real_answer.store(true, Relaxed);
        }
    }

    /// Whether every output so far was only compared with a blank answer, if with any.
    pub(super) fn has_compared_only_blanks(&self) -> bool {
        self.prepared.problem().only_compares() && !self.has_passed_real_answer.load(Relaxed)
    }

    /// Judges the solution with this index as well as the case allows, which may have no answer.
    fn judge(
        &self,
        worker: &mut Worker,
        solution: usize,
        case: &PreparedCase,
        timeouts: Timeouts,
    ) -> Result<CheckedJudgement> {
        if has_lone_checker(&self.prepared) && !case.has_answer() {
            let solution = &self.solutions[solution];
            return self.lone_checker.judge(worker, &self.prepared, solution, case, timeouts);
        }
        let judgement = self.run(worker, solution, case, timeouts)?;
        Ok(CheckedJudgement { judgement, was_checked: self.can_check(case) })
    }

    /// Runs the solution with this index on a case as it is, and turns a JE into an error, unless
    /// it is for want of a checker.
    pub(super) fn run(
        &self,
        worker: &mut Worker,
        solution: usize,
        case: &PreparedCase,
        timeouts: Timeouts,
    ) -> Result<Judgement> {
        let solution = &self.solutions[solution];
        let judgement = self.prepared.judge.run_one_off(worker, solution, case, timeouts);
        if judgement.verdict == Verdict::Je && !judgement.needs_checker {
            bail!("{}", judgement.message.unwrap_or_default());
        }
        Ok(judgement)
    }

    /// Whether to use warm runs while shrinking this failure. If it does not show in a warm run, every
    /// smaller input would seem to pass. And if it is a timeout, warm runs would double each wait.
    pub(super) fn warm_runs_for_shrinking(
        &self,
        worker: &mut Worker,
        failure: &Failure,
    ) -> WarmRuns {
        if failure.judgement.verdict == Verdict::Tle || failure.found_by.is_closer_look() {
            return WarmRuns::Never;
        }
        let solutions = std::slice::from_ref(&self.solutions[failure.solution]);
        if let Ok(case) = self.prepared.prepare_unanswered(worker, &failure.input)
            && pass_warm(worker, &self.prepared, solutions, &failure.input, &case).is_some()
        {
            return WarmRuns::Never;
        }
        WarmRuns::TriedFirst
    }

    fn indices_of(&self, tested: Tested) -> Range<usize> {
        match tested {
            Tested::OnlyFailed(solution, _) => solution..solution + 1,
            _ => 0..self.solutions.len(),
        }
    }

    /// Whether a wrong output for this case can be told from a right one.
    fn can_check(&self, case: &PreparedCase) -> bool {
        case.has_answer() || !self.prepared.selected().needs_answers()
    }
}

/// Discards the input if the error only shows that the problem or the subtask does not allow it.
/// Any other error is returned.
fn discard_or_fail(error: PrepareError, input: &GeneratedInput) -> Result<TestResult> {
    if !error.allows_discarding(input) {
        return Err(error.for_input(input));
    }
    let cause = match error {
        PrepareError::ReferenceFailed { .. } => DiscardCause::ReferenceFailed,
        PrepareError::OutsideGroup(_) if input.structure.is_none() => DiscardCause::OutsideGroup,
        _ => DiscardCause::Illegal,
    };
    let why = format!("{:#}", error.for_input(input));
    Ok(TestResult::Discarded(Discard { why, cause }))
}
