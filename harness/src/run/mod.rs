//! Judges problems: plans the work, spreads it over the workers, and collects it into a report.

mod collect;
mod job;
mod plan;
mod reuse;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::build::{Builder, Profile};
use crate::judge::Worker;
use crate::load::Root;
use crate::model::{Event, LoadedProblem, Report, Verbosity, Verdict};
use crate::text::display_path;
use crate::workers::Pool;
use collect::Collector;
use job::JobOutcome;
use plan::ProblemPlan;

#[derive(Clone, Copy, Debug, Default)]
pub struct JudgeOptions {
    pub fail_fast: bool,
    pub allow_incomplete: bool,
    pub reuses_passes: bool,
    pub verbosity: Verbosity,
    /// How solutions are built. Helpers are always optimised.
    pub profile: Profile,
}

/// Builds and judges. The report does not depend on the number of workers: work is started in
/// order, and whatever ran beyond a stopping point is dropped. After an interrupt this returns at
/// once, and dropping the pool waits for the work that was in progress.
pub fn run(
    problems: Vec<LoadedProblem>,
    root: &Root,
    builder: &Builder<'_>,
    pool: &Pool,
    options: JudgeOptions,
    emit: &mut dyn FnMut(Event<'_>),
) -> Report {
    let plans = ProblemPlan::build_all(problems, builder, pool, options, emit);
    let jobs: Vec<_> = plans.iter().flat_map(ProblemPlan::jobs).collect();
    emit(Event::Stage("judging", jobs.len()));

    // Under `--fail-fast`, jobs after this one need not run.
    let last_wanted = AtomicUsize::new(usize::MAX);
    let cache = Arc::clone(builder.cache);
    // What a pass printed is not kept.
    let reuses_passes = options.reuses_passes && options.verbosity != Verbosity::Everything;
    let results = pool.spawn_each(jobs.len(), move |worker: &mut Worker, index| {
        let job = &jobs[index];
        if index > last_wanted.load(Relaxed) || job.case > job.solution.last_wanted.load(Relaxed) {
            return None;
        }
        let outcome = job.run(worker, &cache, reuses_passes);
        let JobOutcome::Judged(judged) = &outcome else { return Some(outcome) };
        let (verdict, expected) = (judged.judgement.verdict, &job.solution.expected);
        if expected.is_met_by(verdict) {
            job.solution.last_wanted.fetch_min(job.case, Relaxed);
        } else if options.fail_fast && verdict != Verdict::Ac && !expected.allows_failing() {
            last_wanted.fetch_min(index, Relaxed);
        }
        Some(outcome)
    });

    let mut collector = Collector { results: Some(results), root, options, emit };
    let collect = |plan: &ProblemPlan| {
        let result = collector.problem(plan);
        plan.store_passes(builder.cache);
        result
    };
    Report {
        problems: plans.iter().map(collect).collect(),
        interrupted: pool.cancel.is_set(),
        root: display_path(&root.folder),
        ..Report::default()
    }
}
