//! `harness run`

use std::mem;
use std::time::Instant;

use anyhow::Result;

use super::publish::{Format, Outputs};
use super::{Context, Exit};
use crate::build::Builder;
use crate::disk::TempFolder;
use crate::exec::Cancel;
use crate::load::{self, Selection};
use crate::model::{Event, LoadedProblem, Report, Shard};
use crate::report::{Console, human};
use crate::schedule;
use crate::text::display_path;

pub struct Options {
    pub selection: Selection,
    pub schedule: schedule::Options,
    /// Which share of how many, from 1.
    pub shard: Option<(u32, u32)>,
    pub outputs: Outputs,
}

pub fn run(context: &mut Context, options: &Options) -> Result<Exit> {
    options.outputs.check()?;
    let started = Instant::now();
    let mut exit = Exit::Error;
    judge(context, options, &context.cancel.clone(), &|_, _| (), &mut |context, report| {
        exit = options.outputs.publish(context, report, Some(started.elapsed()));
    });
    Ok(exit)
}

/// `narrow` may leave out some of the problems that were selected. `deliver` is called once, and
/// whatever went wrong is in its report, so that a program that reads it always gets one.
pub fn judge(
    context: &mut Context,
    options: &Options,
    cancel: &Cancel,
    narrow: &dyn Fn(&mut Vec<LoadedProblem>, &mut Console),
    deliver: &mut dyn FnMut(&mut Context, &Report),
) {
    let mut conclude = |context: &mut Context, mut report: Report| {
        context.console.end_stage();
        report.interrupted = cancel.is_set();
        report.require_results();
        deliver(context, &report);
    };
    if let Err(error) = try_to_judge(context, options, cancel, narrow, &mut conclude) {
        conclude(context, Report { errors: vec![format!("{error:#}")], ..Report::default() });
    }
}

fn try_to_judge(
    context: &mut Context,
    options: &Options,
    cancel: &Cancel,
    narrow: &dyn Fn(&mut Vec<LoadedProblem>, &mut Console),
    conclude: &mut dyn FnMut(&mut Context, Report),
) -> Result<()> {
    let mut report = Report::default();
    // First, so that its supervisor starts while the problems are read.
    let pool = context.pool(cancel)?;
    let root = context.root()?;
    // What an import left when it was killed.
    TempFolder::sweep(&root.problems);
    let mut loaded = load::load(&root, &options.selection)?;
    if let Some((index, count)) = options.shard {
        let shard = Shard::new(
            index,
            count,
            loaded.entries.iter().map(|entry| entry.problem.name.as_str()),
        );
        loaded.entries.retain(|entry| shard.has(&entry.problem.name));
        report.shard = Some(shard);
    }
    narrow(&mut loaded.entries, &mut context.console);
    context.warn_of(&loaded);
    (report.root, report.errors) = (display_path(&root.folder), loaded.errors);

    let cache = root.cache();
    let builder = Builder::new(&root.folder, &cache, root.compile_limits);
    let width = human::label_width(&loaded.entries);
    let mut follow = |event: Event<'_>| match event {
        Event::Problem(problem) => {
            if matches!(options.outputs.format, Format::Human | Format::Github) {
                context.console.print(&human::rows(problem, width));
            }
            for warning in human::near_limit_warnings(problem) {
                context.console.warn(&warning);
            }
        }
        Event::Finished(problems) => {
            conclude(context, Report { problems, ..mem::take(&mut report) })
        }
        progress => context.console.follow(&progress),
    };
    schedule::run(&loaded.entries, &root.folder, &builder, &pool, options.schedule, &mut follow);
    Ok(())
}
