//! A quick first try at an input, through warm interpreters, where some program is Python.

use std::ops::Range;
use std::path::Path;

use super::Lab;
use super::samples::Sample;
use crate::compare::compare;
use crate::judge::{Runnable, Worker};
use crate::model::Verdict;

/// Beyond this, starting the interpreter is no longer most of the cost.
const LONGEST_INPUT: usize = 16 << 10;

impl Lab<'_> {
    /// Gives whether the answer was checked, or `None` for anything but a plain pass, which
    /// leaves the verdict to ordinary runs.
    pub(super) fn passes_warm(
        &self,
        worker: &mut Worker,
        sample: &Sample,
        input: &Path,
        solutions: Range<usize>,
    ) -> Option<bool> {
        let reference = self.references().next();
        let mut programs = self.solutions[solutions.clone()]
            .iter()
            .chain(reference.map(|reference| reference.runnable));
        if !self.suits_a_warm_run(sample) || !programs.any(Runnable::is_python) {
            return None;
        }
        let warm = |worker: &mut Worker, program| {
            self.gate.shared(|| worker.run_warm(program, input, &[]))
        };
        let answer = match reference {
            Some(reference) if reference.runnable.is_python() && reference.is_fast_on(sample) => {
                Some(warm(worker, reference.runnable)?)
            }
            _ => self.answer(worker, sample, input).ok()?,
        };
        for index in solutions {
            let solution = &self.solutions[index];
            let passes = if solution.is_python() && self.staff.judge.checker.is_none() {
                let output = warm(worker, solution)?;
                answer.as_deref().is_none_or(|mut answer| {
                    let compared = compare(&mut &output[..], &mut answer, &self.problem.comparison);
                    matches!(compared, Ok(None))
                })
            } else {
                let stored = Self::store(worker, answer.as_deref()).ok()?;
                self.run(worker, index, input, stored.as_deref(), true).ok()?.verdict == Verdict::Ac
            };
            passes.then_some(())?;
        }
        Some(answer.is_some())
    }

    /// A warm program has only stdin and stdout, and gets the text as it is.
    fn suits_a_warm_run(&self, Sample { text, structure, .. }: &Sample) -> bool {
        let problem = self.problem;
        let needs_no_decoding = structure.is_some()
            || (!problem.is_function_style() && text.ends_with(b"\n") && !text.contains(&b'\r'));
        self.staff.judge.interactor.is_none()
            && problem.input_file.is_none()
            && problem.output_file.is_none()
            && text.len() <= LONGEST_INPUT
            && needs_no_decoding
    }
}
