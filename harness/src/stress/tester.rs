//! Tries solutions on one generated input.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};

use crate::judge::{Judgement, Runnable, Worker};
use crate::model::{TaskKind, Verdict};
use crate::prepare::{CaseSource, GeneratedInput, PreparedCase, PreparedProblem};
use crate::spec::Size;

/// Beyond this length, starting an interpreter is no longer most of the cost of a run.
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
    Passed { was_checked: bool },
    Failed(Box<Failure>),
}

pub struct Tester {
    pub(super) prepared: PreparedProblem,
    pub solutions: Vec<Runnable>,
}

impl Tester {
    pub fn new(mut prepared: PreparedProblem, solutions: Vec<Runnable>) -> Self {
        // A reference is dropped if it is the only solution, because it would always agree with
        // itself.
        prepared.retain_references(|reference| {
            solutions.iter().any(|solution| *solution.source != *reference.source)
        });
        Self { prepared, solutions }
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
        let (judgement, _) = self.prepared.judge(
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
        let solutions = earlier
            .map_or(0..self.solutions.len(), |failure| failure.solution..failure.solution + 1);
        let prepared = self.prepared.prepare_input(worker, CaseSource::Generated(&input));
        let mut case = prepared.map_err(|error| error.for_input(&input))?;
        if let Some(passed) = self.try_warm(worker, &input, &case, solutions.clone()) {
            return Ok(passed);
        }
        self.prepared.add_answer(worker, &mut case).map_err(|error| error.for_input(&input))?;
        for solution in solutions {
            let judgement = self
                .run(worker, solution, &case, earlier.is_some())
                .with_context(|| format!("on the input from {}", input.origin))?;
            if judgement.verdict != Verdict::Ac {
                let answer = case.read_answer()?;
                return Ok(TestResult::Failed(Box::new(Failure {
                    input,
                    solution,
                    judgement,
                    answer,
                })));
            }
        }
        Ok(self.passed(&case))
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
        self.prepared.problem().helpers.checker.as_ref()?;
        let input = self.prepared.generate(worker, source, seed, size).ok()?;
        let case = self.prepared.prepare(worker, CaseSource::Generated(&input)).ok()?;
        self.prepared.doubt_about_checker(worker, &case)
    }

    fn passed(&self, case: &PreparedCase) -> TestResult {
        let was_checked = case.files().answer.is_some() || !self.prepared.problem().needs_answers();
        TestResult::Passed { was_checked }
    }

    /// A quick first try through warm interpreters, if some program is in Python. It returns `None`
    /// for anything but a plain pass, which leaves the verdict to ordinary runs.
    fn try_warm(
        &self,
        worker: &mut Worker,
        input: &GeneratedInput,
        case: &PreparedCase,
        solutions: Range<usize>,
    ) -> Option<TestResult> {
        let mut programs =
            self.solutions[solutions.clone()].iter().chain(self.prepared.first_reference());
        if !programs.any(Runnable::is_python) || !self.suits_a_warm_run(input) {
            return None;
        }
        let mut case = case.clone();
        self.prepared.add_warm_answer(worker, &mut case)?;
        for index in solutions {
            let passes = match self.prepared.passes_warm(worker, &self.solutions[index], &case) {
                Some(passes) => passes,
                None => self.run(worker, index, &case, true).ok()?.verdict == Verdict::Ac,
            };
            passes.then_some(())?;
        }
        Some(self.passed(&case))
    }

    /// A warm program has only stdin and stdout, and gets the text as it is.
    fn suits_a_warm_run(&self, GeneratedInput { text, structure, .. }: &GeneratedInput) -> bool {
        let problem = self.prepared.problem();
        let needs_no_decoding = structure.is_some()
            || (!problem.is_function_style() && text.ends_with(b"\n") && !text.contains(&b'\r'));
        matches!(problem.kind, TaskKind::Batch)
            && problem.input_file.is_none()
            && problem.output_file.is_none()
            && text.len() <= LONGEST_WARM_INPUT
            && needs_no_decoding
    }
}
