//! `harness gen`

use anyhow::{Context as _, Result, ensure};

use super::subject::Subject;
use super::{Context, Exit};
use crate::disk::NewFiles;
use crate::import::save_case;
use crate::judge::Worker;
use crate::load::Selection;
use crate::model::Event;
use crate::schedule::Needs;
use crate::spec::Size;
use crate::stress::{LARGEST_FOR_A_GENERATOR, Lab};
use crate::text::{counted, display_path, visible};

/// Small enough to read.
const DEFAULT_SIZE: Size = Size::UpTo(10);
/// Further seeds to try when a small size gives an input that is there already.
const TRIES: u64 = 50;

pub struct Options {
    pub wanted: Selection,
    pub seed: u64,
    pub size: Option<Size>,
    pub save: Option<u64>,
}

pub fn generate(context: &mut Context, options: &Options) -> Result<Exit> {
    let subject = Subject::load(context, &options.wanted)?;
    let lab = subject.lab(
        context,
        &[],
        if options.save.is_some() { Needs::Answers } else { Needs::Inputs },
    )?;
    let Some(count) = options.save else {
        let sample = subject.pool.with_worker(|worker| {
            lab.make(worker, 0, options.seed, options.size.unwrap_or(DEFAULT_SIZE))
        })?;
        context.console.end_stage();
        context.cancel.check()?;
        context.console.print_data(&sample.text);
        return Ok(Exit::Success);
    };
    ensure!(
        lab.can_check_answers(),
        "--save needs answers: add a `brute` or `correct` source to {}",
        display_path(&subject.problem.folder)
    );

    context.console.follow(&Event::Stage("saving", count as usize));
    let mut problem = subject.problem.clone();
    for number in 0..count {
        let mut attempts = (0..TRIES).map(|attempt| {
            let (seed, size) = (
                options.seed.wrapping_add(number + attempt * count),
                size_of(&lab, options.size, number, count, attempt),
            );
            let (input, answer) = subject.pool.with_worker(|worker| {
                answered(&lab, worker, number as usize % lab.makers(), seed, size)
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
        context.console.follow(&Event::Step);
    }
    Ok(Exit::Success)
}

/// Sizes rise by a constant factor, from the smallest to the largest.
fn size_of(lab: &Lab<'_>, asked: Option<Size>, number: u64, count: u64, attempt: u64) -> Size {
    let largest =
        lab.problem.spec.as_ref().map_or(LARGEST_FOR_A_GENERATOR, |spec| spec.largest_size());
    let top = asked.map_or(u64::MAX, Size::number);
    if number + 1 == count {
        return Size::Exactly(top);
    }
    let size = (top.min(largest) as f64).powf(number as f64 / (count - 1) as f64).round() as u64;
    Size::Exactly((size + attempt / 5).min(top))
}

fn answered(
    lab: &Lab<'_>,
    worker: &mut Worker,
    maker: usize,
    seed: u64,
    size: Size,
) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let sample = lab.make(worker, maker, seed, size)?;
    let input = lab.admit(worker, &sample)?;
    let answer = lab.answer(worker, &sample, &input)?;
    ensure!(
        answer.is_some() || lab.problem.helpers.interactor.is_some(),
        "the reference is too slow for the input from {}; choose a smaller --size",
        sample.origin
    );
    Ok((sample.text, answer))
}
