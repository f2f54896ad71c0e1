//! `harness run`

use std::time::Instant;

use anyhow::{Error, Result};
use harness_base::disk::TempFolder;
use harness_engine::build::Builder;
use harness_engine::cache::UsedSnapshots;
use harness_engine::run::{self, JudgeOptions};
use harness_engine::workers::Pool;
use harness_load::Selection;
use harness_model::{Event, LoadedProblem, Report, Shard, Verbosity};
use harness_report::{Console, IncompleteCounts, label_width, near_limit_warnings};

use super::publish::Outputs;
use super::{Context, Exit};
use crate::commands::open_cache;

/// More than these would bury the verdicts.
const MOST_WARNINGS: usize = 20;

#[derive(Clone)]
pub struct RunOptions {
    pub selection: Selection,
    pub judging: JudgeOptions,
    /// The shard's index, counted from 1, and the number of shards.
    pub shard: Option<(u32, u32)>,
    pub outputs: Outputs,
}

impl RunOptions {
    pub fn set_verbose(&mut self, is_verbose: bool) {
        self.outputs.is_verbose = is_verbose;
        self.judging.verbosity = match (is_verbose, self.selection.cases.is_empty()) {
            (true, _) => Verbosity::Everything,
            (false, false) => Verbosity::Stderr,
            (false, true) => Verbosity::Nothing,
        };
    }
}

/// What `--watch` adds to a run.
pub struct WatchedRun<'a> {
    /// Leaves out those of the selected problems that need not be judged again.
    pub narrow: &'a dyn Fn(&mut Vec<LoadedProblem>, &mut Console),
    /// Receives what the run's programs depend on.
    pub snapshots: UsedSnapshots,
}

pub fn run(context: &mut Context, options: &RunOptions) -> Result<Exit> {
    options.outputs.check()?;
    let started = Instant::now();
    // The pool comes first, so that a supervisor starts while the problems are read. It is dropped
    // last, so that the report does not wait for work that an interrupt has made useless.
    let pool = context.pool(&context.cancel);
    let mut report = judge(context, options, pool.as_ref(), None);
    report.interrupted = context.cancel.is_set();
    report.require_results();
    Ok(options.outputs.publish(context, &report, Some(started.elapsed())))
}

/// Loads and judges the selected problems. Errors go into the report, so that a script always gets
/// a report to read. `narrow` may leave out some of the selected problems.
pub fn judge(
    context: &mut Context,
    options: &RunOptions,
    pool: Result<&Pool, &Error>,
    watched: Option<&mut WatchedRun<'_>>,
) -> Report {
    let failed = |error: &Error| Report { errors: vec![format!("{error:#}")], ..Report::default() };
    let report = pool.map_or_else(failed, |pool| {
        try_to_judge(context, options, pool, watched).unwrap_or_else(|error| failed(&error))
    });
    context.console.end_stage();
    report
}

fn try_to_judge(
    context: &mut Context,
    options: &RunOptions,
    pool: &Pool,
    watched: Option<&mut WatchedRun<'_>>,
) -> Result<Report> {
    let root = context.root()?;
    // An import that was killed leaves its temporary folder here.
    TempFolder::sweep(&root.problems);
    let mut loaded = harness_load::load(&root, &options.selection)?;
    let shard = options.shard.map(|(index, count)| {
        Shard::new(index, count, loaded.entries.iter().map(|entry| entry.problem.name.as_str()))
    });
    loaded
        .entries
        .retain(|entry| shard.as_ref().is_none_or(|shard| shard.has(&entry.problem.name)));
    let cache = open_cache(&root);
    if let Some(watched) = &watched {
        (watched.narrow)(&mut loaded.entries, &mut context.console);
    }
    context.warn_of(&loaded, MOST_WARNINGS);
    let builder = Builder::new(&root.folder, &cache, root.config.compile_limits);
    let width = label_width(loaded.entries.iter().map(|LoadedProblem { problem, .. }| {
        (problem.name.as_str(), problem.solutions.iter().map(|solution| solution.name.as_str()))
    }));
    let mut incomplete = IncompleteCounts::default();
    let mut follow = |event: Event<'_>| match event {
        Event::Problem(problem) if !incomplete.add(problem) => {}
        Event::Problem(problem) => {
            context.console.print(&(options.outputs.format.writer().rows)(problem, width));
            near_limit_warnings(problem).iter().for_each(|warning| context.console.warn(warning));
        }
        progress => context.console.show_progress(&progress),
    };
    let finished = run::run(loaded.entries, &root, &builder, pool, options.judging, &mut follow);
    if let Some(watched) = watched {
        watched.snapshots = finished.snapshots;
    }
    Ok(Report { errors: loaded.errors, shard, ..finished.report })
}
