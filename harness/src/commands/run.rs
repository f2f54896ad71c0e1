//! `harness run`

use std::time::Instant;

use anyhow::Result;

use super::publish::{Format, Outputs};
use super::{Context, Exit};
use crate::build::Builder;
use crate::exec::Cancel;
use crate::load::{self, Selection};
use crate::model::{Entry, Event, Report, Shard};
use crate::report::{Console, human};
use crate::schedule;
use crate::text::shown;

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
    let report = judge(context, options, &context.cancel.clone(), &|_, _| ());
    Ok(options.outputs.publish(context, &report, Some(started.elapsed())))
}

/// `narrow` may leave out some of the problems that were selected. Whatever goes wrong is in the
/// report, so that a program that reads it always gets one.
pub fn judge(
    context: &mut Context,
    options: &Options,
    cancel: &Cancel,
    narrow: &dyn Fn(&mut Vec<Entry>, &mut Console),
) -> Report {
    let mut report = Report::default();
    if let Err(error) = fill(&mut report, context, options, cancel, narrow) {
        report.errors.push(format!("{error:#}"));
    }
    context.console.end_stage();
    report.interrupted = cancel.is_set();
    report.require_results();
    report
}

fn fill(
    report: &mut Report,
    context: &mut Context,
    options: &Options,
    cancel: &Cancel,
    narrow: &dyn Fn(&mut Vec<Entry>, &mut Console),
) -> Result<()> {
    // First, so that its supervisor starts while the problems are read.
    let pool = context.pool(cancel)?;
    let root = context.root()?;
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
    (report.root, report.errors) = (shown(&root.folder), loaded.errors);

    let cache = root.cache();
    let builder = Builder::new(&root.folder, &cache, root.compile_time);
    let width = human::label_width(&loaded.entries);
    let console = &mut context.console;
    report.problems = schedule::run(
        &loaded.entries,
        &root.folder,
        &builder,
        &pool,
        options.schedule,
        &mut |event| match event {
            Event::Problem(problem) => {
                if matches!(options.outputs.format, Format::Human | Format::Github) {
                    console.print(&human::rows(problem, width));
                }
                human::near_limit_warnings(problem)
                    .iter()
                    .for_each(|warning| console.warn(warning));
            }
            progress => console.follow(&progress),
        },
    );
    Ok(())
}
