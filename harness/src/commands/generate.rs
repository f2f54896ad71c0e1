//! `harness gen`

use anyhow::{Context as _, Result, ensure};
use harness_base::disk::{self, NewFiles};
use harness_base::text::{counted, display_path, name_of, visible};
use harness_engine::prepare::{LARGEST_FOR_A_GENERATOR, PreparedProblem, Purpose};
use harness_engine::workers::Worker;
use harness_load::{Selection, is_ignored_name};
use harness_model::{Case, Event, InputSources, Layout, Stage};
use harness_spec::Size;

use super::single::{Inference, SingleProblem};
use super::{Context, Exit};

/// An input of this size is small enough to read.
const DEFAULT_SIZE: Size = Size::UpTo(10);
/// A small size may give an input that the problem has already, so this many seeds are tried.
const TRIES: u64 = 50;

pub struct GenOptions {
    pub wanted: Selection,
    pub seed: u64,
    pub size: Option<Size>,
    pub save: Option<u64>,
    /// Whether every saved case has the largest size.
    pub is_large: bool,
    /// The folder of the saved cases, as their names have it.
    pub folder: Option<String>,
}

pub fn generate(context: &mut Context, options: &GenOptions) -> Result<Exit> {
    let mut single = SingleProblem::load(context, &options.wanted)?;
    single.infer_inputs(context, Inference::OneSpec)?;
    // An exact spec's input is printed whatever a validator says, so that a seed keeps its input.
    let purpose = match (options.save, single.inputs.main_spec()) {
        (Some(_), _) => Purpose::Save,
        (None, Some(spec))
            if spec.is_approximate && !single.problem().helpers.validators.is_empty() =>
        {
            Purpose::GenerateLegal
        }
        (None, _) => Purpose::Generate,
    };
    if let Some(folder) = &options.folder {
        single.inputs.layout = layout_in(folder, &single.inputs.layout, &single.selected.cases)?;
    }
    let (prepared, _) = single.prepare(context, &[], purpose)?;
    let Some(count) = options.save else {
        let (seed, size) = (options.seed, options.size.unwrap_or(DEFAULT_SIZE));
        let input = single.pool.with_worker(|worker| match purpose {
            Purpose::GenerateLegal => {
                prepared.generate_legal(worker, 0, seed, size).map(|(input, _)| input)
            }
            _ => prepared.inputs().generate(worker, 0, seed, size),
        })?;
        context.console.end_stage();
        context.cancel.check()?;
        context.console.print_data(&input.text);
        return Ok(Exit::Success);
    };
    ensure!(
        prepared.can_check_answers(),
        "--save needs answers: add a `brute` or `correct` source to {}",
        display_path(&single.problem().folder)
    );

    let mut saver = single.case_saver()?;
    context.console.show_progress(&Event::Stage(Stage::Saving, count as usize));
    for number in 0..count {
        let mut attempts = (0..TRIES).map(|attempt| {
            let (seed, size) = (
                options.seed.wrapping_add(number + attempt * count),
                size_of(&single.inputs, options, number, count, attempt),
            );
            let (input, answer) = single.pool.with_worker(|worker| {
                answered(&prepared, worker, number as usize % prepared.inputs().source_count(), seed, size)
            })?;
            NewFiles::all_or_none(|new_files| {
                let saved = saver.save(new_files, "gen", &input, answer.as_deref())?;
                let is_read = || {
                    single.reload(&options.wanted).is_some_and(|loaded| { loaded.selected.cases.iter().any(|case| case.name == saved.case)
                    })
                };
                ensure!(
                    options.folder.as_ref().or(options.wanted.groups.first()).is_none() || number > 0 || is_read(),
                    "{} would not be read as a case of {}; first move its cases into a folder such as `tests`",
                    display_path(&saved.input),
single.problem().name
                );
                Ok(saved)
            })
        });
        let saved =
            attempts.find(|saved| saved.as_ref().is_ok_and(|saved| saved.is_new) || saved.is_err());
        let saved = saved.with_context(|| {
            format!(
                "only {} could be made that the problem does not have",
                counted(number as usize, "case")
            )
        })??;
        context.console.print(&format!("saved {}\n", visible(display_path(&saved.input))));
        context.console.show_progress(&Event::Step);
    }
    Ok(Exit::Success)
}

/// The layout in which new cases go to this folder, and belong to the group of the cases that are there.
fn layout_in(folder: &str, usual: &Layout, cases: &[Case]) -> Result<Layout> {
    let folder = &name_of(folder);
    let parts: Vec<&str> =
        folder.split('/').filter(|part| !part.is_empty() && *part != ".").collect();
    let is_plain = |part: &&str| {
        !is_ignored_name(part) && !part.contains(|c: char| c.is_control() || c == '\\')
    };
    ensure!(
        !folder.starts_with('/') && parts.iter().all(is_plain),
        "--folder: `{}` cannot be a folder of cases; use one like `large`",
        visible(folder)
    );
    parts.iter().try_for_each(|part| disk::check_names(part.as_ref())).context("--folder")?;
    let mut layout = usual.in_folder(&parts.join("/"));
    let is_there =
        |case: &&Case| case.name.rsplit_once('/').is_some_and(|(own, _)| own == parts.join("/"));
    if let Some(neighbour) = cases.iter().find(is_there) {
        layout.group = neighbour.group;
    }
    Ok(layout)
}

/// Sizes rise by a constant factor, from the smallest to the largest. Large cases take turns between
/// as few test cases as possible and as many.
fn size_of(
    inputs: &InputSources,
    options: &GenOptions,
    number: u64,
    count: u64,
    attempt: u64,
) -> Size {
    let largest = inputs.main_spec().map_or(LARGEST_FOR_A_GENERATOR, |spec| spec.largest_size());
    let top = options.size.map_or(u64::MAX, Size::number);
    if options.is_large && number.is_multiple_of(2) {
        return Size::OneCase(top);
    } else if options.is_large || number + 1 == count {
        return Size::Exactly(top);
    }
    let size = (top.min(largest) as f64).powf(number as f64 / (count - 1) as f64).round() as u64;
    Size::Exactly((size + attempt / 5).min(top))
}

/// Generates a legal input, and returns it with its answer.
fn answered(
    prepared: &PreparedProblem,
    worker: &mut Worker,
    source: usize,
    seed: u64,
    size: Size,
) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let (input, case) = prepared.generate_legal(worker, source, seed, size)?;
    let answer = case.read_answer()?;
    ensure!(
        answer.is_some() || !prepared.selected().needs_answers(),
        "the reference is too slow for the input from {}; choose a smaller --size",
        input.origin
    );
    Ok((input.text, answer))
}
