//! Plans the work of a run, spreads it over the workers, and reports it as events.

mod builds;
mod gate;
mod passes;
mod plan;
mod pool;
mod staff;
mod supply;
mod tally;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use builds::{Builds, Obstacle};
pub use gate::Gate;
pub use pool::Pool;
pub use staff::{Needs, Staff};

use crate::build::{Builder, Profile};
use crate::judge::Worker;
use crate::model::{Event, LoadedProblem, Verdict};
use plan::{Job, Plan};
use tally::Tally;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub fail_fast: bool,
    pub allow_incomplete: bool,
    pub reuses_passes: bool,
    /// Of the solutions; helpers are always optimised.
    pub profile: Profile,
}

/// Builds and judges. The results do not depend on the number of workers: work is started in
/// order, and whatever ran beyond a stopping point is dropped.
pub fn run(
    entries: &[LoadedProblem],
    root: &Path,
    builder: &Builder<'_>,
    pool: &Pool,
    options: Options,
    emit: &mut dyn FnMut(Event<'_>),
) {
    let builds = Builds::make(
        entries.iter().flat_map(|entry| Plan::sources(entry, options.profile)),
        builder,
        pool,
        emit,
    );
    let plans: Vec<Plan<'_>> =
        entries.iter().map(|entry| Plan::new(entry, &builds, options.profile)).collect();
    let jobs: Vec<Job<'_>> = plans.iter().flat_map(Plan::jobs).collect();

    emit(Event::Stage("judging", jobs.len()));
    let gate = Gate::default();
    let last_wanted = AtomicUsize::new(usize::MAX);
    let work = |worker: &mut Worker, index: usize| {
        let job = &jobs[index];
        if index > last_wanted.load(Relaxed) || job.case > job.series.last_wanted.load(Relaxed) {
            return None;
        }
        let done = job.run(worker, &gate, builder.cache, options.reuses_passes);
        let (verdict, expected) = (done.judgement.verdict, job.series.expected);
        if expected.is_met_by(verdict) {
            job.series.last_wanted.fetch_min(job.case, Relaxed);
        } else if options.fail_fast && verdict != Verdict::Ac && !expected.allows_failing() {
            last_wanted.fetch_min(index, Relaxed);
        }
        Some(done)
    };
    pool.stream(jobs.len(), work, |results| {
        let mut tally = Tally { results, root, options, emit, has_stopped: false };
        let conclude = |plan: &Plan<'_>| {
            let result = tally.problem(plan);
            plan.store_passes(builder.cache);
            if tally.has_stopped {
                last_wanted.store(0, Relaxed);
            }
            result
        };
        let problems = plans.iter().map(conclude).collect();
        (tally.emit)(Event::Finished(problems));
    });
}
