//! `harness run`

use std::time::Instant;

use anyhow::{Error, Result};
use harness_base::disk::TempFolder;
use harness_engine::build::Builder;
use harness_engine::run::JudgeOptions;
use harness_engine::workers::Pool;
use harness_load::Selection;
use harness_model::{LoadedProblem, ProblemResult, Report, Shard, Verbosity};
use harness_report::{Console, IncompleteCounts, label_width, near_limit_warnings};

use super::judging::{Judged, Judging};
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

/// Leaves out those of the selected problems that `--watch` need not judge again.
pub type Narrow<'a> = &'a dyn Fn(&mut Vec<LoadedProblem>, &mut Console);

pub fn run(context: &mut Context, options: &RunOptions) -> Result<Exit> {
    options.outputs.check()?;
    let started = Instant::now();
    // The pool comes first, so that a supervisor starts while the problems are read. It is dropped
    // last, so that the report does not wait for work that an interrupt has made useless.
    let pool = context.pool(&context.cancel);
    let mut report = judge(context, options, pool.as_ref(), None).report;
    report.interrupted = context.cancel.is_set();
    report.require_results();
    Ok(options.outputs.publish(context, &report, Some(started.elapsed())))
}

/// Loads and judges the selected problems. Errors go into the report, so that a script always gets
/// a report to read.
pub fn judge(
    context: &mut Context,
    options: &RunOptions,
    pool: Result<&Pool, &Error>,
    narrow: Option<Narrow<'_>>,
) -> Judged {
    let judged = match pool {
        Ok(pool) => {
            try_to_judge(context, options, pool, narrow).unwrap_or_else(|error| failed(&error))
        }
        Err(error) => failed(error),
    };
    context.console.end_stage();
    judged
}

/// A run that could not begin.
fn failed(error: &Error) -> Judged {
    let report = Report { errors: vec![format!("{error:#}")], ..Report::default() };
    Judged { report, ..Judged::default() }
}

fn try_to_judge(
    context: &mut Context,
    options: &RunOptions,
    pool: &Pool,
    narrow: Option<Narrow<'_>>,
) -> Result<Judged> {
    let root = context.root()?;
    // An import that was killed leaves its temporary folder here.
    TempFolder::sweep(&root.problems);
    let mut loaded = harness_load::load(&root, &options.selection)?;
    let shard = options.shard.map(|(index, count)| {
        Shard::new(index, count, loaded.entries.iter().map(|entry| entry.problem().name.as_str()))
    });
    if let Some(shard) = &shard {
        loaded.entries.retain(|entry| shard.has(&entry.problem().name));
    }
    if let Some(narrow) = narrow {
        narrow(&mut loaded.entries, &mut context.console);
    }
    context.warn_of(&loaded, MOST_WARNINGS);

    let width = label_width(loaded.entries.iter().map(|entry| {
        let solutions = entry.selected.solutions.iter().map(|solution| solution.name.as_str());
        (entry.problem().name.as_str(), solutions)
    }));
    let mut incomplete = IncompleteCounts::default();
    let print_rows = |console: &mut Console, problem: &ProblemResult| {
        let is_shown = incomplete.add(problem);
        if is_shown {
            console.print(&(options.outputs.format.writer().rows)(problem, width));
            for warning in near_limit_warnings(problem) {
                console.warn(&warning);
            }
        }
    };
    let cache = open_cache(&root);
    let builder = Builder::new(&root.folder, &cache, root.config.compile_limits);
    let judging = Judging { root: &root, builder: &builder, pool, options: options.judging };
    let mut judged = judging.run(loaded.entries, &mut context.console, print_rows);
    judged.report.errors = loaded.errors;
    judged.report.shard = shard;
    Ok(judged)
}
