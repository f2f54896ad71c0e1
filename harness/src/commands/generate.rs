//! `harness gen`: prints an input from a spec or a generator, or saves several as cases.

use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use harness_base::disk::{self, NewFiles, is_ignored_name};
use harness_base::text::{counted, display_path, name_of, visible};
use harness_engine::prepare::{
    GeneratedInput, LARGEST_FOR_A_GENERATOR, LegalInput, PreparedProblem, Purpose,
};
use harness_engine::workers::Worker;
use harness_load::Selection;
use harness_load::import::{CaseSaver, SavedCase};
use harness_model::{Case, Event, Layout, Stage};
use harness_spec::Size;

use super::single::{Inference, SingleProblem};
use super::{Context, Exit};

/// The size of a printed input if `--size` is not given. It is small enough to read.
const DEFAULT_SIZE: Size = Size::UpTo(10);
/// The problem's spec and generators are its *input sources*, numbered from 0 with the spec first. A
/// printed input comes from the first of them.
const FIRST_INPUT_SOURCE: usize = 0;
/// How many seeds are tried for one new case before the command fails. A small size often gives an
/// input that the problem has already.
const MOST_ATTEMPTS: u64 = 50;
/// After this many attempts at one size, the next larger size is tried.
const ATTEMPTS_PER_SIZE: u64 = 5;

/// Which inputs to make, and whether to save them.
pub struct GenOptions {
    pub selection: Selection,
    /// The seed of the printed input, or of the first saved one.
    pub seed: u64,
    /// The size of the printed input, or of the largest saved one.
    pub size: Option<Size>,
    /// How many cases to add. With `None`, one input is printed instead.
    pub cases_to_save: Option<u64>,
    /// Whether every saved case has the largest size.
    pub is_large: bool,
    /// The folder of the saved cases, as their names have it: `large` gives `large/gen-1`.
    pub folder: Option<String>,
}

/// Prints one input, or adds cases to the problem.
pub fn generate(context: &mut Context, options: &GenOptions) -> Result<Exit> {
    let mut single = SingleProblem::load(context, &options.selection)?;
    single.infer_inputs(context, Inference::OneSpec)?;
    if let Some(folder) = &options.folder {
        single.inputs.layout = layout_in(folder, &single.inputs.layout, &single.selected.cases)?;
    }
    match options.cases_to_save {
        Some(count) => save_cases(context, &single, options, count)?,
        None => print_input(context, &single, options)?,
    }
    Ok(Exit::Success)
}

fn print_input(context: &mut Context, single: &SingleProblem, options: &GenOptions) -> Result<()> {
    // Validators filter the inputs of an approximate spec, and a generator's inputs for a chosen group.
    // Any other input is printed whatever they say, so that a seed keeps its input.
    let may_be_illegal = match single.inputs.main_spec() {
        Some(spec) => spec.is_approximate,
        None => !options.selection.groups.is_empty(),
    };
    let is_validated = may_be_illegal && !single.problem().helpers.validators.is_empty();
    let purpose = if is_validated { Purpose::GenerateLegal } else { Purpose::Generate };
    let (prepared, _) = single.prepare(context, &[], purpose)?;

    let seed = options.seed;
    let size = options.size.unwrap_or(DEFAULT_SIZE);
    let input = single.pool.with_worker(|worker| -> Result<GeneratedInput> {
        if is_validated {
            let legal = prepared.generate_legal(worker, FIRST_INPUT_SOURCE, seed, size)?;
            Ok(legal.input)
        } else {
            prepared.inputs().generate(worker, FIRST_INPUT_SOURCE, seed, size)
        }
    })?;
    context.console.end_stage();
    context.cancel.check()?;
    context.console.print_data(&input.text);
    Ok(())
}

/// Adds `count` new cases to the problem, with the answers of any reference, and names each as it is saved.
fn save_cases(
    context: &mut Context,
    single: &SingleProblem,
    options: &GenOptions,
    count: u64,
) -> Result<()> {
    let (prepared, _) = single.prepare(context, &[], Purpose::Save)?;
    single.pool.with_worker(|worker| prepared.test_reference(worker))?;
    let saver = single.case_saver()?;
    let mut series = CaseSeries { single, prepared: &prepared, options, count, saver };

    context.console.show_progress(&Event::Stage(Stage::Saving, count as usize));
    for index in 0..count {
        let saved = series.add_case(index)?;
        context.console.print(&format!("saved {}\n", visible(display_path(&saved.input))));
        context.console.show_progress(&Event::Step);
    }
    context.console.end_stage();
    single.tell_of_missing_answers(context);
    Ok(())
}

/// Makes and saves the cases of one `gen --save`, which are indexed from 0.
struct CaseSeries<'a> {
    single: &'a SingleProblem,
    prepared: &'a PreparedProblem,
    options: &'a GenOptions,
    /// How many cases the series has.
    count: u64,
    saver: CaseSaver<'a>,
}

/// A legal input with the reference's answer. It has none if there is no reference.
struct NewCase {
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
}

impl CaseSeries<'_> {
    /// Generates inputs until one is new to the problem, and saves that one.
    fn add_case(&mut self, index: u64) -> Result<SavedCase> {
        for attempt in 0..MOST_ATTEMPTS {
            let case = self.single.pool.with_worker(|worker| self.make(worker, index, attempt))?;
            let saved = self.save(&case, index)?;
            if saved.is_new {
                return Ok(saved);
            }
        }
        let made = counted(index as usize, "case");
        bail!("only {made} could be made that the problem does not have")
    }

    /// Generates one candidate for a case. The problem's input sources take turns, case by case.
    fn make(&self, worker: &mut Worker, index: u64, attempt: u64) -> Result<NewCase> {
        let source = index as usize % self.prepared.inputs().source_count();
        // No two attempts share a seed, even if they are for different cases.
        let seed = self.options.seed.wrapping_add(index + attempt * self.count);
        let size = self.size(index, attempt);

        let LegalInput { input, case } =
            self.prepared.generate_legal(worker, source, seed, size)?;
        let answer = case.read_answer()?;
        let selected = self.prepared.selected();
        ensure!(
            answer.is_some() || !selected.needs_answers() || !selected.has_reference(),
            "the reference is too slow for the input from {}; choose a smaller --size",
            input.origin
        );
        Ok(NewCase { input: input.text, answer })
    }

    /// The size of a case. Sizes rise by a constant factor, from 1 to the largest: four cases with
    /// sizes up to 1000 get 1, 10, 100 and 1000.
    fn size(&self, index: u64, attempt: u64) -> Size {
        let requested = match self.options.size {
            Some(size) => size.number(),
            None => u64::MAX,
        };
        // Large cases take turns between holding as few test cases as possible and as many.
        if self.options.is_large {
            return if index.is_multiple_of(2) {
                Size::OneCase(requested)
            } else {
                Size::Exactly(requested)
            };
        }
        let last_index = self.count - 1;
        if index == last_index {
            return Size::Exactly(requested);
        }

        let possible = match self.single.inputs.main_spec() {
            Some(spec) => spec.largest_size(),
            None => LARGEST_FOR_A_GENERATOR,
        };
        let largest = requested.min(possible) as f64;
        let exponent = index as f64 / last_index as f64;
        let planned = largest.powf(exponent).round() as u64;
        // A small size has few different inputs, so repeated attempts move on to larger sizes.
        let size = planned + attempt / ATTEMPTS_PER_SIZE;
        Size::Exactly(size.min(requested))
    }

    /// Writes a case's files, unless the problem has that input already.
    fn save(&mut self, case: &NewCase, index: u64) -> Result<SavedCase> {
        // The loader may not look for cases in the folder that `--folder` or `--group` chose. The
        // first case shows whether it does, and is removed again if not.
        let selection = &self.options.selection;
        let is_folder_chosen = self.options.folder.is_some() || !selection.groups.is_empty();
        NewFiles::all_or_none(|new_files| {
            let saved = self.saver.save(new_files, "gen", &case.input, case.answer.as_deref())?;
            if is_folder_chosen && index == 0 {
                check_that_it_is_read(self.single, selection, &saved)?;
            }
            Ok(saved)
        })
    }
}

/// Loads the problem again, and fails unless the saved case is among its cases.
fn check_that_it_is_read(
    single: &SingleProblem,
    selection: &Selection,
    saved: &SavedCase,
) -> Result<()> {
    if let Some(reloaded) = single.reload(selection)
        && reloaded.selected.cases.iter().any(|case| case.name == saved.case)
    {
        return Ok(());
    }
    bail!(
        "{} would not be read as a case of {}; first move its cases into a folder such as `tests`",
        display_path(&saved.input),
        single.problem().name
    )
}

/// The layout in which new cases go to this folder. They join the group of any cases that are there.
fn layout_in(typed_folder: &str, usual: &Layout, cases: &[Case]) -> Result<Layout> {
    let folder = normalised_folder(typed_folder)?;
    let mut layout = usual.in_folder(&folder);
    if let Some(neighbour) = cases.iter().find(|case| folder_of(case) == Some(&folder)) {
        layout.group = neighbour.group;
        layout.also_in.clone_from(&neighbour.also_in);
    }
    Ok(layout)
}

/// The folder in a case's name, such as `large` for `large/gen-1`.
fn folder_of(case: &Case) -> Option<&str> {
    let (folder, _) = case.name.rsplit_once('/')?;
    Some(folder)
}

/// The value of `--folder` as it would be in a case's name, so that `./large/` gives `large`. Fails if
/// it leads outside the problem, or is a folder that the loader would skip.
fn normalised_folder(typed: &str) -> Result<String> {
    let folder = name_of(typed);
    let parts: Vec<&str> =
        folder.split('/').filter(|part| !part.is_empty() && *part != ".").collect();
    ensure!(
        !folder.starts_with('/') && parts.iter().all(|part| is_plain_name(part)),
        "--folder: `{}` cannot be a folder of cases; use one like `large`",
        visible(&folder)
    );
    for part in &parts {
        disk::check_names(Path::new(part)).context("--folder")?;
    }
    Ok(parts.join("/"))
}

fn is_plain_name(name: &str) -> bool {
    let has_odd_character = name.chars().any(|letter| letter.is_control() || letter == '\\');
    !has_odd_character && !is_ignored_name(name)
}
