//! `harness growth`: measures how a solution's time and memory grow with the size of its input.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use harness_base::disk::NewFiles;
use harness_base::text::{display_path, visible};
use harness_engine::prepare::Purpose;
use harness_engine::stress::{Growth, Measured, Tester};
use harness_engine::workers::Pool;
use harness_load::Selection;
use harness_model::{Curve, Event, GrowthReport, Stage, Verdict};
use harness_report::Format;

use super::publish::{check_report_file, write_report_file};
use super::single::{Inference, SingleProblem};
use super::{Context, Exit};

/// What to measure, and where the curves go.
pub struct GrowthOptions {
    pub selection: Selection,
    /// The format of stdout.
    pub format: Format,
    /// The HTML file to write the plots to.
    pub page: Option<PathBuf>,
    /// Whether the largest input becomes a case.
    pub saves: bool,
}

/// Measures each selected solution in turn, and prints its curve as soon as that is known.
pub fn growth(context: &mut Context, options: &GrowthOptions) -> Result<Exit> {
    if let Some(page) = &options.page {
        check_page(page)?;
    }
    let mut single = SingleProblem::load(context, &options.selection)?;
    let inferred = single.infer_inputs(context, Inference::OneSpec)?;
    single.infer_time_limit(context);
    let solutions = single.solutions(&options.selection)?;
    ensure!(
        !options.saves || solutions.len() == 1,
        "--save keeps the input of one solution, so choose it with --solution"
    );
    let (prepared, runnables) = single.prepare(context, &solutions, Purpose::Growth)?;
    let mut tester = Tester::new(prepared, runnables);
    if let Some(inferred) = inferred {
        tester.doubt_by(inferred);
    }
    let cancel = context.cancel.clone();
    let growth = single.pool.with_worker(|worker| Growth::new(&tester, worker, &cancel));

    let mut report =
        GrowthReport { problem: single.problem().name.clone(), ..GrowthReport::default() };
    let mut largest_input = None;
    let last_curve_of = options.format.writer().last_curve;
    for index in 0..tester.solutions.len() {
        match measure_solution(context, &single.pool, &growth, index) {
            Ok(Measured { curve, largest_input: input }) => {
                report.solutions.push(curve);
                largest_input = input;
            }
            Err(_) if context.cancel.is_set() => break,
            Err(error) => return Err(error),
        }
        context.console.print(&last_curve_of(&report));
    }
    report.interrupted = context.cancel.is_set();
    if options.saves && !report.interrupted {
        let input =
            largest_input.context("nothing was saved, as only the smallest size was run")?;
        report.saved = Some(save(context, &single, &input)?);
    }

    context.console.print(&options.format.growth(&report));
    if let Some(page) = &options.page {
        write_report_file(page, Format::Html, &Format::Html.growth(&report))?;
    }
    if report.interrupted {
        context.console.inform("interrupted");
        return Ok(Exit::Interrupted);
    }
    let has_failure = report.solutions.iter().any(is_failure);
    Ok(if has_failure { Exit::Failure } else { Exit::Success })
}

/// The measurement is meant to find where a limit is reached, so only RE and WA are failures. Where the bound
/// is not known, a crash after the smallest size may only show that it was passed.
fn is_failure(curve: &Curve) -> bool {
    let may_be_past_bound =
        !curve.is_bound_known && curve.shape.is_some() && !curve.points.is_empty();
    matches!(curve.verdict, Verdict::Re | Verdict::Wa) && !may_be_past_bound
}

/// Adds an input to the problem's cases, with no answer, and returns the case's name.
fn save(context: &Context, single: &SingleProblem, input: &[u8]) -> Result<String> {
    let mut saver = single.case_saver()?;
    let saved = NewFiles::all_or_none(|new_files| saver.save(new_files, "slow", input, None))?;
    context.console.inform(&format!("saved {}", visible(display_path(&saved.input))));
    single.tell_of_missing_answers(context);
    Ok(saved.case)
}

/// Fails unless the plots can be written to this file.
fn check_page(page: &Path) -> Result<()> {
    ensure!(Format::of_file(page) == Some(Format::Html), "--report: the name must end in .html");
    check_report_file(page, |writer| writer.growth.is_some())?;
    Ok(())
}

/// Measures the tester's solution that has this index, and shows each size while it is being run.
fn measure_solution(
    context: &mut Context,
    pool: &Pool,
    growth: &Growth<'_>,
    index: usize,
) -> Result<Measured> {
    // The number of steps is not known beforehand.
    context.console.show_progress(&Event::Stage(Stage::Measuring, 0));
    let show_size = |size| context.console.status(format!("size {size}"));
    let measured = pool.with_worker(|worker| growth.measure(worker, index, &show_size));
    context.console.end_stage();
    measured
}
