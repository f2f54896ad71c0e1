//! `harness gen`

use anyhow::{Context as _, Result, ensure};

use super::single::SingleProblem;
use super::{Context, Exit};
use crate::disk::NewFiles;
use crate::import::save_case;
use crate::judge::Worker;
use crate::load::Selection;
use crate::model::{Event, Problem};
use crate::prepare::{CaseSource, LARGEST_FOR_A_GENERATOR, PreparedProblem, Purpose};
use crate::spec::Size;
use crate::text::{counted, display_path, visible};

/// An input of this size is small enough to read.
const DEFAULT_SIZE: Size = Size::UpTo(10);
/// A small size may give an input that the problem has already, so this many seeds are tried.
const TRIES: u64 = 50;

pub struct GenOptions {
    pub wanted: Selection,
    pub seed: u64,
    pub size: Option<Size>,
    pub save: Option<u64>,
}

pub fn generate(context: &mut Context, options: &GenOptions) -> Result<Exit> {
    let single = SingleProblem::load(context, &options.wanted)?;
    let purpose = if options.save.is_some() { Purpose::Save } else { Purpose::Generate };
    let (prepared, _) = single.prepare(context, &[], purpose)?;
    let Some(count) = options.save else {
        let input = single.pool.with_worker(|worker| {
            prepared.generate(worker, 0, options.seed, options.size.unwrap_or(DEFAULT_SIZE))
        })?;
        context.console.end_stage();
        context.cancel.check()?;
        context.console.print_data(&input.text);
        return Ok(Exit::Success);
    };
    ensure!(
        prepared.can_check_answers(),
        "--save needs answers: add a `brute` or `correct` source to {}",
        display_path(&single.problem.folder)
    );

    context.console.show_progress(&Event::Stage("saving", count as usize));
    let mut problem = Problem::clone(&single.problem);
    for number in 0..count {
        let mut attempts = (0..TRIES).map(|attempt| {
            let (seed, size) = (
                options.seed.wrapping_add(number + attempt * count),
                size_of(&single.problem, options.size, number, count, attempt),
            );
            let (input, answer) = single.pool.with_worker(|worker| {
                answered(&prepared, worker, number as usize % prepared.input_sources(), seed, size)
            })?;
            NewFiles::all_or_none(|new_files| {
                save_case(new_files, &mut problem, "gen", &input, answer.as_deref())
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

/// Sizes rise by a constant factor, from the smallest to the largest.
fn size_of(problem: &Problem, asked: Option<Size>, number: u64, count: u64, attempt: u64) -> Size {
    let largest = problem.spec.as_ref().map_or(LARGEST_FOR_A_GENERATOR, |spec| spec.largest_size());
    let top = asked.map_or(u64::MAX, Size::number);
    if number + 1 == count {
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
    let input = prepared.generate(worker, source, seed, size)?;
    let case = prepared.prepare(worker, CaseSource::Generated(&input));
    let answer = case.map_err(|error| error.for_input(&input))?.read_answer()?;
    ensure!(
        answer.is_some() || !prepared.problem().needs_answers(),
        "the reference is too slow for the input from {}; choose a smaller --size",
        input.origin
    );
    Ok((input.text, answer))
}
