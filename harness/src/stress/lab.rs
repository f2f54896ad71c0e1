//! A problem's programs, built and ready for inputs that are made on the spot.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::samples::Sample;
use crate::build::{Builder, Profile};
use crate::judge::{CaseFiles, Judgement, Runnable, Worker, write_file};
use crate::model::{Event, Problem, Solution, Verdict};
use crate::schedule::{Builds, Gate, Needs, Obstacle, Pool, Staff};
use crate::text::{clip, display_path};

#[derive(Clone)]
pub struct Failure {
    pub sample: Sample,
    /// An index into [`Lab::solutions`].
    pub solution: usize,
    pub judgement: Judgement,
    pub answer: Option<Vec<u8>>,
}

pub enum Finding {
    Passed { was_checked: bool },
    Failed(Box<Failure>),
}

pub struct Lab<'a> {
    pub problem: &'a Problem,
    pub solutions: Vec<Runnable<'a>>,
    pub(super) staff: Staff<'a>,
    pub(super) gate: Gate,
    /// For each reference, the shortest input on which it was too slow.
    too_slow_from: Vec<AtomicUsize>,
}

#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    pub runnable: &'a Runnable<'a>,
    too_slow_from: &'a AtomicUsize,
}

impl Reference<'_> {
    /// As far as is known.
    pub fn is_fast_on(self, sample: &Sample) -> bool {
        sample.text.len() < self.too_slow_from.load(Relaxed)
    }
}

impl<'a> Lab<'a> {
    pub fn new(
        problem: &'a Problem,
        solutions: &[&'a Solution],
        needs: Needs,
        builder: &Builder<'_>,
        pool: &Pool,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Self> {
        ensure!(
            problem.spec.is_some() || !problem.helpers.generators.is_empty(),
            "there is nothing to make inputs with: add an input.spec or a generator, such as gen.py, to {}",
            display_path(&problem.folder)
        );
        let sources = solutions
            .iter()
            .map(|solution| &solution.source)
            .chain(Staff::needed(problem, needs).into_iter().map(|helper| &helper.source));
        let builds =
            Builds::make(sources.map(|source| (source, Profile::Optimised)), builder, pool, emit);
        let explain = |name: &str, obstacle| match obstacle {
            Obstacle::Refused(words) => {
                anyhow!("{name} does not compile:\n{}", clip(words.trim_end(), 4000))
            }
            Obstacle::MissingTool(why) | Obstacle::Failed(why) => anyhow!(why),
            Obstacle::Interrupted => anyhow!("interrupted"),
        };
        let ready = |solution: &&'a Solution| {
            let program = builds
                .program(&solution.source, Profile::Optimised)
                .map_err(|obstacle| explain(&solution.name, obstacle))?;
            Ok(Runnable::solution(
                &solution.name,
                &solution.source,
                program,
                problem.limits_for(solution.source.language()),
            ))
        };
        let solutions: Vec<Runnable<'a>> = solutions.iter().map(ready).collect::<Result<_>>()?;
        let mut staff = Staff::new(problem, &builds, needs)
            .map_err(|obstacle| explain("a helper", obstacle))?;
        staff.judge.keeps_output = true;
        // Agreeing with itself would show nothing.
        staff.references.retain(|reference| {
            solutions.is_empty()
                || solutions.iter().any(|solution| solution.source != reference.runnable.source)
        });
        let too_slow_from = staff.references.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        Ok(Self { problem, solutions, staff, gate: Gate::default(), too_slow_from })
    }

    pub fn can_check_answers(&self) -> bool {
        !self.staff.references.is_empty() || self.staff.judge.interactor.is_some()
    }

    /// Whether anything can tell a legal input from an illegal one.
    pub fn can_vouch(&self) -> bool {
        self.problem.spec.is_some() || !self.staff.validators.is_empty()
    }

    /// The length from which no reference was fast enough.
    pub fn unchecked_from(&self) -> Option<usize> {
        self.too_slow_from
            .iter()
            .map(|length| length.load(Relaxed))
            .max()
            .filter(|&length| length < usize::MAX)
    }

    /// In the order in which they are asked.
    pub(super) fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        let members = self.staff.references.iter().zip(&self.too_slow_from);
        members
            .map(|(member, too_slow_from)| Reference { runnable: &member.runnable, too_slow_from })
    }

    /// `None` when there is no reference, or none that is fast enough.
    pub fn answer(
        &self,
        worker: &mut Worker,
        sample: &Sample,
        input: &Path,
    ) -> Result<Option<Vec<u8>>> {
        for reference in self.references().filter(|reference| reference.is_fast_on(sample)) {
            let (case, mut answer) = (CaseFiles::new(input, None), Vec::new());
            let solve = || self.staff.judge.solve(worker, reference.runnable, case, &mut answer);
            match self.gate.shared(solve).with_context(|| sample.origin.clone())? {
                None => return Ok(Some(answer)),
                Some((Verdict::Tle | Verdict::Mle, _)) => {
                    reference.too_slow_from.fetch_min(sample.text.len(), Relaxed);
                }
                Some((_, cause)) => bail!(
                    "the reference {} failed on the input from {}: {cause}\n{}",
                    reference.runnable.name,
                    sample.origin,
                    sample.beginning()
                ),
            }
        }
        Ok(None)
    }

    /// One run, with its timeout confirmed unless `believes_timeouts`.
    pub fn run(
        &self,
        worker: &mut Worker,
        solution: usize,
        input: &Path,
        answer: Option<&Path>,
        believes_timeouts: bool,
    ) -> Result<Judgement> {
        let judge = || {
            self.staff.judge.judge(worker, &self.solutions[solution], CaseFiles::new(input, answer))
        };
        let (judgement, _) = self.gate.judge(&AtomicBool::new(believes_timeouts), judge);
        ensure!(judgement.verdict != Verdict::Je, "{}", judgement.message.unwrap_or_default());
        Ok(judgement)
    }

    pub(super) fn store(worker: &Worker, answer: Option<&[u8]>) -> Result<Option<PathBuf>> {
        let path = worker.temp_file("sample-answer");
        answer.map(|answer| write_file(answer, &path).map(|()| path)).transpose()
    }

    /// Tries every solution on an input, or just the one of an earlier failure.
    pub fn test(
        &self,
        worker: &mut Worker,
        sample: Sample,
        like: Option<&Failure>,
    ) -> Result<Finding> {
        let input = self.admit(worker, &sample)?;
        let solutions =
            like.map_or(0..self.solutions.len(), |failure| failure.solution..failure.solution + 1);
        if let Some(was_checked) = self.passes_warm(worker, &sample, &input, solutions.clone()) {
            return Ok(Finding::Passed { was_checked });
        }
        let answer = self.answer(worker, &sample, &input)?;
        let stored = Self::store(worker, answer.as_deref())?;
        for solution in solutions {
            let judgement = self
                .run(worker, solution, &input, stored.as_deref(), like.is_some())
                .with_context(|| format!("on the input from {}", sample.origin))?;
            if judgement.verdict != Verdict::Ac {
                return Ok(Finding::Failed(Box::new(Failure {
                    sample,
                    solution,
                    judgement,
                    answer,
                })));
            }
        }
        Ok(Finding::Passed {
            was_checked: answer.is_some() || self.staff.judge.interactor.is_some(),
        })
    }
}
