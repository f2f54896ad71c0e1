//! `harness run`: judges the selected solutions, and prints the report.

use std::time::Instant;

use anyhow::{Error, Result};
use harness_base::disk::TempFolder;
use harness_engine::run::JudgeOptions;
use harness_engine::workers::Pool;
use harness_load::Selection;
use harness_model::{LoadedProblem, ProblemResult, Report, Shard, Verbosity};
use harness_report::{Console, IncompleteCounts, label_width, near_limit_warnings};

use super::building::{new_builder, open_cache};
use super::judging::{Judged, Judging};
use super::publish::Outputs;
use super::{Context, Exit};

/// What to judge, how to judge it, and where the report goes.
#[derive(Clone)]
pub struct RunOptions {
    pub selection: Selection,
    pub judging: JudgeOptions,
    pub shard: Option<ShardChoice>,
    pub outputs: Outputs,
}

/// The share of the problems that `--shard INDEX/COUNT` asks for.
#[derive(Clone, Copy)]
pub struct ShardChoice {
    /// Counted from 1.
    pub index: u32,
    pub count: u32,
}

impl RunOptions {
    /// Turns `--verbose` on or off. With it off, the cases that `--case` names still show their stderr.
    pub fn set_verbose(&mut self, is_verbose: bool) {
        self.outputs.is_verbose = is_verbose;
        self.judging.verbosity = if is_verbose {
            Verbosity::Everything
        } else if self.selection.cases.is_empty() {
            Verbosity::Nothing
        } else {
            Verbosity::Stderr
        };
    }
}

/// Leaves out those of the selected problems that `--watch` need not judge again.
pub type ProblemFilter<'a> = &'a dyn Fn(&mut Vec<LoadedProblem>, &mut Console);

/// Judges the selected problems once, and publishes the report.
pub fn run(context: &mut Context, options: &RunOptions) -> Result<Exit> {
    options.outputs.check_files()?;
    let started = Instant::now();
    // The pool of workers is started first, so that its first process starts up while the problems
    // are read. It is dropped last, so that the report does not wait for work that an interrupt has
    // made useless.
    let pool = context.start_pool(&context.cancel);
    let mut report = judge(context, options, pool.as_ref(), None).report;
    report.interrupted = context.cancel.is_set();
    report.require_results();
    Ok(options.outputs.publish(context, &report, Some(started.elapsed())))
}

/// Loads and judges the selected problems. Errors go into the report, so that a script always gets
/// a report to read. That includes the error of a pool that could not be started.
pub fn judge(
    context: &mut Context,
    options: &RunOptions,
    pool: Result<&Pool, &Error>,
    filter: Option<ProblemFilter<'_>>,
) -> Judged {
    let judged = match pool {
        Ok(pool) => {
            try_to_judge(context, options, pool, filter).unwrap_or_else(|error| failed(&error))
        }
        Err(error) => failed(error),
    };
    context.console.end_stage();
    judged
}

/// The result of a run that could not begin.
fn failed(error: &Error) -> Judged {
    let report = Report { errors: vec![format!("{error:#}")], ..Report::default() };
    Judged { report, ..Judged::default() }
}

fn try_to_judge(
    context: &mut Context,
    options: &RunOptions,
    pool: &Pool,
    filter: Option<ProblemFilter<'_>>,
) -> Result<Judged> {
    let root = context.open_root()?;
    // An import that was killed leaves its temporary folder here.
    TempFolder::sweep(&root.problems);
    let mut loaded = harness_load::load(&root, &options.selection)?;
    let mut shard = None;
    if let Some(choice) = options.shard {
        shard = Some(keep_shard(&mut loaded.entries, choice));
    }
    if let Some(filter) = filter {
        filter(&mut loaded.entries, &mut context.console);
    }
    context.show_first_warnings(&loaded);

    let width = label_width(loaded.entries.iter().map(|entry| {
        let solutions = entry.selected.solutions.iter().map(|solution| solution.name.as_str());
        (entry.problem().name.as_str(), solutions)
    }));
    let rows_of = options.outputs.format.writer().rows;
    let mut incomplete = IncompleteCounts::default();
    let print_rows = |console: &mut Console, problem: &ProblemResult| {
        let is_shown = incomplete.add(problem);
        if is_shown {
            console.print(&rows_of(problem, width));
            for warning in near_limit_warnings(problem) {
                console.warn(&warning);
            }
        }
    };
    let cache = open_cache(&root);
    let mut builder = new_builder(&root, &cache);
    // Only `--watch` passes a filter, and only it needs to know which files the programs read.
    builder.returns_snapshots = filter.is_some();
    let judging = Judging { root: &root, builder: &builder, pool, options: options.judging };
    let mut judged = judging.run(loaded.entries, &mut context.console, print_rows);
    judged.report.errors = loaded.errors;
    judged.report.shard = shard;
    Ok(judged)
}

/// Leaves out the problems of all other shards, and returns the shard as the report describes it.
fn keep_shard(problems: &mut Vec<LoadedProblem>, choice: ShardChoice) -> Shard {
    let names = problems.iter().map(|loaded| loaded.problem().name.as_str());
    let shard = Shard::new(choice.index, choice.count, names);
    problems.retain(|loaded| shard.has(&loaded.problem().name));
    shard
}
