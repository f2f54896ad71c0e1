//! Tries solutions on one input.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Error, Result, ensure};
use harness_model::{TaskKind, Verdict};
use harness_spec::Size;

use crate::judge::{Judgement, KEPT_OUTPUT};
use crate::prepare::{CaseSource, GeneratedInput, PrepareError, PreparedCase, PreparedProblem};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// Beyond this length, starting a program is no longer most of the cost of a run.
const LONGEST_WARM_INPUT: usize = 16 << 10;

#[derive(Clone)]
pub struct Failure {
    pub input: GeneratedInput,
    /// An index into [`Tester::solutions`].
    pub solution: usize,
    pub judgement: Judgement,
    pub answer: Option<Vec<u8>>,
}

pub enum TestResult {
    Passed {
        was_checked: bool,
    },
    Failed(Box<Failure>),
    /// The input is illegal, or else the reference crashed on it.
    Discarded {
        why: Error,
        is_crash: bool,
    },
}

pub struct Tester {
    pub(super) prepared: PreparedProblem,
    pub solutions: Vec<Runnable>,
    pub(super) has_passed_a_stored_case: AtomicBool,
    /// Whether a failure has turned up that a warm run does not show.
    distrusts_warm_runs: AtomicBool,
}

impl Tester {
    pub fn new(mut prepared: PreparedProblem, solutions: Vec<Runnable>) -> Self {
        // A reference is dropped if it is the only solution, because it would always agree with
        // itself.
        prepared.preparer.references.retain(|reference| {
            solutions.iter().any(|solution| *solution.source != *reference.source)
        });
        let (has_passed_a_stored_case, distrusts_warm_runs) = Default::default();
        Self { prepared, solutions, has_passed_a_stored_case, distrusts_warm_runs }
    }

    /// Runs one solution, and turns a JE into an error. A doubtful timeout is run again, unless
    /// `trusts_timeouts` is set.
    pub(super) fn run(
        &self,
        worker: &mut Worker,
        solution: usize,
        case: &PreparedCase,
        trusts_timeouts: bool,
    ) -> Result<Judgement> {
        let (judgement, _) = self.prepared.judge.run(
            worker,
            &self.solutions[solution],
            case,
            &AtomicBool::new(trusts_timeouts),
        );
        ensure!(judgement.verdict != Verdict::Je, "{}", judgement.message.unwrap_or_default());
        Ok(judgement)
    }

    /// Tries every solution on an input. Given an earlier failure, tries only the solution that
    /// failed.
    pub(super) fn test(
        &self,
        worker: &mut Worker,
        input: GeneratedInput,
        earlier: Option<&Failure>,
    ) -> Result<TestResult> {
        self.test_by(worker, input, earlier, !self.distrusts_warm_runs.load(Relaxed))
    }

    /// Stops using warm runs if this failure does not show in one, since nothing could be shrunk. They
    /// would also double the wait for each timeout.
    pub(super) fn check_warm_runs(&self, worker: &mut Worker, failure: &Failure) {
        if failure.judgement.verdict == Verdict::Tle {
            return self.distrusts_warm_runs.store(true, Relaxed);
        }
        let case =
            self.prepared.preparer.prepare_input(worker, CaseSource::Generated(&failure.input));
        let hides_it = case.is_ok_and(|case| {
            self.try_warm(worker, &failure.input, &case, self.to_try(Some(failure))).is_some()
        });
        self.distrusts_warm_runs.store(hides_it, Relaxed);
    }

    pub(super) fn test_by(
        &self,
        worker: &mut Worker,
        input: GeneratedInput,
        earlier: Option<&Failure>,
        tries_warm: bool,
    ) -> Result<TestResult> {
        let give_up = |error: PrepareError| {
            let (discards, is_crash) =
                (error.discards(&input), matches!(error, PrepareError::ReferenceFailed { .. }));
            let why = error.for_input(&input);
            if discards { Ok(TestResult::Discarded { why, is_crash }) } else { Err(why) }
        };
        let mut case =
            match self.prepared.preparer.prepare_input(worker, CaseSource::Generated(&input)) {
                Ok(case) => case,
                Err(error) => return give_up(error),
            };
        if tries_warm
            && let Some(passed) = self.try_warm(worker, &input, &case, self.to_try(earlier))
        {
            return Ok(passed);
        } else if let Err(error) = self.prepared.preparer.references.add_answer(worker, &mut case) {
            return give_up(error);
        }
        let context = format!("on the input from {}", input.origin);
        self.judge(worker, &case, earlier, || Ok(input)).context(context)
    }

    fn to_try(&self, earlier: Option<&Failure>) -> Range<usize> {
        earlier.map_or(0..self.solutions.len(), |failure| failure.solution..failure.solution + 1)
    }

    /// Runs the solutions on a case that is ready. `input` is called only after a failure.
    pub(super) fn judge(
        &self,
        worker: &mut Worker,
        case: &PreparedCase,
        earlier: Option<&Failure>,
        input: impl FnOnce() -> Result<GeneratedInput>,
    ) -> Result<TestResult> {
        let is_for_checker = self.has_only_a_checker() && case.files().answer.is_none();
        let mut was_checked = is_for_checker || self.is_checked(case);
        for solution in self.to_try(earlier) {
            let mut judgement = match is_for_checker {
                true => self.run_for_checker(
                    worker,
                    solution,
                    case,
                    earlier.is_some(),
                    &mut was_checked,
                )?,
                false => self.run(worker, solution, case, earlier.is_some())?,
            };
            if judgement.verdict != Verdict::Ac {
                judgement
                    .details
                    .iter_mut()
                    .for_each(|details| self.prepared.reader.point_out_test_case(case, details));
                let (input, answer) = (input()?, case.read_answer()?);
                return Ok(TestResult::Failed(Box::new(Failure {
                    input,
                    solution,
                    judgement,
                    answer,
                })));
            }
        }
        Ok(TestResult::Passed { was_checked })
    }

    /// Whether there is a checker that would be given an answer, but no reference to supply one.
    pub(super) fn has_only_a_checker(&self) -> bool {
        !self.prepared.selected.problem.helpers.checkers.is_empty()
            && !self.prepared.can_check_answers()
    }

    /// Has the checker judge with an empty answer. If it does not accept then, it may just need an
    /// answer, so it is asked again with the output itself as the answer: what it rejects even then
    /// is wrong, and what it accepts only then is not checked.
    fn run_for_checker(
        &self,
        worker: &mut Worker,
        solution: usize,
        case: &PreparedCase,
        trusts_timeouts: bool,
        was_checked: &mut bool,
    ) -> Result<Judgement> {
        let mut judge_with = |answer: &[u8], trusts_timeouts| -> Result<_> {
            let (case, trusts) =
                (case.with_answer(worker, answer)?, AtomicBool::new(trusts_timeouts));
            let (judgement, _) =
                self.prepared.judge.run(worker, &self.solutions[solution], &case, &trusts);
            // Only a JE that is the checker's own decision has evidence.
            ensure!(
                judgement.verdict != Verdict::Je || judgement.details.is_some(),
                "{}",
                judgement.message.unwrap_or_default()
            );
            Ok(judgement)
        };
        let first = judge_with(b"", trusts_timeouts)?;
        if !matches!(first.verdict, Verdict::Wa | Verdict::Je) {
            return Ok(first);
        }
        let is_whole = (first.output.len() as u64) < KEPT_OUTPUT.0;
        let mut second = if is_whole {
            judge_with(&first.output, true)?
        } else {
            Judgement::accepted(first.usage)
        };
        *was_checked &= second.verdict != Verdict::Ac;
        second.details.iter_mut().for_each(|details| details.answer.clear());
        // A checker fails, and does not just reject, when it finds the answer wrong. That is taken
        // for a rejection only if it has worked on a stored case.
        if second.verdict == Verdict::Je {
            let why = second.message.unwrap_or_default();
            ensure!(self.has_passed_a_stored_case.load(Relaxed), "{why}");
            (second.verdict, second.message) =
                (Verdict::Wa, Some(format!("with the output as the answer too, {why}")));
        }
        Ok(second)
    }

    /// A warning, if the checker accepts nonsense for the input that this makes. An error is left for
    /// the search to meet.
    pub(super) fn doubt_about_checker(
        &self,
        worker: &mut Worker,
        source: usize,
        seed: u64,
        size: Size,
    ) -> Option<String> {
        self.prepared.selected.problem.helpers.checkers.first()?;
        let input = self.prepared.inputs().generate(worker, source, seed, size).ok()?;
        let case = self.prepared.preparer.prepare(worker, CaseSource::Generated(&input)).ok()?;
        self.prepared.judge.doubt_about_checker(worker, &self.prepared.selected.problem.name, &case)
    }

    fn is_checked(&self, case: &PreparedCase) -> bool {
        case.files().answer.is_some() || !self.prepared.selected.needs_answers()
    }

    /// A quick first try through warm servers, if some program has one. It returns `None`
    /// for anything but a plain pass, which leaves the verdict to ordinary runs.
    fn try_warm(
        &self,
        worker: &mut Worker,
        input: &GeneratedInput,
        case: &PreparedCase,
        solutions: Range<usize>,
    ) -> Option<TestResult> {
        let mut programs = self.solutions[solutions.clone()]
            .iter()
            .chain(self.prepared.preparer.references.first());
        if !programs.any(|program| worker.can_run_warm(program))
            || !self.suits_a_warm_run(input)
            || self.has_only_a_checker()
        {
            return None;
        }
        let mut case = case.clone();
        if !self.prepared.preparer.references.add_warm_answer(worker, &mut case) {
            return None;
        }
        for index in solutions {
            let passes =
                match self.prepared.judge.passes_warm(worker, &self.solutions[index], &case) {
                    Some(passes) => passes,
                    None => self.run(worker, index, &case, true).ok()?.verdict == Verdict::Ac,
                };
            passes.then_some(())?;
        }
        Some(TestResult::Passed { was_checked: self.is_checked(&case) })
    }

    /// A warm program has only stdin and stdout, and gets the text as it is.
    fn suits_a_warm_run(&self, GeneratedInput { text, structure, .. }: &GeneratedInput) -> bool {
        let selected = &self.prepared.selected;
        let problem = &selected.problem;
        let needs_no_decoding = structure.is_some()
            || (!selected.is_function_style() && text.ends_with(b"\n") && !text.contains(&b'\r'));
        let rules = selected.groups.rules(self.prepared.inputs().sources().layout.group);
        matches!(problem.kind, TaskKind::Batch)
            && rules.solution_args.is_empty()
            && rules.files.is_empty()
            && problem.input_file.is_none()
            && problem.output_file.is_none()
            && text.len() <= LONGEST_WARM_INPUT
            && needs_no_decoding
    }
}
