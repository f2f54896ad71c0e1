//! Plans the work of a run, spreads it over the workers, and reports it as events.

mod builds;
mod gate;
mod pool;
mod tally;

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::anyhow;

pub use pool::Pool;

use crate::build::{Builder, Built};
use crate::judge::{Judgement, Trial, Worker};
use crate::model::{Entry, Event, Expectation, ProblemResult, Verdict};
use builds::Builds;
use gate::Gate;
use tally::Tally;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub fail_fast: bool,
    pub allow_incomplete: bool,
}

/// One solution's cases.
struct Series<'a> {
    trial: Trial<'a>,
    expected: &'a Expectation,
    /// Cases after this one need not run.
    last_wanted: AtomicUsize,
    has_certain_timeout: AtomicBool,
}

/// Builds and judges. The results do not depend on the number of workers: work is started in
/// order, and whatever ran beyond a stopping point is dropped.
pub fn run(
    entries: &[Entry],
    root: &Path,
    builder: &Builder<'_>,
    pool: &Pool,
    options: Options,
    emit: &mut dyn FnMut(Event<'_>),
) -> Vec<ProblemResult> {
    let problems =
        || entries.iter().filter(|entry| entry.fault.is_none()).map(|entry| &entry.problem);
    let builds = Builds::make(
        problems().flat_map(|problem| &problem.solutions).map(|solution| &solution.source),
        builder,
        pool,
        emit,
    );

    let mut all_series = Vec::new();
    for problem in problems() {
        for solution in &problem.solutions {
            if let Some(Ok(Built::Ready(program))) = builds.get(&solution.source) {
                let language = solution.source.language();
                all_series.push(Series {
                    trial: Trial {
                        problem,
                        command: program.command.clone(),
                        language,
                        limits: problem.limits_for(language),
                    },
                    expected: &solution.expected,
                    last_wanted: AtomicUsize::new(usize::MAX),
                    has_certain_timeout: AtomicBool::new(false),
                });
            }
        }
    }
    let jobs: Vec<(&Series<'_>, usize)> = all_series
        .iter()
        .flat_map(|series| (0..series.trial.problem.cases.len()).map(move |case| (series, case)))
        .collect();

    emit(Event::Stage("judging", jobs.len()));
    let gate = Gate::default();
    let last_wanted = AtomicUsize::new(usize::MAX);
    let work = |worker: &mut Worker, job: usize| {
        let (series, case) = jobs[job];
        if job > last_wanted.load(Relaxed) || case > series.last_wanted.load(Relaxed) {
            return None;
        }
        let (judgement, rerun) = judge(series, case, worker, &gate);
        if series.expected.is_met_by(judgement.verdict) {
            series.last_wanted.fetch_min(case, Relaxed);
        } else if options.fail_fast
            && judgement.verdict != Verdict::Ac
            && !series.expected.allows_failing()
        {
            last_wanted.fetch_min(job, Relaxed);
        }
        Some((judgement, rerun))
    };
    pool.stream(jobs.len(), work, |results| {
        let mut tally = Tally { results, builds: &builds, root, options, emit, has_stopped: false };
        let mut conclude = |entry| {
            let result = tally.problem(entry);
            if tally.has_stopped {
                last_wanted.store(0, Relaxed);
            }
            result
        };
        entries.iter().map(&mut conclude).collect()
    })
}

fn judge(series: &Series<'_>, case: usize, worker: &mut Worker, gate: &Gate) -> (Judgement, bool) {
    let case = &series.trial.problem.cases[case];
    let Some(answer) = &case.answer else {
        return (Judgement::error(&anyhow!("the case has no answer")), false);
    };
    gate.judge(&series.has_certain_timeout, || series.trial.judge(worker, &case.input, answer))
}
