//! `harness run`

use std::time::Instant;

use anyhow::Result;

use super::{Context, Exit};
use crate::build::Builder;
use crate::load::{self, Root, Selection};
use crate::model::{Event, Report};
use crate::report::{human, json};
use crate::schedule::{self, Pool};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Human,
    Json,
}

pub struct Options {
    pub selection: Selection,
    pub schedule: schedule::Options,
    pub format: Format,
}

pub fn run(context: &mut Context, options: &Options) -> Exit {
    let started = Instant::now();
    // A program that reads the JSON gets a document whatever went wrong.
    let mut report = judge(context, options)
        .unwrap_or_else(|error| Report { errors: vec![format!("{error:#}")], ..Report::default() });
    report.interrupted = context.cancel.is_set();
    if !report.interrupted && report.summary().errors == 0 && report.solutions().next().is_none() {
        report.errors.push("nothing was judged: every problem was skipped".to_owned());
    }

    context.console.end_stage();
    report.errors.iter().for_each(|error| context.console.error(error));
    context.console.print(&match options.format {
        Format::Human => human::ending(&report, &context.again, started.elapsed()),
        Format::Json => json::report(&report),
    });
    Exit::of(&report)
}

fn judge(context: &mut Context, options: &Options) -> Result<Report> {
    let root = Root::open(context.root.as_deref())?;
    let loaded = load::load(&root, &options.selection)?;
    context.warn_of(&loaded);

    let cache = root.cache();
    let pool = Pool::new(context.jobs, &context.cancel)?;
    let width = human::label_width(&loaded.entries);
    let console = &mut context.console;
    let problems = schedule::run(
        &loaded.entries,
        &root.folder,
        &Builder::new(&root.folder, &cache, root.compile_time),
        &pool,
        options.schedule,
        &mut |event| match event {
            Event::Problem(problem) => {
                if options.format == Format::Human {
                    console.print(&human::rows(problem, width));
                }
                human::near_limit_warnings(problem)
                    .iter()
                    .for_each(|warning| console.warn(warning));
            }
            progress => console.follow(&progress),
        },
    );
    Ok(Report { problems, errors: loaded.errors, interrupted: false })
}
