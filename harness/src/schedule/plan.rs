//! What is to be run for one problem, now that everything is built.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::builds::{Builds, Obstacle};
use super::gate::Gate;
use super::passes::{self, Passes};
use super::staff::{Needs, Staff};
use super::supply::{Shortage, Supplied};
use crate::build::Profile;
use crate::cache::Cache;
use crate::judge::{CasePart, Judgement, Runnable, Worker};
use crate::model::{Expectation, Limits, LoadedProblem, Solution, Source, Verdict};
use crate::text::visible;

pub struct Plan<'a> {
    pub entry: &'a LoadedProblem,
    staff: Option<Staff<'a>>,
    /// For each case, filled by the first job that needs it.
    pub supplies: Vec<OnceLock<Result<Supplied, Shortage>>>,
    pub solutions: Vec<Entrant<'a>>,
}

pub struct Entrant<'a> {
    pub solution: &'a Solution,
    pub limits: Limits,
    pub series: Result<Series<'a>, Obstacle>,
}

/// One solution's cases.
pub struct Series<'a> {
    runnable: Runnable<'a>,
    pub expected: &'a Expectation,
    /// Cases after this one need not run.
    pub last_wanted: AtomicUsize,
    has_certain_timeout: AtomicBool,
    passes: Passes<'a>,
}

pub struct Job<'a> {
    plan: &'a Plan<'a>,
    staff: &'a Staff<'a>,
    pub series: &'a Series<'a>,
    pub case: usize,
}

pub struct Done {
    pub judgement: Judgement,
    pub rerun: bool,
    pub is_reused: bool,
}

impl<'a> Plan<'a> {
    /// All that must be built first.
    pub fn sources(entry: &'a LoadedProblem, profile: Profile) -> Vec<(&'a Source, Profile)> {
        if !entry.can_be_judged() {
            return Vec::new();
        }
        let helpers = Staff::needed(&entry.problem, Needs::Cases)
            .into_iter()
            .map(|helper| (&helper.source, Profile::Optimised));
        entry
            .problem
            .solutions
            .iter()
            .map(|solution| (&solution.source, profile))
            .chain(helpers)
            .collect()
    }

    pub fn new(entry: &'a LoadedProblem, builds: &'a Builds<'a>, profile: Profile) -> Self {
        let problem = &entry.problem;
        if !entry.can_be_judged() {
            return Self { entry, staff: None, supplies: Vec::new(), solutions: Vec::new() };
        }
        let staff = Staff::new(problem, builds, Needs::Cases);
        let enter = |solution: &'a Solution| {
            let limits = problem.limits_for(solution.source.language());
            let limits = if profile == Profile::Debug { limits.relaxed() } else { limits };
            let program = builds
                .program(&solution.source, profile)
                .and_then(|program| staff.as_ref().map(|_| program).map_err(Clone::clone));
            let series = program.map(|program| Series {
                runnable: Runnable::solution(&solution.name, &solution.source, program, limits),
                expected: &solution.expected,
                last_wanted: AtomicUsize::new(usize::MAX),
                has_certain_timeout: AtomicBool::new(false),
                passes: Passes::new(program),
            });
            Entrant { solution, limits, series }
        };
        let solutions = problem.solutions.iter().map(enter).collect();
        Self {
            entry,
            staff: staff.ok(),
            supplies: problem.cases.iter().map(|_| OnceLock::new()).collect(),
            solutions,
        }
    }

    pub fn store_passes(&self, cache: &Cache) {
        self.solutions
            .iter()
            .flat_map(|entrant| &entrant.series)
            .for_each(|series| series.passes.store(cache));
    }

    pub fn jobs(&'a self) -> impl Iterator<Item = Job<'a>> {
        let all_series = self
            .solutions
            .iter()
            .filter_map(|entrant| entrant.series.as_ref().ok().zip(self.staff.as_ref()));
        all_series.flat_map(move |(series, staff)| {
            (0..self.supplies.len()).map(move |case| Job { plan: self, staff, series, case })
        })
    }
}

impl Job<'_> {
    pub fn run(
        &self,
        worker: &mut Worker,
        gate: &Gate,
        cache: &Cache,
        reuses_passes: bool,
    ) -> Done {
        let (case, Series { runnable, passes, has_certain_timeout, .. }) =
            (&self.plan.entry.problem.cases[self.case], self.series);
        let supplied = match self.plan.supplies[self.case]
            .get_or_init(|| gate.shared(|| self.staff.supply(worker, cache, case)))
        {
            Ok(supplied) => supplied,
            Err(Shortage::IllegalInput(error) | Shortage::Failure(error)) => {
                return Done { judgement: Judgement::error(error), rerun: false, is_reused: false };
            }
        };
        let exhibit = supplied.exhibit(case);
        let key = passes::key_of(exhibit, reuses_passes);
        if let Some(usage) =
            passes.recall(cache, self.staff, runnable, &case.name, key).filter(|_| reuses_passes)
        {
            return Done { judgement: Judgement::accepted(usage), rerun: false, is_reused: true };
        }
        let (mut judgement, rerun) =
            gate.judge(has_certain_timeout, || self.staff.judge.judge(worker, runnable, exhibit));
        if judgement.verdict != Verdict::Je
            && let Err(error) = supplied.stamps.check()
        {
            judgement = Judgement::error(&error);
        }
        // A judge error, such as an interruption, says nothing about an earlier pass.
        if judgement.verdict != Verdict::Je {
            passes.note(
                &case.name,
                key.filter(|_| judgement.verdict == Verdict::Ac).map(|key| (key, judgement.usage)),
            );
        }
        if let Some((faulty_part, message)) = judgement.faulty_part.zip(judgement.message.as_mut())
        {
            let data = case
                .answer
                .as_ref()
                .filter(|_| faulty_part == CasePart::Answer)
                .unwrap_or(&case.input);
            *message = format!("{}: {message}", visible(data.origin()));
        }
        Done { judgement, rerun, is_reused: false }
    }
}
