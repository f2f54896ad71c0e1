//! `harness growth`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use harness_base::disk;
use harness_engine::prepare::Purpose;
use harness_engine::stress::{Tester, measure};
use harness_load::Selection;
use harness_model::{Event, GrowthReport, Stage, Verdict};
use harness_report::Format;

use super::single::{Inference, SingleProblem};
use super::{Context, Exit, publish};

pub struct GrowthOptions {
    pub wanted: Selection,
    pub format: Format,
    pub page: Option<PathBuf>,
}

pub fn growth(context: &mut Context, options: &GrowthOptions) -> Result<Exit> {
    if let Some(page) = &options.page {
        ensure!(
            Format::of_file(page) == Some(Format::Html),
            "--report: the name must end in .html"
        );
        publish::check_file(page, |writer| writer.growth.is_some())?;
    }
    let mut single = SingleProblem::load(context, &options.wanted)?;
    single.infer_inputs(context, Inference::OneSpec)?;
    single.infer_time_limit(context);
    let (prepared, solutions) =
        single.prepare(context, &single.solutions(&options.wanted)?, Purpose::Growth)?;
    let tester = Tester::new(prepared, solutions);
    let mut report =
        GrowthReport { problem: single.problem().name.clone(), ..GrowthReport::default() };
    for solution in 0..tester.solutions.len() {
        context.console.show_progress(&Event::Stage(Stage::Measuring, 0));
        let step = |size| context.console.status(format!("size {size}"));
        let curve = single
            .pool
            .with_worker(|worker| measure(&tester, worker, solution, &context.cancel, &step));
        context.console.end_stage();
        let curve = match curve {
            Err(_) if context.cancel.is_set() => break,
            curve => curve?,
        };
        report.solutions.push(curve);
        context.console.print(&(options.format.writer().last_curve)(&report));
    }
    report.interrupted = context.cancel.is_set();
    context.console.print(&options.format.growth(&report));
    if let Some(page) = &options.page {
        disk::replace(page, Format::Html.growth(&report).as_bytes())?;
    }
    if report.interrupted {
        context.console.inform("interrupted");
        return Ok(Exit::Interrupted);
    }
    // Growth is meant to find where a limit is reached, so only RE and WA count as failures.
    Ok(if report.solutions.iter().any(|curve| matches!(curve.verdict, Verdict::Re | Verdict::Wa)) {
        Exit::Failure
    } else {
        Exit::Success
    })
}
