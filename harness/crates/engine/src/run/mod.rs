//! Judges problems: plans the work, spreads it over the workers, and collects it into a report.

mod collect;
mod conditions;
mod cutoffs;
mod headroom;
mod job;
mod plan;
mod reuse;
mod score;
mod time_limit;

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use harness_base::text::display_path;
use harness_load::Root;
use harness_model::{Event, LoadedProblem, Problem, Report, Verbosity, Verdict};

use crate::build::{Builder, Profile};
use crate::cache::UsedSnapshots;
use crate::judge::Worker;
use crate::workers::Pool;
use collect::Collector;
use job::JobOutcome;
use plan::ProblemPlan;

#[derive(Clone, Copy, Debug, Default)]
pub struct JudgeOptions {
    pub fail_fast: bool,
    pub allow_incomplete: bool,
    pub reuses_passes: bool,
    /// Whether solutions run on past their time limits, to be measured.
    pub headroom: bool,
    /// Whether a compiler that is missing is a JE of each solution that needs it, and so leaves the
    /// problem complete.
    pub is_for_entrants: bool,
    pub verbosity: Verbosity,
    /// How solutions are built. Helpers are always optimised.
    pub profile: Profile,
}

/// What [`run`] found out.
pub struct FinishedRun {
    pub report: Report,
    /// What the programs' builds and runs read.
    pub snapshots: UsedSnapshots,
}

/// Gives a problem its time limit, if that is yet to be inferred. Returns what the programs that
/// were timed read.
pub fn infer_time_limit(
    problem: &mut Problem,
    root: &Root,
    builder: &Builder<'_>,
    pool: &Pool,
    emit: &mut dyn FnMut(Event<'_>),
) -> UsedSnapshots {
    let options = JudgeOptions { reuses_passes: true, ..JudgeOptions::default() };
    let mut progress = |event: Event<'_>| match event {
        Event::Stage("judging", steps) => emit(Event::Stage("timing", steps)),
        Event::Stage(..) | Event::Step => emit(event),
        _ => {}
    };
    let mut snapshots = UsedSnapshots::default();
    time_limit::infer(problem, &mut |problems| {
        let finished = run(problems, root, builder, pool, options, &mut progress);
        snapshots.merge(finished.snapshots);
        finished.report.problems
    });
    snapshots
}

/// Builds and judges. The report does not depend on the number of workers: work is started in
/// order, and whatever ran beyond a stopping point is dropped. After an interrupt this returns at
/// once, and dropping the pool waits for the work that was in progress.
pub fn run(
    mut problems: Vec<LoadedProblem>,
    root: &Root,
    builder: &Builder<'_>,
    pool: &Pool,
    options: JudgeOptions,
    emit: &mut dyn FnMut(Event<'_>),
) -> FinishedRun {
    let mut snapshots = UsedSnapshots::default();
    for loaded in problems.iter_mut().filter(|loaded| loaded.can_be_judged()) {
        snapshots.merge(infer_time_limit(&mut loaded.problem, root, builder, pool, emit));
    }
    let (mut plans, to_judge) = ProblemPlan::start_all(problems, options.allow_incomplete);
    let builds = ProblemPlan::build_all(&mut plans, &to_judge, builder, pool, options, emit);
    let jobs: Vec<_> = plans.iter().flat_map(ProblemPlan::jobs).collect();
    emit(Event::Stage("judging", jobs.len()));

    // Under `--fail-fast`, jobs after this one need not run.
    let last_wanted = AtomicUsize::new(usize::MAX);
    let cache = Arc::clone(builder.cache);
    // What a pass printed is not kept.
    let reuses_passes = options.reuses_passes && options.verbosity != Verbosity::Everything;
    let results = pool.spawn_each(jobs.len(), move |worker: &mut Worker, index| {
        let job = &jobs[index];
        let (problem, expected) = (job.solution.problem().problem(), &job.solution.expected);
        if index > last_wanted.load(Relaxed) || !job.solution.cutoffs.is_needed(problem, job.case) {
            return None;
        }
        let outcome = job.run(worker, &cache, reuses_passes);
        if let JobOutcome::Judged(judged) = &outcome {
            job.solution.cutoffs.note(problem, expected, job.case, &judged.judgement);
            if options.fail_fast
                && judged.judgement.verdict != Verdict::Ac
                && !expected.allows_failing()
            {
                last_wanted.fetch_min(index, Relaxed);
            }
        }
        Some(outcome)
    });

    let mut collector =
        Collector { results: Some(results), root, worker: pool.extra_worker(), options, emit };
    let collect = |plan: &ProblemPlan| {
        let result = collector.problem(plan);
        plan.store_passes(builder.cache);
        result
    };
    let report = Report {
        problems: plans.iter().map(collect).collect(),
        interrupted: pool.cancel.is_set(),
        root: display_path(&root.folder),
        ..Report::default()
    };
    snapshots.merge(builds.snapshots());
    FinishedRun { report, snapshots }
}
