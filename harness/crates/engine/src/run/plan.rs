//! What is to be run for each problem, once everything is built.

use std::sync::Arc;

use harness_model::{Event, Limits, LoadedProblem, Missing, Problem, Solution, Source};

use super::job::{CaseJob, ProblemCases, SolutionRun};
use super::{JudgeOptions, headroom};
use crate::build::{BuildError, Builder, Profile};
use crate::cache::Cache;
use crate::judge::{Runnable, Worker};
use crate::prepare::{Builds, PreparedProblem, Purpose, helpers_needed};
use crate::workers::Pool;

/// From this many cases, a second build that starts sooner saves more time than it takes.
const CASES_FOR_STATIC_BUILD: usize = 500;

pub struct ProblemPlan {
    pub problem: Arc<Problem>,
    /// Why the problem could not be read, or how a helper failed its tests.
    pub error: Option<String>,
    pub missing: Vec<Missing>,
    pub warnings: Vec<String>,
    /// One for each of the problem's solutions, or none if it cannot be judged.
    pub solutions: Vec<SolutionPlan>,
}

pub struct SolutionPlan {
    pub limits: Limits,
    /// An error if the solution, or a helper that it needs, did not build.
    pub run: Result<Arc<SolutionRun>, BuildError>,
}

impl ProblemPlan {
    /// Plans that have no solutions yet, and the problems that can be judged, each with its index.
    pub fn start_all(
        problems: Vec<LoadedProblem>,
        allow_incomplete: bool,
    ) -> (Vec<Self>, Vec<(usize, Arc<Problem>)>) {
        let (mut plans, mut to_judge) = (Vec::new(), Vec::new());
        for loaded in problems {
            let can_be_judged =
                loaded.can_be_judged() && (loaded.missing.is_empty() || !allow_incomplete);
            let LoadedProblem { problem, error, missing, warnings } = loaded;
            let problem = Arc::new(problem);
            to_judge.extend(can_be_judged.then(|| (plans.len(), problem.clone())));
            plans.push(Self { problem, error, missing, warnings, solutions: Vec::new() });
        }
        (plans, to_judge)
    }

    /// Builds what these problems need, and adds their solutions to their plans.
    pub fn build_all<'a>(
        plans: &mut [Self],
        to_judge: &'a [(usize, Arc<Problem>)],
        builder: &Builder<'_>,
        pool: &Pool,
        options @ JudgeOptions { profile, verbosity, .. }: JudgeOptions,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Builds<'a> {
        let wants_static = |problem: &Problem, source: &Source| {
            problem.cases.len() >= CASES_FOR_STATIC_BUILD
                && profile == Profile::Optimised
                && Profile::may_be_static(source)
        };
        let sources = to_judge.iter().flat_map(|(_, problem)| {
            let helpers = helpers_needed(problem, Purpose::Judge)
                .map(|helper| (&helper.source, Profile::Optimised));
            let sources = problem.solutions.iter().map(|solution| &solution.source);
            let statics = sources.clone().filter(|source| wants_static(problem, source));
            let statics = statics.map(|source| (source, Profile::Static));
            sources.map(|source| (source, profile)).chain(statics).chain(helpers)
        });
        let builds = Builds::make(sources, builder, pool, emit);

        for (index, problem) in to_judge {
            let cases = PreparedProblem::new(problem, &[], Purpose::Judge, &builds, builder, pool)
                .inspect(|prepared| plans[*index].error = failed_helper_test(prepared, pool))
                .map(|prepared| Arc::new(ProblemCases::new(prepared.with_verbosity(verbosity))));
            let plan = |solution: &Solution| {
                let limits = problem.limits_for(solution.source.language());
                let limits = if profile == Profile::Debug { limits.relaxed() } else { limits };
                let built = |profile| {
                    let program = builds.program(&solution.source, profile)?;
                    let runnable =
                        Runnable::solution(&solution.name, &solution.source, program, limits);
                    Ok(if options.headroom {
                        runnable.with_headroom(headroom::FACTOR)
                    } else {
                        runnable
                    })
                };
                let run = built(profile).and_then(|runnable| {
                    let is_wanted = wants_static(problem, &solution.source);
                    let static_build = built(Profile::Static).ok().filter(|_| is_wanted);
                    let cases = cases.clone()?;
                    Ok(Arc::new(SolutionRun::new(solution, runnable, static_build, cases, options)))
                });
                SolutionPlan { limits, run }
            };
            plans[*index].solutions = problem.solutions.iter().map(plan).collect();
        }
        builds
    }

    fn runs(&self) -> impl Iterator<Item = &Arc<SolutionRun>> {
        self.solutions.iter().flat_map(|solution| &solution.run)
    }

    pub fn jobs(&self) -> impl Iterator<Item = CaseJob> {
        self.runs().flat_map(|solution| {
            (0..self.problem.cases.len()).map(|case| CaseJob { solution: solution.clone(), case })
        })
    }

    /// What judging has shown to be doubtful about the checker, if anything.
    pub fn checker_warning(&self) -> Option<&String> {
        self.runs().find_map(|solution| solution.checker_warning())
    }

    pub fn store_passes(&self, cache: &Cache) {
        self.runs().for_each(|solution| solution.store_passes(cache));
    }
}

/// Runs the tests that a package has for its helpers, and describes the first that fails.
fn failed_helper_test(prepared: &PreparedProblem, pool: &Pool) -> Option<String> {
    let tests = &prepared.problem().helpers.tests;
    let run = |worker: &mut Worker, index: usize| {
        Some(prepared.run_helper_test(worker, &tests[index]).err())
    };
    pool.stream_while(tests.len(), run, |errors| errors.flatten().next())
        .map(|error| format!("{error:#}"))
}
