//! A problem's programs, built and ready for inputs that are made on the spot.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::build::{Builder, Profile};
use crate::compare::compare;
use crate::judge::{Exhibit, Judgement, Runnable, Worker, write_file};
use crate::model::{Dialect, Event, Problem, Solution, Verdict};
use crate::schedule::{Builds, Gate, Needs, Obstacle, Pool, Staff};
use crate::spec::{Input, Size};
use crate::text::{clip, shown, visible_lines};

/// Beyond this, starting the interpreter is no longer most of the cost.
const LONGEST_WARM_INPUT: usize = 16 << 10;

/// An input, with its structure if it came from the spec.
#[derive(Clone)]
pub struct Sample {
    pub text: Vec<u8>,
    pub structure: Option<Input>,
    /// What made it, for a message.
    pub origin: String,
}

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
    staff: Staff<'a>,
    gate: Gate,
    /// For each reference, the shortest input on which it was too slow.
    too_slow_from: Vec<AtomicUsize>,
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
            shown(&problem.folder)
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
        staff.panel.keeps_output = true;
        // Agreeing with itself would show nothing.
        staff.references.retain(|reference| {
            solutions.is_empty()
                || solutions.iter().any(|solution| solution.source != reference.runnable.source)
        });
        let too_slow_from = staff.references.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        Ok(Self { problem, solutions, staff, gate: Gate::default(), too_slow_from })
    }

    pub fn can_check_answers(&self) -> bool {
        !self.staff.references.is_empty() || self.staff.panel.interactor.is_some()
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

    /// The spec, if there is one, and then each generator.
    pub fn makers(&self) -> usize {
        usize::from(self.problem.spec.is_some()) + self.staff.generators.len()
    }

    pub fn make(&self, worker: &mut Worker, maker: usize, seed: u64, size: Size) -> Result<Sample> {
        if let (Some(spec), 0) = (&self.problem.spec, maker) {
            let structure = spec.generate(seed, size).map_err(|error| {
                anyhow!("{}:{error}", shown(&self.problem.folder.join("input.spec")))
            })?;
            let text = spec.render(&structure, self.problem.style()).into_bytes();
            return Ok(Sample {
                text,
                structure: Some(structure),
                origin: format!("input.spec, seed {seed}"),
            });
        }
        let generator =
            &self.staff.generators[maker - usize::from(self.problem.spec.is_some())].runnable;
        // Given no size, a generator goes to its own largest.
        let size = Some(size.number())
            .filter(|&size| size < u64::MAX && !self.problem.helpers.generators_take_only_a_seed);
        let arguments: Vec<String> =
            [seed].into_iter().chain(size).map(|number| number.to_string()).collect();
        let mut generate = || {
            let mut text = Vec::new();
            worker.run_warm(generator, Path::new("/dev/null"), &arguments).map_or_else(
                || generator.generate(&mut worker.runner, &arguments, &mut text).map(|()| text),
                Ok,
            )
        };
        let text = self.gate.shared(&mut generate).0?;
        Ok(Sample {
            text,
            structure: None,
            origin: format!("{} {}", generator.name, arguments.join(" ")),
        })
    }

    fn exhibit<'e>(input: &'e Path, answer: Option<&'e Path>) -> Exhibit<'e> {
        Exhibit { input, answer, group: None }
    }

    /// Puts an input on disk, and fails if it is not legal.
    pub fn admit(&self, worker: &mut Worker, sample: &Sample) -> Result<PathBuf> {
        let path = worker.spare("sample");
        write_file(&sample.text, &path)?;
        let case = Self::exhibit(&path, None);
        // What the spec made, it need not be asked about.
        let mut why = if sample.structure.is_some() {
            None
        } else {
            self.staff.panel.breach_of_spec(case)?
        };
        for validator in &self.staff.validators {
            why = why.map_or_else(
                || {
                    self.gate
                        .shared(|| {
                            crate::judge::validate(
                                &self.staff.panel,
                                &validator.runnable,
                                worker,
                                case,
                            )
                        })
                        .0
                },
                |why| Ok(Some(why)),
            )?;
        }
        why.map_or(Ok(path), |why| {
            Err(anyhow!(
                "the input from {} is not legal: {why}\n{}",
                sample.origin,
                beginning(&sample.text)
            ))
        })
    }

    /// `None` when there is no reference, or none that is fast enough.
    pub fn answer(
        &self,
        worker: &mut Worker,
        sample: &Sample,
        input: &Path,
    ) -> Result<Option<Vec<u8>>> {
        for (reference, too_slow_from) in
            self.staff.references.iter().map(|member| &member.runnable).zip(&self.too_slow_from)
        {
            if sample.text.len() >= too_slow_from.load(Relaxed)
                || self.staff.panel.interactor.is_some()
            {
                continue;
            }
            let mut answer = Vec::new();
            match self
                .gate
                .shared(|| {
                    self.staff.panel.solve(
                        worker,
                        reference,
                        Self::exhibit(input, None),
                        &mut answer,
                    )
                })
                .0
                .with_context(|| sample.origin.clone())?
            {
                None => return Ok(Some(answer)),
                Some((Verdict::Tle | Verdict::Mle, _)) => {
                    _ = too_slow_from.fetch_min(sample.text.len(), Relaxed)
                }
                Some((_, cause)) => bail!(
                    "the reference {} failed on the input from {}: {cause}\n{}",
                    reference.name,
                    sample.origin,
                    beginning(&sample.text)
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
            self.staff.panel.judge(worker, &self.solutions[solution], Self::exhibit(input, answer))
        };
        let (judgement, _) = self.gate.judge(&AtomicBool::new(believes_timeouts), judge);
        ensure!(judgement.verdict != Verdict::Je, "{}", judgement.message.unwrap_or_default());
        Ok(judgement)
    }

    /// A quick first try where some program is Python. Gives whether the answer was checked, or
    /// `None` for anything but a plain pass, which leaves the verdict to ordinary runs.
    fn passes_warm(
        &self,
        worker: &mut Worker,
        sample: &Sample,
        input: &Path,
        solutions: Range<usize>,
    ) -> Option<bool> {
        let (problem, reference) =
            (self.problem, self.staff.references.first().map(|member| &member.runnable));
        let is_python = |program: &Runnable<'_>| {
            program.language().and_then(Dialect::of) == Some(Dialect::Python)
        };
        let is_simple = self.staff.panel.interactor.is_none()
            && problem.input_file.is_none()
            && problem.output_file.is_none();
        // The text goes to the program as it is, so it must need no decoding.
        let is_small_and_clean = sample.text.len() <= LONGEST_WARM_INPUT
            && (sample.structure.is_some()
                || (!problem.is_function_style()
                    && sample.text.ends_with(b"\n")
                    && !sample.text.contains(&b'\r')));
        if !is_simple
            || !is_small_and_clean
            || !self.solutions[solutions.clone()].iter().chain(reference).any(is_python)
        {
            return None;
        }
        let warm = |worker: &mut Worker, program| {
            self.gate.shared(|| worker.run_warm(program, input, &[])).0
        };
        let answer = match reference.filter(|reference| {
            is_python(reference) && sample.text.len() < self.too_slow_from[0].load(Relaxed)
        }) {
            Some(reference) => Some(warm(worker, reference)?),
            None => self.answer(worker, sample, input).ok()?,
        };
        for index in solutions {
            let passes = if is_python(&self.solutions[index]) && self.staff.panel.checker.is_none()
            {
                let output = warm(worker, &self.solutions[index])?;
                answer.as_ref().is_none_or(|answer| {
                    matches!(
                        compare(&mut &output[..], &mut &answer[..], &problem.comparison),
                        Ok(None)
                    )
                })
            } else {
                let stored = self.store(worker, answer.as_deref()).ok()?;
                self.run(worker, index, input, stored.as_deref(), true).ok()?.verdict == Verdict::Ac
            };
            passes.then_some(())?;
        }
        Some(answer.is_some())
    }

    fn store(&self, worker: &Worker, answer: Option<&[u8]>) -> Result<Option<PathBuf>> {
        let path = worker.spare("sample-answer");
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
        let stored = self.store(worker, answer.as_deref())?;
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
            was_checked: answer.is_some() || self.staff.panel.interactor.is_some(),
        })
    }
}

fn beginning(text: &[u8]) -> String {
    let lines = visible_lines(&text[..text.len().min(1000)]);
    lines
        .lines()
        .take(8)
        .map(|line| format!("  {}", clip(line, 100)))
        .collect::<Vec<_>>()
        .join("\n")
}
